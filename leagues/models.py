"""A season's rows. They say who is to play whom; who won is read from the games."""

from typing import Annotated, Literal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from pydantic import Field

from campaigns.models import Band, Campaign, Game, PlayModel, Subject
from leagues.calendars.models import CalendarLink  # noqa: F401
from leagues.news.models import Announcement, Webhook  # noqa: F401
from leagues.rules.table import TIE_BREAKS
from tables.engine.values import Value

MOST_ENTRANTS = 64
MOST_ROUNDS = 200
MOST_POINTS = 100


def usual_tie_breaks() -> list[str]:
    return list(TIE_BREAKS)


def _points(label: str, default: int) -> "models.SmallIntegerField[int, int]":
    limits = [MinValueValidator(-MOST_POINTS), MaxValueValidator(MOST_POINTS)]
    return models.SmallIntegerField(label, default=default, validators=limits)


class Honour(Value):
    title: str
    holder: str
    detail: str


class Season(Subject):
    """Every action of an organiser on the season moves its version on."""

    class Format(models.TextChoices):
        SWISS = "swiss", "Swiss"
        ALL_ONCE = "all_once", "Everyone plays everyone"
        ALL_TWICE = "all_twice", "Everyone plays everyone twice"
        OPEN = "open", "Open play"

    class Knockout(models.IntegerChoices):
        NONE = 0, "The table decides"
        FINAL = 2, "A final of the top 2"
        FOUR = 4, "A knockout of the top 4"
        EIGHT = 8, "A knockout of the top 8"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=80)
    format = models.CharField(max_length=12, choices=Format)
    # Zero lets everyone play everyone in as many rounds as that takes.
    most_rounds = models.PositiveSmallIntegerField(default=0)
    first_night = models.DateField()
    days_between = models.PositiveSmallIntegerField(default=7, validators=[MaxValueValidator(366)])
    starts_at = models.TimeField(null=True, blank=True)
    table_size = models.PositiveSmallIntegerField(default=2, validators=[MinValueValidator(2)])
    # Without byes, an odd number makes one table of three.
    gives_byes = models.BooleanField(default=True)
    knockout = models.PositiveSmallIntegerField(choices=Knockout, default=Knockout.NONE)
    # Zero is no limit, for both.
    most_games = models.PositiveSmallIntegerField(default=0)
    most_value = models.PositiveIntegerField(default=0)
    for_win = _points("win", 3)
    for_draw = _points("draw", 1)
    for_loss = _points("loss", 0)
    for_bye = _points("bye", 3)
    for_forfeit = _points("forfeit", 0)
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True)
    # Money for each full `underdog_step` of value by which a band trails. Zero is off.
    underdog_bonus = models.PositiveIntegerField(default=0)
    underdog_step = models.PositiveIntegerField(default=100, validators=[MinValueValidator(1)])
    concluded_on = models.DateField(null=True, blank=True)
    champion = models.ForeignKey(Band, models.PROTECT, null=True, blank=True, related_name="+")
    honours = models.JSONField(default=list, blank=True)

    shapes = {
        "tie_breaks": list[Literal["head_to_head", "opponents", "earnings", "value"]],
        "honours": list[Honour],
    }

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_season_a_number"),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(concluded_on=None),
                name="one_season_under_way",
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def meetings(self) -> int:
        """How often everyone plays everyone, or zero in a format where they need not."""
        times: dict[str, int] = {self.Format.ALL_ONCE: 1, self.Format.ALL_TWICE: 2}
        return times.get(self.format, 0)

    @property
    def is_open_play(self) -> bool:
        return self.format == self.Format.OPEN


class Entrant(PlayModel):
    season = models.ForeignKey(Season, models.PROTECT, related_name="entrants")
    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    # Drawn by lot. It orders the bands that nothing else separates.
    lot = models.PositiveSmallIntegerField()
    dropped_out = models.BooleanField(default=False)
    # Kept as the season is concluded, so that later play cannot change its tie-breaks.
    final_value = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ("lot",)
        constraints = (models.UniqueConstraint(fields=["season", "band"], name="one_entry_a_band"),)

    def __str__(self) -> str:
        return f"{self.band} in {self.season}"

    def get_absolute_url(self) -> str:
        return reverse("entrant", args=[self.pk])

    @property
    def key(self) -> str:
        return str(self.band_id)

    @property
    def is_active(self) -> bool:
        return not (self.dropped_out or self.band.retired)


class Round(PlayModel):
    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    night = models.DateField()
    scenario = models.CharField(max_length=80, blank=True)
    # In a knockout, how many places the round has: 8, 4 or 2. Otherwise zero.
    places = models.PositiveSmallIntegerField(default=0)
    # What the pairing went by: each band's points, or in a knockout its seed.
    basis = models.JSONField(default=dict, blank=True)

    shapes = {"basis": dict[str, int]}

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["season", "number"], name="one_round_of_a_number"),
        )

    def __str__(self) -> str:
        names = {8: "Quarter-finals", 4: "Semi-finals", 2: "Final"}
        return names.get(self.places, f"Round {self.number}")

    def get_absolute_url(self) -> str:
        return reverse("season_round", args=[self.pk])


class Fixture(PlayModel):
    """One table of a round, or a bye. In open play, a game that counts, with no round."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures")
    round = models.ForeignKey(Round, models.PROTECT, null=True, blank=True, related_name="+")
    table = models.PositiveSmallIntegerField(default=0)
    # The keys of entrants' bands, which an invariant checks.
    bands = models.JSONField(default=list)
    forfeited = models.JSONField(default=list, blank=True)
    # Set if this game alone has moved from its round's night.
    night = models.DateField(null=True, blank=True)
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    # Each band's value as the game was recorded.
    values = models.JSONField(default=dict, blank=True)

    shapes = {
        "bands": Annotated[list[str], Field(min_length=1)],
        "forfeited": list[str],
        "values": dict[str, int],
    }

    class Meta:
        ordering = ("table", "id")
        constraints = (models.UniqueConstraint(fields=["game"], name="one_fixture_a_game"),)

    def __str__(self) -> str:
        return f"Table {self.table}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.pk])

    @property
    def playing(self) -> list[str]:
        return [key for key in self.bands if key not in self.forfeited]

    @property
    def is_bye(self) -> bool:
        return len(self.bands) == 1

    @property
    def is_open(self) -> bool:
        """Whether it still waits for its game."""
        return self.game_id is None and len(self.playing) > 1

    @property
    def is_untouched(self) -> bool:
        """Whether pairing again would lose nothing that has happened."""
        return self.game_id is None and not self.forfeited


class Friendly(PlayModel):
    """Marks a game that its players want kept out of the table."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="+")

    class Meta:
        verbose_name_plural = "friendlies"
        constraints = (models.UniqueConstraint(fields=["game"], name="one_mark_a_friendly"),)

    def __str__(self) -> str:
        return f"{self.game}, a friendly"


class Award(PlayModel):
    """Points that an organiser gave or, below zero, docked."""

    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    points = _points("points", 0)
    reason = models.CharField(max_length=200)
    # As in `rules.table.Score`.
    stage = models.PositiveIntegerField()

    class Meta:
        ordering = ("stage", "id")

    def __str__(self) -> str:
        return self.reason
