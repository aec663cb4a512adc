"""What the demo typed in, before the rules had spells and treasure."""

from frostgrave_captain.rules.gear import TypedItem

SPELLS = (("Cinder Dart", 8), ("Mend the Wall", 10), ("Borrowed Step", 12))
FINDS = (
    TypedItem(name="Wolf-Tooth Charm", stat="will", bonus=1, price=150),
    TypedItem(name="Pale Sword", base="hand-weapon", stat="fight", bonus=1, price=300),
    TypedItem(name="Frozen Inkwell", price=80),
)
