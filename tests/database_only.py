"""For a second run on another database: `-p tests.database_only`.

It leaves out the tests that use no database, and those that drive a browser.
"""


def _is_wanted(test):
    fixtures = set(test.fixturenames)
    uses_database = test.get_closest_marker("django_db") or fixtures & {"db", "transactional_db"}
    return uses_database and "browser" not in fixtures


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[test for test in items if not _is_wanted(test)])
    items[:] = filter(_is_wanted, items)
