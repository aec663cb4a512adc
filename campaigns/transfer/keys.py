"""Give a file's content keys of its own, so that it can name nothing that is already here."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any
from uuid import uuid4

from pydantic import StringConstraints

_UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

# Only this spelling is replaced, so a pointer in any other must be refused.
Key = Annotated[str, StringConstraints(pattern=f"^{_UUID}$")]


def with_new_keys(content: Mapping[str, Any], given: Mapping[str, str]) -> dict[str, Any]:
    """Replace every key, wherever it appears: with the one given for it, or else a new one."""
    replaced: dict[str, Any] = json.loads(text_with_new_keys(json.dumps(content), given))
    return replaced


def text_with_new_keys(text: str, given: Mapping[str, str]) -> str:
    old = sorted(set(re.findall(f'"({_UUID})"', text)))
    # Both are sorted, so that lists which break ties by key keep their order.
    new = dict(zip(old, sorted(str(uuid4()) for _ in old), strict=True)) | dict(given)
    return re.sub(_UUID, lambda match: new.get(match[0], match[0]), text)
