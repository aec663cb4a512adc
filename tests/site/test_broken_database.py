"""`audit` is what the other tests trust, so it must be seen to fail."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.bands.actions import market
from tests.clans.playing import Playing


@pytest.mark.breaks_the_books
@pytest.mark.parametrize(
    ("sql", "finding"),
    [
        ("UPDATE campaigns_entry SET amount = 9000 WHERE amount = 800", "do not add up"),
        ("UPDATE campaigns_entry SET amount = 0 WHERE amount = 800", "Glory short"),
        ("DELETE FROM campaigns_entry WHERE kind = 'trade'", "has no entry"),
        ("DELETE FROM clans_clanitem", "is missing"),
        ("UPDATE clans_warrior SET games_to_miss = 3", "differs from its history in games_to_miss"),
        ("UPDATE clans_warrior SET status = 'dead'", "who is not in the clan"),
        ("UPDATE campaigns_action SET images = '[]'", "No action made"),
        ("UPDATE campaigns_action SET undone_by_id = NULL", "did not put back"),
    ],
)
def test_audit_fails_on_a_database_broken_on_purpose(cast, sql, finding):
    clan = Playing(cast.owner)
    clan.hire("bondi", "spear")
    clan.do(market.buy, "shield", None)
    cast.owner.undo()
    call_command("audit", stdout=StringIO())
    with connection.cursor() as cursor:
        cursor.execute(sql)
    with pytest.raises(CommandError, match="The audit found"):
        call_command("audit", stdout=(output := StringIO()))
    assert finding in output.getvalue()
