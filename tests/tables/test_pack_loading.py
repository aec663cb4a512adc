import shutil

import pytest
from django.conf import settings

from tables import store
from tables.engine.pack import PackError
from tables.packs import load_packs


@pytest.fixture
def packs(site, tmp_path):
    """Edits a copy of the Ragnarok pack."""
    shutil.copytree(settings.RULE_PACKS_DIR / "ragnarok", tmp_path / "ragnarok")

    def edit(name, old, new):
        path = tmp_path / "ragnarok" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return tmp_path

    return edit


def site_rules():
    return store.rulebook(store.site_rule_set("ragnarok"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"high": 16', '"high": 17', "table raid: row 14-17: 17 is not a D66 roll"),
        ('"high": 16', '"high": 15', "table raid: no row covers 16"),
        ('"low": 14', '"low": 13', "table raid: more than one row covers 13"),
        ('"usable-items"', '"usables"', "table raid: row 21-22: there is no table “usables”"),
        ('"gain_currency"', '"eval"', "table raid: row 2, effect 1: an effect's kind is one of"),
        ('"amount": 5', '"amount": "lots"', "table raid: row 2, effect 1, amount: .*integer"),
        ('"Nothing", "source": "book"', '"Nothing"', "table raid: row 1, source: Field required"),
        ('"D66"', '"D"', "table raid: dice: “D” is not dice"),
        ('"format": 1', '"format": 2', "format 2 needs a newer version"),
        ('"format": 1,', '"format": 1', "line 3 is not JSON"),
    ],
)
def test_a_broken_pack_is_refused_with_file_row_and_reason(packs, old, new, message):
    before = site_rules()
    packs("equipment.json", '"price": 65', '"price": 70')
    with pytest.raises(PackError, match=f"^ragnarok/raid.json: {message}"):
        load_packs(packs("raid.json", old, new))
    assert site_rules() == before


def test_a_newer_pack_updates_all_but_what_a_person_edited(packs):
    edited = site_rules().tables["raid"].model_copy(update={"name": "Our Raid"})
    store.save(store.site_rule_set("ragnarok"), edited)
    packs("raid.json", '"name": "Raid"', '"name": "Newer Raid"')
    load_packs(packs("injuries.json", '"name": "Injury"', '"name": "Newer Injury"'))
    assert site_rules().tables["raid"].name == "Our Raid"
    assert site_rules().tables["injury"].name == "Newer Injury"


def test_a_pack_saved_on_windows_reads_the_same(packs):
    before = site_rules()
    root = packs("rulings.json", "{", "{ ")
    path = root / "ragnarok" / "rulings.json"
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    load_packs(root)
    assert site_rules() == before


def test_a_campaigns_house_version_comes_before_the_sites(cast):
    cast.house_rule(cast.rules.tables["raid"].model_copy(update={"name": "Our Raid"}))
    assert cast.rules.tables["raid"].name == "Our Raid"
    assert site_rules().tables["raid"].name == "Raid"
