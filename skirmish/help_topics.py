"""Where the manual explains each of this game's pages and post-game steps."""

_HEADINGS = {
    "start": ("set_up",),
    "words": ("set_up_words",),
    "stats": ("set_up_stats",),
    "resources": ("set_up_resources",),
    "figure-types": ("set_up_types", "set_up_entry", "set_up_new_entry"),
    "items-and-skills": ("set_up_items",),
    "limits": ("set_up_limits",),
    "experience": ("set_up_experience",),
    "tables": ("set_up_tables",),
    "the-post-game": ("set_up_post_game", "post_game"),
    "check-and-try": ("set_up_trial",),
    "share-it": ("export_game",),
    "playing": (
        "found_company",
        "company",
        "outfit_company",
        "company_figure",
        "correct_company",
        "correct_company_figure",
        "game",
    ),
}
TOPICS = {
    route: f"your-own-game#{heading}" for heading, routes in _HEADINGS.items() for route in routes
}
