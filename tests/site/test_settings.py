import pytest
from django.test import RequestFactory
from pydantic import ValidationError

from campaigns.pages.addresses import public_url, qr_svg
from ragnarok_site import config
from ragnarok_site.network import likeliest_first
from tests.site.serving import ragnarok


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("RAGNAROK_TIME_ZONE", "Midgard/Asgard", "is not a time zone"),
        ("RAGNAROK_TIME_ZONE", "../passwd", "is not a time zone"),
        ("RAGNAROK_TIME_ZONE", "Europe", "is not a time zone"),
        ("DATABASE_URL", "club", "should read postgres://"),
        ("DATABASE_URL", "mysql://odin:hunter2@localhost/club", "should read postgres://"),
        ("DATABASE_URL", "postgres://odin:hunter2@localhost:port/club", "should read postgres://"),
        ("DATABASE_URL", "postgres://odin:hunter2@localhost", "should read postgres://"),
        ("DATABASE_URL", "sqlite://:memory:", "would lose everything"),
        ("RAGNAROK_PUBLIC_URL", "ragnarok.example.org", "valid URL"),
        ("RAGNAROK_PUBLIC_URL", "https://example.org/ragnarok", "only a scheme and a host"),
        ("RAGNAROK_SECRET_KEY", "hunter2", "at least 32"),
        ("RAGNAROK_DEBUG", "perhaps", "boolean"),
    ],
)
def test_a_bad_setting_is_named_with_its_cause_and_no_password(monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    with pytest.raises(ValidationError) as caught:
        config.Config()
    message = config.explain_setting(caught.value)
    assert message.startswith(f"{variable} is wrong: ")
    assert cause in message
    assert "hunter2" not in message


def test_a_bad_setting_stops_a_command_with_one_line():
    result = ragnarok("audit", RAGNAROK_TIME_ZONE="Midgard")
    line = "RAGNAROK_TIME_ZONE is wrong: “Midgard” is not a time zone, such as Europe/Oslo.\n"
    assert (result.returncode, result.stdout, result.stderr) == (1, "", line)


@pytest.mark.parametrize(("machine", "used"), [("Europe/Oslo",) * 2, ("?", "UTC"), (None, "UTC")])
def test_the_time_zone_is_the_machines_own_if_that_is_known(monkeypatch, machine, used):
    monkeypatch.delenv("RAGNAROK_TIME_ZONE")
    monkeypatch.setattr(config.tzlocal, "get_localzone_name", lambda: machine)
    assert config.Config().time_zone == used


def test_the_wifi_address_comes_before_those_of_containers_and_dead_links():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "192.168.1.20"),
    ]
    assert likeliest_first(found) == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_a_link_for_another_device_uses_the_best_address_that_the_site_has(settings):
    request = RequestFactory().get("/", headers={"Host": "localhost:8000"})
    assert public_url(request, "/join/") == "http://localhost:8000/join/"
    settings.LAN_URL = "http://192.168.1.20:8000"
    assert public_url(request, "/join/") == "http://192.168.1.20:8000/join/"
    settings.PUBLIC_URL = "https://ragnarok.example.org"
    assert public_url(request, "/join/") == "https://ragnarok.example.org/join/"


def test_a_qr_code_is_named_and_needs_no_inline_style():
    drawing = qr_svg('http://a/"<b>')
    assert 'aria-label="QR code for http://a/&quot;&lt;b&gt;"' in drawing
    assert "style" not in drawing
