"""What every game with a roster shares. A game supplies its rules."""
