"""Fuzzes a reader with atheris, starting from the conformance suite. Needs the plain build.

python tests/fuzz/fuzz_reader.py text|json CORPUS_FOLDER -max_total_time=1200
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))
with atheris.instrument_imports(include=["code9cli"]):
    import code9cli as c9
    from support import ROOT
    from support.laws import check_any_input, read_all

TAGS = "C9N Date Result Termination Position Seed Deal Hearts"
SIGNS = "! ?? \\ \\u{ \\[ [% ``` 1-0 draw pass -off -up x 1... 2) “ ” ♠ \u200b \ufeff"
# Whole tokens, and the parts that moves are made of. Mutation alone seldom spells one.
PARTS = ".. 9D 3C AH 1s e6 a1 x - -left keluar [%conflict [%cut [%eval $2 # *  D-wins H-loses 1/2-1/2".split()
MOVES = [
    f"{start}{sign}{end}"
    for start in ("9D", "e6", "..")
    for sign in ("", "-", "x")
    for end in ("3C", "d6", "..", "off")
]
KEYS = "c9n tags order players start comment values moves result move from to mark variations eval win best"
JSON_WORDS = 'null true 1 1.0 "" \\u0000 \\ud800 \\n "S" "pass" "*" "??" [%'
WORDS = {
    "text": [*'[]"{}();*#\r', *SIGNS.split(), *PARTS, *MOVES, *(f'[{name} "' for name in TAGS.split())],
    "json": [
        *"{}[],:",
        *JSON_WORDS.split(),
        *PARTS,
        *MOVES,
        *(f'"{key}": ' for key in f"{KEYS} {TAGS}".split()),
    ],
}


def seed_corpus(form, folder):
    folder.mkdir(exist_ok=True)
    for case in ROOT.glob("spec/conformance/*/*"):
        data = case.read_bytes()
        if case.name.endswith(".expected.json"):
            continue
        if form == "json" and case.suffix != ".json":
            data = "".join(c9.dumps(record, format="json") for record in read_all(data)[0]).encode()
        if form == "json" or case.suffix != ".json":
            (folder / case.name).write_bytes(data)
    quoted = ('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in WORDS[form])
    dictionary = folder.with_suffix(".dict")
    dictionary.write_text("".join(quoted))
    return dictionary


if __name__ == "__main__":
    program, form, corpus, *options = sys.argv
    dictionary = seed_corpus(form, Path(corpus))
    atheris.Setup(
        [program, corpus, f"-dict={dictionary}", "-max_len=2000", "-timeout=20", *options], check_any_input
    )
    atheris.Fuzz()
