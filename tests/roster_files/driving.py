"""Read a list as the command does, or work the pages as a browser would."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaigns.models import Band
from campaigns.roster_files.exports import as_csv, as_text
from campaigns.roster_files.reports import report_on
from campaigns.roster_files.vocabulary import vocabulary_of
from tests.cast import text_of

SAMPLES = Path(__file__).parent / "samples"
SWORD, MAIL = "axe-sword-hammer", "scale-chain-armor"


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(content, game="ragnarok"):
    return report_on(content.encode() if isinstance(content, str) else content, game)


def figures(report):
    """Each as "name/type: item item"."""
    return [f"{each.name}/{each.type}: {' '.join(each.items)}".strip() for each in report.figures]


def loaded(cast, name=None):
    bands = Band.objects.filter(campaign=cast.campaign_id)
    row = bands.get(name=name) if name else bands.get()
    row.campaign = campaign = cast.campaign
    return vocabulary_of(campaign).system.band_class(row, campaign.rules)


def text_for(cast, name=None):
    return as_text(vocabulary_of(cast.campaign), loaded(cast, name))


def csv_for(cast, name=None):
    return as_csv(vocabulary_of(cast.campaign), loaded(cast, name))


class Form:
    """The page's one form, with the values that a browser would send."""

    def __init__(self, person, url):
        self.client, self.url = person.client, url
        self._take(self.client.get(url))

    def _take(self, response):
        self.response, self.onward = response, response.headers.get("HX-Redirect")
        if self.onward:
            return
        self.page, self.fields = LexborHTMLParser(response.content.decode()), {}
        for control in self.page.css("form.roster-form :is(input, select, textarea)[name]"):
            given = control.attributes
            if control.tag == "select":
                option = control.css_first("[selected]") or control.css_first("option")
                self.fields[given["name"]] = option.attributes["value"] or ""
            elif control.tag == "textarea":
                self.fields[given["name"]] = control.text().replace("\n", "\r\n")
            elif given["type"] not in ("checkbox", "radio", "file") or "checked" in given:
                self.fields[given["name"]] = given.get("value") or "on" * ("checked" in given)

    @property
    def words(self):
        return text_of(self.response)

    @property
    def questions(self):
        return [label.text() for label in self.page.css(".question label")]

    def press(self, verb, **more):
        data = {**self.fields, "do": verb, **more}
        self._take(self.client.post(self.url, data, headers={"HX-Request": "true"}))
        return self

    def paste(self, text):
        return self.press("read", text=text)

    def upload(self, **files):
        return self.press("read", files=[SimpleUploadedFile(n, data) for n, data in files.items()])

    def set(self, band=0, **values):
        self.fields |= {f"b{band}-{name.replace('_', '-')}": v for name, v in values.items()}
        return self

    def edit(self, figure, **values):
        """The line of the figure with this name. A blank name is the first blank line."""
        names = (n for n, text in self.fields.items() if text == figure and n.endswith("-name"))
        line = next(name for name in names if name != "b0-name").removesuffix("name")
        self.fields |= {line + name.replace("_", "-"): text for name, text in values.items()}
        return self

    def answer(self, question, choice):
        [box] = [
            box for box in self.page.css(".question") if question in box.css_first("label").text()
        ]
        option = next(each for each in box.css("option") if choice in each.text())
        self.fields[box.css_first("select").attributes["name"]] = option.attributes["value"]
        return self

    def save(self, **more):
        verb = self.page.css_first(".bar .primary").attributes["value"]
        self.press(verb, **more)
        assert self.onward, self.page.css_first("#notices").text(separator=" ", strip=True)
        return self

    def is_refused(self, words, **more):
        self.press(self.page.css_first(".bar .primary").attributes["value"], **more)
        return not self.onward and words in self.words


def box(cast, person=None, query=""):
    return Form(person or cast.owner, reverse("bring_band", args=[cast.campaign_id]) + query)


def bring(cast, text, person=None):
    """With every suggestion taken."""
    return box(cast, person).paste(text).save()


def corrections(cast, person=None, name=None):
    return Form(person or cast.owner, reverse("correct_band", args=[loaded(cast, name).id]))
