"""The one door for writes: lock the campaign, then read, check, write and record."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.utils import timezone

from campaigns.game_system import GameSystem
from campaigns.models import (
    Action,
    Band,
    Campaign,
    Entry,
    Game,
    Kind,
    Member,
    PlayModel,
    Side,
    Subject,
)
from campaigns.models.chronicle import balance_of
from campaigns.models.lookups import row_of
from campaigns.registry import ACTION_LISTENERS, system_of
from campaigns.writes.asides import is_aside
from campaigns.writes.refusals import AlreadySent, Alternative, Offer, Refusal, forbidden, outdated
from campaigns.writes.row_changes import IMAGE_SCHEMA, Fields, Image, capture
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition

D = TypeVar("D", bound=Definition)
P = TypeVar("P", bound=PlayModel)


@dataclass(frozen=True)
class Ticket:
    """What a form carries beside its own fields."""

    key: str = field(default_factory=lambda: uuid4().hex)
    version: int | None = None
    confirmed: bool = False
    # With a confirmation: the campaign's latest action when the question was put.
    asked_after: int | None = None
    override_reason: str = ""
    # A tap on a counter adds to whatever is there, so it is never stale and outdates no form.
    is_tap: bool = False


def lock_campaign(campaign_id: UUID) -> Campaign:
    """Call it first in a transaction."""
    _wait_for_lock(campaign_id)
    return Campaign.objects.select_related("rule_set__parent").get(pk=campaign_id)


def _wait_for_lock(campaign_id: UUID) -> None:
    # On SQLite, beginning the transaction took the lock. On PostgreSQL it is a query of its own,
    # because rows joined to the locked one would be read as they were before the wait.
    if connection.features.has_select_for_update:
        # It finds nothing if the campaign was deleted during the wait.
        Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values("pk").first()


@contextmanager
def acting(
    member: Member,
    ticket: Ticket | None = None,
    rng: Random | None = None,
    *,
    even_if_archived: bool = False,
) -> Iterator["Act"]:
    """Run one action. A refusal rolls everything back and leaves the ticket's key unspent."""
    ticket = ticket or Ticket()
    with transaction.atomic():
        _wait_for_lock(member.campaign_id)
        current = row_of(Member, "campaign__rule_set__parent", pk=member.pk, user=member.user_id)
        if current is None:
            raise forbidden("You are no longer in this campaign.")
        campaign = current.campaign
        if campaign.archived and not even_if_archived:
            raise forbidden("This campaign is archived, so it is read-only.")
        if row_of(Action, key=ticket.key):
            raise AlreadySent
        act = Act(campaign, current, ticket, rng or SystemRandom())
        yield act
        act.record()
        for listener in ACTION_LISTENERS:
            listener(act)


