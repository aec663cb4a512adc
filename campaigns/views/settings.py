"""A campaign's settings, with the house rules in force for all to see."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns import organising
from campaigns.access import campaign_access
from campaigns.campaign_forms import ConfigureForm, settings_form
from campaigns.organising import FLAGS
from campaigns.pages import Context, Page, Verb, show


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    campaign = access.campaign
    rulings, numbers = organising.rulings_of(campaign.rules), organising.numbers_of(campaign.rules)
    groups = [("rulings", "Rulings", rulings), ("numbers", "Numbers and limits", numbers)]

    def reload(_: object) -> str:
        """The masthead and the forms were both built from the campaign as it was."""
        return request.path

    def draw(page: Page) -> Context:
        current = {name: getattr(campaign, name) for name in ConfigureForm.base_fields}
        return {
            "flags": [label for flag, label in FLAGS.items() if current[flag]],
            "changed": [setting for setting in (*rulings, *numbers) if setting.is_changed],
            "own_rules": list(organising.own_rules(campaign)),
            "groups": [group for group in groups if group[2]],
            "folds": [
                (
                    "configure",
                    "Name, dice and corrections",
                    page.form("configure", initial=current),
                ),
                *((verb, title, page.form(verb)) for verb, title, each in groups if each),
            ],
        }

    verbs = {verb: Verb(organising.choose, settings_form(each), reload) for verb, _, each in groups}
    verbs |= {
        "configure": Verb(organising.configure, ConfigureForm, reload),
        "archive": Verb(organising.archive, then=reload),
        "reopen": Verb(organising.reopen, then=reload, even_if_archived=True),
    }
    return show(request, access, "campaigns/settings.html", draw, verbs)
