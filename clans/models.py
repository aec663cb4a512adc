"""A War Clan's records. What came from the rules is a frozen copy, parsed by `clans.rules`."""

from django.db import models
from django.db.models import Q

from campaigns.bands.models import BaseAppearance, BaseFigure, BaseItem, Part
from campaigns.models import Band, PlayModel, Side
from campaigns.roster import Line
from clans.rules.content import Profile
from clans.rules.fighter import Injury, Raise
from clans.rules.gear import Gear


class WarClan(PlayModel):
    """Shares its key with its band, which holds the name, the owner and the version."""

    id = None  # type: ignore[assignment]
    band = models.OneToOneField(Band, models.PROTECT, primary_key=True, related_name="+")
    rank = models.CharField("War Clan Rank", max_length=80, blank=True)
    notes = models.TextField(max_length=2000, blank=True)

    descriptive_fields = {"rank", "notes"}

    def __str__(self) -> str:
        return self.band.name


class TreasureHall(PlayModel):
    """Holds whatever no warrior carries. Shares its key with its clan."""

    id = None  # type: ignore[assignment]
    clan = models.OneToOneField(WarClan, models.PROTECT, primary_key=True, related_name="hall")

    def __str__(self) -> str:
        return f"The Treasure Hall of {self.clan}"


class Warrior(BaseFigure):
    class Status(models.TextChoices):
        ACTIVE = "active"
        DEAD = "dead"
        LEFT = "left", "Left the clan"
        DISMISSED = "dismissed"

    clan = models.ForeignKey(WarClan, models.PROTECT, related_name="warriors")
    status = models.CharField(max_length=9, choices=Status, default=Status.ACTIVE)
    is_jarl = models.BooleanField(default=False)
    leads = models.BooleanField("leads in the Jarl's place", default=False)
    size = models.CharField(max_length=80, blank=True)
    raises = models.JSONField(default=list, blank=True)

    band_field = "clan"
    reset_on_leaving = {"leads": False}
    # For an import to check the JSON fields that no property parses.
    shapes = {"injuries": list[Injury], "raises": list[Raise], "adjustments": dict[str, int]}
    descriptive_fields = {"name", "size", "notes", "leads", "photo"}

    class Meta:
        ordering = ("-is_jarl", "position")
        constraints = (
            models.UniqueConstraint(
                fields=["clan"], condition=Q(is_jarl=True, status="active"), name="one_jarl_a_clan"
            ),
        )

    @property
    def profile(self) -> Profile:
        return Profile.model_validate(self.profile_data)


class ClanItem(BaseItem):
    clan = models.ForeignKey(WarClan, models.PROTECT, related_name="items")
    carrier = models.ForeignKey(Warrior, models.PROTECT, null=True, blank=True, related_name="+")
    hall = models.ForeignKey(
        TreasureHall, models.PROTECT, null=True, blank=True, related_name="items"
    )
    given_name = models.CharField(max_length=80, blank=True)
    # The slug of a Legendary Item; otherwise blank.
    legend = models.SlugField(max_length=60, blank=True, db_index=False)

    band_field = "clan"
    descriptive_fields = {"given_name"}
    _parsed: tuple[object, Gear] | None = None

    class Meta:
        verbose_name = "item"
        constraints = (
            models.UniqueConstraint(
                fields=["campaign", "legend"], condition=~Q(legend=""), name="one_of_each_legend"
            ),
            models.CheckConstraint(
                condition=Q(carrier__isnull=True, hall__isnull=False)
                | Q(carrier__isnull=False, hall__isnull=True),
                name="an_item_is_in_one_place",
            ),
        )

    @property
    def name(self) -> str:
        return self.given_name or str(self.gear_data["name"])

    @property
    def gear(self) -> Gear:
        # Parsed again only when the field is given a new value, as every change to it does.
        if self._parsed is None or self._parsed[0] is not self.gear_data:
            self._parsed = (self.gear_data, Gear.model_validate(self.gear_data))
        return self._parsed[1]


class ClanPower(PlayModel):
    clan = models.ForeignKey(WarClan, models.PROTECT, related_name="powers")
    slug = models.SlugField(max_length=60, db_index=False)
    name = models.CharField(max_length=80)
    source = models.CharField(max_length=8)
    base_cost = models.PositiveSmallIntegerField()
    cost = models.PositiveSmallIntegerField()
    note = models.TextField(max_length=2000, blank=True)
    # The side of the post-game in which each lowering was bought.
    lowered_in = models.JSONField(default=list, blank=True)
    imprinted_on = models.ForeignKey(
        Warrior, models.PROTECT, null=True, blank=True, related_name="+"
    )

    shapes = {"lowered_in": list[str]}
    descriptive_fields = {"note"}

    class Meta:
        verbose_name = "God Power"
        ordering = ("name", "id")
        constraints = (
            models.UniqueConstraint(
                fields=["clan", "slug"], condition=Q(imprinted_on=None), name="one_of_each_power"
            ),
        )

    def __str__(self) -> str:
        return self.name


class Appearance(BaseAppearance):
    Part = Part

    warrior = models.ForeignKey(Warrior, models.PROTECT, related_name="appearances")
    revived = models.BooleanField(default=False)
    # HP lost, if the clan is tracked at the table.
    damage = models.PositiveSmallIntegerField(default=0)

    figure_field = "warrior"

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["side", "warrior"], name="one_appearance_a_game"),
        )

    @property
    def survived(self) -> bool:
        return self.part == self.Part.FIELDED or self.revived


class Tally(PlayModel):
    """What a clan counts during one game, if its player tracks it at the table."""

    side = models.OneToOneField(Side, models.PROTECT, related_name="+")
    godspark = models.PositiveSmallIntegerField(default=0)
    initiative_rerolls = models.PositiveSmallIntegerField(default=0)
    # Each item used up in this game, with who used it and its reminder.
    used_data = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"The tally of {self.side}"

    @property
    def used(self) -> list[Line]:
        return [Line.model_validate(each) for each in self.used_data]


class Raid(PlayModel):
    """What was fixed as a Raid opened."""

    side = models.OneToOneField(Side, models.PROTECT, related_name="+")
    # The name and value of each survivor.
    survivors = models.JSONField()
    rolls = models.PositiveSmallIntegerField()
    # The name of the item behind each re-roll that is left.
    rerolls = models.JSONField(default=list, blank=True)

    shapes = {"survivors": list[tuple[str, int]], "rerolls": list[str]}

    def __str__(self) -> str:
        return f"The Raid of {self.side}"

    @property
    def survivors_value(self) -> int:
        return sum(value for _, value in self.survivors)
