"""Show a command's progress: as bars on a terminal, and as plain lines anywhere else."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TextIO

from campaigns.progress import Progress, unreported

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def shown_on(stream: TextIO | None) -> Iterator[Progress]:
    """With no stream, nothing is shown. Print nothing else within the block: bars would hide it."""
    if stream is None:
        yield unreported
    elif stream.isatty() and os.environ.get("TERM") != "dumb":
        with closing(_Bars(stream)) as bars:
            yield bars
    else:
        yield _Lines(stream)


class _Lines:
    """A line for each stage, which suits a log."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._doing = ""

    def __call__(self, doing: str, done: int = 0, total: int | None = None) -> None:
        if doing != self._doing:
            self._doing = doing
            print(f"{doing}...", file=self._stream, flush=True)


class _Bars:
    """A bar for each stage. They are wiped at the end, to leave the command's own words."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._display: rich.progress.Progress | None = None
        self._stage: rich.progress.Task | None = None

    def __call__(self, doing: str, done: int = 0, total: int | None = None) -> None:
        if self._display is None:
            self._display = _new_display(self._stream)
            self._display.start()
        if self._stage is None or doing != self._stage.description:
            if self._stage is not None:
                self._display.update(self._stage.id, completed=1, total=1)
            self._display.add_task(doing, total=total)
            self._stage = self._display.tasks[-1]
        self._display.update(self._stage.id, completed=done)

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()


def _new_display(stream: TextIO) -> rich.progress.Progress:
    # Imported here, since most runs of most commands draw no bar.
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.SpinnerColumn("line", finished_text=" "),
        # A campaign's name may hold square brackets.
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(file=stream),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
