"""Figures and items arriving and going: the small moves that larger actions are made of."""

from collections.abc import Iterable
from typing import Any

from campaigns.bands.models import BaseFigure, Status
from campaigns.bands.roster_band import AnyBand, Gear, Profile, RosterBand
from campaigns.bands.roster_rows import A, F, T
from campaigns.models import Kind
from campaigns.words import listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


def add_figure(
    act: Act,
    band: RosterBand[F, T, A],
    profile: Profile,
    name: str,
    paid: int | None = None,
    status: str = Status.ACTIVE,
) -> F:
    if status == Status.ACTIVE:
        band.make_room(act, profile)
    model = band.figure_model
    figure = model(
        position=1 + max((each.position for each in band.everyone), default=0),
        name=name or band.name_for(profile, act.rng),
        profile_data=profile.model_dump(mode="json"),
        paid=paid,
        status=status,
        **{f"{model.band_field}_id": band.id},
        **band.figure_fields(profile),
    )
    band.forget("everyone")
    return act.create(figure)


def take_off_roster(act: Act, band: RosterBand[F, T, A], figure: F, status: str) -> None:
    """Whatever the figure still carries goes with them."""
    remove_items(act, band, band.carried_by(figure))
    act.update(figure, status=status, games_to_miss=0, **figure.reset_on_leaving)


def log_fall(act: Act, figure: F, text: str, band: AnyBand | None = None) -> None:
    """Given the band, the entry also lists what they carried, for whoever replaces them."""
    data: dict[str, Any] = {"name": figure.name, "role": figure.profile_data["name"]}
    if band:
        data["gear"] = []
        for item in band.carried_by(figure):
            slug = band.slug_of(item) if band.is_ordinary(item) else ""
            data["gear"].append({"id": str(item.pk), "slug": slug})
    act.log(Kind.DEATH, text, figure=figure.pk, data=data)


def add_item(
    act: Act,
    band: RosterBand[F, T, A],
    gear: Gear,
    carrier: F | None = None,
    paid: int | None = None,
) -> T:
    if carrier and band.refuses_overloads:
        check_load(act, band, carrier, gear)
    model = band.item_model
    item = model(
        gear_data=gear.model_dump(mode="json"),
        paid=paid,
        **{f"{model.band_field}_id": band.id},
        **band.place(carrier),
        **band.item_fields(gear),
    )
    band.forget("items")
    return act.create(item)


def remove_items(act: Act, band: RosterBand[F, T, A], items: Iterable[T]) -> None:
    for item in items:
        act.delete(item)
        band.forget("items")


def check_load(act: Act, band: RosterBand[F, T, A], carrier: F | None, gear: Gear) -> None:
    """Refuse or warn, as the game has it, if one more item is too much to carry."""
    if carrier is None:
        return
    objection = band.load_objection(carrier, gear)
    if not band.refuses_overloads:
        if objection:
            act.past_limit(objection)
        return
    if objection:
        raise Refusal(objection)
    act.rely(carrier, "status")


def stow(act: Act, band: RosterBand[F, T, A], figure: F, items: Iterable[T]) -> None:
    """Send what the figure carried to the stash, and say so."""
    stowed = [item for item in items if band.is_worth_keeping(item)]
    for item in stowed:
        act.update(item, **band.place(None))
    if stowed:
        text = f"{listed(item.name for item in stowed)} went to the {act.system.stash_word}."
        act.log(Kind.GEAR, text, figure=figure.pk)


def lose_gear(act: Act, band: RosterBand[F, T, A], figure: F) -> None:
    for item in band.carried_by(figure):
        remove_items(act, band, [item])
        data = band.item_news(item, held=False)
        act.log(Kind.GEAR, f"{item} was lost with {figure}.", figure=figure.pk, data=data)


def store_find(act: Act, band: AnyBand, gear: Gear) -> None:
    found = add_item(act, band, gear)
    data = {"item": found.name, "item_id": str(found.pk), **band.item_news(found, held=True)}
    act.log(Kind.FIND, f"{found} went to the {act.system.stash_word}.", data=data)


def note_appearance(act: Act, band: RosterBand[F, T, A], figure: F, **values: Any) -> A:
    """Set fields of the figure's part in the band's game, making that row if need be."""
    if appearance := band.appearances.get(figure.pk):
        act.update(appearance, **values)
        return appearance
    model = band.appearance_model
    appearance = act.create(model(side=band.side, **{model.figure_field: figure}, **values))
    band.appearances[figure.pk] = appearance
    return appearance


def adjust(act: Act, figure: BaseFigure, stat: str, change: float) -> None:
    """A lasting change to a stat. One that comes back to nothing is forgotten."""
    total = figure.adjustments.get(stat, 0) + change
    others = {name: amount for name, amount in figure.adjustments.items() if name != stat}
    amount = int(total) if total == int(total) else total
    act.update(figure, adjustments={**others, stat: amount} if amount else others)
