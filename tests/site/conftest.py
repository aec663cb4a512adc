from uuid import uuid4

import pytest
from django.db import connection

from tests.site.serving import database_url


@pytest.fixture
def empty_database(transactional_db, tmp_path):
    """The address of a database that holds nothing yet, of the kind that the tests run on."""
    if connection.vendor == "sqlite":
        yield database_url(tmp_path / "new" / "site.sqlite3")
        return
    name = f"test_empty_{uuid4().hex}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    yield database_url(name)
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
