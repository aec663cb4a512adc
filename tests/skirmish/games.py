"""Three quite different games, invented for the tests. Each is nothing but a pack file."""

import json


def entry(name, **fields):
    return {"slug": name.lower().replace(" ", "-"), "name": name, "source": "house", **fields}


def does(kind, **fields):
    return {"kind": kind, **fields}


def table(name, dice, *rows):
    listed = [
        {"low": low, "high": high, "label": label, "source": "house", "effects": effects}
        for low, high, label, *effects in rows
    ]
    return entry(name, dice=dice, rows=listed)


def step(kind, title, **fields):
    return {"slug": {"spend": "market"}.get(kind, kind), "does": kind, "title": title, **fields}


def types(stats, *rows):
    return [
        entry(
            name,
            price=price,
            stats=[
                {"stat": stat["slug"], "value": value}
                for stat, value in zip(stats, values, strict=True)
                if value is not None
            ],
            **more,
        )
        for name, price, values, more in rows
    ]


def pack(words, limits, experience, steps, tables, **definitions):
    for place, stat in enumerate(definitions["stat"]):
        stat["place"] = place
    parts = {"words": words, "limits": limits, "experience": experience}
    parts["post-game"] = {"steps": [step("result", "Result"), *steps]}
    for kind, fields in parts.items():
        definitions[kind] = [{**entry(kind), **fields}]
    data = {"format": 1, "game": "skirmish", "definitions": definitions, "tables": tables}
    return json.dumps(data).encode()


def _ruins():
    """Heroes and henchmen in two factions, a D66 injury table, and 2D6 advances at totals."""
    stats = [
        entry("Pace", short="P", floor=1, ceiling=6),
        entry("Blade", short="B", floor=1, ceiling=5),
        entry("Grit", short="G", floor=1, ceiling=5),
        entry("Wounds", short="W", floor=1, ceiling=3, is_health=True),
    ]
    leader = {"rank": "leader", "fewest": 1, "most": 1, "experience": 4}
    return pack(
        {"name": "Ashen Ruins", "band": "company", "bands": "companies", "accent": "heather"}
        | {"figure": "swordsman", "figures": "swordsmen", "stash": "cellar", "money": "Marks"},
        {"starting_money": 400, "fewest": 3, "most": 7, "items_carried": 2, "dead_lose_gear": True}
        | {"rating": {"price": False, "gear": False, "each_figure": 5, "each_experience": 1}},
        {"taking_part": 1, "surviving": 1, "winning": 2, "earns_none": ["beast"]}
        | {"deeds": [{"slug": "kill", "name": "Foe slain", "experience": 3}]}
        | {"totals": [2, 4, 8, 14], "ladders": [{"rank": "henchman", "totals": [5, 10]}]},
        [
            step("injuries", "Injuries", table="rank-and-file")
            | {"tables": [{"rank": rank, "table": "harm"} for rank in ("leader", "hero")]},
            step("experience", "Experience"),
            step("advances", "Advances", table="growth"),
            step("roll", "Search", table="search")
            | {"sum": {"each_figure": 1, "of": ["leader", "hero"], "for_a_win": 1}},
            step("spend", "Market"),
        ],
        [
            table(
                "Harm",
                "D66",
                (11, 15, "Dead", does("die")),
                (16, 21, "Many hurts", does("roll_on", table="harm", times="D3")),
                (22, 26, "Bad leg", does("injure", name="Bad leg", stat="pace", amount=-2)),
                (31, 33, "Deep cut", does("miss_game", games="D3")),
                (34, 35, "Disarmed", does("lose_items", only=["weapon"])),
                (36, 36, "Hates whoever did it"),
                (41, 64, "Recovers", does("nothing")),
                (65, 65, "Think again", does("roll_again")),
                (66, 66, "Wiser", does("gain_experience", amount=2)),
            ),
            table("Rank and file", "D6", (1, 2, "Dead", does("die")), (3, 6, "Full recovery")),
            table(
                "Growth",
                "2D6",
                (2, 4, "Any skill", does("choose_skill")),
                (5, 5, "Parry", does("gain_skill", skill="parry")),
                (6, 7, "Blade", does("change_stat", stat="blade", amount=1)),
                (
                    8,
                    9,
                    "Grit or Pace",
                    does(
                        "choose",
                        options=[
                            {"effects": [does("change_stat", stat=stat, amount=1)]}
                            for stat in ("grit", "pace")
                        ],
                    ),
                ),
                (10, 12, "Wounds", does("change_stat", stat="wounds", amount=1)),
            ),
            table(
                "Search",
                "D6",
                (1, 1, "A map to a well"),
                (2, 5, "Coins", does("gain_currency", amount="2D6x5")),
                (6, 6, "A sword", does("gain_item", item="sword")),
            ),
        ],
        stat=stats,
        profile=types(
            stats,
            ("Warden", 60, (4, 4, 3, 1), {**leader, "faction": "Watch"}),
            ("Duellist", 35, (4, 5, 3, 1), {"rank": "hero", "most": 2, "faction": "Watch"}),
            ("Prophet", 70, (4, 3, 4, 2), {**leader, "faction": "Cult"}),
            ("Sellsword", 25, (2, 3, 3, 1), {"rank": "henchman"}),
            ("Hound", 15, (6, 3, None, 1), {"rank": "beast", "abilities": ["Keen"]}),
        ),
        item=[
            entry("Sword", group="weapon", price=11, changes=[{"stat": "blade", "by": 1}]),
            entry("Mail", group="armour", price=30, takers=["leader", "hero"]),
            entry("Rope", group="tool", price=5, note="Climb freely."),
        ],
        skill=[
            entry("Parry", group="combat", note="Cancel one hit."),
            entry("Fleet", price=40, changes=[{"stat": "pace", "by": 1}], takers=["hero"]),
        ],
    )


