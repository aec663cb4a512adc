"""A program written against a release keeps working. Each `surface-N.txt` lists one release."""

import inspect
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import surface

RELEASES = sorted(Path(__file__).parent.glob("surface-*.txt"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)


def recorded(release, kind):
    lines = release.read_text().splitlines()
    found = [line.removeprefix(f"{kind} ") for line in lines if line.startswith(f"{kind} ")]
    assert found
    return found


def takes_the_same_calls(old_words, thing):
    """Whether the shortest and longest old calls still bind, by position and by keyword."""
    signature = inspect.signature(thing)
    now = surface.parameters(thing)
    if now == old_words:
        return True
    if any(word in old_words and word not in now for word in ("*args", "**kwargs")):
        return False
    named = [word for word in old_words if not word.startswith("*")]
    by_position = []
    for word in old_words:
        if word.startswith("*"):
            break
        by_position.append(word.rstrip("?"))
    everything = {word.rstrip("?"): word.rstrip("?") for word in named}
    required = {word: word for word in named if not word.endswith("?")}
    by_keyword = {name: name for name in everything if name not in by_position}
    try:
        signature.bind(**required)
        signature.bind(**everything)
        bound = signature.bind(*by_position, **by_keyword).arguments
    except TypeError:
        return False
    return all(bound.get(name) == name for name in by_position)


def fault_in(line):
    path, bracket, arguments = line.removesuffix(")").partition("(")
    module, _, dotted = path.partition(":")
    name, _, member = dotted.partition(".")
    thing = getattr(import_module(module), name, None)
    if thing is None:
        return f"{path} is gone"
    if member:
        if member in surface.field_names(thing):
            return ""
        if not any(member in vars(base) for base in thing.__mro__):
            return f"{path} is gone"
        thing = getattr(thing, member) if bracket else None
    if bracket and not takes_the_same_calls(arguments.split(), thing):
        return f"{line} is now ({' '.join(surface.parameters(thing))})"
    return ""


@every_release
def test_every_route_is_still_there(release):
    assert set(recorded(release, "route")) - set(surface.routes()) == set()


@every_release
def test_every_command_takes_the_same_arguments(release):
    commands = surface.commands()
    for line in recorded(release, "command"):
        name, *was = line.split()
        now = commands[name]
        positional = [word.rstrip("?") for word in was if not word.startswith("-")]
        still = [word.rstrip("?") for word in now if not word.startswith("-")]
        assert still[: len(positional)] == positional, name
        assert {word for word in was if word.startswith("-")} <= set(now), name
        required = {word for word in now if word.endswith("!") or word.isidentifier()}
        assert required <= set(was), name


@every_release
def test_every_module_still_imports(release):
    for name in recorded(release, "module"):
        assert import_module(name)


@every_release
def test_every_function_and_class_takes_the_same_calls(release):
    assert [fault for line in recorded(release, "name") if (fault := fault_in(line))] == []


def test_old_imports_work_in_each_of_their_forms_and_give_the_same_objects():
    program = """
from campaigns.refusals import *
import campaigns.words, campaigns.roster
import django; django.setup()
import campaigns.writing, campaigns.views.home
from campaigns import games, undo
from campaigns.pages import Verb
from campaigns.writes import refusals, unit_of_work
assert campaigns.writing.Act is unit_of_work.Act and Refusal is refusals.Refusal
assert games.record_game and undo.undo_action and campaigns.views.home.new_campaign
assert not hasattr(undo, "no_such_name")
"""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", program], cwd=root, env=environment, check=False)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda band, name="", *, paid=None: None, True),
        (lambda band, name="", extra=0, *, paid=None, more=1: None, True),
        (lambda clan, name="", *, paid=None: None, False),
        (lambda name="", band=None, *, paid=None: None, False),
        (lambda band, name, *, paid=None: None, False),
        (lambda band, name="": None, False),
        (lambda band, name="", *, paid=None, more: None, False),
    ],
)
def test_the_check_tells_a_break_from_an_addition(now, fits):
    assert takes_the_same_calls(["band", "name?", "*", "paid?"], now) == fits
