import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine.dice import Dice, DiceError
from tables.importing.drafts import Draft
from tables.importing.limits import MOST_BYTES, ReadError
from tables.importing.reader import read_tables


class Command(BaseCommand):
    help = "Show how a file would import as dice tables. Nothing is stored, and no site is needed."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dice", help="The table's dice, such as D66, whatever the file says.")
        parser.add_argument(
            "--encoding", default="", help="A text file's encoding, such as cp1252 or utf-16."
        )
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self,
        *args: Any,
        file: Path,
        dice: str | None,
        as_json: bool,
        encoding: str = "",
        **options: Any,
    ) -> str:
        try:
            chosen = None if dice is None else Dice.parse(dice)
            with file.open("rb") as stream:
                data = stream.read(MOST_BYTES + 1)
            drafts = read_tables(data, file.name, dice=chosen, encoding=encoding)
        except DiceError as error:
            raise CommandError(f"--dice: {error}") from error
        except OSError as error:
            raise CommandError(f"{file} cannot be opened: {error.strerror}.") from error
        except ReadError as error:
            raise CommandError(f"{file}: {error}") from error
        if as_json:
            return json.dumps({"tables": [_as_data(draft) for draft in drafts]}, indent=2)
        return "\n\n".join(map(_as_text, drafts))


def _as_data(draft: Draft) -> dict[str, Any]:
    rows = [{**row.span._asdict(), "label": row.label} for row in draft.rows if row.span]
    return {"name": draft.name, "dice": draft.dice, "rows": rows, "warnings": draft.warnings}


def _as_text(draft: Draft) -> str:
    return "\n".join(
        [
            f"{draft.name} ({draft.dice})",
            *(f"{r.roll:>10}  {r.label}{r.note and f'  [{r.note}]'}" for r in draft.rows),
            *(f"Warning: {warning}" for warning in draft.warnings),
            *draft.findings.remarks,
        ]
    )
