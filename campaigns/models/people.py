"""Campaigns and their members. These are outside undo."""

from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables import store
from tables.engine.rulebook import Rulebook
from tables.models import RuleSet


def display_name(user: User) -> str:
    """What the group calls someone: the name on their account, or else their username."""
    return user.get_full_name()[:150] or user.username


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=80)
    system = models.SlugField("game")
    rule_set = models.OneToOneField(RuleSet, models.PROTECT, related_name="+")
    # The campaign's choices for rulings and numbers, by slug.
    options = models.JSONField(default=dict, blank=True)
    app_dice_only = models.BooleanField(default=False)
    only_organisers_undo_rolls = models.BooleanField(default=False)
    only_organisers_correct = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ("archived", "-created_at")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def rules(self) -> Rulebook:
        """Costs no query once cached, if fetched with `rule_set__parent`."""
        return store.rulebook(self.rule_set, self.options)


class Member(models.Model):
    """A place in a campaign. It may have no account, and it outlasts the person who leaves it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    # Protected, so that deleting an account cannot leave a campaign without its organiser.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=150)
    is_organiser = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    hides_checklist = models.BooleanField(default=False)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "user"], name="one_place_a_user"),
        )

    def __str__(self) -> str:
        return self.name
