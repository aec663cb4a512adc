"""The rules' own figures, typed in apart from the fixtures that they check."""

D66 = [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]


def by_roll(text, rolls=D66):
    """Lines of "range | cell | cell" as a dict from each roll to its cells."""
    found = {}
    for line in text.strip().splitlines():
        span, *cells = (cell.strip() for cell in line.split("|"))
        low, _, high = span.partition("-")
        cells = [int(cell) if cell.isdigit() else cell for cell in cells]
        found |= {roll: cells for roll in rolls if int(low) <= roll <= int(high or low)}
    return found


RAID = by_roll("""
    11-13 | 0 |
    14-16 | 5 |
    21-22 | 10 | usable-items
    23-24 | 15 | usable-items
    25-26 | 20 | usable-items
    31-32 | 0 | equipment
    33-34 | 5 | equipment
    35-36 | 10 | equipment
    41-42 | 0 | magic-items
    43-44 | 10 | magic-items
    45-46 | 15 | magic-items
    51-52 | 0 | god-powers
    53-54 | 10 | god-powers
    55-56 | 20 | god-powers
    61-62 | 0 | legendary-items
    63 | 5 | legendary-items
    64 | 10 | legendary-items
    65 | 15 | legendary-items
    66 | 20 | legendary-items
""")
USABLE = by_roll(
    """
    2-4 | Ration | 5 | 1
    5 | Skinning Tools | 5 | 1
    6 | Torch | 5 | 1
    7 | Heavy Cloak | 5 | 1
    8 | Travel Pack | 5 | 1
    9 | Healer's Kit | 10 | 2
    10 | Healthy Meats | 10 | 2
    11 | Hero's Mead | 15 | 3
    12 | Legends and Rumors | 20 | 4
    """,
    range(2, 13),
)
EQUIPMENT = by_roll("""
    11-13 | Club/Dagger | 5 | 1 | ST 1, ML
    14-16 | Light Leathers | 5 | 1 | +1 RS
    21-23 | Shield | 5 | 1 |
    24-26 | Axe/Sword/Hammer | 10 | 2 | ST 2, ML
    31-33 | Scale/Chain Armor | 10 | 2 | +2 RS
    34-36 | Sling | 15 | 3 | ST 0, 12"
    41-42 | Throwing Dagger | 15 | 3 | ST 1, 6"
    43-44 | Great Weapon | 15 | 3 | ST 3, ML, No Shield
    45-46 | Spear | 15 | 3 | ST 2, MR
    51-52 | Heavy Armor | 15 | 3 | +3 RS
    53-54 | Throwing Axe/Hammer | 20 | 4 | ST 2, 6"
    55-56 | Atgeir | 20 | 4 | ST 3, MR, No Shield
    61-62 | Throwing Spear | 25 | 5 | ST 2, 12"
    63-64 | Scythe | 25 | 5 | ST 2, ML, Savage, Cumbersome, No Shield
    65 | Yew Bow | 30 | 6 | ST 2, 18", No Shield
    66 | Ulfbert | 65 | 13 | ST 3, ML, Lethal
""")
MAGIC = by_roll("""
    11-12 | Enchanted Club/Dagger | 35 | 7 | ST 2, ML
    13-14 | Enchanted Light Leathers | 35 | 7 | +2 RS
    15-16 | Enchanted Axe/Sword/Hammer | 40 | 8 | ST 3, ML
    21-22 | Enchanted Scale/Chain Armor | 40 | 8 | +3 RS
    23-24 | Enchanted Sling Stones | 45 | 9 | ST 1, 12"
    25-26 | Enchanted Throwing Dagger | 45 | 9 | ST 2, 6"
    31-32 | Enchanted Great Weapon | 45 | 9 | ST 4, ML, No Shield
    33-34 | Enchanted Spear | 45 | 9 | ST 3, MR
    35-36 | Enchanted Heavy Armor | 45 | 9 | +4 RS
    41-42 | Enchanted Throwing Axe/Hammer | 50 | 10 | ST 3, 6"
    45-46 | Enchanted Atgeir | 50 | 10 | ST 4, MR, No Shield
    51-52 | Enchanted Throwing Spear | 55 | 11 | ST 3, 12"
    53 | Enchanted Scythe | 55 | 11 | ST 3, ML, Savage, Cumbersome, No Shield
    54 | Enchanted Arrows | 60 | 12 | ST 3, 18", No Shield
    55 | Enchanted Ulfbert | 95 | 19 | ST 4, ML, Lethal
    56 | Warding Shield | 30 | 6 | Elusive
    61 | Elemental Rune: Brann (Fire) | 30 | 6 |
    62 | Elemental Rune: Kald (Ice) | 30 | 6 |
    63 | Elemental Rune: Lyn (Shock) | 30 | 6 |
    64 | Elemental Rune: Sykdom (Toxin) | 30 | 6 |
    65 | Eitr Vial | 100 | 20 |
""")
LEGENDARY = by_roll(
    """
    2 | Fotbiter | ST 3, ML, Knockdown (4), Savage
    3 | Aegishjalmr | +1 RS, Terrifying (4)
    4 | Krigsskytter | ST 4, MR, Melee Arc, No Shield, Rapid Attack
    5 | Reginnaglar | ST 1, ML
    6 | Girdle of Brynhildr | +1 HP
    7 | Gridarvolr | ST 3, MR, Stun (1)
    8 | Mistilteinn | ST 3, ML, Affects Phasing, Lethal to Undead
    9 | Helkappe | +1 RS
    10 | Gramr | ST 5, ML, Savage, Lethal to Dragons
    11 | Draupnir |
    12 | Mjolnir | ST 4, 24", Point Blank, Shock (3), Flight (6)
    """,
    range(2, 13),
)
POWERS = by_roll("""
    11 | Touch of Life | 8
    12 | Engulfed by Sunlight | 6
    13 | Rush of Purpose | 7
    14 | Ward of Truth | 7
    15 | Flash of Dawn | 6
    16 | Shackles of Judgement | 7
    21 | Blessings of Nature | 6
    22 | Senses Beyond | 6
    23 | Wise Queen's Foresight | 6
    24 | Walk on the Wind | 8
    25 | Hold Fast; Stay Vigilant | 6
    26 | Stride of 1000 Leagues | 7
    31 | Winter's Bite | 6
    32 | Illusion of Intent | 6
    33 | Dwell in Darkness | 9
    34 | Steel Your Mind | 7
    35 | Whispered Lies | 8
    36 | Wanderlust | 7
    41 | Battle Dance | 6
    42 | Struck by No Mortal | 7
    43 | Frenetic Blur of Blades | 7
    44 | Thunder God's Temper | 7
    45 | Cast Aside Harm | 6
    46 | Thunderous Blows | 6
    51 | Split Mountains | 7
    52 | War God's Prowess | 6
    53 | Stand Aside | 6
    54 | Walk Atop the Snow | 6
    55 | Kneel and Know Your Place | 9
    56 | Fly True | 7
""")
PERMANENT = by_roll(
    """
    2-3 | Lamed | sp | 1 | house
    4 | Maimed Arm | ma | 0 | house
    5 | Clouded Eye | ra | 0 | house
    6 | Slowed | df | 0 | house
    7 | Old Wound | rs | 0 | house
    8-9 | Timidity | dr | | book
    10-12 | Madness | mn | | book
    """,
    range(2, 13),
)
# Glory; AP, HP, SP, MA, RA, DF, RS, DR, MN; abilities.
PROFILES = {
    "Jarl": (
        160,
        [3, 3, 5, 3, 2, 3, 1, 3, 2],
        ["Combat Sense", "Tactician (12)", "Teamwork", "Hip Shot", "Weapon Master"],
    ),
    "Bondi": (50, [2, 2, 5, 2, 1, 2, 1, 2, 2], []),
    "Huskarl": (60, [2, 2, 5, 3, 0, 3, 2, 3, 2], ["Brace", "High Pain Threshold", "Stalwart"]),
    "Berserker": (80, [2, 2, 6, 3, 0, 1, 2, 4, 1], ["Berserker", "Terrifying (1)", "Rapid Attack"]),
    "Skald": (70, [2, 2, 5, 2, 1, 2, 1, 2, 3], ["Tactician (6)", "Taunt (2)"]),
    "Gothi": (60, [2, 2, 5, 2, 0, 2, 1, 3, 3], ["Healer (ML)", "Godspark Attuned"]),
    "Speider": (70, [2, 2, 6, 1, 2, 3, 1, 2, 2], ["Concealment", "Stealth"]),
}
