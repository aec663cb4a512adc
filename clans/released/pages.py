from campaigns.bands import views
from clans.outfitting import OUTFITTER
from clans.views.clan import PAGES
from moved_names import with_old_arguments

found = PAGES.found
sheet = with_old_arguments(PAGES.sheet, band_id="clan_id")
outfit = with_old_arguments(PAGES.outfit, band_id="clan_id")
warrior = with_old_arguments(PAGES.figure, band_id="clan_id", figure_id="warrior_id")
correct_clan = with_old_arguments(PAGES.correct, band_id="clan_id")
correct_warrior = with_old_arguments(
    PAGES.correct_figure, band_id="clan_id", figure_id="warrior_id"
)
draw = with_old_arguments(OUTFITTER.draw, band="clan")
item_choices = with_old_arguments(views.item_choices, band="clan")
