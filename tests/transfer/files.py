import json
import re

from campaigns.transfer.envelope import seal, unseal

KEY = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def without_keys(data):
    """The file with each key numbered by its rank, which an import keeps."""
    content = json.loads(data)
    del content["checksum"]
    text = json.dumps(content).replace(content["campaign"]["id"], "campaign")
    ranks = {key: str(rank) for rank, key in enumerate(sorted(set(re.findall(KEY, text))))}
    return json.loads(re.sub(KEY, lambda match: ranks[match[0]], text))


def tampered(data, change):
    """The file after a change by someone who knew to work its checksum out again."""
    kind = json.loads(data)["kind"]
    content = unseal(kind, data)
    change(content)
    return seal(kind, content)


def first(content, label):
    """The fields of the file's first row of a model."""
    return next(iter(content["rows"][label].values()))
