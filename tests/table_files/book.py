"""Two tables as a book might print them, written for these tests."""

INJURIES = """INJURY TABLE
D66 Result
11-12 Slain outright. Remove the warrior from the roster.
13 Dead The warrior has gone to Valhalla
14 Mortal wound: Roll a D6. On a 1-2 the warrior dies of his wounds. On a 3-6 he misses the
next game.
15-16 Hacked down: roll twice on the Permanent Injury table.
21-23 Maimed: The warrior survives, but must roll on the Permanent Injury table.
24 Smashed hand: -1 MA and -1 RA (to a minimum of 0).
25 Lost eye: The warrior suffers -1 Ranged Attack.
26 Deep wound: The warrior misses the next D3 games.
31-33 Concussion: The warrior may not take part in the next scenario.
34 Robbed: The warrior escapes, but loses all weapons and armour.
35 Ransomed: The clan loses D6x10 Glory.
36 Captured: Either pay 20 Glory or the warrior is killed.
41 Blood feud: From now on the warrior hates the clan that felled him.
42 Night terrors: -1 Mind. He must always deploy last.
43 Left for dead: The ravens lose interest, and he walks home.
44-46 Close shave: The warrior does not die. No lasting effect.
51-62 Full recovery: The warrior is back on his feet by morning.
63 Old wound: Before each game roll a D6. On a 1 he cannot fight.
64 Hardened: The warrior gains +1 Will to fight.
65-66 Saga-worthy: The warrior survives, and the clan gains D6 Glory.

PERMANENT INJURY TABLE
D6 Result
1 Hamstrung: Speed is reduced by 1.
2 Crushed ribs: reduce Resilience by 1.
3 Ruined arm: The warrior loses 1 Melee Attack.
4 Cracked skull: -1 MN and -1 DF.
5 Weak heart: Permanently lower the warrior's Health by 1.
6 Hideous scars: Children run from him.
"""
