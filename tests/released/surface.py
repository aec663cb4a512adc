"""The public surface of the code as it stands: routes, commands, functions and classes.

To record a release, run this in its checkout:

    python -m tests.released.surface > tests/released/surface-N.txt
"""

import ast
import dataclasses
import inspect
import os
import pkgutil
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.urls import URLResolver, get_resolver

PACKAGES = (
    "ragnarok_site",
    "tables",
    "campaigns",
    "clans",
    "encounters",
    "frostgrave_captain",
    "aegir",
    "leagues",
    "skirmish",
)
Parameter = inspect.Parameter


def routes(patterns=None, prefix=""):
    """Each route as "name path". Django's admin counts as one."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = f"{prefix}{each.pattern}"
        if not isinstance(each, URLResolver):
            yield f"{each.name} /{path}"
        elif each.namespace:
            yield f"{each.namespace} /{path}"
        else:
            yield from routes(each.url_patterns, path)


def commands():
    """Each command's own arguments: "file?" may be left out, and "--port=" takes a value."""
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    found = {}
    for name, app in get_commands().items():
        if app in PACKAGES:
            parser = load_command_class(app, name).create_parser("", name)
            own = [action for action in parser._actions if action.dest not in common]
            found[name] = [word for action in own for word in _argument_words(action)]
    return found


def _argument_words(action):
    if not action.option_strings:
        return [action.dest if action.required else f"{action.dest}?"]
    ending = ("=" if action.nargs != 0 else "") + ("!" if action.required else "")
    return [flag + ending for flag in action.option_strings]


def modules():
    for package in PACKAGES:
        yield import_module(package)
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if ".migrations" not in found.name:
                yield import_module(found.name)


def parameters(thing):
    """As words: "name" is required, "name?" is not, and those after "*" go by keyword only."""
    words = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind == Parameter.VAR_POSITIONAL:
            words.append("*args")
        elif each.kind == Parameter.VAR_KEYWORD:
            words.append("**kwargs")
        else:
            if each.kind == Parameter.KEYWORD_ONLY and not {"*", "*args"} & set(words):
                words.append("*")
            words.append(each.name if each.default is Parameter.empty else f"{each.name}?")
    return words


def field_names(kind):
    """The attributes that only an instance has."""
    if dataclasses.is_dataclass(kind):
        return {field.name for field in dataclasses.fields(kind)}
    return {*getattr(kind, "model_fields", ()), *getattr(kind, "base_fields", ())}


def _is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in PACKAGES


def _described(name, thing):
    try:
        is_called = (
            inspect.isroutine(thing) or inspect.isclass(thing) or hasattr(thing, "cache_info")
        )
        return f"{name}({' '.join(parameters(thing))})" if is_called else name
    except (TypeError, ValueError):
        return name


def _members(name, kind):
    own = {member for base in kind.__mro__ if _is_ours(base) for member in vars(base)}
    for member in sorted(own | field_names(kind)):
        if not member.startswith("_") and member not in ("Meta", "model_config"):
            is_method = inspect.isfunction(inspect.getattr_static(kind, member, None))
            path = f"{name}.{member}"
            yield _described(path, getattr(kind, member)) if is_method else path


def _assigned_names(module):
    """What the module itself gives a value to, as opposed to what it imports."""
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    yield node.id


def names(module):
    if not Path(module.__file__).read_text():
        return
    for name in sorted({*_assigned_names(module), *getattr(module, "__all__", ())}):
        thing = vars(module).get(name)
        if name.startswith("_") or thing is None or type(thing).__name__ == "TypeVar":
            continue
        path = f"{module.__name__}:{name}"
        is_own_class = inspect.isclass(thing) and thing.__module__ == module.__name__
        is_enum = is_own_class and hasattr(thing, "__members__")
        yield _described(path, thing) if _is_ours(thing) and not is_enum else path
        if is_own_class:
            yield from _members(path, thing)


def lines():
    yield from (f"route {route}" for route in sorted(routes()))
    for name, arguments in sorted(commands().items()):
        yield " ".join(["command", name, *arguments])
    for module in modules():
        yield f"module {module.__name__}"
        yield from (f"name {name}" for name in names(module))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print("\n".join(lines()))
