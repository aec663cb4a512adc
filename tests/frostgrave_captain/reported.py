"""The first edition's magic, treasure and creatures as reported, to check the pack against."""


def _rows(text):
    return [tuple(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines()]


# School, aligned, opposed.
SCHOOLS = _rows("""
Chronomancer | Elementalist, Necromancer, Soothsayer | Enchanter
Elementalist | Chronomancer, Enchanter, Summoner | Illusionist
Enchanter | Elementalist, Sigilist, Witch | Chronomancer
Illusionist | Sigilist, Soothsayer, Thaumaturge | Elementalist
Necromancer | Chronomancer, Summoner, Witch | Thaumaturge
Sigilist | Enchanter, Illusionist, Thaumaturge | Summoner
Soothsayer | Chronomancer, Illusionist, Thaumaturge | Witch
Summoner | Elementalist, Necromancer, Witch | Sigilist
Thaumaturge | Illusionist, Sigilist, Soothsayer | Necromancer
Witch | Enchanter, Necromancer, Summoner | Soothsayer
""")

# School, spell, casting number, category, place in the random spell table.
SPELLS = _rows("""
Chronomancer | Crumble | 10 | Sight | C3
Chronomancer | Decay | 12 | Sight | A13
Chronomancer | Fast Act | 8 | Sight | D3
Chronomancer | Fleet Feet | 10 | Sight | A3
Chronomancer | Petrify | 12 | Sight | C13
Chronomancer | Slow | 12 | Sight | B3
Chronomancer | Time Store | 14 | Self | B13
Chronomancer | Time Walk | 18 | Self | D13
Elementalist | Call Storm | 12 | Area | B5
Elementalist | Destructive Sphere | 12 | Area | D5
Elementalist | Elemental Ball | 12 | Sight | B15
Elementalist | Elemental Bolt | 12 | Sight | A15
Elementalist | Elemental Hammer | 10 | Sight | C15
Elementalist | Elemental Shield | 10 | Self | D15
Elementalist | Scatter Shot | 12 | Area | C5
Elementalist | Wall | 10 | Sight | A5
Enchanter | Animate Construct | 8 | Out | D18
Enchanter | Control Construct | 12 | Sight | D8
Enchanter | Embed Enchantment | 12 | Out | C18
Enchanter | Enchant Armour | 8 | Sight | C8
Enchanter | Enchant Weapon | 8 | Sight | A18
Enchanter | Grenade | 10 | Sight | B18
Enchanter | Strength | 10 | Sight | A8
Enchanter | Telekinesis | 8 | Sight | B8
Illusionist | Beauty | 10 | Self | C7
Illusionist | Fool's Gold | 8 | Out | B17
Illusionist | Glow | 10 | Sight | C17
Illusionist | Illusionary Soldier | 12 | Out | D17
Illusionist | Invisibility | 12 | Touch | B7
Illusionist | Monstrous Form | 8 | Self | A17
Illusionist | Teleport | 10 | Self | A7
Illusionist | Transpose | 12 | Sight | D7
Necromancer | Bone Dart | 8 | Sight | A11
Necromancer | Bones of the Earth | 10 | Sight | B1
Necromancer | Control Undead | 12 | Sight | D1
Necromancer | Raise Zombie | 8 | Out or Touch | D11
Necromancer | Reveal Death | 12 | Sight | A1
Necromancer | Spell Eater | 12 | Sight | B11
Necromancer | Steal Health | 10 | Sight | C11
Necromancer | Strike Dead | 18 | Sight | C1
Sigilist | Absorb Knowledge | 8 | Out | B16
Sigilist | Create Grimoire | 12 | Out | D16
Sigilist | Draining Word | 14 | Area | B6
Sigilist | Explosive Rune | 10 | Touch | C6
Sigilist | Furious Quill | 10 | Sight | A16
Sigilist | Power Word | 14 | Area | C16
Sigilist | Push | 8 | Sight | A6
Sigilist | Write Scroll | 12 | Out | D6
Soothsayer | Awareness | 8 | Self | A9
Soothsayer | Combat Awareness | 12 | Touch | A19
Soothsayer | Forget Spell | 12 | Sight | C19
Soothsayer | Mind Control | 12 | Sight | D9
Soothsayer | Reveal Invisible | 8 | Area | B9
Soothsayer | Reveal Secret | 12 | Out | D19
Soothsayer | Will Power | 10 | Sight | C9
Soothsayer | Wizard Eye | 8 | Sight | B19
Summoner | Bind Demon | 10 | Sight | D4
Summoner | Imp | 10 | Sight | B4
Summoner | Leap | 8 | Sight | A4
Summoner | Plague of Insects | 12 | Sight | A14
Summoner | Planar Tear | 12 | Sight | B14
Summoner | Plane Walk | 14 | Self | C4
Summoner | Possess | 12 | Sight | C14
Summoner | Summon Demon | 12 | Touch | D14
Thaumaturge | Banish | 10 | Sight | B10
Thaumaturge | Blinding Light | 10 | Sight | C10
Thaumaturge | Circle of Protection | 12 | Touch | A20
Thaumaturge | Dispel | 12 | Sight | C20
Thaumaturge | Heal | 8 | Touch | B20
Thaumaturge | Miraculous Cure | 12 | Out | D10
Thaumaturge | Restore Life | 20 | Out | D20
Thaumaturge | Shield | 10 | Sight | A10
Witch | Animal Companion | 8 | Out | C2
Witch | Brew Potion | 12 | Out | D12
Witch | Control Animal | 12 | Sight | C12
Witch | Curse | 10 | Sight | A2
Witch | Familiar | 8 | Out | D2
Witch | Fog | 8 | Sight | B12
Witch | Mud | 10 | Sight | A12
Witch | Poison Dart | 10 | Sight | B2
""")

# The stand-in: d20, gold, and what else.
TREASURE = _rows("""
1 | 50 | nothing
2 | d20 x 10 | nothing
3 | d20 x 20 | nothing
4 | 20 | 3 potions
5 | 40 | 2 potions
6 | 20 | 1 scroll
7 | 40 | 2 scrolls
8 | 0 | magic weapon or armour
9 | 20 | magic weapon or armour
10 | 40 | magic weapon or armour
11 | 0 | magic item
12 | 20 | magic item
13 | 40 | magic item
14 | 0 | grimoire
15 | 20 | grimoire
16 | 40 | grimoire
17 | 60 | grimoire
18 | 80 | grimoire
19 | 100 | grimoire
20 | 120 | grimoire
""")

# d20, name, price.
POTIONS = _rows("""
1-4 | Potion of Healing | 50
5-6 | Potion of Strength | 50
7-8 | Potion of Toughness | 50
9-10 | Elixir of Speed | 50
11-12 | Potion of Invisibility | 100
13-14 | Explosive Cocktail | 50
15-16 | Potion of Invulnerability | 100
17-18 | Potion of Teleportation | 100
19 | Demon in a Bottle | 200
20 | Elixir of Life | 500
""")

# d20, name, price.
MAGIC_ARMS = _rows("""
1 | Hand Weapon, +1 Fight | 300
2 | Hand Weapon, +2 Fight | 500
3 | Hand Weapon, +2 damage | 300
4 | Two-Handed Weapon, +1 Fight | 300
5 | Two-Handed Weapon, +1 damage | 200
6 | Two-Handed Weapon, +2 damage | 400
7 | Bow, +1 Shoot | 300
8 | Bow, +2 damage | 300
9 | Crossbow, +1 Shoot | 300
10 | Crossbow, +2 damage | 300
11 | Dagger, +1 Fight | 300
12 | Dagger, +1 damage | 200
13 | Dagger, +2 damage | 300
14 | Leather Armour, +1 Armour | 300
15 | Mail Armour, +1 Armour | 400
16 | Ring of Protection, +1 Armour | 400
17 | Cloak of Protection, +1 Armour | 400
18 | Staff, +1 Fight | 200
19 | Staff, +2 damage | 200
20 | Shield, +1 Armour | 400
""")

# d20, name, price.
MAGIC_ITEMS = _rows("""
1 | Staff of Power (1) | 200
2 | Staff of Power (2) | 350
3 | Staff of Power (3) | 500
4 | Ring of Power (1) | 200
5 | Orb of Power (8) | 350
6 | Staff of Casting | 600
7 | Boots of Speed | 300
8 | Ring of Slow Fall | 200
9 | Ring of Will | 300
10 | Ring of Teleportation | 300
11 | Gloves of Strength | 300
12 | Robes of Arrow Turning | 500
13 | Amulet of Resistance | 300
14 | Candle of Summoning | 200
15 | Gloves of Casting | 300
16 | Belt of Animal Repellence | 200
17 | Horn of Destruction | 300
18 | Fate Stone | 300
19 | Drinking Horn of Healing | 250
20 | Banner of Courage | 300
""")

# Name, price.
RESOURCES = _rows("""
Kennel | 250
Giant Cauldron | 250
Enchanter's Workshop | 400
Crystal Ball | 250
Scriptorium | 300
Celestial Telescope | 250
Summoning Circle | 300
Carrier Pigeons | 5
Arcane Candle | 100
Sarcophagus of Healing | 200
Crow Roost | 100
""")

# Kind, name, Move, Fight, Armour, Will, Health. Shoot is +0 throughout.
CREATURES = _rows("""
Undead | Skeleton | 6 | +1 | 10 | +0 | 1
Undead | Armoured Skeleton | 6 | +2 | 12 | +0 | 1
Undead | Zombie | 4 | +0 | 12 | +0 | 6
Undead | Ghoul | 6 | +2 | 10 | +2 | 10
Undead | Wraith | 6 | +2 | 10 | +3 | 6
Undead | Vampire | 7 | +4 | 12 | +4 | 14
Animal | Bear | 6 | +4 | 10 | +0 | 14
Animal | Boar | 6 | +2 | 12 | +2 | 8
Animal | Giant Rat | 6 | +0 | 6 | +0 | 1
Animal | Giant Worm | 7 | +4 | 10 | +5 | 20
Animal | Ice Spider | 6 | +0 | 8 | +0 | 4
Animal | Ice Toad | 3 | +2 | 10 | +0 | 5
Animal | Snow Leopard | 8 | +2 | 10 | +2 | 10
Animal | White Gorilla | 6 | +4 | 12 | +8 | 14
Animal | Wild Dog | 8 | +0 | 8 | +0 | 4
Animal | Wolf | 8 | +1 | 10 | +0 | 6
Construct | Small Construct | 6 | +0 | 11 | +0 | 10
Construct | Medium Construct | 5 | +1 | 12 | +0 | 12
Construct | Large Construct | 4 | +3 | 13 | +0 | 14
Demon | Imp | 6 | +1 | 10 | +4 | 6
Demon | Minor Demon | 6 | +3 | 11 | +4 | 12
Demon | Major Demon | 6 | +4 | 12 | +6 | 15
Other | Frost Giant | 6 | +5 | 15 | +4 | 25
Other | Frost Troll | 4 | +4 | 14 | +2 | 16
Other | Werewolf | 7 | +4 | 11 | +5 | 12
""")
