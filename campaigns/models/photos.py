"""Photos. They are in the database, so every server and every backup has them."""

import hashlib
from collections.abc import Iterable
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse

from campaigns.models.people import Campaign


class Photo(models.Model):
    """One picture, stored once in a campaign and never changed.

    It is not a play row. A play row holds only its digest, so undo never copies the bytes, and
    finds a photo that was replaced still here.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="photos")
    digest = models.CharField(max_length=64)
    # Both are WebP.
    picture = models.BinaryField()
    thumbnail = models.BinaryField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_photo_a_digest"),
        )

    def __str__(self) -> str:
        return f"Photo {self.digest[:12]}"

    @classmethod
    def unsaved(cls, picture: bytes, thumbnail: bytes) -> Self:
        return cls(digest=hashlib.sha256(picture).hexdigest(), picture=picture, thumbnail=thumbnail)

    @classmethod
    def keep(cls, campaign_id: UUID, photos: Iterable["Photo"]) -> None:
        """Store a copy of each that the campaign lacks."""
        for photo in photos:
            content = {"picture": photo.picture, "thumbnail": photo.thumbnail}
            copy = cls(campaign_id=campaign_id, digest=photo.digest, **content)
            Photo.objects.bulk_create([copy], ignore_conflicts=True)

    @property
    def is_intact(self) -> bool:
        return self.digest == hashlib.sha256(self.picture).hexdigest()


def photo_url(campaign_id: UUID, digest: str, *, small: bool = False) -> str:
    """Blank if there is no photo."""
    if not digest:
        return ""
    return reverse("thumbnail" if small else "photo", args=[campaign_id, digest])
