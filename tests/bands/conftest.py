from tests.clans.conftest import ravens, wolves

__all__ = ["ravens", "wolves"]
