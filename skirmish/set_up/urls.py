from django.urls import path

from skirmish.set_up.forms.outline import ExperienceForm, LimitsForm, ResourcesForm, WordsForm
from skirmish.set_up.views import entries, overview, parts

_FORMS = {
    "words": WordsForm,
    "resources": ResourcesForm,
    "limits": LimitsForm,
    "experience": ExperienceForm,
}

urlpatterns = [
    path("", overview.overview, name="set_up"),
    path("trial/", overview.trial, name="set_up_trial"),
    path("file/", overview.download, name="export_game"),
    *(
        path(f"{part}/", parts.one_form, {"part": part, "form": form}, name=f"set_up_{part}")
        for part, form in _FORMS.items()
    ),
    path("stats/", parts.stats, name="set_up_stats"),
    path("types/", entries.listed, {"part": "types"}, name="set_up_types"),
    path("items/", entries.listed, {"part": "items"}, name="set_up_items"),
    path("tables/", parts.tables, name="set_up_tables"),
    path("post-game/", parts.post_game, name="set_up_post_game"),
    path("entries/<slug:kind>/", entries.entry, name="set_up_new_entry"),
    path("entries/<slug:kind>/<slug:slug>/", entries.entry, name="set_up_entry"),
]
