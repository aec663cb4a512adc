import json

from campaigns.transfer.envelope import seal, unseal


def tampered(data, change):
    """The file after a change by someone who knew to work its checksum out again."""
    kind = json.loads(data)["kind"]
    content = unseal(kind, data)
    change(content)
    return seal(kind, content)


def first(content, label):
    """The fields of the file's first row of a model."""
    return next(iter(content["rows"][label].values()))
