"""Lists as many different people type them."""

# A list is easiest to compare with the next when each has one line.
# ruff: noqa: E501

import pytest

from tests.roster_files.driving import MAIL, SWORD, figures, read, sample

pytestmark = pytest.mark.usefixtures("site")
THREE = ["Sigrun/jarl: great-weapon heavy-armor", *["/bondi: spear shield"] * 2]


def test_a_type_that_is_also_an_ability_starts_a_figure_when_a_name_is_quoted():
    report = read('Huskarl: shield\nBerserker "Mad Olaf" with a spear')
    assert figures(report) == ["/huskarl: shield", "Mad Olaf/berserker: spear"]


def test_a_mid_campaign_list_is_read_whole():
    report = read(sample("typed.txt"))
    assert (report.name, report.money) == ("The Grey Wolves", 120)
    assert figures(report) == [
        "Sigrún/jarl: great-weapon heavy-armor",
        f"Ulf/huskarl: {SWORD} {MAIL} shield",
        "Åse/speider: yew-bow light-leathers",
        "Bera/berserker: throwing-axe-hammer throwing-axe-hammer atgeir",
        *["/bondi: spear shield"] * 3,
        "Toke/gothi: club-dagger healers-kit",
        "Hild/skald: sling",
        f"Gorm/huskarl: {SWORD} heavy-armor",
        "Orm/bondi:",
    ]
    assert report.known == ["fly-true", "hold-fast-stay-vigilant", "winters-bite"]
    assert ("Treasure Hall", "2 × Ration, Torch") in report.boxes
    assert report.unknown == ["lucky coin"]
    assert "Bera: “atgier” looks like Atgeir." in report.warnings


