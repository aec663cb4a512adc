"""Start a campaign, change its settings, and archive it."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.models import Campaign, Kind, Member, Side, display_name
from campaigns.settings.listing import FLAGS, numbers_of, rulings_of
from campaigns.words import counted
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.models import RuleSet
from tables.store import site_rule_set


def choose(act: Act, changes: Mapping[str, str | int]) -> None:
    """Set rulings and numbers, by slug. They hold from now on, and rewrite nothing."""
    act.require_organiser("change the settings")
    settings = {each.rule.slug: each for each in (*rulings_of(act.rules), *numbers_of(act.rules))}
    options = dict(act.campaign.options)
    for slug, value in changes.items():
        setting = settings.get(slug)
        if setting is None or not setting.allows(value):
            raise outdated("The rules changed after this page was loaded, so nothing was done.")
        if value == setting.value:
            continue
        options[slug] = value
        if value == setting.default:
            del options[slug]
        act.log(
            Kind.RULES, f"{setting.rule.name}: {setting.in_words(value)} (was {setting.words})."
        )
    _save(act, options=options)


def configure(act: Act, changes: Mapping[str, str | bool]) -> None:
    """Set the campaign's name and its switches."""
    act.require_organiser("change the settings")
    changes = {key: value for key, value in changes.items() if value != getattr(act.campaign, key)}
    for key, value in changes.items():
        if key == "name":
            act.log(Kind.RULES, f"{act.campaign} was renamed {value}.")
        else:
            act.log(Kind.RULES, f"{FLAGS[key]}: {'yes' if value else 'no'}.")
    _save(act, **changes)


def archive(act: Act) -> None:
    act.require_organiser("archive the campaign")
    sides = Side.objects.filter(campaign=act.campaign, game__ended=True).exclude(step=Side.DONE)
    if unfinished := sides.count():
        warning = f"The campaign has {counted(unfinished, 'unfinished post-game')}."
        act.confirm(warning, "Archive anyway")
    act.log(Kind.RULES, "The campaign was archived.")
    _save(act, archived=True)


def reopen(act: Act) -> None:
    act.require_organiser("reopen the campaign")
    if not act.campaign.archived:
        raise Refusal("The campaign is not archived.")
    act.log(Kind.RULES, "The campaign was reopened.")
    _save(act, archived=False)


def _save(act: Act, **fields: object) -> None:
    Campaign.objects.filter(pk=act.campaign.pk).update(**fields)
    if len(act.entries) > 1:
        act.summary = f"Changed {len(act.entries)} settings."


@transaction.atomic
def create_campaign(
    user: User, name: str, system: str, options: Mapping[str, str | int] | None = None
) -> Member:
    """A new campaign, returned as its organiser's place in it."""
    rule_set = RuleSet.objects.create(game=system, parent=site_rule_set(system))
    campaign = Campaign.objects.create(
        name=name, system=system, rule_set=rule_set, options=dict(options or {})
    )
    return Member.objects.create(
        campaign=campaign, user=user, name=display_name(user), is_organiser=True
    )
