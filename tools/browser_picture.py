"""Draws docs/browser.png from a real server, in Chromium: python tools/browser_picture.py."""

import os
import shutil
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import code9cli as c9
from code9cli.record.record import cut_after

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from support.served import Server  # noqa: E402
from support.web_page import tap  # noqa: E402


def image_of(page: Page) -> str:
    page.wait_for_timeout(1000)
    style = "border: 6px solid #222; border-radius: 18px"
    return f'<img style="{style}" src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'


def draw(server: Server, page: Page) -> None:
    three = cut_after(next(c9.read(ROOT / "examples/games/three-players.c9n")), 9)
    page.goto(server.link)
    page.set_viewport_size({"width": 960, "height": 640})
    page.goto(f"{server.url}/table?file={server.save('three.c9n', three)}")
    tap(
        page,
        next(at for at, card in three.position.cards.items() if card == three.position.legal_moves()[-1][:2]),
    )
    images = [image_of(page)]
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(f"{server.url}/learn#exercise")
    page.wait_for_selector("#said p")
    tap(page, "a3")
    images.append(image_of(page))
    page.emulate_media(color_scheme="dark")
    reviewed = next(c9.read(ROOT / "examples/games/reviewed.c9n")).with_tags(Diamonds="Ana", Hearts="Budi")
    page.goto(f"{server.url}/review?file={server.save('two.c9n', reviewed)}")
    page.wait_for_selector(".moment")
    images.append(image_of(page))
    page.goto("about:blank")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1700, "height": 652})
    page.set_content(f'<body style="display: flex; gap: 12px; margin: 0">{"".join(images)}')
    page.screenshot(path=ROOT / "docs/browser.png", omit_background=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["CODE9_HOME"] = folder
        running = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            draw(running, browser.new_page(has_touch=True))
        finally:
            running.stop()
