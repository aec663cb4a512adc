"""Put rows back as an action's images say they were."""

from collections.abc import Iterator
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, Q, UniqueConstraint

from campaigns.models import Action, Campaign, Member, PlayModel, Subject
from campaigns.models.lookups import row_of
from campaigns.registry import Fault
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import (
    IMAGE_SCHEMA,
    Image,
    capture,
    imaged_fields,
    images_of,
    play_models,
)


class Clash(Exception):
    """A row that cannot be put back as things stand."""

    def __init__(self, text: str, rows: frozenset[UUID] = frozenset()) -> None:
        super().__init__(text)
        self.fault = Fault(text, rows)


def revert(campaign: Campaign, action: Action) -> None:
    if action.image_schema != IMAGE_SCHEMA:
        raise Refusal(
            f"“{action}” was recorded by a version of the app that stored things differently, "
            "so it cannot be undone. Make a correction instead."
        )
    for image in reversed(images_of(action)):
        model = play_models().get(image.model)
        if model is None or not image.names <= imaged_fields(model).keys():
            raise Refusal(f"“{action}” cannot be undone: its record is damaged.")
        _revert(campaign, model, image)


def _revert(campaign: Campaign, model: type[PlayModel], image: Image) -> None:
    if image.after is None:
        deleted = model(campaign=campaign)
        deleted.pk = UUID(image.pk)
        _restore(deleted, image, is_new=True)
        return
    row = row_of(model, campaign=campaign, pk=image.pk)
    if row is None or capture(row, image.after) != image.after:
        raise Clash(f"The {model._meta.verbose_name} has changed since.")
    if image.before is None:
        try:
            model._default_manager.filter(pk=row.pk).delete()
        except ProtectedError as error:
            users = frozenset(other.pk for other in error.protected_objects)
            raise Clash(f"{row} is still in use.", users) from error
        return
    if image.is_write:
        _restore(row, image, is_new=False)
    if isinstance(row, Subject):
        row.move_version_on()


def _restore(row: PlayModel, image: Image, *, is_new: bool) -> None:
    fields = imaged_fields(type(row))
    for name, value in (image.before or {}).items():
        field = fields[name]
        setattr(row, name, None if value is None else field.to_python(value))
        target = field.related_model
        if value and isinstance(target, type) and issubclass(target, PlayModel | Member):
            pointed_at = target._default_manager.filter(campaign=row.campaign_id, pk=value)
            if not pointed_at.exists():
                raise Clash(f"The {target._meta.verbose_name} is gone.", frozenset({UUID(value)}))
    try:
        with transaction.atomic():
            row.save(force_insert=is_new)
    except IntegrityError as error:
        raise Clash(f"There can be only one of {row}.", frozenset(_rivals(row))) from error


def _rivals(row: PlayModel) -> Iterator[UUID]:
    """The rows that hold a unique place which this one wants back."""
    others = type(row)._default_manager.filter(campaign=row.campaign_id).exclude(pk=row.pk)
    for constraint in row._meta.constraints:
        if isinstance(constraint, UniqueConstraint):
            same = {name: row.serializable_value(name) for name in constraint.fields}
            yield from others.filter(constraint.condition or Q(), **same).values_list(
                "pk", flat=True
            )
