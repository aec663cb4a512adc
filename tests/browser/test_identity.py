import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.heraldry import COLOURS, EMBLEMS, Shield
from campaigns.models import Band
from tests.bands.pictures import plain
from tests.clans.playing import Playing

NARROW = {"viewport": {"width": 320, "height": 640}}


def is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    return [each["id"] for each in Axe().run(page).response["violations"]] == []


def test_a_shield_and_a_motto_are_previewed_before_they_are_saved(device, cast):
    clan = Playing(cast.owner)
    page = device(cast.owner, **NARROW)
    page.goto(reverse("clan", args=[clan.id]))
    page.get_by_role("link", name="Change the shield").click()
    for name in ("Teal", "Swirl", "Longship"):
        page.get_by_role("radio", name=name).check()
    page.get_by_label("Motto").fill("Onward")
    preview = page.locator("[data-preview]")
    expect(preview.locator("circle").first).to_have_attribute("fill", COLOURS["teal"].drawing)
    expect(preview.locator("path").last).to_have_attribute("d", EMBLEMS["ship"].drawing)
    expect(preview).to_contain_text("Onward")
    assert is_accessible(page)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/clans/**")
    assert Band.objects.get().shield == Shield("teal", "swirl", "ship")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_photo_is_taken_or_chosen(device, cast, has_scripts):
    clan = Playing(cast.owner)
    url = reverse("warrior", args=[clan.id, clan.hire("jarl")])
    page = device(cast.owner, java_script_enabled=has_scripts, **NARROW)
    page.goto(url)

    def send(label, data):
        field = page.get_by_label(label)
        expect(field).to_be_visible()
        field.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data})
        if not has_scripts:
            page.get_by_role("button", name="Save the photo").click()

    send("Choose a photo", plain(kind="GIF"))
    expect(page.locator("main .errorlist")).to_contain_text("That file is a GIF")
    send("Take a photo", plain(kind="PNG"))
    expect(page.locator("img.photo")).to_have_js_property("naturalWidth", 60)
    if has_scripts:
        assert is_accessible(page)
