"""Hire, dismiss and rename figures."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.bands.founding import rename_band
from campaigns.bands.models import Status
from campaigns.bands.roster_band import Parting, Profile, RosterBand, band_class_of
from campaigns.bands.roster_rows import A, F, T
from campaigns.models import Kind
from campaigns.words import listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


def hire(act: Act, band_id: UUID, profile: str, name: str = "") -> Any:
    band = band_class_of(act).open_for_trade(act, band_id)
    wanted = act.look_up(band.profile_kind, profile)
    if objection := band.hiring_objection(wanted):
        raise Refusal(objection)
    return enlist(act, band, wanted, name)


def enlist(
    act: Act, band: RosterBand[F, T, A], profile: Profile, name: str = "", remark: str = ""
) -> F:
    """Pay for a figure. `remark` ends the chronicle's line."""
    price, too_many = band.price_of(profile), band.size_objection(profile)
    figure = stores.add_figure(act, band, band.as_hired(profile), name, paid=price)
    text = f"Hired {figure}, {profile.name}, for {act.system.money(price)}."
    if not price:
        text = f"{figure} joined as {profile.name}."
    act.pay(price, Kind.HIRE, f"{text} {remark}".rstrip(), figure=figure.pk)
    if too_many:
        act.past_limit(too_many)
    return figure


def dismiss(act: Act, band_id: UUID, figure: UUID) -> None:
    band = band_class_of(act).open_for_trade(act, band_id)
    leaver = band.figure(figure)
    if band.leaves_at_once(act, leaver):
        send_away(act, band, leaver)


def send_away(act: Act, band: RosterBand[F, T, A], figure: F) -> None:
    items: defaultdict[Parting, list[T]] = defaultdict(list)
    for item in band.carried_by(figure):
        items[band.parting(figure, item)].append(item)
    refund = band.refund(figure) or 0
    for item in items[Parting.REFUNDED]:
        refund += band.refund(item) or 0
    if not band.has_played:
        # Or one who was brought back by a correction could be refunded twice.
        act.update(figure, paid=None)

    text = f"Dismissed {figure}"
    if taken := items[Parting.TAKEN_AWAY]:
        text += f", who left with {listed(item.name for item in taken)}"
    if refund:
        text += f", with {act.system.money(refund)} refunded"
    act.log(Kind.DISMISSAL, f"{text}.", amount=refund, figure=figure.pk)
    stores.stow(act, band, figure, items[Parting.STOWED])
    stores.take_off_roster(act, band, figure, Status.DISMISSED)


def describe(act: Act, band_id: UUID, figure: UUID, name: str, notes: str, **more: str) -> None:
    """`more` are the game's own descriptive fields."""
    subject = band_class_of(act).open(act, band_id).figure(figure, gone_too=True)
    if name != subject.name:
        act.log(Kind.NOTE, f"{subject} took the name {name}.", figure=figure)
    details = {"notes": notes, **more}
    if any(getattr(subject, field) != value for field, value in details.items()):
        act.log(Kind.NOTE, f"Changed the notes on {name}.", figure=figure, quiet=True)
    act.update(subject, name=name, **details)


def rename(act: Act, band_id: UUID, name: str) -> None:
    rename_band(act, band_class_of(act).open(act, band_id).band, name)
