"""Who is in the band, of what type, and whether they are fit, resting or gone."""

from typing import Any

from campaigns.bands.actions import stores
from campaigns.bands.models import Status
from campaigns.bands.terms import CONDITION
from campaigns.models import Kind
from campaigns.roster_files.questions import AS_NOTE, KEEP_OR_LEAVE
from campaigns.roster_files.resolving import Wanted, WantedFigure
from campaigns.roster_files.transcribing.job import Job, Way
from campaigns.roster_files.vocabulary import MISSES, RESTING
from campaigns.writes.refusals import Refusal

MOST_GAMES_TO_MISS = 99
Pairs = list[tuple[WantedFigure, Any]]


def settle_figures(job: Job, wanted: Wanted) -> Pairs:
    """Each line with its figure, in the band's own order. Those who leave make room first."""
    stored = {str(figure.pk): figure for figure in job.band.everyone}
    listed = {each.line.key for each in wanted.figures}
    for key, figure in stored.items():
        if key not in listed and figure.status != Status.DISMISSED:
            _take_off(job, figure, Status.DISMISSED)
    pairs = [(each, stored[each.line.key]) for each in wanted.figures if each.line.key in stored]
    for each, figure in sorted(
        pairs, key=lambda pair: _condition(job, pair[0])[0] == Status.ACTIVE
    ):
        try:
            _change(job, each, figure)
        except Refusal as refusal:
            job.questions.errors[each.line.key].append(refusal.message)
    newcomers = [each for each in wanted.figures if each.line.key not in stored]
    for each in sorted(newcomers, key=lambda each: job.scribe.hiring_order(each.profile)):
        with job.limits_at(each.line.key):
            if figure := _join_or_ask(job, each, wanted):
                pairs.append((each, figure))
    order = job.band.everyone
    return sorted(pairs, key=lambda pair: order.index(pair[1]))


def _condition(job: Job, each: WantedFigure) -> tuple[str, int]:
    """Their status, and the games that they must miss."""
    games = 0
    for mention in each.mentions:
        if mention.term.kind != CONDITION:
            continue
        if mention.term.key not in (RESTING, MISSES):
            return mention.term.key, 0
        games = max(games, min(int(mention.number or 1), MOST_GAMES_TO_MISS))
    return Status.ACTIVE, games


def _change(job: Job, each: WantedFigure, figure: Any) -> None:
    act, band = job.act, job.band
    status, games = _condition(job, each)
    if status not in (Status.ACTIVE, figure.status):
        _take_off(job, figure, status)
    profile = band.as_hired(each.profile) if each.profile else None
    if profile and profile.slug != figure.profile_data["slug"]:
        if figure.is_active:
            band.make_room(act, profile)
        act.update(figure, profile_data=profile.model_dump(mode="json"), paid=None)
        act.update(figure, **band.figure_fields(profile))
        band.forget("everyone")
        job.changed(figure, f"became {profile.name}")
    if status == Status.ACTIVE and not figure.is_active:
        band.make_room(act, figure.profile)
        act.update(figure, status=status)
        job.changed(figure, "is back")
    if games != figure.games_to_miss:
        act.update(figure, games_to_miss=games)
        job.changed(figure, f"is {band.resting_words}" if games else "is fit")


def _take_off(job: Job, figure: Any, status: str) -> None:
    """What they carried goes to the stash, as after any other correction."""
    words = _fate(job, status)
    if figure.is_active and status != Status.DISMISSED:
        stores.log_fall(job.act, figure, f"{figure} {words}.", job.band)
    job.taken_off.add(figure.pk)
    job.stowed += job.band.carried_by(figure)
    stores.stow(job.act, job.band, figure, job.band.carried_by(figure))
    stores.take_off_roster(job.act, job.band, figure, status)
    job.changed(figure, words)


def _fate(job: Job, status: str) -> str:
    label = job.vocabulary.conditions[status].name
    return f"has {label}" if label.startswith("left") else f"is {label}"


def _join_or_ask(job: Job, each: WantedFigure, wanted: Wanted) -> Any | None:
    status, games = _condition(job, each)
    try:
        return _join(job, each, status, games)
    except Refusal as refusal:
        job.met_a_rule = True
        as_dead = [] if job.is_new else [(Status.DEAD.value, "List them among the fallen")]
        text = f"{refusal.message} Change this line, or choose:"
        answer = job.questions.ask(each.line.key, text, [*as_dead, *KEEP_OR_LEAVE])
    if answer == AS_NOTE:
        line = each.line
        wanted.note(", ".join(filter(None, (line.name, line.type, line.has, line.notes))))
    return _join(job, each, Status.DEAD, 0) if answer == Status.DEAD else None


def _join(job: Job, each: WantedFigure, status: str, games: int) -> Any:
    act, band, profile = job.act, job.band, each.profile
    if job.is_new and (status != Status.ACTIVE or games):
        fate = f"is {band.resting_words}" if games else _fate(job, status)
        raise job.needs_a_past(f"{each} {fate}.")
    if job.is_new and (objection := job.scribe.hiring_objection(band, profile)):
        raise job.needs_a_past(objection)
    too_many = band.size_objection(profile) if status == Status.ACTIVE else ""
    price = band.price_of(profile) if job.is_new else None
    # A trial's made-up name would not be the one that they get.
    name = each.line.name or (profile.name if act.is_trial else "")
    figure = stores.add_figure(act, band, band.as_hired(profile), name, price, status)
    act.update(figure, games_to_miss=games)
    job.scribe.welcome(act, band, figure)
    job.changed(figure, f"joined as {profile.name}")
    if price is not None:
        text = f"Hired {figure}, {profile.name}, for {act.system.money(price)}."
        job.pay(each.line.key, price, Kind.HIRE, text, figure)
    if status not in (Status.ACTIVE, Status.DISMISSED):
        stores.log_fall(act, figure, f"{figure} {_fate(job, status)}, from before this chronicle.")
    # What raises the limit for a band with a past may not have come in yet.
    if too_many and job.way != Way.PAST:
        act.past_limit(too_many)
    return figure
