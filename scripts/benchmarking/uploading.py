"""Send one file to its page, and print the cost: `uploading PAGE FILE`, or `uploading prepare`."""

import html
import logging
import re
import sys
import time
from http import HTTPStatus
from pathlib import Path
from uuid import uuid4

import django


def prepare() -> None:
    from django.contrib.auth.models import User

    from campaigns.settings.actions import create_campaign
    from ragnarok_site.preparing import prepare_site

    prepare_site()
    create_campaign(User.objects.create(username="organiser"), "Costly files", "ragnarok")


def upload(page: str, path: Path) -> str:
    from django.contrib.auth.models import User
    from django.test import Client
    from django.urls import reverse

    from campaigns.models import Campaign

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    fields = {"key": uuid4().hex, "do": "bring"}
    if page == "save_pack":
        page, fields["save"] = "import_pack", "on"
    url = reverse(page, args=[] if page == "import_campaign" else [Campaign.objects.get().pk])
    # A worker has loaded its code and rules before any file comes.
    client.get(url)
    with path.open("rb") as file:
        started = time.process_time()
        response = client.post(url, {"file": file, **fields})
        seconds = time.process_time() - started
    peak = _peak_megabytes()
    refusal = re.search(r'class="(?:errorlist|error)".*?>([^<\s][^<]+)', response.text, re.S)
    answer = f"Refused: {html.unescape(refusal[1]):.110}" if refusal else "Read"
    if response.status_code == HTTPStatus.FOUND:
        answer = "Stored"
    elif response.status_code != HTTPStatus.OK and not refusal:
        answer = f"Status {response.status_code}"
    return f"{seconds:.1f} | {peak} | {answer}"


def _peak_megabytes() -> str:
    # Not `getrusage`, whose peak is inherited from the process that made the file.
    status = Path("/proc/self/status")
    if not status.exists():
        return "not measured"
    return str(int(re.findall(r"VmHWM:\s+(\d+)", status.read_text())[0]) // 1024)


if __name__ == "__main__":
    django.setup()
    logging.disable(logging.WARNING)
    if sys.argv[1] == "prepare":
        prepare()
    else:
        print(upload(sys.argv[1], Path(sys.argv[2])))
