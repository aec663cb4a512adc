"""Which tests a run takes: slow ones only with `--all`, or when they are asked for."""

from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def _takes_slow_tests(config):
    return config.option.all or config.option.markexpr or config.option.keyword


def _named_paths(config):
    folder = config.invocation_params.dir
    return {Path(folder, argument.partition("::")[0]).resolve() for argument in config.args}


# First, so that `-m slow` finds the marks that are added here.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for test in items:
        # A test in a browser costs as much as ten others.
        if "browser" in test.fixturenames and not test.get_closest_marker("smoke"):
            test.add_marker("slow")
    if _takes_slow_tests(config):
        return
    named = _named_paths(config)
    wanted, left_out = [], []
    for test in items:
        if test.get_closest_marker("slow") and test.path.resolve() not in named:
            left_out.append(test)
        else:
            wanted.append(test)
    config.hook.pytest_deselected(items=left_out)
    items[:] = wanted


def pytest_terminal_summary(terminalreporter, config):
    if not _takes_slow_tests(config) and any(path.is_dir() for path in _named_paths(config)):
        terminalreporter.write_line("Tests marked slow were left out. Add --all to run them too.")
