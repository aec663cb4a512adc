"""Factories for what tests start from. Whatever a player would make goes through the write path."""

import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory, Password

from campaigns.bands.founding import found_band
from campaigns.models import Band, Campaign, Member
from campaigns.settings.actions import create_campaign
from clans.actions.founding import found_clan
from clans.rules.content import Item
from encounters.rules.content import Creature
from frostgrave_captain.actions.roster import found_warband
from tables.engine.schema import Number, Row, Table

PASSWORD = "longship-lantern"


class UserFactory(DjangoModelFactory):
    """A name that is taken gives the same account again, so one person can be in many campaigns."""

    class Meta:
        model = User
        django_get_or_create = ("username",)

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class CampaignFactory(DjangoModelFactory):
    """A campaign whose one member is its `organiser`."""

    class Meta:
        model = Campaign

    organiser = factory.SubFactory(UserFactory)
    name = "The Long Winter"
    system = "ragnarok"
    options = factory.LazyFunction(dict)

    @classmethod
    def _create(cls, model_class, organiser, **fields):
        return create_campaign(organiser, **fields).campaign


class MemberFactory(DjangoModelFactory):
    """For a player with no account, give `user=None` and a name."""

    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.SelfAttribute("user.username")


class BandFactory(factory.Factory):
    """A band that its `founder`, a `Person`, founds, so that it has a history to undo and audit."""

    class Meta:
        model = Band

    action = staticmethod(found_band)
    name = factory.Sequence("Band {}".format)

    @classmethod
    def _create(cls, model_class, founder, **fields):
        return founder.do(cls.action, **fields)


class ClanFactory(BandFactory):
    action = staticmethod(found_clan)
    ready_made = False


class WarbandFactory(BandFactory):
    action = staticmethod(found_warband)
    wizard = "Ysolde"


class RowFactory(factory.Factory):
    class Meta:
        model = Row

    low = 1
    high = 6
    label = "A result"
    source = "house"


class RuleFactory(factory.Factory):
    """What tables and definitions share. They are values: `Cast.house_rule` stores one."""

    slug = factory.Sequence("rule-{}".format)
    name = factory.LazyAttribute(lambda rule: rule.slug.title())
    source = "house"


class TableFactory(RuleFactory):
    class Meta:
        model = Table

    dice = "D6"
    rows = factory.List([factory.SubFactory(RowFactory)])


class NumberFactory(RuleFactory):
    class Meta:
        model = Number

    value = 1


class ItemFactory(RuleFactory):
    class Meta:
        model = Item


class CreatureFactory(RuleFactory):
    class Meta:
        model = Creature

    category = "beasts"
