import uuid

import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="action",
            name="images",
            field=campaigns.models.fields.CompressedListField(default=list),
        ),
        migrations.CreateModel(
            name="FrozenTable",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="frozen_tables",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="roll",
            name="frozen_table",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="campaigns.frozentable",
            ),
        ),
        migrations.AddConstraint(
            model_name="frozentable",
            constraint=models.UniqueConstraint(
                fields=("campaign", "digest"), name="one_table_a_digest"
            ),
        ),
    ]
