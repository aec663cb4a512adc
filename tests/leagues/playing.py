"""A club with a season, and the verbs of its organiser and players."""

from uuid import UUID

from campaigns.games.actions import record_game
from campaigns.games.corrections import correct_game
from campaigns.models import Band
from campaigns.writes.unit_of_work import Ticket
from leagues.actions import games, rounds, seasons
from leagues.league import League
from leagues.queries import latest_season
from tests.cast import Person
from tests.crawling import Markup
from tests.factories import ClanFactory
from tests.people.visiting import forms_on

NAMES = ("Ravens", "Wolves", "Bears", "Serpents", "Boars", "Eagles", "Orcas", "Stags", "Elks")


def yes():
    return Ticket(confirmed=True)


class Club:
    """Ravens are the owner's and Wolves the teammate's. Every other band has its own player."""

    def __init__(self, cast, count=4, factory=ClanFactory):
        self.cast, self.organiser, self.factory = cast, cast.organiser, factory
        self.ids, self.players = {}, {}
        for name, player in zip(NAMES[:count], (cast.owner, cast.teammate), strict=False):
            self.found(name, player)
        for name in NAMES[2:count]:
            self.found(name)

    def found(self, name, player=None):
        self.players[name] = player or Person(name.lower()[-20:]).join(self.cast.campaign)
        self.ids[name] = self.factory(founder=self.players[name], name=name).pk
        return self.ids[name]

    def start(self, **settings):
        self.organiser.do(seasons.start_season, list(self.ids.values()), **settings)
        return self

    @property
    def season(self):
        return latest_season(self.cast.campaign)

    @property
    def league(self):
        return League(self.season, self.cast.campaign)

    def do(self, action, *arguments, **keywords):
        """An action of the organiser on the season."""
        return self.organiser.do(action, self.season.pk, *arguments, **keywords)

    def matches(self, number):
        return [match for match in self.league.matches if match.stage == number]

    def tables(self, number):
        return [[band.name for band in match.bands] for match in self.matches(number)]

    def fixture(self, number, name):
        key = str(self.ids[name])
        return next(m.fixture for m in self.matches(number) if key in m.fixture.bands)

    def record(self, winner, *others, **fields):
        """A game recorded the ordinary way."""
        bands = [self.ids[name] for name in (winner, *others)]
        return self.organiser.do(record_game, bands, **{"ending": bands[0], **fields})

    def play(self, number):
        """Record the round's open tables. The band that is first in `NAMES` wins."""
        for match in self.matches(number):
            if match.fixture.is_open:
                playing = [UUID(key) for key in match.fixture.playing]
                winner = min(playing, key=list(self.ids.values()).index)
                self.organiser.do(games.play_fixture, match.fixture.pk, winner)

    def play_out(self):
        while round := self.league.open_round or self.league.round_to_pair:
            if not self.matches(round.number):
                self.do(rounds.pair_next)
            self.play(round.number)

    def line(self, name):
        return next(line for line in self.league.table if line.band == str(self.ids[name]))

    @property
    def points(self):
        league = self.league
        return {league.band(line.band).name: line.points for line in league.table}

    def band(self, name):
        return Band.objects.get(pk=self.ids[name])


def correct(club, game, **changes):
    fields = {"played_on": game.played_on, "scenario": "", "notes": "", "reason": "A slip"}
    club.organiser.do(correct_game, game.pk, **fields | changes)


def send(person, url, verb, **changes):
    """Open the page, and send the verb's form as it stands there but for the changes."""
    client = person.client
    response = client.get(url)
    posted = Markup(url, response.text).form(verb)
    assert posted, f"{url} does not offer {verb}"
    fields = forms_on(response).get(verb) or dict(posted.fields)
    return client.post(posted.url, fields | changes, follow=True)
