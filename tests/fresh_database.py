"""Every test starts from the same database: migrated, with the packs loaded.

Most tests are rolled back. One that commits is followed by a flush, after which Django would work
out the permissions again, and the packs would have to be read and checked again. Putting the first
rows back is many times quicker.
"""

from unittest.mock import patch

from django.core.management.commands import flush
from django.db import connection, transaction


def _all_rows():
    """Each table's rows, under the statement that inserts one."""
    quote = connection.ops.quote_name
    rows = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f"SELECT * FROM {quote(table)}")
            columns = ", ".join(quote(column[0]) for column in cursor.description)
            blanks = ", ".join(["%s"] * len(cursor.description))
            rows[f"INSERT INTO {quote(table)} ({columns}) VALUES ({blanks})"] = cursor.fetchall()
    return rows


def refilled_after_each_flush():
    """A context in which a flush goes back to the rows that are there now."""
    first_rows = _all_rows()

    def refill(*arguments, **options):
        with transaction.atomic(), connection.cursor() as cursor:
            for statement, rows in first_rows.items():
                if rows:
                    cursor.executemany(statement, rows)

    return patch.object(flush, "emit_post_migrate_signal", refill)
