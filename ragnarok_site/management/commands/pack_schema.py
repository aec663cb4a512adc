import json
from typing import Any

from django.core.management.base import BaseCommand

from tables.exporting.pack_schema import pack_schema


class Command(BaseCommand):
    help = "Print the JSON Schema of a rule pack."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        return json.dumps(pack_schema(), indent=2)
