"""The latest season, read once for all the parts of a page that show it."""

from typing import cast

from campaigns.models import Campaign
from leagues.league import League
from leagues.queries import latest_season


def league_on_page(campaign: Campaign) -> League | None:
    """It is kept on this request's campaign. An action must make its own, under the lock."""
    known = vars(campaign)
    if "_league" not in known:
        season = latest_season(campaign)
        known["_league"] = League(season, campaign) if season else None
    return cast("League | None", known["_league"])
