"""What the test verbs of every game with a post-game are built on."""

from campaigns.games.actions import record_game
from campaigns.models import Band, Entry, Side
from campaigns.rolls.throws import Throw
from campaigns.wizard import rolls


class PlayingBand:
    def __init__(self, person, band):
        self.person = person
        self.id = band.pk
        self.side_id = None

    def do(self, action, *arguments, **keywords):
        """An action on the band."""
        return self.person.do(action, self.id, *arguments, **keywords)

    def step(self, action, *arguments, **keywords):
        """An action in its post-game."""
        return self.person.do(action, self.side_id, *arguments, **keywords)

    @property
    def band(self):
        return Band.objects.select_related("campaign__rule_set__parent").get(pk=self.id)

    @property
    def side(self):
        return Side.objects.get(pk=self.side_id)

    @property
    def balance(self):
        return Entry.objects.filter(band=self.id).total()

    @property
    def rolls(self):
        return rolls.rolls_of(self.side)

    def record_game(self, *rivals):
        """A game that this band won."""
        bands = (self, *rivals)
        game = self.person.do(record_game, [band.id for band in bands], ending=self.id)
        for band in bands:
            band.side_id = game.sides.get(band=band.id).pk
        return game

    def roll(self, *typed):
        """Answer the next rolls with real dice."""
        for dice in typed:
            self.step(rolls.roll_next, Throw("real", str(dice)))
