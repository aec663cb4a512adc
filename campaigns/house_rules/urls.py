from django.urls import include, path

from campaigns.house_rules.views import editors, reading

_pages = [
    path("", reading.rules, name="rules"),
    path("reference/", reading.reference, name="rule_reference"),
    path("new-table/", editors.edit_table, name="new_rule_table"),
    path("tables/<slug:slug>/", reading.table, name="rule_table"),
    path("tables/<slug:slug>/edit/", editors.edit_table, name="edit_rule_table"),
    path("reference/<slug:kind>/", editors.new_definition, name="new_rule_definition"),
    path("reference/<slug:kind>/<slug:slug>/", editors.definition, name="rule_definition"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/rules/", include(_pages))]
