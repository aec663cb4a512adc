"""Rules as database records. Write them through `tables.store`, which renews the revision."""

from uuid import uuid4

from django.db import models

from tables.engine.values import SOURCES
from tables.pieces import TABLE, Key

SOURCE_CHOICES = [(source, source) for source in SOURCES]


class RuleSet(models.Model):
    """The site's rules for one game or, with a parent, one campaign's changes to them."""

    game = models.SlugField()
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    # Random, not counted: a rolled-back edit must never share a revision with a later one.
    revision = models.UUIDField(default=uuid4, editable=False)
    pack_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(parent=None), name="one_site_rule_set_a_game"
            ),
        )

    def __str__(self) -> str:
        return f"{self.game} (house rules)" if self.parent_id else self.game


class Record(models.Model):
    rule_set = models.ForeignKey(RuleSet, models.CASCADE)
    slug = models.SlugField(max_length=60)
    name = models.CharField(max_length=80)
    source = models.CharField(max_length=8, choices=SOURCE_CHOICES)
    note = models.TextField(max_length=1000, blank=True)
    position = models.PositiveIntegerField(default=0, editable=False)
    # A newer pack leaves alone what a person has edited or removed.
    edited = models.BooleanField(default=False, editable=False)
    removed = models.BooleanField(default=False, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> Key:
        return getattr(self, "kind", TABLE), self.slug


class TableRecord(Record):
    dice = models.CharField(max_length=16)
    when_exhausted = models.SlugField(max_length=60, blank=True)
    in_post_game = models.BooleanField(default=False)

    class Meta:
        verbose_name = "table"
        ordering = ("position", "id")
        constraints = (
            models.UniqueConstraint(fields=["rule_set", "slug"], name="one_table_a_slug"),
        )


class RowRecord(models.Model):
    table = models.ForeignKey(TableRecord, models.CASCADE, related_name="rows")
    low = models.IntegerField(null=True, blank=True)
    high = models.IntegerField(null=True, blank=True)
    label = models.CharField(max_length=500)
    source = models.CharField(max_length=8, choices=SOURCE_CHOICES)
    note = models.TextField(max_length=1000, blank=True)
    effects = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "row"
        ordering = (models.F("low").asc(nulls_first=True), "id")

    def __str__(self) -> str:
        return self.label


class DefinitionRecord(Record):
    kind = models.SlugField()
    data = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = "definition"
        verbose_name_plural = "items, profiles and other definitions"
        ordering = ("position", "id")
        constraints = (
            models.UniqueConstraint(
                fields=["rule_set", "kind", "slug"], name="one_definition_a_slug"
            ),
        )
