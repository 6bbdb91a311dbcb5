"""Brings the catalogues in code9cli/locale up to date with the source, and compiles them. It needs Babel.

python tools/catalogues.py        # every language that we have
python tools/catalogues.py pt     # and start a new one
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from code9cli.language import DOMAIN
from code9cli.view.web.assets import TEXT_IN_HTML, TEXT_IN_SCRIPTS

PACKAGE = Path(__file__).parent.parent / "code9cli"
KEYWORDS = {"_": 1, "Phrase": 1, "ngettext": 2}
"""How many of each function's arguments are templates."""


def messages_in(path: Path) -> Iterator[str | tuple[str, ...]]:
    if path.suffix == ".py":
        # Babel's own extractor can't see into an f-string before Python 3.12.
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and (count := KEYWORDS.get(getattr(call.func, "id", ""))):
                texts = [each.value for each in call.args[:count] if isinstance(each, ast.Constant)]
                yield from texts if count == 1 else [tuple(texts)]
    elif path.suffix == ".js":
        yield from TEXT_IN_SCRIPTS.findall(path.read_text("utf-8"))
    elif path.suffix == ".html":
        yield from (" ".join(text.split()) for text in TEXT_IN_HTML.findall(path.read_text("utf-8")))


def template() -> Catalog:
    catalogue = Catalog(project=DOMAIN)
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.*")):
        for message in messages_in(PACKAGE / name):
            catalogue.add(message, locations=[(name, None)])
    return catalogue


def path_of(language: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def languages() -> list[str]:
    return sorted(folder.name for folder in PACKAGE.glob("locale/*"))


def load(language: str) -> Catalog:
    return read_po(io.BytesIO(path_of(language).read_bytes()), abort_invalid=True)


def update(language: str) -> None:
    path = path_of(language)
    catalogue = load(language) if path.exists() else Catalog(language, project=DOMAIN, fuzzy=False)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as source, path.with_suffix(".mo").open("wb") as compiled:
        write_po(source, catalogue, width=110, ignore_obsolete=True)
        write_mo(compiled, catalogue)
    print(f"{path}: {sum(not message.string for message in catalogue)} to translate")


if __name__ == "__main__":
    for each in sorted({*languages(), *sys.argv[1:]}):
        update(each)
