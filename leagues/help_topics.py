"""Where the manual explains each page of a season."""

TOPICS = {
    "seasons": "seasons",
    "new_season": "seasons#start-a-season",
    "season": "seasons#the-table",
    "entrant": "seasons#points-and-ties",
    "season_settings": "seasons#points-and-ties",
    "fixture": "seasons#your-next-game",
    "season_round": "seasons#an-untidy-night",
    "season_desk": "seasons#the-desk",
    "season_projector": "seasons#projector-and-paper",
    "print_round": "seasons#projector-and-paper",
    "season_honours": "seasons#the-end",
    "club_news": "club-news#copy-an-announcement",
    "discord": "club-news#discord",
    "calendars": "club-news#a-calendar",
    "feeds": "club-news#json-and-csv",
}
