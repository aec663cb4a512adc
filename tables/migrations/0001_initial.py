import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.SlugField()),
                ("revision", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("pack_digest", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.ruleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DefinitionRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60)),
                ("name", models.CharField(max_length=80)),
                (
                    "source",
                    models.CharField(
                        choices=[("book", "book"), ("reported", "reported"), ("house", "house")],
                        max_length=8,
                    ),
                ),
                ("note", models.TextField(blank=True, max_length=1000)),
                ("position", models.PositiveIntegerField(default=0, editable=False)),
                ("edited", models.BooleanField(default=False, editable=False)),
                ("removed", models.BooleanField(default=False, editable=False)),
                ("kind", models.SlugField()),
                ("data", models.JSONField(blank=True, default=dict)),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name": "definition",
                "verbose_name_plural": "items, profiles and other definitions",
                "ordering": ("position", "id"),
            },
        ),
        migrations.CreateModel(
            name="TableRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60)),
                ("name", models.CharField(max_length=80)),
                (
                    "source",
                    models.CharField(
                        choices=[("book", "book"), ("reported", "reported"), ("house", "house")],
                        max_length=8,
                    ),
                ),
                ("note", models.TextField(blank=True, max_length=1000)),
                ("position", models.PositiveIntegerField(default=0, editable=False)),
                ("edited", models.BooleanField(default=False, editable=False)),
                ("removed", models.BooleanField(default=False, editable=False)),
                ("dice", models.CharField(max_length=16)),
                ("when_exhausted", models.SlugField(blank=True, max_length=60)),
                ("in_post_game", models.BooleanField(default=False)),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "ordering": ("position", "id"),
            },
        ),
        migrations.CreateModel(
            name="RowRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("low", models.IntegerField(blank=True, null=True)),
                ("high", models.IntegerField(blank=True, null=True)),
                ("label", models.CharField(max_length=500)),
                (
                    "source",
                    models.CharField(
                        choices=[("book", "book"), ("reported", "reported"), ("house", "house")],
                        max_length=8,
                    ),
                ),
                ("note", models.TextField(blank=True, max_length=1000)),
                ("effects", models.JSONField(blank=True, default=list)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="tables.tablerecord",
                    ),
                ),
            ],
            options={
                "verbose_name": "row",
                "ordering": (models.OrderBy(models.F("low"), nulls_first=True), "id"),
            },
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(
                condition=models.Q(("parent", None)),
                fields=("game",),
                name="one_site_rule_set_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="definitionrecord",
            constraint=models.UniqueConstraint(
                fields=("rule_set", "kind", "slug"), name="one_definition_a_slug"
            ),
        ),
        migrations.AddConstraint(
            model_name="tablerecord",
            constraint=models.UniqueConstraint(
                fields=("rule_set", "slug"), name="one_table_a_slug"
            ),
        ),
    ]
