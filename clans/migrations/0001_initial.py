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
            name="WarClan",
            fields=[
                (
                    "band",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.band",
                    ),
                ),
                ("rank", models.CharField(blank=True, max_length=80, verbose_name="War Clan Rank")),
                ("notes", models.TextField(blank=True, max_length=2000)),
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Raid",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("survivors", models.JSONField()),
                ("rolls", models.PositiveSmallIntegerField()),
                ("rerolls", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("godspark", models.PositiveSmallIntegerField(default=0)),
                ("initiative_rerolls", models.PositiveSmallIntegerField(default=0)),
                ("used_data", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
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
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Warrior",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("profile_data", models.JSONField()),
                ("paid", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("dead", "Dead"),
                            ("left", "Left the clan"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="active",
                        max_length=9,
                    ),
                ),
                ("games_to_miss", models.PositiveSmallIntegerField(default=0)),
                ("is_jarl", models.BooleanField(default=False)),
                (
                    "leads",
                    models.BooleanField(default=False, verbose_name="leads in the Jarl's place"),
                ),
                ("size", models.CharField(blank=True, max_length=80)),
                ("notes", models.TextField(blank=True, max_length=2000)),
                ("injuries", models.JSONField(blank=True, default=list)),
                ("raises", models.JSONField(blank=True, default=list)),
                ("adjustments", models.JSONField(blank=True, default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "clan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="warriors",
                        to="clans.warclan",
                    ),
                ),
            ],
            options={
                "ordering": ("-is_jarl", "position"),
            },
        ),
        migrations.CreateModel(
            name="ClanPower",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("slug", models.SlugField(db_index=False, max_length=60)),
                ("name", models.CharField(max_length=80)),
                ("source", models.CharField(max_length=8)),
                ("base_cost", models.PositiveSmallIntegerField()),
                ("cost", models.PositiveSmallIntegerField()),
                ("note", models.TextField(blank=True, max_length=2000)),
                ("lowered_in", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "clan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="powers",
                        to="clans.warclan",
                    ),
                ),
                (
                    "imprinted_on",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clans.warrior",
                    ),
                ),
            ],
            options={
                "verbose_name": "God Power",
                "ordering": ("name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Appearance",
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
                            ("removed", "Removed from play"),
                            ("absent", "Not fielded"),
                            ("recovering", "Recovering"),
                        ],
                        max_length=10,
                    ),
                ),
                ("revived", models.BooleanField(default=False)),
                ("damage", models.PositiveSmallIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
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
                (
                    "warrior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="clans.warrior",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TreasureHall",
            fields=[
                (
                    "clan",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="hall",
                        serialize=False,
                        to="clans.warclan",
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ClanItem",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("gear_data", models.JSONField()),
                ("given_name", models.CharField(blank=True, max_length=80)),
                ("paid", models.PositiveIntegerField(blank=True, null=True)),
                ("legend", models.SlugField(blank=True, db_index=False, max_length=60)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "clan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="clans.warclan",
                    ),
                ),
                (
                    "carrier",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clans.warrior",
                    ),
                ),
                (
                    "hall",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="clans.treasurehall",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
            },
        ),
        migrations.AddConstraint(
            model_name="warrior",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_jarl", True), ("status", "active")),
                fields=("clan",),
                name="one_jarl_a_clan",
            ),
        ),
        migrations.AddConstraint(
            model_name="clanpower",
            constraint=models.UniqueConstraint(
                condition=models.Q(("imprinted_on", None)),
                fields=("clan", "slug"),
                name="one_of_each_power",
            ),
        ),
        migrations.AddConstraint(
            model_name="appearance",
            constraint=models.UniqueConstraint(
                fields=("side", "warrior"), name="one_appearance_a_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="clanitem",
            constraint=models.UniqueConstraint(
                condition=models.Q(("legend", ""), _negated=True),
                fields=("campaign", "legend"),
                name="one_of_each_legend",
            ),
        ),
        migrations.AddConstraint(
            model_name="clanitem",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("carrier__isnull", True), ("hall__isnull", False)),
                    models.Q(("carrier__isnull", False), ("hall__isnull", True)),
                    _connector="OR",
                ),
                name="an_item_is_in_one_place",
            ),
        ),
    ]
