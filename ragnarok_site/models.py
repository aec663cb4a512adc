from django.db import models


class Secret(models.Model):
    """Something that the site keeps to itself. In the database, so that no host holds state."""

    class Name(models.TextChoices):
        KEY = "key"
        # The hash of a password that someone chose for the demo, and so others may know.
        CHOSEN_DEMO_PASSWORD = "chosen-demo-password"

    name = models.CharField(primary_key=True, max_length=40, choices=Name)
    value = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name
