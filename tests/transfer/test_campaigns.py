import json
import re
from io import StringIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.models import Band, Campaign, Entry, Member
from campaigns.models.entrance import Invitation, SpectatorLink
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import play_models
from campaigns.writes.undo import standing_actions, undo
from tables import store
from tables.editing import save_checked
from tables.engine.effects import RollOn
from tables.models import RuleSet
from tests.cast import Person, text_of
from tests.clans.playing import Playing
from tests.samples import SAMPLES, played
from tests.tables.building import row, table
from tests.transfer.files import KEY, first, tampered, without_keys


@pytest.mark.parametrize("system", SAMPLES)
def test_an_imported_campaign_is_the_same_under_new_keys_and_can_be_undone_to_nothing(site, system):
    cast = played(system)
    original, data = cast.state(), export_campaign(cast.campaign_id)
    copy = import_campaign(data, cast.organiser.user)
    again = export_campaign(copy.pk)
    assert without_keys(again) == without_keys(data)
    assert not set(re.findall(KEY, again.decode())) & set(re.findall(KEY, data.decode()))

    organiser = Person("olga", copy.members.get(user=cast.organiser.user))
    organiser.do(undo, [a for a in standing_actions(copy) if a.images], "Undid it all.")
    assert not any(model.objects.filter(campaign=copy) for model in play_models().values())
    assert Entry.objects.filter(campaign=copy).total() == 0
    assert cast.state() == original


def test_only_the_importer_has_an_account_in_the_new_campaign(cast):
    data = export_campaign(cast.campaign_id)
    for person, places in ((cast.owner, 3), (cast.outsider, 4)):
        members = import_campaign(data, person.user).members
        assert members.count() == places
        with_account = members.exclude(user=None).values_list("name", "user", "is_organiser")
        assert list(with_account) == [(person.user.username, person.user.pk, True)]


def test_the_file_holds_no_secret(cast):
    Playing(cast.owner)
    people = reverse("campaign_people", args=[cast.campaign_id])
    for verb in ("invite", "admit_spectators"):
        cast.organiser.post(people, verb, days=7)
    tokens = [Invitation.objects.get().token, SpectatorLink.objects.get().token]
    data = export_campaign(cast.campaign_id).decode()
    secrets = [*tokens, cast.owner.user.password, cast.owner.last_action.key]
    assert [secret for secret in secrets if secret in data] == []


def test_house_rules_travel_with_the_edits_of_the_old_site_that_they_need(cast):
    site_rules = store.site_rule_set("ragnarok")
    save_checked(site_rules, [weather := table("weather", "D6", row(1, 6))])
    omens = table("omens", "D6", row(1, 6, RollOn(table="weather")))
    save_checked(cast.campaign.rule_set, [omens], removed=[("profile", "skald")])
    cast.choose(starting_glory=500)
    data = export_campaign(cast.campaign_id)
    same_site = import_campaign(data, cast.organiser.user)
    assert set(store.layer(same_site.rule_set)) == {("table", "omens"), ("profile", "skald")}
    store.forget(site_rules, ("table", "weather"))
    rules = import_campaign(data, cast.organiser.user).rules
    assert (rules.tables["omens"], rules.tables["weather"]) == (omens, weather)
    assert (rules.has("profile", "skald"), rules.number("starting-glory")) == (False, 500)


@pytest.fixture
def data(cast):
    clan = Playing(cast.owner, "Þórr's Own")
    clan.hire("bondi", "spear")
    clan.fight()
    clan.finish()
    return export_campaign(cast.campaign_id)


def test_a_file_reads_the_same_however_an_editor_saved_it(cast, data):
    indented = json.dumps(json.loads(data), indent=2, sort_keys=True, ensure_ascii=False)
    for encoding in ("utf-8-sig", "utf-16"):
        copy = import_campaign(indented.replace("\n", "\r\n").encode(encoding), cast.organiser.user)
        assert without_keys(export_campaign(copy.pk)) == without_keys(data)


