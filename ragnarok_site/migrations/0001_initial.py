from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "name",
                    models.CharField(
                        choices=[("key", "Key"), ("chosen-demo-password", "Chosen Demo Password")],
                        max_length=40,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("value", models.CharField(max_length=200)),
            ],
        ),
    ]
