"""What a host can set, all through the environment."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import tzlocal
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_NOT_A_ZONE = (ZoneInfoNotFoundError, ValueError, OSError)


def _local_time_zone() -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except _NOT_A_ZONE:
        return "UTC"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="RAGNAROK_", env_ignore_empty=True)

    data_dir: Path = user_data_path("ragnarok", appauthor=False)
    database_url: str = Field(default="", validation_alias="DATABASE_URL")
    public_url: HttpUrl | None = None
    secret_key: str | None = Field(default=None, min_length=32)
    debug: bool = False
    time_zone: str = Field(default_factory=_local_time_zone)

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except _NOT_A_ZONE:
            raise ValueError(f"“{name}” is not a time zone, such as Europe/Oslo") from None

    @field_validator("public_url")
    @classmethod
    def _whole_site(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path != "/" or url.query or url.fragment or url.username):
            raise ValueError("give only a scheme and a host, as in https://ragnarok.example.org")
        return url

    @field_validator("database_url")
    @classmethod
    def _supported_database(cls, url: str) -> str:
        if not url:
            return url
        try:
            database = dj_database_url.parse(url)
        except ValueError:
            database = {}
        # The message never repeats the address, which may hold a password.
        if database.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or not database.get("NAME"):
            raise ValueError("it should read postgres://USER:PASSWORD@HOST:PORT/NAME")
        if database["ENGINE"] == _POSTGRESQL and not find_spec("psycopg"):
            raise ValueError("PostgreSQL needs the app installed with its [postgres] extra")
        if database["NAME"] == ":memory:":
            raise ValueError("a database in memory would lose everything")
        return url

    @property
    def database(self) -> dict[str, Any]:
        database: dict[str, Any] = (
            dict(dj_database_url.parse(self.database_url))
            if self.database_url
            else {"ENGINE": _SQLITE, "NAME": self.data_dir / "ragnarok.sqlite3"}
        )
        if database["ENGINE"] == _SQLITE:
            database["OPTIONS"] = {
                # An immediate transaction is the campaign lock.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Full sync keeps what was acknowledged through a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            }
        else:
            database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
        return database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def explain_setting(error: ValidationError) -> str:
    """The first fault in one line, under the name that the host typed."""
    fault = error.errors()[0]
    name = str(fault["loc"][0])
    variable = name if name.isupper() else f"RAGNAROK_{name.upper()}"
    return f"{variable} is wrong: {fault['msg'].removeprefix('Value error, ')}."
