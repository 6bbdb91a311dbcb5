"""Records for tests of collections, where only the players, the tags and the result matter."""

import code9cli as c9
from code9cli.record.results import result_of_giving_up

HOSTILE = [
    '</script><script>window.hacked=1</script><img src=x onerror="window.hacked=1">',
    "<!--<script>]]> &amp; ' \" $title ${script} $games\n",
    "\x00\x1b[31m\u202eevil\uffff\u2028",
    "[bold]:smile:[/x] Zoë 李 😀 " + "W" * 300,
]


def game(*names, winner=None, loser=None, draw=False, seed="42", **tags):
    """A game with no moves. `winner` and `loser` are seats, from 0."""
    record = c9.deal(seed, players=names).with_tags(**tags)
    if winner is not None:
        return record.finish(f"{record.order[winner]}-wins", "adjudication")
    if loser is not None:
        return record.finish(result_of_giving_up(record.order[loser], "".join(record.order)), "resignation")
    return record.finish("draw") if draw else record


def text_of(records):
    return "".join(map(c9.dumps, records))
