from django.urls import path

from campaigns.bands.identity import identity, photo

_PHOTOS = "campaigns/<uuid:campaign_id>/photos"

urlpatterns = [
    path("bands/<uuid:band_id>/identity/", identity, name="band_identity"),
    path(f"{_PHOTOS}/<slug:digest>.webp", photo, {"column": "picture"}, name="photo"),
    path(f"{_PHOTOS}/small/<slug:digest>.webp", photo, {"column": "thumbnail"}, name="thumbnail"),
]
