"""Install the app in a clean environment outside the checkout, and use `ragnarok serve --demo`.

With no argument it builds the wheel. Give it a git URL to check an install from that instead.
"""

import os
import re
import socket
import subprocess
import sys
import time
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 300
MOST_PRESSES = 30


class Browser:
    def __init__(self, site: str) -> None:
        self.site = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, path: str, form: dict[str, str] | None = None) -> str:
        """A page, once every stylesheet, script and picture that it names has loaded too."""
        body = urlencode(form).encode() if form else None
        with self.opener.open(self.site + path, body, timeout=60) as response:
            page: str = response.read().decode()
        for file in set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page)):
            with self.opener.open(self.site + file, timeout=60) as response:
                assert response.read(), file
        return page

    def submit(self, path: str, **fields: str) -> str:
        token = found(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(path))
        return self.open(path, {"csrfmiddlewaretoken": token, **fields})


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    assert match, f"Expected {pattern} in:\n{text}"
    return match[1]


def install(folder: Path, source: str | None) -> Path:
    venv.create(folder / "venv", symlinks=True, with_pip=True)
    pip = [str(folder / "venv/bin/pip"), "--quiet", "--disable-pip-version-check"]
    if source is None:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        [source] = map(str, folder.glob("*.whl"))
    subprocess.run([*pip, "install", "--no-compile", source], check=True)
    return folder / "venv/bin/ragnarok"


def wait_for(server: subprocess.Popen[bytes], browser: Browser, log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        try:
            browser.open("/health/")
        except (URLError, ConnectionError):
            time.sleep(0.5)
        else:
            return
    sys.exit(f"The installed site did not start:\n{log.read_text()}")


def use(site: str, printed: str) -> int:
    player = Browser(site)
    password = found(r"Password: (\S+)", printed)
    home = player.submit("/sign-in/", username="organiser", password=password)
    campaigns = set(re.findall(r'href="(/campaigns/[0-9a-f-]{36}/)"', home))
    assert campaigns, home
    for campaign in campaigns:
        assert "/static/app.css" in player.open(campaign)
    admin = Browser(site)
    link = found(r"(/setup/\S+)", printed)
    admin.submit(link, username="admin", password1=password, password2=password)
    assert "/static/admin/css/base.css" in admin.open("/admin/auth/user/")
    return len(campaigns)


def play_post_game(site: str, printed: str) -> int:
    """Press the main button of the demo's waiting post-game to its end. Returns the presses."""
    player = Browser(site)
    home = player.submit(
        "/sign-in/", username="player1", password=found(r"Password: (\S+)", printed)
    )
    path = found(r'href="(/post-games/[^"]+)"', home)
    page = player.open(path)
    for presses in range(MOST_PRESSES):
        if "<h1>Summary</h1>" in page:
            return presses
        forms = re.findall(r"<form.*?</form>", page, re.DOTALL)
        main_form = [form for form in forms if "data-main" in form][-1]
        fields = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', main_form)
        page = player.open(path, dict(fields))
    sys.exit(f"The post-game did not reach its Summary:\n{page}")


def read_manual(site: str) -> int:
    """Signed out, open every page that the checkout's manual has, and the pictures on them."""
    reader = Browser(site)
    index = reader.open("/help/")
    chapters = [path.stem for path in (ROOT / "docs").glob("*.md") if path.stem != "index"]
    pictures = set()
    for chapter in chapters:
        assert f'href="/help/{chapter}/"' in index, chapter
        page = reader.open(f"/help/{chapter}/")
        assert "<h2 id=" in page, page
        pictures.update(re.findall(r'src="/help/(pictures/[^"]+)"', page))
    assert pictures
    for picture in pictures:
        with reader.opener.open(f"{site}/help/{picture}", timeout=60) as response:
            assert response.read() == (ROOT / "docs" / picture).read_bytes(), picture
    return len(chapters)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        command = install(folder, sys.argv[1] if sys.argv[1:] else None)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        site, log = f"http://127.0.0.1:{port}", folder / "log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                [command, "serve", "--demo", "--port", str(port)],
                cwd=folder,
                env={"PATH": os.defpath, "RAGNAROK_DATA_DIR": str(folder / "data")},
                stdout=output,
                stderr=output,
            )
        try:
            wait_for(server, Browser(site), log)
            campaigns = use(site, log.read_text())
            presses = play_post_game(site, log.read_text())
            chapters = read_manual(site)
        finally:
            server.terminate()
            server.wait()
        assert "Traceback" not in log.read_text(), log.read_text()
    print(
        f"The installed app serves {campaigns} demo campaigns, {chapters} pages of the manual, "
        f"its styles and the admin, and plays a post-game in {presses} presses."
    )


if __name__ == "__main__":
    main()
