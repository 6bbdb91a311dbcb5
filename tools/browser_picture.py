"""Draws the manual's pictures of pages from a real server, in Chromium: python tools/browser_picture.py."""

import os
import shutil
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import code9cli as c9
from code9cli.record.record import cut_after
from code9cli.view.web.page import page_html

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from support.served import Server  # noqa: E402
from support.web_page import press, tap  # noqa: E402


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
    save_side_by_side(page, images, "browser.png")


def draw_club(server: Server, page: Page) -> None:
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(f"{server.url}/club")
    names = "Ana Budi Citra Dewi Eko Fajar Gita Hadi Indah Joko Kiki Lina Made Nia"
    page.locator("#names").fill(names.replace(" ", "\n"))
    press(page, "Add")
    press(page, "Yes, add them")
    for number, results in ((1, 4), (2, 2)):
        press(page, f"Seat round {number}")
        page.wait_for_selector(f"#latest h2:text('Round {number}')")
        for table in page.locator("#latest section").all()[:results]:
            table.locator(".names button").nth(number).tap()
            table.locator("[aria-pressed=true]").wait_for()
    page.evaluate("scrollTo(0, 0)")
    images = [image_of(page)]
    page.set_viewport_size({"width": 1100, "height": 640})
    page.goto(f"{server.url}/club/wall")
    page.wait_for_selector("#wall table")
    save_side_by_side(page, [*images, image_of(page)], "club.png")


def draw_exported_page(folder: Path, page: Page) -> None:
    (game,) = c9.read(ROOT / "examples/games/reviewed.c9n")
    (folder / "page.html").write_text("".join(page_html([game])))
    blunder = next(ply for ply, note in game.notes.items() if note.values.get("mark") == "??")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{(folder / 'page.html').as_uri()}#ply={blunder}")
    save_side_by_side(page, [image_of(page)], "page.png")


def save_side_by_side(page: Page, images: list[str], name: str) -> None:
    page.goto("about:blank")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1800, "height": 700})
    page.set_content(f'<body style="display: inline-flex; gap: 12px; margin: 0">{"".join(images)}')
    page.locator("body").screenshot(path=ROOT / "docs" / name, omit_background=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["CODE9_HOME"] = folder
        running = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(has_touch=True)
            draw(running, tab)
            draw_club(running, tab)
            draw_exported_page(Path(folder), tab)
        finally:
            running.stop()
