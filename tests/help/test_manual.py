"""The files of docs/, as a visitor with no account reads them in the app."""

import re
from typing import get_args
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings

from ragnarok_site.help import manual
from tables.engine.values import Source
from tests.crawling import Markup

pytestmark = pytest.mark.django_db
CHAPTERS = sorted(manual.chapter_files())


def read(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return Markup(url, response.text)


def assert_leads_somewhere(client, url):
    parts = urlsplit(url)
    ids = {attrs.get("id") for _, attrs in read(client, parts.path).tags}
    assert not parts.fragment or parts.fragment in ids, url


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_link_and_picture_in_a_chapter_leads_somewhere(client, name):
    url = manual.url_of(name)
    path = manual.chapter_files()[name]
    assert path.read_text(encoding="utf-8").startswith("# ")
    assert_leads_somewhere(client, url)
    for tag, attrs in Markup(url, manual.read_chapter(path).html).tags:
        if tag == "a" and not urlsplit(attrs["href"]).netloc:
            assert_leads_somewhere(client, urljoin(url, attrs["href"]))
        elif tag == "img":
            response = client.get(attrs["src"])
            assert response["Content-Type"].startswith("image/"), attrs["src"]
            assert response.getvalue()
            assert attrs["alt"]


def test_the_index_lists_every_chapter(client):
    assert {manual.url_of(name) for name in CHAPTERS} <= set(read(client, "/help/").links)


def test_each_source_has_a_heading_and_so_has_each_topic_that_a_template_names(client):
    topics = {f"sources#{source}" for source in get_args(Source)}
    for path in (settings.MANUAL_DIR.parent / "templates").rglob("*.html"):
        topics.update(re.findall(r"""help_url ["']([^"']+)["'] """, path.read_text("utf-8")))
    for topic in topics:
        assert_leads_somewhere(client, manual.url_of(topic))


@pytest.mark.parametrize("url", ["/help/nothing/", "/help/pictures/no.png", "/help/pictures/.."])
def test_what_is_not_in_the_manual_is_not_found(client, url):
    assert client.get(url).status_code == 404


def test_html_in_the_manual_stays_text():
    chapter = manual.render_chapter("# Title\n\n<script>x</script> [y](javascript:x)")
    assert chapter.html == "<p>&lt;script&gt;x&lt;/script&gt; [y](javascript:x)</p>\n"


def test_a_column_is_aligned_without_an_inline_style():
    chapter = manual.render_chapter("# Title\n\n| A | B |\n|:-:|--:|\n| 1 | 2 |")
    assert "style" not in chapter.html
    assert '<td class="number">2</td>' in chapter.html
