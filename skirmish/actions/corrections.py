"""Set right by hand what only this kind of game has, or apply a rule that the app cannot."""

from uuid import UUID

from campaigns.bands.actions.stores import adjust
from campaigns.writes.corrections import log_correction
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from skirmish.actions import stores
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.rules.content import Profile, Skill, Stat
from tables.engine.stat_changes import LastingInjury


def _open(act: Act, band_id: UUID, figure: UUID) -> tuple[Company, Figure]:
    band = Company.open(act, band_id)
    return band, band.figure(figure)


def set_resource(act: Act, band_id: UUID, resource: str, amount: int, reason: str) -> None:
    band = Company.open(act, band_id)
    for slug, name, was in band.counters:
        if slug == resource and amount != was:
            log_correction(act, f"{was} {name} became {amount}", reason)
            stores.set_stock(act, band, slug, amount)
            return
    raise Refusal("That would change nothing.", field="amount")


def _checked(band: Company, figure: Figure, slug: str, change: int) -> Stat:
    build = band.build(figure)
    stat = build.stat(slug)
    if stat is None or build.own(stat) is None:
        raise Refusal(f"{figure} does not have that stat.", field="stat")
    if not change or build.room_for(stat, change) != change:
        ends = f"{stat.write(stat.floor)} to {stat.write(stat.ceiling)}"
        raise Refusal(f"Give a change that keeps {stat.name} from {ends}.", field="change")
    return stat


def adjust_stat(act: Act, band_id: UUID, figure: UUID, stat: str, change: int, reason: str) -> None:
    band, subject = _open(act, band_id, figure)
    name = _checked(band, subject, stat, change).name
    log_correction(act, f"{subject} has {change:+} {name}", reason, figure=figure)
    adjust(act, subject, stat, change)


def set_experience(
    act: Act, band_id: UUID, figure: UUID, experience: int, had_advances: bool, reason: str
) -> None:
    """With `had_advances`, none falls due for the totals that this passes."""
    _, subject = _open(act, band_id, figure)
    log_correction(act, f"{subject} has {experience} experience", reason, figure=figure)
    act.update(
        subject,
        experience=experience,
        experience_spent=min(subject.experience_spent, experience),
        advanced_to=experience if had_advances else subject.advanced_to,
    )


def add_skill(act: Act, band_id: UUID, figure: UUID, skill: str, reason: str) -> None:
    _, subject = _open(act, band_id, figure)
    learnt = act.look_up(Skill, skill)
    if any(known.slug == skill for known in subject.known_skills):
        raise Refusal(f"{subject} has {learnt.name} already.", field="skill")
    log_correction(act, f"{subject} has {learnt.name}", reason, figure=figure)
    stores.teach(act, subject, learnt)


def remove_skill(act: Act, band_id: UUID, figure: UUID, skill: str, reason: str) -> None:
    _, subject = _open(act, band_id, figure)
    stores.strike_off(act, subject, "skills", skill)
    log_correction(act, f"{subject} no longer has {skill}", reason, figure=figure)


def add_injury(
    act: Act, band_id: UUID, figure: UUID, injury: str, stat: str, change: int | None, reason: str
) -> None:
    band, subject = _open(act, band_id, figure)
    amount = (change or 0) if stat else 0
    harm = f" ({amount:+} {_checked(band, subject, stat, amount).name})" if stat else ""
    stores.injure(
        act, subject, LastingInjury(name=injury, stat=stat, amount=amount, source="house")
    )
    log_correction(act, f"{subject} has {injury}{harm}", reason, figure=figure)


def heal_injury(act: Act, band_id: UUID, figure: UUID, injury: str, reason: str) -> None:
    _, subject = _open(act, band_id, figure)
    stores.strike_off(act, subject, "injuries", injury)
    log_correction(act, f"{subject} no longer has {injury}", reason, figure=figure)


def change_type(act: Act, band_id: UUID, figure: UUID, profile: str, reason: str) -> None:
    """A promotion, or their own type as the rules have it now. All else about them stays."""
    band, subject = _open(act, band_id, figure)
    hired = band.as_hired(act.look_up(Profile, profile))
    log_correction(act, f"{subject} has the profile of today's {hired.name}", reason, figure=figure)
    act.update(subject, profile_data=hired.model_dump(mode="json"))
