"""Writes a generated season, for tests and benchmarks. Its seating is random, which is quick."""

from datetime import timedelta
from random import Random

from code9cli.club.evening import current_evening
from code9cli.club.pairing import table_records, table_sizes
from code9cli.club.rounds import RoundId
from code9cli.notation.text_writer import write_text


def write_season(folder, names, evenings, rounds=3):
    """A file for each round. The evenings are a week apart, and tonight's last round is still open."""
    dice = Random(1)
    for weeks in range(evenings):
        for number in range(1, rounds + 1):
            round_id = RoundId(str(current_evening() - timedelta(weeks=weeks)), number)
            shuffled = iter(dice.sample(names, len(names)))
            tables = [[next(shuffled) for _ in range(size)] for size in table_sizes(len(names), 4)]
            games = table_records(tables, round_id, "generated")
            if weeks or number < rounds:
                games = (each.finish(f"{dice.choice(each.order)}-wins", "adjudication") for each in games)
            (folder / f"{round_id.date}-round-{number}.c9n").write_text(
                "".join(map(write_text, games)), "utf-8"
            )
