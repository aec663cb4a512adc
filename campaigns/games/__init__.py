"""Recording a game, ending it, and putting it right."""
