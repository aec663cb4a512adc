"""Who has which item. One that only changes hands, or its name, stays the same row."""

from dataclasses import dataclass
from typing import Any

from campaigns.bands.actions import stores
from campaigns.bands.terms import ITEM, Mention
from campaigns.models import Kind
from campaigns.roster_files.notation import cell_for, phrase_for
from campaigns.roster_files.questions import STASH
from campaigns.roster_files.resolving import Holder, Wanted, Wish
from campaigns.roster_files.transcribing.figures import Pairs
from campaigns.roster_files.transcribing.job import Job
from campaigns.writes.refusals import Refusal


@dataclass
class _Need:
    """Items that a place is to have, and does not have yet."""

    holder: Holder
    carrier: Any | None
    wish: Wish
    mentions: list[Mention]


@dataclass
class _Spare:
    """An item that is no longer listed where it was."""

    item: Any
    mention: Mention
    carrier: Any | None


class ItemSettler:
    def __init__(self, job: Job) -> None:
        self.job, self.act, self.band = job, job.act, job.band
        self.spares: list[_Spare] = []

    def settle(self, wanted: Wanted, pairs: Pairs) -> None:
        needs: list[_Need] = []
        for each, figure in pairs:
            if figure.is_active:
                needs += self._compare(each, figure)
            else:
                self._note_gear_of_the_fallen(each, figure)
        needs += self._compare(wanted, None)
        # Everything is put down first, so that it is in nobody's way.
        for spare in self.spares:
            self.act.update(spare.item, **self.band.place(None))
        for need in needs:
            with self.job.limits_at(need.wish.place):
                self._meet(need)
        for spare in self.spares:
            if spare.item not in self.job.stowed:
                self._take_away(spare)

    def _compare(self, holder: Holder, carrier: Any | None) -> list[_Need]:
        band = self.band
        items = band.carried_by(carrier) if carrier else band.stash
        unlisted = [
            _Spare(item, self.job.scribe.item_mention(band, item), carrier) for item in items
        ]
        needs = []
        for wish in holder.wishes:
            missing = []
            for mention in (each for each in wish.mentions if each.term.kind == ITEM):
                if had := next((spare for spare in unlisted if spare.mention == mention), None):
                    unlisted.remove(had)
                else:
                    missing.append(mention)
            if missing:
                needs.append(_Need(holder, carrier, wish, missing))
        self.spares += unlisted
        return needs

    def _note_gear_of_the_fallen(self, holder: Holder, figure: Any) -> None:
        """Whatever outlived them is listed elsewhere, so it must not come twice."""
        gear = [each for each in holder.mentions if each.term.kind == ITEM]
        for item in self.job.stowed if figure.pk in self.job.taken_off else ():
            if (put_down := self.job.scribe.item_mention(self.band, item)) in gear:
                gear.remove(put_down)
        if gear:
            holder.note(f"Carried {cell_for(gear)}.")
            place = holder.wishes[0].place
            self.job.questions.hint(place, "The fallen carry nothing, so this gear becomes a note.")

    def _meet(self, need: _Need) -> None:
        for place, mention in enumerate(need.mentions):
            try:
                item = self._give(mention, need.carrier, need.wish.place)
            except Refusal as refusal:
                self._ask(
                    _Need(need.holder, need.carrier, need.wish, need.mentions[place:]), refusal
                )
                return
            kept = self.job.scribe.item_mention(self.band, item)
            self.job.note_what_was_lost(need.wish, need.holder, mention, kept)

    def _ask(self, need: _Need, refusal: Refusal) -> None:
        """The stash is a way out only for what the figure cannot carry."""
        can_stow = need.carrier and isinstance(refusal, _TooMuch)
        stow = [(STASH, f"Put it in the {self.act.system.stash_word}")] if can_stow else []
        if self.job.way_out(need.wish, need.holder, refusal, stow) == STASH:
            self._meet(_Need(need.holder, None, need.wish, need.mentions))

    def _give(self, mention: Mention, carrier: Any | None, place: str) -> Any:
        job, band = self.job, self.band
        spare = self._spare_for(mention, carrier)
        gear = spare.item.gear if spare else job.scribe.gear(band, mention, carrier)
        if not spare and (objection := job.scribe.receiving_objection(self.act, band, gear)):
            raise Refusal(objection)
        if job.is_new and (objection := job.scribe.market_objection(band, mention, carrier)):
            raise job.needs_a_past(objection)
        try:
            stores.check_load(self.act, band, carrier, gear)
        except Refusal as refusal:
            raise _TooMuch(refusal.message) from refusal
        if spare is None:
            return self._add(gear, mention, carrier, place)
        self._move(spare, mention, carrier)
        return spare.item

    def _spare_for(self, mention: Mention, carrier: Any | None) -> _Spare | None:
        """The very same if it is there, or else the same under another name."""
        alike = [
            spare
            for spare in self.spares
            if (spare.mention.term, spare.mention.details) == (mention.term, mention.details)
        ]
        return min(alike, key=lambda s: (s.mention != mention, s.carrier != carrier), default=None)

    def _move(self, spare: _Spare, mention: Mention, carrier: Any | None) -> None:
        self.spares.remove(spare)
        self.act.update(spare.item, **self.band.place(carrier))
        if mention != spare.mention:
            self.act.update(spare.item, **self.job.scribe.item_fields(mention))
            self.job.changed(carrier, f"has {phrase_for(spare.mention)} as {phrase_for(mention)}")
        if carrier != spare.carrier:
            giver = spare.carrier or f"the {self.act.system.stash_word}"
            self.job.changed(carrier, f"took {spare.item} from {giver}")

    def _add(self, gear: Any, mention: Mention, carrier: Any | None, place: str) -> Any:
        job, act = self.job, self.act
        price = (gear.price or 0) if job.is_new else None
        item = stores.add_item(act, self.band, gear, carrier, price)
        act.update(item, **job.scribe.item_fields(mention))
        job.changed(carrier, f"gained {item}")
        receiver = carrier or f"the {act.system.stash_word}"
        if price is not None:
            text = f"Bought {item} for {receiver}: {act.system.money(price)}."
            job.pay(place, price, Kind.TRADE, text, carrier)
        if news := self.band.item_news(item, held=True):
            act.log(Kind.GEAR, f"{self.band} brought {item}.", figure=item.carrier_id, data=news)
        return item

    def _take_away(self, spare: _Spare) -> None:
        stores.remove_items(self.act, self.band, [spare.item])
        self.job.changed(spare.carrier, f"lost {spare.item}")
        if news := self.band.item_news(spare.item, held=False):
            self.act.log(Kind.GEAR, f"{spare.item} was taken away.", data=news)


class _TooMuch(Refusal):
    """The figure cannot carry it, though the band may have it."""
