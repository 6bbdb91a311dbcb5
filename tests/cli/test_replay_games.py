import code9cli as c9
from code9cli.cli.commands.replay.games import QuietInputs, ReadAhead


def test_a_game_is_changed_in_a_file_that_is_still_being_read(tmp_path):
    path, games = tmp_path / "games.c9n", [c9.deal(str(seed)) for seed in range(2000)]
    path.write_bytes("".join(map(c9.dumps, games)).encode())
    with QuietInputs([str(path)], None) as inputs:
        readings = inputs.unreported()
        ahead = ReadAhead(inputs, readings, {1: next(readings)})
        ahead.change(1, lambda record: record.annotate(0, comment="Kept."))
        assert [ahead.get(number, timeout=30).record for number in range(2, 2001)] == games[1:]
    assert list(c9.read(path)) == [games[0].annotate(0, comment="Kept."), *games[1:]]
