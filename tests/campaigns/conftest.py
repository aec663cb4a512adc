"""The shared layer is tested through Ragnarok."""

from tests.clans.conftest import ravens, wolves

__all__ = ["ravens", "wolves"]