def assert_refused(cast, cases):
    before = (cast.state(), RuleSet.objects.count(), Member.objects.count(), Entry.objects.count())
    for file, cause in cases:
        with pytest.raises(Refusal, match=cause):
            import_campaign(file, cast.outsider.user)
    after = (cast.state(), RuleSet.objects.count(), Member.objects.count(), Entry.objects.count())
    assert (after, Campaign.objects.count()) == (before, 1)


def test_a_damaged_or_newer_file_is_refused_with_the_cause(cast, data):
    cases = [
        (b" \n", "is empty"),
        (data[: len(data) // 2], "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON text"),
        (b"[" * 100_000, "not JSON text"),
        (b"[1]", "not one of ours"),
        (data.replace(b'"kind":"campaign"', b'"kind":"band"'), "one player's roster"),
        (data.replace(b'"format":2', b'"format":3'), "format 3, from a newer version"),
        (data.replace(b'"format":2', b'"format":"2"'), "no format number"),
        (data.replace(b'"amount":800', b'"amount":900'), "checksum does not match"),
        (data.replace(b'"amount":800', b'"amount":NaN'), "number that is too large"),
        (data.replace(b"Own", b"\\u0000"), "characters that are not text"),
        (data.replace(b"Own", b"\\ud800"), "characters that are not text"),
    ]
    assert_refused(cast, cases)


def test_a_tampered_file_is_refused_and_reaches_nothing_outside_itself(cast, data):
    real_band, warrior = Band.objects.get().pk, "clans.warrior"

    def founding(content):
        return content["actions"][0]

    def image(model, before, after):
        added = {"model": model, "pk": str(uuid4()), "before": before, "after": after}
        return lambda c: founding(c)["images"].append(added)

    def past_step(content):
        images = (image for action in content["actions"] for image in action["images"])
        next(i for i in images if (i["before"] or {}).get("step"))["before"]["step"] = "feast"

    def entry(content, kind):
        return next(e for a in content["actions"] for e in a["entries"] if e["kind"] == kind)

    def frozen(content):
        return next(iter(content["frozen_tables"].values()))

    holed = table("holed", "D6", row(1, 3)).model_dump(mode="json")
    changes = [
        (lambda c: c["campaign"].update(system="chess"), "a game that this site lacks"),
        (lambda c: c["campaign"].update(rule_set_id=1), "rule_set_id"),
        (lambda c: c["members"][0].update(user_id=1), "user_id"),
        (lambda c: c["members"].append(c["members"][0]), "contradict each other"),
        (lambda c: c["rows"].update({"auth.user": {}}), "not play data"),
        (image("auth.user", {"is_superuser": True}, None), "not play data"),
        (image("campaigns.band", None, {"campaign_id": str(cast.campaign_id)}), "campaign_id"),
        (image("campaigns.band", {"name": "Ghost"}, None), "out of order"),
        (lambda c: first(c, warrior).update(clan_id=real_band.hex), "outside the file"),
        (lambda c: first(c, warrior).update(clan_id=str(uuid4())), "outside the file"),
        (lambda c: founding(c)["entries"][0].update(band_id=str(real_band).upper()), "band_id"),
        (lambda c: founding(c)["money"].update({str(uuid4()): 5}), "outside the file"),
        (lambda c: founding(c).update(undone_by=0), "by no later undo"),
        (lambda c: founding(c).update(image_schema=7), "stored things differently"),
        (lambda c: founding(c)["entries"][0].update(amount=9000), "fails the audit"),
        (lambda c: first(c, warrior).update(games_to_miss=1), "differs from its history"),
        (lambda c: first(c, warrior).update(games_to_miss=40_000), "games_to_miss"),
        (lambda c: first(c, warrior).update(name="x" * 81), "at most 80"),
        (lambda c: first(c, warrior).update(status="king"), "not a valid choice"),
        (lambda c: first(c, warrior).update(injuries={}), "Wrong type"),
        (lambda c: c["shared"][first(c, warrior)["profile_data"]["shared"]].clear(), "be read"),
        (lambda c: first(c, warrior).update(profile_data={"shared": -1}), "no shared value"),
        (lambda c: c["frozen_tables"].clear(), "frozen_table: It points at something outside"),
        (lambda c: frozen(c).update(dice="D0"), "One frozen table cannot be read"),
        (lambda c: frozen(c).update(holed), "frozen copy of .*, no row covers 4-6"),
        (lambda c: c["frozen_tables"].update({str(uuid4()): frozen(c)}), "contradict each other"),
        (lambda c: first(c, "campaigns.roll").update(frozen_table_id=None), "roll cannot be read"),
        (past_step, "no post-game step “feast”"),
        (lambda c: entry(c, "roll")["data"]["roll"].update(natural=77), "D66 cannot roll 77"),
        (lambda c: entry(c, "closing")["data"].pop("roster"), "has no roster"),
        (
            lambda c: c["house_rules"].append({"kind": "table", "slug": "holed", "rule": holed}),
            "no row covers 4-6",
        ),
    ]
    assert_refused(cast, [(tampered(data, change), cause) for change, cause in changes])


def test_a_table_is_filed_once_and_a_file_that_unpacks_too_far_is_refused(cast, data):
    def swell(content):
        content["shared"][first(content, "campaigns.roll")["pending_data"]["shared"]] = "x" * 2**19

    def swell_table(content):
        roll = first(content, "campaigns.roll")
        content["rows"]["campaigns.roll"].update({str(uuid4()): roll for _ in range(500)})

    assert data.count(b'"label":"15 Glory and a Magic Item"') == 1
    for change in (swell, swell_table):
        with pytest.raises(Refusal, match="more than the limit of 1 MB"):
            import_campaign(tampered(data, change), cast.organiser.user, most_megabytes=1)


def test_an_organiser_downloads_a_file_whose_name_is_plain_text(cast):
    cast.set(name='Þórr, "the Red"\r\n../<b>')
    response = cast.organiser.get(reverse("export_campaign", args=[cast.campaign_id]))
    pattern = r"attachment; filename\*=utf-8''%C3%BE%C3%B3rr-the-red-b-campaign-[\d-]+\.json"
    assert re.fullmatch(pattern, response["Content-Disposition"])
    assert response.json()["campaign"]["name"] == cast.campaign.name


def test_the_import_page_explains_a_refusal_and_a_double_tap_imports_once(cast, data):
    def upload(content):
        fields = {"file": SimpleUploadedFile("saga.json", content), "key": key}
        return cast.outsider.client.post(reverse("import_campaign"), fields)

    key = uuid4()
    refused = upload(data[:-50])
    assert refused.status_code == 422
    assert "The file is cut short" in text_of(refused)
    assert [upload(data).url for _ in range(2)] == [f"/campaigns/{key}/"] * 2
    assert Campaign.objects.count() == 2


def test_the_commands_move_a_campaign_and_name_what_is_wrong(cast, data, tmp_path):
    file = tmp_path / "saga.json"
    with pytest.raises(CommandError, match=f"The site has: {cast.campaign_id}"):
        call_command("export_campaign", "7", file)
    call_command("export_campaign", str(cast.campaign_id), file, stdout=StringIO())
    with pytest.raises(CommandError, match="no account called “loki”"):
        call_command("import_campaign", file, owner="loki")
    call_command("import_campaign", file, owner="otto", stdout=StringIO())
    assert Band.objects.get(campaign__members__user=cast.outsider.user).name == "Þórr's Own"
    file.write_text("{")
    with pytest.raises(CommandError, match="cut short"):
        call_command("import_campaign", file, owner="otto")
