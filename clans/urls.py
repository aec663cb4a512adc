from django.urls import path

from clans.views import clan, corrections, legends, parts

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/clans/new/", clan.found, name="found_clan"),
    path("campaigns/<uuid:campaign_id>/legends/", legends.legends, name="legends"),
    path("clans/<uuid:clan_id>/", clan.sheet, name="clan"),
    path("clans/<uuid:clan_id>/outfit/", clan.outfit, name="outfit"),
    path("clans/<uuid:clan_id>/details/", clan.details, name="clan_details"),
    path("clans/<uuid:clan_id>/correct/", corrections.clan, name="correct_clan"),
    path("clans/<uuid:clan_id>/items/<uuid:item_id>/", parts.item, name="clan_item"),
    path("clans/<uuid:clan_id>/warriors/<uuid:warrior_id>/", parts.warrior, name="warrior"),
    path(
        "clans/<uuid:clan_id>/warriors/<uuid:warrior_id>/correct/",
        corrections.warrior,
        name="correct_warrior",
    ),
]