@pytest.mark.parametrize(
    "text",
    [
        "Sigrun (Jarl): great weapon, heavy armour\n2x Bondi - spear & shield",
        "Jarl Sigrun - Great Weapon + Heavy Armor\nBondi x2 - Spear + Shield",
        "Jarl: Sigrun (great weapon, heavy armour)\nBondi (x2): spear, shield",
        "Sigrun the Jarl with a great weapon and heavy armour\ntwo Bondi with spear and shield",
        "Sigrun, Jarl, Great Weapon, Heavy Armor\nBondi, Spear, Shield\nBondi, Spear, Shield",
        "Sigrun - Jarl - great weapon / heavy armour\n2 Bondis - spear/shield",
        "1. Sigrun (Jarl) – Great Weapon; Heavy Armor\n2. Bondi – Spear; Shield\n3) Bondi – Spear; Shield",
        "• Sigrun [Jarl]\n    ◦ Great Weapon\n    ◦ Heavy Armor\n• 2 × Bondi\n    ◦ Spear\n    ◦ Shield",
        "Sigrun (Jarl)\n- great weapon\n- heavy armour\n\n2x Bondi\n- spear\n- shield",
        "Sigrun (Jarl)\ngreat weapon\nheavy armour\n2x Bondi\nspear, shield",
        "**Sigrun** (Jarl): *Great Weapon*, Heavy Armor\n**2x Bondi**: Spear, Shield",
        'Jarl "Sigrun" w/ great weapon, heavy armour\n2 Bondi w/spear & shield each',
        "Jarl (Sigrun): Great Weapon, Heavy Armor\nBondi (2): Spear, Shield",
        "Sigrun (Jarl, 160): Great Weapon (15), Heavy Armor (15) = 190\n2x Bondi (50): Spear (15), Shield (5)",
        "Sigrun - Jarl [190 pts]: Great Weapon [15 pts], Heavy Armor\n2x Bondi @ 70 each: Spear, Shield",
        "Sigrun\tJarl\tGreat Weapon\tHeavy Armor\n\tBondi\tSpear\tShield\n\tBondi\tSpear\tShield",
        "Sigrun    Jarl     Great Weapon, Heavy Armor    190\n2x        Bondi    Spear, Shield    140",
        "Sigrun | Jarl | Great Weapon | Heavy Armor\n2x Bondi | Spear | Shield",
        "Name: Sigrun\nType: Jarl\nWeapon: Great Weapon\nArmour: Heavy Armour\n\n2x Bondi\nGear: spear, shield",
        "Leader:\nSigrun (Jarl): great weapon, heavy armour\n\nWarriors:\n2x Bondi: spear, shield",
        "Jarl:\n  Sigrun - great weapon, heavy armour\n2x Bondi: spears, shields",
        "[12/03, 21:14] Sam: Sigrun (Jarl): great weapon, heavy armour\n[12/03, 21:15] Sam: 2x Bondi - spear, shield",
        "```\nSigrun (Jarl): great weapon, heavy armour\n2x Bondi - spear & shield\n```",
        "⚔️ Sigrun (Jarl): greatweapon, heavy  armor.\n🛡️ 2xBondi: spear, shield.",
        "Sigrun jarl great weapon heavy armour\n2 bondi spear shield",
        "Sigrun (Jarl) Weapons: Great Weapon. Armour: Heavy Armor\n2x Bondi Gear: Spear, Shield",
        "Sigrun (Jarl)\n  AP 3 HP 3 SP 5\n  Abilities: Combat Sense, Tactician (12), Teamwork\n"
        "  Great Weapon, Heavy Armor\n  Injuries: none\n2x Bondi: 1 spear, 1x shield",
        "Sigrun (Jarl): great weapon,\n   heavy armour\n2x Bondi: spear\n   and shield",
        "Jarl Sigrun (160) + Great Weapon (15) + Heavy Armor (15) = 190\nBondi (50) + Spear (15) + Shield\nBondi - 50 - Spear - Shield",
        "Sigrun, the Jarl, carries a great weapon and heavy armour.\nTwo Bondi armed with spears and shields.",
        "1 Jarl named Sigrun with great weapon and heavy armour, and 2 Bondi with spears and shields",
        "Name     Type    AP HP SP  Gear\nSigrun   Jarl     3  3  5  Great Weapon, Heavy Armor\n         Bondi    2  2  5  Spear, Shield\n         Bondi    2  2  5  Spear, Shield",
        "Sigrun - Jarl\nAP SP MA\n3 5 3\nGreat Weapon, Heavy Armor\n\n2x Bondi\n2 5 2\nSpear, Shield",
        "Sigrun: Jarl, great weapon, heavy armour; 2x Bondi, spear, shield",
    ],
)
def test_the_same_three_warriors_however_they_are_typed(text):
    report = read(text)
    assert (figures(report), report.unknown) == (THREE, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Bondi x3 (Ulf, Orm, Liv): spear",
            ["Ulf/bondi: spear", "Orm/bondi: spear", "Liv/bondi: spear"],
        ),
        ("Ulf and Orm (Huskarls): spear", ["Ulf/huskarl: spear", "Orm/huskarl: spear"]),
        ("Huskarls:\n- Ulf: spear\n- Orm: sling", ["Ulf/huskarl: spear", "Orm/huskarl: sling"]),
        ("Bondi 1: spear\nBondi 2: sling", ["Bondi 1/bondi: spear", "Bondi 2/bondi: sling"]),
        ("Bondi x3 - 150\n Spear x3 - 45", ["/bondi: spear"] * 3),
        ("3 Bondi: 3 slings each", ["/bondi: sling sling sling"] * 3),
        (
            "3 Bondi: shield, 2 with spears, 1 with a sling",
            [*["/bondi: shield spear"] * 2, "/bondi: shield sling"],
        ),
        (
            "Jarl: spear\n~~Orm (Bondi)~~\nDead: Liv (Skald), Bera (Bondi)",
            ["/jarl: spear", "Orm/bondi:", "Liv/skald:", "Bera/bondi:"],
        ),
        ("Karl (Bondi): spear", ["Karl/bondi: spear"]),
        ('Þórr, "the Red" (Berserker): axe', [f'Þórr, "the Red"/berserker: {SWORD}']),
        ("Åsa O'Brien (Skald): sling", ["Åsa O'Brien/skald: sling"]),
        ("Bjorn the Berserker (Huskarl): spear", ["Bjorn the Berserker/huskarl: spear"]),
        ("Ulf Shield-Breaker (Huskarl): spear", ["Ulf Shield-Breaker/huskarl: spear"]),
        ("Spear (Bondi): sling", ["Spear/bondi: sling"]),
        ("Berserker\n  Abilities: Berserker, Terrifying (1)\nBerserker", ["/berserker:"] * 2),
        ("Jarl: axe, sword, hammer", [f"/jarl: {SWORD} {SWORD} {SWORD}"]),
        ("Jarl: Axe/Sword/Hammer, Scale/ Chain Armour", [f"/jarl: {SWORD} {MAIL}"]),
        ("Jarl: sword/axe, Throwing Hammer", [f"/jarl: {SWORD} throwing-axe-hammer"]),
        ("Jarl: Legends and Rumors and a torch", ["/jarl: legends-and-rumors torch"]),
        ("Jarl: torches x2, Ration (3)", ["/jarl: torch torch ration ration ration"]),
        ("Jarl: Enchanted Sword, Mjölnir", [f"/jarl: enchanted-{SWORD} mjolnir"]),
        ("Ulf (Jarl): Skullsplitter (axe), Rhinegold Spear", [f"Ulf/jarl: {SWORD} spear"]),
        (
            "Ulf\nHuskarl\nSpear, Shield\n\nOrm\nBondi\nSling",
            ["Ulf/huskarl: spear shield", "Orm/bondi: sling"],
        ),
    ],
)
def test_names_types_and_gear_are_told_apart(text, expected):
    report = read(f"The Grey Wolves\n\n{text}")
    assert (report.name, figures(report), report.unknown) == ("The Grey Wolves", expected, [])


