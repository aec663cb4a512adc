from django.urls import include, path

from campaigns.house_rules import views

urlpatterns = [
    path(
        "campaigns/<uuid:campaign_id>/rules/",
        include(
            [
                path("", views.rules, name="rules"),
                path("tables/<slug:slug>/", views.rules, name="rule_table"),
                path("new/<slug:kind>/", views.rules, name="new_rule_definition"),
                path("entries/<slug:kind>/<slug:slug>/", views.rules, name="rule_definition"),
            ]
        ),
    )
]
