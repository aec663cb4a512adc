import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Figure",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("wizard", "Wizard"),
                            ("apprentice", "Apprentice"),
                            ("captain", "Captain"),
                            ("soldier", "Soldier"),
                        ],
                        max_length=10,
                    ),
                ),
                ("profile_data", models.JSONField()),
                ("paid", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("dead", "Dead"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="active",
                        max_length=9,
                    ),
                ),
                ("is_leaving", models.BooleanField(default=False)),
                ("games_to_miss", models.PositiveSmallIntegerField(default=0)),
                ("level", models.PositiveSmallIntegerField(default=0)),
                (
                    "experience",
                    models.PositiveIntegerField(default=0, verbose_name="unspent experience"),
                ),
                ("advances", models.JSONField(blank=True, default=list)),
                ("adjustments", models.JSONField(blank=True, default=dict)),
                ("tricks", models.JSONField(blank=True, default=list)),
                ("injuries", models.JSONField(blank=True, default=list)),
                ("notes", models.TextField(blank=True, max_length=2000)),
                (
                    "band",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.band",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("gear_data", models.JSONField()),
                ("paid", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "band",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.band",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "carrier",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="frostgrave_captain.figure",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Outing",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "part",
                    models.CharField(
                        choices=[
                            ("fielded", "Fielded"),
                            ("out", "Reduced to 0 Health"),
                            ("absent", "Absent"),
                            ("recovering", "Recovering"),
                        ],
                        default="fielded",
                        max_length=10,
                    ),
                ),
                ("fee_paid", models.BooleanField(blank=True, null=True)),
                ("wounds", models.PositiveSmallIntegerField(default=0)),
                ("tricks_used", models.JSONField(blank=True, default=list)),
                ("tally", models.JSONField(blank=True, default=dict)),
                ("healing_fee", models.PositiveIntegerField(blank=True, null=True)),
                ("buys_healing", models.BooleanField(default=False)),
                ("earned", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "figure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="frostgrave_captain.figure",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.side",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Spell",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("casting", models.PositiveSmallIntegerField(verbose_name="casting number")),
                (
                    "band",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.band",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Takings",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("level_in_game", models.PositiveSmallIntegerField(default=0)),
                ("from_tables", models.PositiveIntegerField(default=0)),
                ("receipt", models.JSONField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "captain",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="frostgrave_captain.figure",
                    ),
                ),
                (
                    "side",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.side",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "takings",
            },
        ),
        migrations.AddConstraint(
            model_name="figure",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("status", "active"), models.Q(("role", "soldier"), _negated=True)
                ),
                fields=("band", "role"),
                name="one_wizard_apprentice_and_captain",
            ),
        ),
        migrations.AddConstraint(
            model_name="outing",
            constraint=models.UniqueConstraint(fields=("side", "figure"), name="one_outing_a_game"),
        ),
        migrations.AddConstraint(
            model_name="spell",
            constraint=models.UniqueConstraint(fields=("band", "name"), name="one_of_each_spell"),
        ),
    ]
