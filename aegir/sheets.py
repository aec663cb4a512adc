"""The board as plain values to draw."""

from dataclasses import dataclass

from aegir.board import Board
from aegir.models import Fleet, Sea


@dataclass(frozen=True)
class Ships:
    """One player's pieces on one Sea."""

    fleet: Fleet
    has_drakkar: bool
    snekkars: range


@dataclass(frozen=True)
class Waters:
    sea: Sea
    has_naglfar: bool
    ships: list[Ships]


@dataclass(frozen=True)
class Player:
    fleet: Fleet
    pool: int
    holds_artifact: bool
    monster_objection: str


@dataclass(frozen=True)
class Fighter:
    """A player who has Snekkars in reach of the battle, or has spent some in it."""

    fleet: Fleet
    bonus: int
    in_reach: list[tuple[Sea, int]]


def waters(board: Board) -> list[Waters]:
    def ships_on(sea: Sea) -> list[Ships]:
        every = (
            Ships(fleet, fleet.sea_id == sea.pk, range(len(board.snekkars_on(sea, fleet))))
            for fleet in board.fleets
        )
        return [ships for ships in every if ships.has_drakkar or ships.snekkars]

    return [Waters(sea, sea == board.naglfar, ships_on(sea)) for sea in board.seas]


def players(board: Board) -> list[Player]:
    return [
        Player(
            fleet,
            len(board.pool(fleet)),
            fleet.pk == board.play.artifact_holder_id,
            board.monster_objection(fleet),
        )
        for fleet in board.fleets
    ]


def fighters(board: Board) -> list[Fighter]:
    def in_reach(fleet: Fleet) -> list[tuple[Sea, int]]:
        counts = ((sea, len(board.snekkars_on(sea, fleet))) for sea in board.battle_seas)
        return [(sea, count) for sea, count in counts if count]

    every = (Fighter(fleet, board.battle_bonus(fleet), in_reach(fleet)) for fleet in board.fleets)
    return [fighter for fighter in every if fighter.in_reach or fighter.fleet.spent_in_battle]


def regions_in_reach(board: Board) -> list[str]:
    """The Regions where some Snekkar could join a battle, and it is known which could."""
    manned = board.with_snekkars(board.seas)
    unlisted = [sea for sea in manned if sea.regions is None]
    found = []
    for name in board.regions:
        touching = board.seas_touching(name)
        if any(sea in touching for sea in manned) and all(sea in touching for sea in unlisted):
            found.append(name)
    return found
