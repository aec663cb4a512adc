"""Long commands say what they are doing on standard error, and nowhere else."""

from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.progress import counting
from campaigns.transfer.exporting import export_campaign
from campaigns.writes.audit import audit
from ragnarok_site.management.base import PlainCommand
from ragnarok_site.management.progress import shown_on
from tests.people.world import build


class Terminal(StringIO):
    def isatty(self):
        return True


def run(*arguments, **options):
    output, errors = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=errors, **options)
    return output.getvalue(), errors.getvalue()


@pytest.mark.parametrize("verbosity", [0, 1])
def test_each_long_command_names_its_stages_unless_quiet(
    transactional_db, cast, tmp_path, verbosity
):
    file, backup = tmp_path / "campaign.json", tmp_path / "backup"
    commands = [
        (("audit",), "Checking the books..."),
        (("export_campaign", cast.campaign_id, file), "Packing the history..."),
        (("import_campaign", file, "--owner", "otto"), "Storing the campaign..."),
        (("backup", backup), "Copying the site..."),
        (("restore", backup, "--overwrite"), "Checking the backup..."),
    ]
    for command, stage in commands:
        output, errors = run(*command, verbosity=verbosity)
        assert output
        assert "..." not in output
        if verbosity:
            assert errors.splitlines().count(stage) == 1
        else:
            assert errors == ""


def test_json_comes_with_no_progress():
    class Slow(PlainCommand):
        def add_arguments(self, parser):
            parser.add_argument("--json", action="store_true")

        def handle(self, *args, **options):
            with self.showing_progress() as progress:
                progress("Rowing")

    for flags, expected in (([], "Rowing...\n"), (["--json"], "")):
        call_command(Slow(), *flags, stderr=(errors := StringIO()))
        assert errors.getvalue() == expected


def test_every_counted_stage_reaches_its_total(site):
    cast, _ = build("ragnarok")
    last = {}

    def note(doing, done=0, total=None):
        if total is not None:
            last[doing] = (done, total)

    assert export_campaign(cast.campaign_id, note) == export_campaign(cast.campaign_id)
    assert audit(cast.campaign, note) == []
    assert len(last) >= 4
    assert all(done == total > 0 for done, total in last.values()), last


def test_a_terminal_gets_a_bar_and_its_cursor_back_even_after_a_failure(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal()

    def fail_half_way():
        with shown_on(terminal) as progress:
            for number in counting([2, 0], 2, "Auditing [/bold] Fjord", progress):
                1 / number

    with pytest.raises(ZeroDivisionError):
        fail_half_way()
    drawn = terminal.getvalue()
    assert "Auditing [/bold] Fjord" in drawn
    assert "50%" in drawn
    assert drawn.rindex("\x1b[?25h") > drawn.rindex("\x1b[?25l")
