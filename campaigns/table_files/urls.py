from django.urls import include, path

from campaigns.table_files import downloads, views

urlpatterns = [
    path("pack.schema.json", downloads.schema, name="pack_schema"),
    path(
        "campaigns/<uuid:campaign_id>/rules/",
        include(
            [
                path("import/", views.import_table, name="import_table"),
                path("pack/", downloads.export_pack, name="export_pack"),
                path("pack/import/", views.import_pack, name="import_pack"),
                path("tables/<slug:slug>/export/", downloads.export_table, name="export_table"),
            ]
        ),
    ),
]
