"""Discord's addresses and markup. Nothing here makes a request."""

import pytest

from leagues.news.discord import Address, escape, messages_for, read_address


@pytest.mark.parametrize(
    ("text", "thread"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", ""),
        ("https://Discord.com/api/v10/webhooks/12/a-B_c/", ""),
        ("https://ptb.discord.com/api/webhooks/12/a-B_c?wait=true", ""),
        ("https://discordapp.com/api/webhooks/12/a-B_c?thread_id=34", "34"),
    ],
)
def test_an_address_at_discord_is_kept_as_its_parts(text, thread):
    assert read_address(text) == Address("12", "a-B_c", thread)
    assert "a-B_c" not in repr(read_address(text))


@pytest.mark.parametrize(
    "text",
    [
        "http://discord.com/api/webhooks/12/abc",
        "https://discord.com.club.invalid/api/webhooks/12/abc",
        "https://discord.com@club.invalid/api/webhooks/12/abc",
        "https://club.invalid/https://discord.com/api/webhooks/12/abc",
        "https://discord.com:8443/api/webhooks/12/abc",
        "https://discord.com/api/webhooks/12/../../users",
        "https://discord.com/api/webhooks/12/abc\n",
        "https://discord.com/api/webhooks/١٢/abc",
        "https://discord.com/api/webhooks/12",
        "https://discord.com/channels/12/34",
    ],
)
def test_any_other_address_is_refused(text):
    assert read_address(text) is None


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**Ulf** _the_ ~~Red~~ ||x|| `y`", r"\*\*Ulf\*\* \_the\_ \~\~Red\~\~ \|\|x\|\| \`y\`"),
        ("@everyone <@12> <#34> <t:1>", "@\u200beveryone \\<@\u200b12\\> \\<\\#34\\> \\<t\\:1\\>"),
        ("[a](https://club.invalid) :skull:", r"\[a\](https\://club.invalid) \:skull:"),
        ("# Big", r"\# Big"),
        ("- one", r"\- one"),
        ("> said", r"\> said"),
        ("1. Åsa O'Brien: 3\\", "1\\. Åsa O'Brien: 3\\\\"),
    ],
)
def test_players_text_is_not_markup(typed, sent):
    assert escape(typed) == sent


def test_a_long_text_is_split_between_lines_and_loses_nothing():
    lines = [f"{'*' * 40}{'🐺' * 38}{number}" for number in range(64)]
    messages = messages_for("\n".join(["Table", *lines]))
    assert "\n".join(messages).split("\n") == ["**Table**", *map(escape, lines)]
    messages += messages_for("Table\n" + "*" * 3000)
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages) <= 2000