class Act:
    """An action in progress. Every change goes through it, which is what makes undo general."""

    def __init__(self, campaign: Campaign, member: Member, ticket: Ticket, rng: Random) -> None:
        self.campaign = campaign
        self.member = member
        self.ticket = ticket
        self.rng = rng
        # What the action is about. Its entries are filed under the band and game of the moment.
        self.band: Band | None = None
        self.game: Game | None = None
        # How it reads in a list of actions, if not as its first entry.
        self.summary = ""
        # What a rider on the form asked for, for its app's listener to find.
        self.wishes: set[str] = set()
        self.undoes: list[Action] = []
        self.entries: list[Entry] = []
        self.action: Action | None = None
        self._post_game: tuple[UUID | None, str] = (None, "")
        self._images: list[Image] = []
        self._claimed: set[UUID] = set()
        self._balances: dict[UUID, int] = {}

    @cached_property
    def rules(self) -> Rulebook:
        return self.campaign.rules

    @property
    def system(self) -> GameSystem:
        return system_of(self.campaign)

    @property
    def images(self) -> Sequence[Image]:
        """What the action has changed and relied on so far."""
        return self._images

    # Reading and checking

    def get(self, model: type[P], pk: UUID, *related: str, **filters: Any) -> P:
        row = row_of(model, *related, campaign=self.campaign, pk=pk, **filters)
        if row is None:
            raise outdated(f"That {model._meta.verbose_name} is no longer there.")
        return row

    def look_up(self, kind: type[D], slug: str) -> D:
        found = self.rules.find(kind, slug)
        if found is None:
            raise Refusal(f"This campaign has no such {kind.title.lower()}.", field=kind.kind)
        return found

    def claim(self, subject: Subject) -> None:
        """Move the subject's version on. The form's version must match the first one claimed."""
        if subject.pk in self._claimed:
            return
        if self.ticket.is_tap:
            self._claimed.add(subject.pk)
            self.rely(subject)
            return
        if not self._claimed and self.ticket.version not in (None, subject.version):
            raise outdated(
                f"{subject} changed after this page was loaded, so nothing was done. "
                "The page is now up to date: check it and try again."
            )
        self._claimed.add(subject.pk)
        subject.move_version_on()
        self.rely(subject)

    def act_for(self, band: Band) -> None:
        """Make this an action of the band, which must be the member's to change."""
        if band.owner_id != self.member.pk and not self.member.is_organiser:
            raise forbidden(f"{band} is another player's {self.system.band_word}.")
        self.claim(band)
        self.band = band

    def during(self, side: Side, step: str) -> None:
        """File the action under a step of a post-game, to be undone along with it."""
        self.game = side.game
        if self._post_game[0] is None:
            self._post_game = (side.pk, step)

    def require_organiser(self, what: str) -> None:
        if not self.member.is_organiser:
            raise forbidden(f"In this campaign only an organiser may {what}.")

    def past_limit(self, warning: str, *, instead: Sequence[Alternative] = ()) -> None:
        """The group owns its game: a limit warns, and gives way to a reason, which is logged."""
        if not self.ticket.override_reason:
            raise Refusal(
                warning, offer=Offer("Go ahead anyway", needs_reason=True, instead=instead)
            )
        text = f"{warning} Allowed anyway: {self.ticket.override_reason}"
        self.log(Kind.NOTE, text, data={"past_limit": True})

    def confirm(
        self,
        warning: str,
        label: str,
        details: list[str] | None = None,
        *,
        instead: Sequence[Alternative] = (),
    ) -> None:
        """Stop until the player has seen the warning and pressed the labelled button."""
        if not self.ticket.confirmed:
            raise Refusal(warning, details=details or (), offer=Offer(label, instead=instead))

    # Changing rows

    def create(self, row: P) -> P:
        row.campaign = self.campaign
        row.save(force_insert=True)
        self._image(row, None, capture(row))
        return row

    def update(self, row: PlayModel, **values: Any) -> None:
        """Give new values; never change a list or dict in place, or its old value is lost."""
        columns = {field.name: field.attname for field in row._meta.concrete_fields}
        names = [columns.get(name, name) for name in values]
        before = capture(row, names)
        for name, value in values.items():
            setattr(row, name, value)
        after = capture(row, names)
        if changed := [name for name in names if before[name] != after[name]]:
            row.save(update_fields=changed)
            self._image(row, {n: before[n] for n in changed}, {n: after[n] for n in changed})

    def delete(self, row: PlayModel) -> None:
        self._image(row, capture(row), None)
        type(row)._default_manager.filter(pk=row.pk).delete()

    def rely(self, row: PlayModel, *names: str) -> None:
        """Tie the action to these fields: it and their changes can only be undone in order."""
        self._image(row, capture(row, names), capture(row, names))

    def _image(self, row: PlayModel, before: Fields | None, after: Fields | None) -> None:
        self._images.append(Image(row._meta.label_lower, str(row.pk), before, after))

    # The chronicle and money

    def log(
        self,
        kind: Kind,
        text: str,
        *,
        amount: int = 0,
        figure: UUID | None = None,
        data: Mapping[str, Any] | None = None,
        quiet: bool = False,
        band: Band | None = None,
    ) -> None:
        band = band or self.band
        self.entries.append(
            Entry(
                kind=kind,
                text=text,
                amount=amount,
                figure=figure,
                data=dict(data or {}),
                quiet=quiet,
                band_id=band.pk if band else None,
                band_name=band.name if band else "",
                game_id=self.game.pk if self.game else None,
            )
        )

    def balance(self) -> int:
        """The band's money, counting this action's entries so far."""
        assert self.band is not None
        key = self.band.pk
        if key not in self._balances:
            self._balances[key] = balance_of(key)
        return self._balances[key] + sum(e.amount for e in self.entries if e.band_id == key)

    def pay(self, price: int, kind: Kind, text: str, *, figure: UUID | None = None) -> None:
        if price > (balance := self.balance()):
            money = self.system.money
            raise Refusal(f"That costs {money(price)}, and {self.band} has {money(balance)}.")
        self.log(kind, text, amount=-price, figure=figure)

    def record(self) -> None:
        if not self.entries:
            raise Refusal("That would change nothing.")
        money: Counter[str] = Counter()
        for entry in self.entries:
            if entry.amount:
                money[str(entry.band_id)] += entry.amount
        headline = next((e for e in self.entries if e.kind != Kind.NOTE), self.entries[0])
        kinds = sorted({entry.kind for entry in self.entries})
        side_id, step = self._post_game
        self.action = Action.objects.create(
            campaign=self.campaign,
            key=self.ticket.key,
            member=self.member,
            at=timezone.now(),
            summary=self.summary or headline.text,
            band_id=self.band.pk if self.band else None,
            game_id=self.game.pk if self.game else None,
            side_id=side_id,
            step="" if is_aside(kinds, self._images) else step,
            kinds=kinds,
            money=dict(money),
            images=[image.as_json() for image in self._images],
            image_schema=IMAGE_SCHEMA,
        )
        for entry in self.entries:
            entry.campaign, entry.action = self.campaign, self.action
            entry.author, entry.at = self.member.name, self.action.at
        Entry.objects.bulk_create(self.entries)
        if self.undoes:
            undone = Action.objects.filter(pk__in=[action.pk for action in self.undoes])
            undone.update(undone_by=self.action)
