"""A play's pieces. A player is a `Band`, and a play is a `Game` with a `Play` beside it."""

from uuid import UUID

from django.db import models
from pydantic import TypeAdapter

from aegir.rules.maps import MappedSea
from campaigns.models import Game, PlayModel, Side, Subject
from tables.engine.values import Value


class SomeRegions(Value):
    """Regions that were met beside a Sea in play, while nobody has listed them all."""

    so_far: list[str]


_MAP = TypeAdapter(list[MappedSea])
_NAMES: TypeAdapter[list[str] | None] = TypeAdapter(list[str] | None)
_REGIONS: TypeAdapter[list[str] | SomeRegions | None] = TypeAdapter(list[str] | SomeRegions | None)
_IDS = TypeAdapter(list[UUID])


class SavedMap(Subject):
    """The group's own map. Each play copies it into `Sea` rows."""

    seas_data = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign"], name="one_map_a_campaign"),)

    def __str__(self) -> str:
        return "The map"

    @property
    def seas(self) -> list[MappedSea]:
        return _MAP.validate_python(self.seas_data)


class Sea(PlayModel):
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=80)
    # The names of what touches it. None until the players have said. Regions may be `SomeRegions`.
    regions_data = models.JSONField(null=True, blank=True)
    monuments_data = models.JSONField(null=True, blank=True)
    realms_data = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["game", "name"], name="one_sea_a_name"),)

    def __str__(self) -> str:
        return self.name

    @property
    def regions(self) -> list[str] | None:
        """All that touch it, or None if the players have not listed them."""
        regions = _REGIONS.validate_python(self.regions_data)
        return regions if isinstance(regions, list) else None

    @property
    def known_regions(self) -> list[str]:
        regions = _REGIONS.validate_python(self.regions_data) or []
        return regions if isinstance(regions, list) else regions.so_far

    @property
    def monuments(self) -> list[str] | None:
        return _NAMES.validate_python(self.monuments_data)

    @property
    def realms(self) -> list[str] | None:
        return _NAMES.validate_python(self.realms_data)


class Colour(models.TextChoices):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"
    PURPLE = "purple"
    ORANGE = "orange"
    BLACK = "black"
    WHITE = "white"


class Fleet(PlayModel):
    """One player's part in one play."""

    side = models.OneToOneField(Side, models.PROTECT, related_name="+")
    colour = models.CharField(max_length=6, choices=Colour)
    # The Drakkar's Sea. None until the pieces are placed.
    sea = models.ForeignKey(Sea, models.PROTECT, null=True, blank=True, related_name="+")
    # Its place among those who have just sailed and have yet to gather. None otherwise.
    turn_to_gather = models.PositiveSmallIntegerField(null=True, blank=True)
    spent_in_battle = models.PositiveSmallIntegerField(default=0)
    monsters_slain = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.side.band.name


class Snekkar(PlayModel):
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="snekkars")
    # None while it is in the pool.
    sea = models.ForeignKey(Sea, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"A Snekkar of {self.fleet}"


class Play(PlayModel):
    class God(models.TextChoices):
        ODIN = "Odin", "Odin"
        FREYA = "Freya", "Freya"

    class Attribute(models.TextChoices):
        AUTHORITY = "Authority", "Authority"
        WISDOM = "Wisdom", "Wisdom"

    class Level(models.IntegerChoices):
        BASE = 0, "Base"
        FIRST = 1, "Level 1"
        SECOND = 2, "Level 2"
        THIRD = 3, "Level 3"

    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    has_map = models.BooleanField()
    pieces_placed = models.BooleanField(default=False)
    # Both are blank in a play without Aegir.
    god_replaced = models.CharField(max_length=5, choices=God, blank=True)
    attribute = models.CharField(max_length=9, choices=Attribute, blank=True)
    snekkars_each = models.PositiveSmallIntegerField()
    monument_level = models.PositiveSmallIntegerField(choices=Level, default=Level.BASE)
    artifact_holder = models.ForeignKey(
        Fleet, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # The ids of the Seas that touch the battle. Empty between battles.
    battle_seas_data = models.JSONField(default=list, blank=True)
    battle_region = models.CharField(max_length=80, blank=True)
    with_naglfar = models.BooleanField()
    # None until it is placed, and once it is slain.
    naglfar_sea = models.ForeignKey(Sea, models.PROTECT, null=True, blank=True, related_name="+")
    hunter = models.ForeignKey(Fleet, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"The board of {self.game}"

    @property
    def with_aegir(self) -> bool:
        return bool(self.god_replaced)

    @property
    def battle_seas(self) -> list[UUID]:
        return _IDS.validate_python(self.battle_seas_data)
