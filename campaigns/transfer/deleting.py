"""Delete a campaign for good, once its export is safe among the backups."""

from http import HTTPStatus
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils.text import slugify

from campaigns.models import Campaign, Member
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.saving import backup_path, scratch_for
from campaigns.writes.refusals import Refusal, forbidden, outdated
from campaigns.writes.unit_of_work import lock_campaign
from tables.models import RuleSet

_LONGEST_STEM = 40


def delete_campaign(campaign: Campaign, by: Member | None = None) -> Path:
    """Returns the saved export. `by` must be an organiser; without it, the host is asking."""
    _require_right(by)
    try:
        path = backup_path(f"deleting-{slugify(campaign.name)[:_LONGEST_STEM] or 'it'}", ".json")
        try:
            _save_and_erase(campaign.pk, path, by)
        except (Refusal, Campaign.DoesNotExist):
            # After any other failure the file stays, in case the deletion did go through.
            path.unlink(missing_ok=True)
            raise
    except Campaign.DoesNotExist:
        raise outdated(f"{campaign} has already been deleted.") from None
    except OSError as error:
        raise Refusal(
            f"{campaign} was not deleted, because its export could not be saved among the "
            f"backups: {error.strerror or error}.",
            status=HTTPStatus.CONFLICT,
        ) from error
    return path


def _save_and_erase(campaign_id: UUID, path: Path, by: Member | None) -> None:
    # The export is slow, so it is made before taking the lock, for which others would wait.
    exported = _progress(campaign_id)
    _save(campaign_id, path)
    with transaction.atomic():
        campaign = lock_campaign(campaign_id)
        _require_right(by)
        if _progress(campaign_id) != exported:
            _save(campaign_id, path)
        # The campaign points at its rule set, and all else points at one of the two.
        _erase(RuleSet.objects.filter(pk=campaign.rule_set_id))


def _require_right(by: Member | None) -> None:
    if by and not Member.objects.filter(pk=by.pk, user=by.user_id, is_organiser=True).exists():
        raise forbidden("Only an organiser may delete the campaign.")


def _progress(campaign_id: UUID) -> tuple[object, ...]:
    """It changes whenever the export would: by an action, or by the admin's edit of a rule."""
    campaign = Campaign.objects.select_related("rule_set__parent").get(pk=campaign_id)
    site_rules = campaign.rule_set.parent
    last_action = campaign.actions.values_list("pk", flat=True).last()
    return last_action, campaign.rule_set.revision, site_rules and site_rules.revision


def _save(campaign_id: UUID, path: Path) -> None:
    with scratch_for(path) as scratch:
        scratch.write_bytes(export_campaign(campaign_id))


def _erase(rows: models.QuerySet[Any], above: tuple[type[models.Model], ...] = ()) -> None:
    """Delete the rows and all that hangs from them, found from the models' own keys.

    So a table that is added later needs no word here. Django's own `delete` would load every
    row, and stop at the keys that protect play data. The order does not matter to the database,
    which checks keys as the transaction ends.
    """
    above = (*above, rows.model)
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        model = relation.related_model
        pointing = model._base_manager.filter(**{f"{relation.field.name}__in": rows})
        if relation.on_delete is models.SET_NULL:
            pointing.update(**{relation.field.name: None})
        elif model not in above and (rows.model is Campaign or not _names_its_campaign(model)):
            _erase(pointing, above)
    rows._raw_delete(rows.db)


def _names_its_campaign(model: type[models.Model]) -> bool:
    """Such a row goes with its own campaign, whatever else it points at."""
    return any(field.related_model is Campaign and not field.null for field in model._meta.fields)