@pytest.mark.parametrize(
    ("text", "expected", "guess"),
    [
        ("Huscarl: spear", "/huskarl: spear", "“Huscarl” looks like Huskarl."),
        ("Ulf (Beserker): spear", "Ulf/berserker: spear", "“Beserker” looks like Berserker."),
        ("Jarl: sheild", "/jarl: shield", "“sheild” looks like Shield."),
        ("Jarl: grate weapon", "/jarl: great-weapon", "“grate weapon” looks like Great Weapon."),
        ("Jarl: bow", "/jarl: yew-bow", "“bow” looks like Yew Bow."),
        ("Jarl: chainmail", f"/jarl: {MAIL}", "“chainmail” looks like Scale/Chain Armor."),
        ("Jarl: 2 speers", "/jarl: spear spear", "“speers” looks like Spear."),
    ],
)
def test_a_slip_or_a_nickname_is_shown_as_a_guess(text, expected, guess):
    report = read(text)
    assert figures(report) == [expected]
    assert any(warning.endswith(guess) for warning in report.warnings)


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Jarl: spear, lucky coin", ["lucky coin"]),
        ("Jarl: spear, flame thrower", ["flame thrower"]),
        (
            "Jarl: spear\n  owes the skald a boat and two oars",
            ["owes the skald a boat and two oars"],
        ),
        ("Jarl: spear\nOlaf (Thrall): sling", ["Thrall"]),
        ("Jarl: spear\n2x Thrall - sling", ["Thrall"]),
        ("Jarl: spear\nKarl: sling", ["Karl, sling"]),
        ("Jarl: spear\nHall: Golden Goose", ["Golden Goose"]),
        ("Jarl: spear\nPowers: Laser Eyes", ["Laser Eyes"]),
        ("Jarl: spear\n\nsee you all on Tuesday", ["see you all on Tuesday"]),
        ("Jarl: spear (a bit bent)", ["a bit bent"]),
    ],
)
def test_what_matches_nothing_is_never_dropped(text, unknown):
    report = read(text)
    assert (figures(report), report.unknown) == (["/jarl: spear"], unknown)


@pytest.mark.parametrize(
    "text",
    [
        "Glory: 1,200", "glory 1200", "1200 Glory", "Glory left = 1200", "Unspent Glory - 1200",
        "1200 glory in the bank", "Treasury: 1200g", "**Glory:** 1200", "Hall: Torch | Glory: 1200",
        "Glory:\n  1200", "Glory: 1200, Hall: Torch",
    ],
)  # fmt: skip
def test_money(text):
    for listed in (f"Jarl: spear\n{text}", f"Wolves\n{text}\nJarl: spear"):
        report = read(listed)
        assert (report.money, figures(report), report.unknown) == (1200, ["/jarl: spear"], [])


