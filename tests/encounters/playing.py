"""Game verbs for tests: a game in play, its draft and its rounds."""

from campaigns.games.actions import record_game
from campaigns.models import Entry, Side
from campaigns.rolls.throws import Throw
from encounters.actions import creatures, draft, rounds
from encounters.encounter import Encounter
from encounters.models import EncounterPool
from tests.cast import text_of
from tests.clans.playing import Playing

POOL = ("bear", "wolf", "eotin", "gnome", "hel-hound", "stag")
CLANS = ("Ravens", "Wolves", "Serpents", "Boars")


def real(number):
    return Throw("real", str(number))


class Night:
    """A game in play. The owner has the first clan, and the teammate has the rest."""

    def __init__(self, cast, players=2, clans=None):
        self.cast, self.person = cast, cast.owner
        self.clans = clans or [
            Playing(cast.teammate if seat else cast.owner, name)
            for seat, name in enumerate(CLANS[:players])
        ]
        self.game = self.person.do(record_game, [clan.id for clan in self.clans])
        self.url = self.game.get_absolute_url()
        self.sides = list(Side.objects.filter(game=self.game).values_list("pk", flat=True))

    def do(self, action, *arguments, **keywords):
        return self.person.do(action, self.game.pk, *arguments, **keywords)

    @property
    def encounter(self):
        return Encounter(EncounterPool.objects.get(game=self.game), self.cast.rules)

    @property
    def names(self):
        return [str(entry) for entry in self.encounter.entries]

    @property
    def on_table(self):
        return [str(arrival.entry) for arrival in self.encounter.on_table]

    @property
    def newest(self):
        return self.encounter.arrivals[-1]

    @property
    def page(self):
        return text_of(self.person.get(self.url))

    def rolls_on(self, table):
        return Entry.objects.filter(game=self.game, data__roll__table=table).standing().count()

    def begin(self, water=0):
        """The draft, up to the first seat's first pick."""
        self.do(draft.begin_draft, water)
        if len(self.sides) > 1:
            self.roll_off(6, *[1] * (len(self.sides) - 1))
        return self

    def roll_off(self, *faces):
        for face in faces:
            self.do(draft.roll_off, real(face))

    def pick(self, *slugs):
        for slug in slugs:
            self.do(draft.pick, slug)
        return self

    def drafted(self, pool=POOL, water=0):
        return self.begin(water).pick(*pool)

    def roll(self, *faces):
        for face in faces:
            self.do(rounds.roll_hq, real(face))

    def go_to(self, number):
        """Reach that round's HQ Phase by rolling 1s, with which nothing arrives before round 7."""
        while (current := self.encounter.round).number < number:
            if current.waiting:
                self.roll(1)
            self.do(rounds.end_round)
        return self

    def bring(self, *entries):
        """One round for each, from round 2 at the earliest, in which that entry arrives."""
        for entry in entries:
            self.go_to(2)
            self.roll(6, entry, 1)
            self.do(rounds.end_round)
        return self

    def destroy(self, slayer=None):
        self.do(creatures.destroy, self.encounter.on_table[-1].pk, slayer)
