"""Set things right by hand, with a reason. This is also how a band kept on paper is typed in."""

from typing import Any
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand, Gear, RosterBand, band_class_of
from campaigns.bands.roster_rows import A, F, T
from campaigns.writes.corrections import correct_balance, log_correction
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


def correct_money(act: Act, band_id: UUID, total: int, reason: str) -> None:
    band_class_of(act).open(act, band_id)
    correct_balance(act, total, reason)


def add_figure(act: Act, band_id: UUID, profile: str, name: str, reason: str) -> Any:
    band = band_class_of(act).open(act, band_id)
    hired = band.as_hired(act.look_up(band.profile_kind, profile))
    figure = stores.add_figure(act, band, hired, name)
    log_correction(act, f"{figure}, {hired.name}, joined", reason, figure=figure.pk)
    return figure


def add_item(act: Act, band_id: UUID, item: str, reason: str, figure: UUID | None = None) -> Any:
    band = band_class_of(act).open(act, band_id)
    carrier = band.figure(figure) if figure else None
    gear = band.gear_of(act.look_up(band.item_kind, item), carrier)
    return add_gear(act, band, gear, carrier, reason)


def add_gear(act: Act, band: RosterBand[F, T, A], gear: Gear, carrier: F | None, reason: str) -> T:
    added = stores.add_item(act, band, gear, carrier)
    receiver = carrier or f"the {act.system.stash_word}"
    news = band.item_news(added, held=True)
    log_correction(act, f"{receiver} gained {added}", reason, figure=added.carrier_id, data=news)
    return added


def remove_item(act: Act, band_id: UUID, item: UUID, reason: str) -> None:
    band = band_class_of(act).open(act, band_id)
    removed = band.item(item)
    stores.remove_items(act, band, [removed])
    news = band.item_news(removed, held=False)
    log_correction(act, f"{removed} was taken away", reason, figure=removed.carrier_id, data=news)


def conditions(band: AnyBand) -> dict[str, str]:
    """What `set_condition` takes, each with its label."""
    statuses = dict(band.figure_model._meta.get_field("status").choices)
    del statuses[Status.ACTIVE]
    resting = band.resting_words.capitalize()
    return {Status.ACTIVE.value: "Fit", band.resting_condition: resting, **statuses}


def set_condition(act: Act, band_id: UUID, figure: UUID, condition: str, reason: str) -> None:
    """What a figure who dies or leaves this way was carrying goes to the stash."""
    band = band_class_of(act).open(act, band_id)
    subject, labels = band.figure(figure, gone_too=True), conditions(band)
    if condition not in labels:
        raise Refusal("Choose from the list.", field="condition")
    if condition == (band.resting_condition if subject.games_to_miss else subject.status):
        raise Refusal(f"{subject} is that already.", field="condition")
    label = labels[condition].lower()
    words = f"{subject} has {label}" if label.startswith("left") else f"{subject} is {label}"
    log_correction(act, words, reason, figure=figure)
    if subject.status == Status.DISMISSED:
        # A refund may have been given, and must not be given twice.
        act.update(subject, paid=None)

    if condition in (Status.ACTIVE, band.resting_condition):
        if not subject.is_active:
            band.make_room(act, subject.profile)
        games_to_miss = 1 if condition == band.resting_condition else 0
        act.update(subject, status=Status.ACTIVE, games_to_miss=games_to_miss)
        return
    if subject.is_active and condition != Status.DISMISSED:
        stores.log_fall(act, subject, f"{words}.", band)
    stores.stow(act, band, subject, band.carried_by(subject))
    stores.take_off_roster(act, band, subject, condition)