@pytest.mark.parametrize(
    "title",
    [
        "Jarl Sigrun's Raiders", "# Berserkers of Odin", "Berserkers of Odin", "Clan: Wolves",
        "=== Wolves ===", "**Wolves**", "Wolves (800 pts)", "Wolves - 800 Glory", "Name: Wolves",
        "Here's my list:\nWolves", "Clan name - Wolves", "++ Wolves [175 Glory] ++",
    ],
)  # fmt: skip
def test_a_title_is_no_warrior(title):
    report = read(f"{title}\nJarl: spear")
    assert (figures(report), report.money) == (["/jarl: spear"], 800 - 160 - 15)
    assert report.name in ("Wolves", title.removeprefix("# "))


@pytest.mark.parametrize(
    "text",
    [
        "Powers: Fly True, Hold Fast; Stay Vigilant\nHall: 2 Rations, Torch",
        "God Powers\n- fly true\n- Hold fast, stay vigilant\n\nTreasure Hall\n- Ration x2\n- Torch",
        "Stash:\n2 x ration\ntorch\nPowers:\n\nFly True\nHold Fast Stay Vigilant",
        "Powers - Fly True & Hold Fast; Stay Vigilant\nIn the hall: two rations and a torch",
    ],
)
def test_the_hall_and_the_powers(text):
    report = read(f"Jarl: spear\n{text}")
    assert report.known == ["fly-true", "hold-fast-stay-vigilant"]
    assert ("Treasure Hall", "2 × Ration, Torch") in report.boxes
    assert (figures(report), report.unknown) == (["/jarl: spear"], [])


def test_notes_among_the_clans_own_lines_are_the_clans():
    report = read("Jarl: spear\nWar Clan Rank: Feared\nNotes: From the old club")
    assert report.boxes == [("War Clan Rank", "Feared"), ("Notes", "From the old club")]


def test_a_message_is_read_past_its_greeting():
    report = read("hey heres mine. jarl with a spear, a skald and 2 bondi. got 40 glory left")
    assert figures(report) == ["/jarl: spear", "/skald:", "/bondi:", "/bondi:"]
    assert (report.money, report.unknown) == (40, ["hey heres mine."])


def test_a_list_builders_own_text_and_a_named_bearer():
    report = read(
        "Astrid Ironside [185 Glory]: Jarl\n\n+ God Powers +\n1.11 Touch of Life\n"
        "Fly True (imprinted on Astrid)\n++ Total: [160 Glory] ++"
    )
    assert (report.known, report.unknown) == (["touch-of-life", "fly-true"], [])
    assert ("God Powers", "Touch of Life (8 Godspark)") in report.boxes
    assert not any("Who has" in warning for warning in report.warnings)


def test_a_treasury_is_money_though_a_base_has_that_name():
    report = read("Wizard: Zed (Witch) Level 5\nSoldiers:\nThug\nTreasury: 230 GC", "frostgrave")
    assert (figures(report), report.money) == (["Zed/wizard:", "/thug:"], 230)
    assert (report.boxes, report.unknown) == ([("School", "Witch")], [])


def test_a_frostgrave_list_has_its_school_and_spells():
    report = read(
        "The Lantern Company\nZed (Necromancer), level 3, 40 XP: staff, Ring of Will\n"
        "  Spells: Bone Dart 8, Raise Zombie, heal\nMira - Apprentice - sword\n"
        "2 Archers (bow, dagger, leather armour)\n3 thieves\n2 men-at-arms\n"
        "Gold: 85gc\nVault: Potion of Healing, Scroll of Heal",
        "frostgrave",
    )
    assert figures(report) == [
        "Zed/wizard: staff ring-of-will",
        "Mira/apprentice: hand-weapon",
        *["/archer:"] * 2,
        *["/thief:"] * 3,
        *["/man-at-arms:"] * 2,
    ]
    assert (report.money, report.unknown) == (85, [])
    assert report.known == ["bone-dart", "raise-zombie", "heal"]
    assert ("School", "Necromancer") in report.boxes
    assert ("Vault", "Potion of Healing, Scroll of Heal") in report.boxes
