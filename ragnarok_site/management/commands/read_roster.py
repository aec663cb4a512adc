import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaigns.bands.system import BandSystem
from campaigns.registry import SYSTEMS
from campaigns.roster_files.reports import Report, report_on
from ragnarok_site.management.base import SiteCommand
from tables.importing.limits import MOST_BYTES, ReadError


class Command(SiteCommand):
    help = "Show how a roster file would import under the site's rules. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", required=True, metavar="SLUG", help=f"One of: {_games()}.")
        parser.add_argument(
            "--encoding", default="", help="A text file's encoding, such as cp1252 or utf-16."
        )
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self, *args: Any, file: Path, game: str, as_json: bool, encoding: str = "", **options: Any
    ) -> str:
        if not isinstance(SYSTEMS.get(game), BandSystem):
            raise CommandError(f"“{game}” is no game with a roster. The games are: {_games()}.")
        with Path(file).open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        try:
            report = report_on(data, game, Path(file).name, encoding)
        except ReadError as error:
            raise CommandError(f"{file}: {error}") from error
        return json.dumps(_as_data(report), indent=2) if as_json else _as_text(report)


def _games() -> str:
    return ", ".join(slug for slug, system in SYSTEMS.items() if isinstance(system, BandSystem))


def _as_data(report: Report) -> dict[str, Any]:
    return {
        "name": report.name,
        "money": report.money,
        "figures": [figure._asdict() for figure in report.figures],
        "powers": report.known,
        "unknown": report.unknown,
        "warnings": report.warnings,
    }


def _as_text(report: Report) -> str:
    lines = [report.name, report.summary]
    for figure in report.figures:
        items = f": {', '.join(figure.items)}" if figure.items else ""
        lines.append(f"  {figure.name or '(no name)'} ({figure.type}){items}")
    lines += [f"{label}: {text}" for label, text in report.boxes]
    lines += [f"Unknown: {text}" for text in report.unknown]
    lines += [f"Warning: {warning}" for warning in report.warnings]
    return "\n".join(lines)
