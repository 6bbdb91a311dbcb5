from random import Random

from code9cli.collection import scratch


def test_a_set_of_digests_is_the_same_before_and_after_it_spills(monkeypatch):
    monkeypatch.setattr(scratch, "MOST_IN_MEMORY", 20)
    dice, expected = Random(1), set()
    with scratch.scratch_database() as database:
        digests = scratch.DigestSet(database, "seen")
        for digest in (dice.randrange(-32, 32) << 58 for _ in range(200)):
            assert digests.add(digest) == (digest not in expected)
            expected.add(digest)
        assert database.execute("SELECT count(*) FROM seen").fetchone() == (len(expected),)
