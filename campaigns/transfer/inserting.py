"""Insert many rows in little time under the lock."""

from collections.abc import Collection, Iterable, Mapping

from django.db import DEFAULT_DB_ALIAS, connections, models


class PreparedInsert:
    """`bulk_create` in two halves. The first, which turns values into SQL's, is the slow one."""

    def __init__(
        self, model: type[models.Model], rows: Iterable[models.Model], without: Collection[str] = ()
    ) -> None:
        """The columns in `without` are left to the database."""
        self._database = connections[DEFAULT_DB_ALIAS]
        self._table = model._meta.db_table
        fields = [field for field in model._meta.concrete_fields if field.attname not in without]
        self._columns = [str(field.column) for field in fields]
        self._rows = [
            [field.get_db_prep_save(field.pre_save(row, True), self._database) for field in fields]
            for row in rows
        ]

    def renumber(self, column: str, numbers: Mapping[int, int]) -> None:
        """Point a column at rows whose numbers were not known until they were inserted."""
        place = self._columns.index(column)
        for row in self._rows:
            row[place] = numbers[row[place]]

    def run(self) -> None:
        quote = self._database.ops.quote_name
        columns = ", ".join(map(quote, self._columns))
        blanks = ", ".join(["%s"] * len(self._columns))
        with self._database.cursor() as cursor:
            statement = f"INSERT INTO {quote(self._table)} ({columns}) VALUES ({blanks})"
            cursor.executemany(statement, self._rows)
