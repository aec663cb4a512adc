import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.entrance


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("system", models.SlugField(verbose_name="game")),
                ("options", models.JSONField(blank=True, default=dict)),
                ("app_dice_only", models.BooleanField(default=False)),
                ("only_organisers_undo_rolls", models.BooleanField(default=False)),
                ("only_organisers_correct", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "rule_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ("archived", "-created_at"),
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("open_sign_up", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="SpectatorLink",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.entrance.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("name", models.CharField(max_length=80)),
                ("retired", models.BooleanField(default=False)),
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
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("summary", models.TextField()),
                ("step", models.SlugField(blank=True, db_index=False)),
                ("kinds", models.JSONField(default=list)),
                ("money", models.JSONField(default=dict)),
                ("images", models.JSONField(default=list)),
                ("image_schema", models.PositiveSmallIntegerField()),
                (
                    "undone_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undid",
                        to="campaigns.action",
                    ),
                ),
                (
                    "band",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.band",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="actions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("number", models.PositiveIntegerField()),
                ("played_on", models.DateField()),
                ("scenario", models.CharField(blank=True, max_length=80)),
                ("notes", models.TextField(blank=True, max_length=2000)),
                ("ended", models.BooleanField(default=False)),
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
                "ordering": ("number",),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("founding", "Foundings"),
                            ("game", "Games"),
                            ("result", "Results"),
                            ("roll", "Rolls"),
                            ("income", "Income"),
                            ("find", "Finds"),
                            ("injury", "Injuries"),
                            ("death", "The fallen"),
                            ("recovery", "Recoveries"),
                            ("improvement", "Improvements"),
                            ("hire", "Hirings"),
                            ("dismissal", "Dismissals"),
                            ("trade", "Buying and selling"),
                            ("gear", "Gear"),
                            ("deed", "Deeds at the table"),
                            ("closing", "Finished post-games"),
                            ("note", "Notes"),
                            ("correction", "Corrections"),
                            ("rules", "Changes to the rules"),
                            ("people", "Comings and goings"),
                            ("undo", "Undos"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.TextField()),
                ("amount", models.IntegerField(default=0)),
                ("quiet", models.BooleanField(default=False)),
                ("author", models.CharField(max_length=150)),
                ("at", models.DateTimeField()),
                ("band_name", models.CharField(blank=True, max_length=80)),
                ("figure", models.UUIDField(blank=True, db_index=True, null=True)),
                ("data", models.JSONField(blank=True, default=dict)),
                (
                    "action",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="campaigns.action",
                    ),
                ),
                (
                    "band",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.band",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "chronicle",
                "ordering": ("id",),
            },
        ),
        migrations.AddField(
            model_name="action",
            name="game",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaigns.game",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("is_organiser", models.BooleanField(default=False)),
                ("has_left", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.entrance.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ("-expires_at",),
            },
        ),
        migrations.AddField(
            model_name="band",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="bands",
                to="campaigns.member",
            ),
        ),
        migrations.AddField(
            model_name="action",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.member"
            ),
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("drew", "Drew"), ("lost", "Lost")],
                        max_length=4,
                    ),
                ),
                ("step", models.SlugField(blank=True, db_index=False)),
                (
                    "band",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sides",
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
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sides",
                        to="campaigns.game",
                    ),
                ),
            ],
            options={
                "ordering": ("seat",),
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("step", models.SlugField(db_index=False)),
                ("place", models.JSONField()),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("figure", models.UUIDField(blank=True, null=True)),
                ("figure_name", models.CharField(blank=True, max_length=80)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("held", "Rolled, and waiting on a choice"),
                            ("applied", "Applied"),
                            ("set_aside", "Re-rolled or not kept"),
                            ("skipped", "Skipped"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("pending_data", models.JSONField()),
                ("result_data", models.JSONField(blank=True, null=True)),
                ("outcome", models.JSONField(blank=True, default=list)),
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
                        related_name="rolls",
                        to="campaigns.side",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="action",
            name="side",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaigns.side",
            ),
        ),
        migrations.CreateModel(
            name="WrongToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("address", "digest"), name="one_count_a_token")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="one_game_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["band", "amount"], name="entry_balance"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["campaign", "kind", "band", "action", "game", "amount"], name="entry_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("campaign", "user"), name="one_place_a_user"
            ),
        ),
        migrations.AddIndex(
            model_name="side",
            index=models.Index(fields=["band", "outcome"], name="side_record"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("game", "band"), name="one_side_a_band"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "status"], name="roll_status"),
        ),
    ]
