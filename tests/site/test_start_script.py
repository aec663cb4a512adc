"""`start.py` and its environment, on a project that installs with no network."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    files = {
        "toy.py": "GREETING = 'The site is up'",
        "toy-1.dist-info/METADATA": "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n",
        "toy-1.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n",
    }
    record = "".join(f"{name},,{len(text)}\\n" for name, text in files.items())
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        for name, text in {**files, "toy-1.dist-info/RECORD": record}.items():
            wheel.writestr(name, text)
    return "toy-1-py3-none-any.whl"
"""
on_posix = pytest.mark.skipif(os.name == "nt", reason="Damages a POSIX environment.")


def start(root, *flags):
    variables = os.environ | {"PIP_NO_INDEX": "1", "DATABASE_URL": ""}
    command = [sys.executable, root / "scripts/start.py", *flags]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("start") / "project"
    shutil.copytree(SCRIPTS, root / "scripts")
    (root / "pyproject.toml").write_text(PROJECT)
    (root / "backend.py").write_text(BACKEND)
    (root / "manage.py").write_text("import toy; print(toy.GREETING)")
    result = start(root)
    assert "The site is up" in result.stdout, result.stderr
    return root, shutil.copytree(root, root.with_name("as-installed"), symlinks=True)


@pytest.fixture
def root(installed):
    root, as_installed = installed
    shutil.rmtree(root)
    return shutil.copytree(as_installed, root, symlinks=True)


def package_file(root, name):
    return next(root.glob(f".venv/lib/*/site-packages/{name}"))


def upgrade_python(root):
    [folder] = root.glob(".venv/lib/python*")
    folder.rename(folder.with_name("python3.1"))


def remove_python(root):
    for link in list(root.glob(".venv/bin/python*")):
        link.unlink()
        link.symlink_to(root / "gone")


def remove_package(root):
    shutil.rmtree(package_file(root, "toy-1.dist-info"))
    package_file(root, "toy.py").unlink()


@pytest.mark.slow
def test_a_sound_environment_is_used_as_it_is(root):
    assert start(root).stdout == "The site is up\n"


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--verbosity", "0")])
def test_an_install_names_its_stages_on_standard_error_unless_quiet(root, flags):
    (root / "pyproject.toml").write_text(f"{PROJECT}# changed")
    result = start(root, *flags)
    stages = ["Fetching packages...", "Installing packages...", "Checking the install..."]
    said = [line for line in result.stderr.splitlines() if line.endswith("...")]
    assert said == ([] if flags else stages)
    assert result.stdout.splitlines()[1:] == ["The site is up"]


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (upgrade_python, "it was made for another Python"),
        (remove_python, "its Python no longer runs"),
        (remove_package, "Installing into .venv"),
        (lambda root: package_file(root, "pip/__main__.py").unlink(), "pip is only partly"),
        (lambda root: package_file(root, "toy.py").write_text(""), "toy is only partly"),
    ],
)
def test_a_damaged_environment_is_mended_and_data_kept_even_inside_it(root, damage, words):
    data = root / ".venv/club/ragnarok.sqlite3"
    data.parent.mkdir()
    data.write_text("The Long Winter")
    damage(root)
    result = start(root)
    assert words in result.stdout
    assert result.stdout.endswith("The site is up\n"), result.stderr
    assert data.read_text() == "The Long Winter"


@pytest.mark.slow
def test_a_failed_install_shows_its_own_cause_and_spoils_nothing(root):
    (root / "pyproject.toml").write_text(f"{PROJECT}# changed")
    (root / "backend.py").write_text("raise RuntimeError('Loki was here')")
    result = start(root)
    assert result.returncode == 1
    assert "Loki was here" in result.stderr
    assert "network" not in result.stderr
    (root / "pyproject.toml").write_text(PROJECT)
    assert start(root).stdout == "The site is up\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("OSError: [Errno 13] Permission denied: '.venv'", "cannot be written to"),
        ("broken by 'NewConnectionError'\nNo matching distribution found", "Check the network"),
        ("ERROR: No matching distribution found for granian", "no release for this Python"),
    ],
)
def test_a_failure_of_pip_is_put_in_plain_words(output, cause):
    assert cause in runpy.run_path(SCRIPTS / "environment.py")["explain_failure"](output)
