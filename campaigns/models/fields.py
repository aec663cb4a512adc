"""Model fields of our own."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from django.db import models

# Anything shorter would grow.
_LEAST_TO_COMPRESS = 300


class CompressedListField(models.JSONField):
    """A JSON list that is only ever read whole. A long one is stored as one compressed string.

    Python always sees the list. SQL cannot look inside it, so never filter on this field.
    """

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, list):
            text = json.dumps(value, separators=(",", ":"))
            if len(text) >= _LEAST_TO_COMPRESS:
                return b64encode(zlib.compress(text.encode())).decode()
        return super().get_prep_value(value)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        if isinstance(stored, str):
            return json.loads(zlib.decompress(b64decode(stored)))
        return stored