def _void():
    """A crew with D100 tables, three resources, upkeep, and no stat that is health."""
    stats = [
        entry("Speed", short="Spd", written="inches", floor=2, ceiling=8),
        entry("Combat", short="Cbt", written="bonus", floor=-1, ceiling=3),
    ]
    return pack(
        {"name": "Long Void", "band": "outfit", "bands": "outfits", "accent": "frost"}
        | {"figure": "operative", "figures": "operatives", "stash": "hold", "money": "Scrip"},
        {"starting_money": 60, "fewest": 2, "resale": 25},
        {"taking_part": 2, "totals": [2, 6, 10]},
        [
            step("income", "Pay", dice="D6x10", sum={"each_objective": 5, "for_a_win": 7}),
            step("upkeep", "Wages", sum={"fixed": 2, "each_figure": 3}),
            step("upkeep", "Burn", slug="burn", resource="fuel", sum={"fixed": 4}),
            step("injuries", "Sickbay", table="trauma"),
            step("spend", "Port"),
            step("roll", "Salvage", table="wrecks", sum={"fixed": 1, "each_objective": 1}),
            step("experience", "Training"),
            step("advances", "Promotion", stats=["speed"]),
            step("reminder", "Travel", text="Move the ship one jump."),
        ],
        [
            table(
                "Trauma",
                "D100",
                (1, 15, "Spaced", does("die")),
                (16, 45, "Tank", does("miss_game", games=2), does("gain_currency", amount=-5)),
                (46, 60, "Implant", does("injure", name="Implant", stat="combat", amount=-1)),
                (61, 100, "Fine", does("nothing")),
            ),
            table(
                "Wrecks",
                "D100",
                (1, 30, "Cells", does("gain_resource", resource="fuel", amount="D3+1")),
                (31, 50, "Scrap", does("gain_resource", resource="parts", amount=3)),
                (51, 70, "Seen", does("gain_resource", resource="fame", amount=-2)),
                (71, 90, "A rifle", does("gain_item", item="rifle")),
                (91, 100, "Mother lode", does("roll_on", table="wrecks", times=2)),
            ),
        ],
        stat=stats,
        resource=[entry("Fuel", start=6), entry("Parts"), entry("Fame", start=1)],
        profile=types(
            stats,
            ("Pilot", 12, (5, 0), {"rank": "crew"}),
            ("Gunner", 15, (4, 1), {"rank": "crew"}),
        ),
        item=[entry("Rifle", group="gun", price=9, changes=[{"stat": "combat", "by": 1}])],
        skill=[entry("Medic", note="Re-roll a Trauma by hand.")],
    )


def _gutter():
    """D20 tables, stats like 4+ where lower is better, and advances that are bought."""
    target = {"written": "target", "lower_is_better": True, "floor": 2, "ceiling": 6}
    stats = [entry("Shoot", short="Sh", **target), entry("Save", short="Sv", **target)]
    return pack(
        {"name": "Gutter Kings", "band": "gang", "bands": "gangs", "accent": "ember"}
        | {"figure": "ganger", "figures": "gangers", "stash": "cache", "money": "Chits"},
        {"starting_money": 300, "most": 6, "items_carried": 1, "rating": {"each_advance": 20}},
        {"taking_part": 3, "winning": 2, "price": 4},
        [
            step("experience", "Reputation"),
            step("injuries", "The doc", table="doc"),
            step("advances", "Advances", tables=[{"rank": "runt", "table": "runt-luck"}]),
            step("income", "Rackets", sum={"fixed": 20, "each_figure": 5}),
            step("spend", "Trade"),
        ],
        [
            table(
                "Doc",
                "D20",
                (1, 3, "Gone", does("die")),
                (4, 9, "Eye", does("injure", name="Lost eye", stat="shoot", amount=1)),
                (10, 12, "Robbed", does("lose_items")),
                (13, 20, "Fine", does("nothing")),
            ),
            table(
                "Runt luck",
                "D20",
                (1, 14, "Steadier", does("change_stat", stat="shoot", amount=-1)),
                (15, 20, "Sneak", does("gain_skill", skill="sneak")),
            ),
        ],
        stat=stats,
        profile=types(
            stats,
            ("Boss", 100, (3, 5), {"rank": "leader", "fewest": 1, "most": 1}),
            ("Runt", 30, (6, None), {"rank": "runt"}),
        ),
        item=[
            entry("Vest", group="armour", price=20, changes=[{"stat": "save", "to": 4}]),
            entry("Scope", group="kit", price=25, changes=[{"stat": "shoot", "by": -1}]),
        ],
        skill=[entry("Sneak"), entry("Kingpin", price=9, takers=["leader"])],
    )


GAMES = {"ruins": _ruins(), "void": _void(), "gutter": _gutter()}
