"""Found a warband, and change who is in it."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.bands.founding import found_band, rename_band
from campaigns.models import Band, Kind, Side
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.actions.opening import open_market, open_warband
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.content import STATS, Profile, Trick
from frostgrave_captain.rules.post_game import hiring_advances
from frostgrave_captain.warband import Warband


def found_warband(act: Act, name: str, wizard: str, owner: UUID | None = None) -> Band:
    band = found_band(act, name, purse=act.rules.number("starting-gold"), owner=owner)
    warband = Warband(band, act.rules)
    _enlist(act, warband, warband.require_profile("wizard"), wizard)
    return band


def rename(act: Act, band_id: UUID, name: str) -> None:
    rename_band(act, open_warband(act, band_id).band, name)


def describe(act: Act, band_id: UUID, figure: UUID, name: str, notes: str) -> None:
    subject = open_warband(act, band_id).figure(figure, gone_too=True)
    if name != subject.name:
        act.log(Kind.NOTE, f"{subject} is now called {name}.", figure=figure)
    if notes != subject.notes:
        act.log(Kind.NOTE, f"Changed the notes on {name}.", figure=figure, quiet=True)
    act.update(subject, name=name, notes=notes)


def _enlist(act: Act, warband: Warband, profile: Profile, name: str, extra: str = "") -> Figure:
    is_over = warband.takes_a_place(profile.role) and warband.places_taken >= warband.places
    price = warband.price_of(profile)
    figure = stores.add_figure(act, warband, profile, name, paid=price)
    cost = f", for {act.system.money(price)}" if price else ""
    act.pay(price, Kind.HIRE, f"{figure} joined as {profile.name}{cost}.{extra}", figure=figure.pk)
    if is_over:
        act.past_limit(warband.limit_in_words)
    return figure


def hire(act: Act, band_id: UUID, profile: str, name: str = "") -> Figure:
    """A soldier or the apprentice."""
    warband, wanted = open_market(act, band_id), act.look_up(Profile, profile)
    if wanted.role not in ("soldier", "apprentice"):
        raise Refusal(f"The {wanted.role} is not hired from this list.")
    if wanted.role == "apprentice" and not warband.wizard:
        raise Refusal("An apprentice needs a wizard.")
    return _enlist(act, warband, wanted, name)


def hire_captain(
    act: Act, band_id: UUID, name: str, increase: str, tricks: Sequence[str]
) -> Figure:
    warband = open_market(act, band_id)
    stores.require_captains(warband)
    advance = next((each for each in hiring_advances(act.rules) if each.slug == increase), None)
    if advance is None:
        raise Refusal("Choose one of the increases.", field="increase")
    known = [act.look_up(Trick, slug) for slug in dict.fromkeys(tricks)]
    if len(known) != (number := act.rules.number("starting-tricks")):
        raise Refusal(f"Choose {counted(number, 'different trick')}.", field="tricks")
    see_off_captain(act, warband)
    chosen = f" He has {listed(each.name for each in (advance, *known))}."
    captain = _enlist(act, warband, warband.require_profile("captain"), name, chosen)
    act.summary = next(entry.text for entry in act.entries if entry.kind == Kind.HIRE)
    stores.append(act, captain, "advances", advance)
    for trick in known:
        stores.append(act, captain, "tricks", trick)
    return captain


def dismiss(act: Act, band_id: UUID, figure: UUID) -> None:
    warband = open_market(act, band_id)
    subject = warband.figure(figure)
    if subject.role == Figure.Role.WIZARD:
        raise Refusal("The wizard cannot be dismissed.")
    if subject.is_leaving:
        raise Refusal(f"{subject} has already been dismissed.")
    if subject.is_captain:
        _warn_of_loss(act, warband, subject)
    if subject.is_captain and warband.side:
        act.update(subject, is_leaving=True)
        act.log(
            Kind.NOTE,
            f"{subject} will leave when this post-game ends, or when his successor is hired.",
            figure=figure,
        )
    else:
        _send_away(act, warband, subject)


def _warn_of_loss(act: Act, warband: Warband, captain: Figure) -> None:
    lost = [item.name for item in warband.carried_by(captain) if warband.refund(item) is None]
    if captain.level or captain.experience:
        lost.append(f"Level {captain.level}, and {captain.experience} unspent experience")
    if warband.has_played or lost:
        warning = f"{captain} leaves for good" + (", and these go with him:" if lost else ".")
        act.confirm(warning, "Dismiss him", lost)
    # Redoing his last post-game without him would cheat him of its gold.
    if last := warband.side or Side.objects.filter(band=warband.id).order_by("game__number").last():
        act.rely(last, "step")


def see_off_captain(act: Act, warband: Warband) -> None:
    """Let a dismissal that was made during a post-game take effect."""
    if warband.captain and warband.captain.is_leaving:
        _send_away(act, warband, warband.captain)


def _send_away(act: Act, warband: Warband, figure: Figure) -> None:
    gold, kept, stored = warband.refund(figure) or 0, [], []
    for item in warband.carried_by(figure):
        refund, gear = warband.refund(item), item.gear
        if refund is not None and (figure.is_captain or not gear.magic):
            gold += refund
        elif figure.is_captain:
            kept.append(item.name)
        elif not gear.is_free:
            stored.append(item.name)
            act.update(item, carrier=None)
    stores.take_off_roster(act, warband, figure, Figure.Status.DISMISSED)
    text = f"{figure} was dismissed" + (f", and left with {listed(kept)}." if kept else ".")
    if stored:
        text += f" {listed(stored)} went to the vault."
    if gold:
        text += f" {act.system.money(gold)} came back."
    act.log(Kind.DISMISSAL, text, amount=gold, figure=figure.pk)


def promote_apprentice(act: Act, band_id: UUID, level: int) -> None:
    """The level is typed in, since the book's rule for it was not at hand."""
    warband = open_market(act, band_id)
    stores.require_vacancy(warband, "wizard")
    apprentice = warband.apprentice
    if apprentice is None:
        raise Refusal(f"{warband} has no apprentice to promote.")
    build = warband.build(apprentice)
    profile = warband.require_profile("wizard").model_dump(mode="json")
    stats = {stat: max(-99, min(build.trained(stat), 99)) for stat in STATS}
    act.update(
        apprentice,
        role=Figure.Role.WIZARD,
        position=1 + max(each.position for each in warband.everyone),
        profile_data=profile | {"stats": stats},
        advances=[],
        adjustments={},
        level=level,
    )
    text = f"{apprentice} became the wizard of {warband}, at level {level}."
    act.log(Kind.IMPROVEMENT, text, figure=apprentice.pk)


def retire(act: Act, band_id: UUID) -> None:
    warband = open_market(act, band_id)
    act.confirm(f"{warband} will play no more games. Its record stays.", "Retire the warband")
    act.update(warband.band, retired=True)
    act.log(Kind.DISMISSAL, f"{warband} retired.")


def add_spell(act: Act, band_id: UUID, name: str, casting: int) -> None:
    spell = stores.add_spell(act, _open_before_play(act, band_id), name, casting)
    act.log(Kind.NOTE, f"Wrote down {spell}, cast on {casting}.")


def drop_spell(act: Act, band_id: UUID, spell: UUID) -> None:
    dropped = _open_before_play(act, band_id).spell(spell)
    act.delete(dropped)
    act.log(Kind.NOTE, f"Struck out {dropped}.")


def _open_before_play(act: Act, band_id: UUID) -> Warband:
    warband = open_warband(act, band_id)
    if warband.has_played:
        raise Refusal("After the first game, spells change with a level or by a correction.")
    return warband
