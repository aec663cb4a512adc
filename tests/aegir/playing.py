"""A game of Seas of Aegir, played by name."""

from aegir import sheets
from aegir.actions import battles, gifts, naglfar, sailing, set_up
from aegir.board import Board
from aegir.models import Colour, Play
from aegir.rules.maps import read_map
from campaigns.models import Entry

NAMES = ("Åsa", "Bo", "Cat", "Dag", "Eir")
SHORES = {
    "North": ["Fell", "Moor"],
    "East": ["Moor", "Marsh"],
    "South": ["Cape"],
    "Deep": [],
}
MAP = "\n".join(f"{sea}: {', '.join(regions)}" for sea, regions in SHORES.items())
STARTS = ("North", "East", "North", "South", "Deep")
BOTH = {"god_replaced": "Odin", "attribute": "Wisdom", "with_naglfar": True}


def seats(*names):
    return [set_up.Seat(*seat) for seat in zip(names, Colour.values, strict=False)]


def save_map(person, text=MAP):
    person.do(set_up.save_map, read_map(text))


class Table:
    """Åsa starts on North, Bo on East and Naglfar on South.

    Without a map, its verbs give the answers that players would read off the board.
    """

    def __init__(self, cast, players=2, *, mapped=True, placed=True, **choices):
        self.cast, self.mapped, self.names = cast, mapped, NAMES[:players]
        if mapped:
            save_map(cast.owner)
        self.game = cast.owner.do(
            set_up.start_play, seats(*self.names), use_map=mapped, **BOTH | choices
        )
        self.url = self.game.get_absolute_url()
        self.ids = {str(fleet): fleet.pk for fleet in self.board.fleets}
        if placed:
            self.do(set_up.place_pieces, dict(enumerate(STARTS, 1)), "South")

    def do(self, action, *arguments, **keywords):
        """A player's name stands for their fleet."""
        arguments = [self.ids.get(a, a) if isinstance(a, str) else a for a in arguments]
        return self.cast.owner.do(action, self.game.pk, *arguments, **keywords)

    @property
    def board(self):
        return Board(Play.objects.get(game=self.game), self.cast.rules)

    @property
    def said(self):
        return Entry.objects.filter(game=self.game).last().text

    def pool(self, name):
        return next(p.pool for p in sheets.players(self.board) if str(p.fleet) == name)

    def _ships(self, name):
        drawn = sheets.waters(self.board)
        return {w.sea.name: s for w in drawn for s in w.ships if str(s.fleet) == name}

    def snekkars(self, name):
        return {sea: len(s.snekkars) for sea, s in self._ships(name).items() if s.snekkars}

    def drakkar(self, name):
        (sea,) = (sea for sea, ships in self._ships(name).items() if ships.has_drakkar)
        return sea

    @property
    def naglfar(self):
        return next((w.sea.name for w in sheets.waters(self.board) if w.has_naglfar), None)

    def sea_id(self, name):
        return next((sea.pk for sea in self.board.seas if sea.name == name), None)

    def strays(self, name, *seas):
        """One Snekkar for each time that a Sea is named."""
        board = self.board
        strays = board.strays(board.fleet(self.ids[name]))
        return [
            snekkar.pk
            for wanted in set(seas)
            for snekkar in [s for s, sea in strays if sea.name == wanted][: seas.count(wanted)]
        ]

    def sail(self, name, sea, *gather_from):
        self.do(sailing.sail, name, sea)
        if self.board.gatherers:
            self.do(sailing.gather, name, self.strays(name, *gather_from))

    def gain(self, name, count=1):
        for _ in range(count):
            self.do(gifts.gain_snekkar, name)

    def battle(self, region):
        told = [self.sea_id(sea) for sea, regions in SHORES.items() if region in regions]
        self.do(battles.begin_battle, region, [] if self.mapped else told)

    def spend(self, name, sea):
        self.do(battles.spend_snekkar, name, self.sea_id(sea))

    def event(self, region, choice=""):
        if self.mapped:
            return self.do(naglfar.resolve_event, region, choice)
        sea = choice or next((sea for sea, regions in SHORES.items() if region in regions), "")
        return self.do(naglfar.resolve_event, region, sea, SHORES[sea or self.naglfar])

    def _hero(self, region):
        if self.mapped:
            return {"hero_region": region}
        return {"hero_is_near": region in SHORES[self.naglfar]}

    def rune(self, name, hero_in, sea):
        told = [] if self.mapped else SHORES[sea]
        self.do(naglfar.take_rune_action, name, sea, regions=told, **self._hero(hero_in))

    def hunt(self, name, hero_in="Cape", slain=None):
        if slain:
            self.do(naglfar.count_monsters, name, slain)
        self.do(naglfar.begin_hunt, name, **self._hero(hero_in))
