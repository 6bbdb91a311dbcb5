"""Records for the tests of pictures. Their reviews are made up, so no change to the engine moves them."""

from dataclasses import replace

from code9cli.record.tree import Note
from support import played

DEAL = '[Order "D C"]\n[Diamonds "Ana"]\n[Clubs "Budi"]\n[Seed "42"]\n\n'
REVIEWED = (
    '[Event "Kitchen table"]\n[Date "2026-01-31"]\n[Termination "resignation"]\n'
    + DEAL
    + """{[%review test 1000] [%accuracy D:71 C:90] [%eval D:55 C:45] A short one.}
1. 9Dx3C {[%eval D:54 C:46]} 9CxAS {[%eval D:66 C:34] [%mark ?!] [%best 9Cx4H]}
2. 9Dx5H! {[%eval D:67 C:33] [%clock 0:42]} 9Cx4S {[%eval D:65 C:35]}
3. 9Dx5C {[%eval D:20 C:80] [%mark ??] [%best 9Dx2H 5C-c6] [%why That shortens Clubs' race.] Oh dear.}
  ({Or the other way.} 3. 9D-d6 9C-e2 (3... 4C-e3 {Deeper.}) 4. 9D-e6) (3. 3D-e6)
  4C-e3 {[%eval D:0 C:100] [%win C 9]}
C-wins
"""
)
ILLEGAL = DEAL + "1. 9Dx3C 9CxAS\n2. 6Dx6C 9Cx4S\n*\n"
AWKWARD_NAMES = [
    "Maria da Conceição Albuquerque de Vasconcelos e Sá",
    "山田太郎 👨\u200d👩\u200d👧 ❤\ufe0f 山田太郎山田太郎山田太郎",
    "\x1b[2J\x1b]0;x\x07\u202eevil",
    "[bold][/x]:smile:",
]


def awkward(players=4):
    """A generated game with awkward names and comments, whose chances swing to and fro."""
    record = played(3, players, plies=22)
    notes = {}
    for ply in range(len(record.moves) + 1):
        first = 10 + ply * 17 % 80
        shares = [first, *[(100 - first) // (players - 1)] * (players - 1)]
        values = {
            "eval": " ".join(f"{suit}:{share}" for suit, share in zip(record.order, shares, strict=True))
        }
        notes[ply] = Note(values=values)
    notes[5] = replace(notes[5], mark="??", comment=" ".join(AWKWARD_NAMES) + "\nA second line.")
    return replace(record, notes=notes, players=dict(zip(record.order, AWKWARD_NAMES, strict=False)))


def shuffle(plies):
    """Two nines step to and fro."""
    steps = ["9S-b6", "9H-e1", "9S-a6", "9H-f1"]
    moves = " ".join(steps[ply % 4] for ply in range(plies))
    return f'[Position "SH:9S{".." * 34}9H"]\n\n{moves}\n'


MISTAKE = """[Position "HS:..9H......../9DAS9C....../..8C......../............/........4H../9S........8S"]
9H-c6 {[%mark ??] [%best 4H-f2 9S-a2] [%refutation AS-b6 4H-f2] [%reason lets-out 9H AS b6] [%draw 70]} *"""
