from functools import partial

from django.urls import path

from clans.views import clan, legends, parts
from clans.views.clan import PAGES
from moved_names import with_old_arguments

# These routes name their arguments in a clan's words.
_for_clan = partial(with_old_arguments, band_id="clan_id", figure_id="warrior_id")
_WARRIOR = "clans/<uuid:clan_id>/warriors/<uuid:warrior_id>/"

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/clans/new/", PAGES.found, name="found_clan"),
    path("campaigns/<uuid:campaign_id>/legends/", legends.legends, name="legends"),
    path("clans/<uuid:clan_id>/", _for_clan(PAGES.sheet), name="clan"),
    path("clans/<uuid:clan_id>/outfit/", _for_clan(PAGES.outfit), name="outfit"),
    path("clans/<uuid:clan_id>/details/", clan.details, name="clan_details"),
    path("clans/<uuid:clan_id>/correct/", _for_clan(PAGES.correct), name="correct_clan"),
    path("clans/<uuid:clan_id>/items/<uuid:item_id>/", parts.item, name="clan_item"),
    path(_WARRIOR, _for_clan(PAGES.figure), name="warrior"),
    path(f"{_WARRIOR}correct/", _for_clan(PAGES.correct_figure), name="correct_warrior"),
]
