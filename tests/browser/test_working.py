"""Long work shows that it is on its way, and is sent once."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.transfer.exporting import export_campaign
from tests.cast import Cast


def hold(page, url, method):
    """Keep such requests unanswered, in the list that is returned."""
    held = []

    def decide(route):
        return held.append(route) if route.request.method == method else route.continue_()

    page.route(f"**{url}", decide)
    return held


def test_a_download_is_announced_fetched_once_and_keeps_its_name(device):
    cast = Cast("ragnarok")
    Campaign.objects.update(name="Þórr's Winter")
    page = device(cast.organiser)
    page.goto(reverse("delete_campaign", args=[cast.campaign_id]))
    held = hold(page, reverse("export_campaign", args=[cast.campaign_id]), "GET")
    page.get_by_role("link", name="download the campaign").dblclick()
    expect(page.locator("#working")).to_have_text("Preparing the file…")
    with page.expect_download() as download:
        page.wait_for_timeout(200)
        held[0].continue_()
    assert len(held) == 1
    assert download.value.suggested_filename.startswith("þórrs-winter-campaign-")
    assert json.loads(download.value.path().read_bytes())["kind"] == "campaign"
    expect(page.locator("#working")).to_be_empty()


def test_a_download_after_the_login_has_ended_says_so(device):
    cast = Cast("ragnarok")
    page = device(cast.organiser)
    page.goto(reverse("delete_campaign", args=[cast.campaign_id]))
    page.context.clear_cookies()
    page.get_by_role("link", name="download the campaign").click()
    expect(page.locator("#connection")).to_contain_text("Your login has ended")
    expect(page.locator("#working")).to_be_empty()


@pytest.mark.smoke
def test_a_slow_action_is_announced_and_sent_once(device):
    cast = Cast("ragnarok")
    page = device(cast.organiser)
    url = reverse("delete_campaign", args=[cast.campaign_id])
    page.goto(url)
    held = hold(page, url, "POST")
    page.locator("[name=name]").fill("Not its name")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#working")).to_contain_text("deleting the campaign…")
    page.get_by_role("button", name="Delete for good").click()
    held[0].continue_()
    expect(page.locator("#working")).to_be_empty()
    assert len(held) == 1


def test_an_upload_is_announced_and_sent_once_until_its_wait_is_stopped(device):
    cast = Cast("ragnarok")
    page = device(cast.organiser)
    page.goto(reverse("import_campaign"))
    sent = []

    def leave_the_page_waiting(route):
        sent.append(route.request)
        route.fulfill(status=204)

    page.route(f"**{reverse('import_campaign')}", leave_the_page_waiting)
    data = export_campaign(cast.campaign_id)
    file = {"name": "winter.json", "mimeType": "application/json", "buffer": data}
    page.locator("[type=file]").set_input_files(file)
    button = page.get_by_role("button", name="Import the campaign")
    button.click()
    expect(page.locator("#working")).to_contain_text("Importing…")
    button.click()
    page.get_by_role("button", name="Stop waiting").click()
    assert len(sent) == 1
    page.unroute_all()
    button.click()
    expect(page.locator("#notices")).to_contain_text("Imported")
