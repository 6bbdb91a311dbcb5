import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import code9cli as c9
from code9cli.files.atomic import replacing
from code9cli.files.write import rewrite
from support import CODE9, environment, spawn

DEAL = c9.deal("42", players=["Ana", "Zoë"])
OLD, NEW = c9.dumps(DEAL).encode(), c9.dumps(DEAL.play("9Dx3C")).encode()
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.c9n"
    path.write_bytes(OLD)
    return path


def names_beside(path):
    return sorted(each.name for each in path.parent.iterdir())


@posix
def test_mode_and_symlink_stay(code9, game):
    game.chmod(0o640)
    Path("link.c9n").symlink_to(game)
    assert code9("move", "link.c9n", "9Dx3C").status == 0
    assert (game.read_bytes(), game.stat().st_mode & 0o777) == (NEW, 0o640)
    assert Path("link.c9n").is_symlink()
    assert names_beside(game) == ["game.c9n", "link.c9n"]


@pytest.fixture
def holding(game, monkeypatch):
    """The game, held open. Only Windows then refuses to replace it, so elsewhere that is imitated."""
    with game.open("rb") as held:

        def replace(draft, target):
            if not held.closed:
                raise PermissionError(13, "Access is denied")
            os.replace(draft, target)

        if os.name != "nt":
            monkeypatch.setattr(Path, "replace", replace)
        yield held


def test_a_file_held_open_for_a_moment_is_waited_for(code9, game, holding, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds and holding.close())
    assert code9("move", game, "9Dx3C").status == 0
    assert (game.read_bytes(), names_beside(game)) == (NEW, ["game.c9n"])


def test_a_file_that_stays_open_costs_no_work(code9, game, holding, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    call = code9("move", game, "9Dx3C")
    assert call.status == 2 and "has it open" in call.err and "game.c9n.unsaved-1" in call.err
    assert (game.read_bytes(), game.with_name("game.c9n.unsaved-1").read_bytes()) == (OLD, NEW)


def test_gzip_stays(code9, game):
    game.write_bytes(gzip.compress(OLD))
    code9("move", game, "9Dx3C")
    assert gzip.decompress(game.read_bytes()) == NEW


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("in_array", [False, True])
def test_the_json_form_stays(code9, game, indent, in_array):
    def text(*records):
        data = [json.loads(c9.dumps(record, format="json")) for record in records]
        return "".join(
            json.dumps(each, indent=indent, ensure_ascii=False) + "\n"
            for each in ([data] if in_array else data)
        )

    game.write_bytes(text(DEAL, DEAL).encode())
    assert code9("move", game, "--game", 2, "9Dx3C").status == 0
    assert game.read_bytes().decode() == text(DEAL, DEAL.play("9Dx3C"))


def test_a_bad_record_stays_to_the_byte(code9, game):
    bad = (NEW + b"pass").replace(b"\n", b"\r\n")
    game.write_bytes(OLD.lower().replace(b"ana", b"Ana").replace(b"zo", b"Zo") + bad)
    assert code9("fmt", "--write", game).status == 1
    assert game.read_bytes() == OLD + bad


def test_a_guessed_encoding_is_not_written_back(code9, game):
    windows = OLD.decode().encode("cp1252")
    game.write_bytes(windows)
    for call in (["fmt", "--write", game], ["move", game, "9Dx3C"]):
        refusal = code9(*call)
        assert (refusal.status, game.read_bytes()) == (2, windows)
        assert "--encoding windows-1252" in refusal.err
    assert code9("move", game, "9Dx3C", "--encoding", "windows-1252").status == 0
    assert game.read_bytes() == NEW


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(OLD.lower() * 2)[:-9],
        b"\0binary",
        OLD.lower() + OLD + b"{" + b"a" * (17 << 20),
        OLD.lower() + b'[C9N "1"] [White "\xff"] *',
    ],
    ids=["cut gzip", "binary", "too large", "neither C9N nor UTF-8"],
)
def test_a_file_that_was_not_read_whole_is_left_alone(code9, game, data):
    game.write_bytes(data)
    assert code9("fmt", "--write", game).status in (1, 2)
    assert game.read_bytes() == data
    assert names_beside(game) == ["game.c9n"]


@posix
def test_a_write_that_fails_half_way(game, monkeypatch):
    import resource

    # Under the limit, Python would leave a cut-off .pyc file that breaks every later start.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    call = spawn("move", game, "9Dx3C", preexec_fn=small_files_only, stderr=subprocess.PIPE)
    assert call.communicate()[1].decode() == f"code9: error: cannot change {game}: file too large\n"
    assert (call.returncode, game.read_bytes(), names_beside(game)) == (2, OLD, ["game.c9n"])


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("unshare"), reason="needs unshare")
def test_a_full_disk(game, tmp_path):
    (tmp_path / "disk").mkdir()
    own_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=16k none disk"
    if subprocess.run([*own_disk, mount], cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("can't mount a small disk here")
    script = f"""{mount} && cp game.c9n disk && cd disk; cat /dev/zero > filler 2> /dev/null
        "$@" move game.c9n 9Dx3C; echo $?; ls -A; cat game.c9n"""
    call = subprocess.run(
        [*own_disk, script, "sh", *CODE9], cwd=tmp_path, capture_output=True, env=environment()
    )
    assert call.stderr == b"code9: error: cannot change game.c9n: no space left on device\n"
    assert call.stdout == b"2\nfiller\ngame.c9n\n" + OLD


@posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file(folder_mode, file_mode):
    # Root may write anywhere, so the child gives that up once it has loaded the program.
    script = """if True:
        import os, sys, code9cli.files.write, code9cli.cli.commands.move
        from code9cli.cli.main import run
        run(["move", "none.c9n", "9Dx3C"])
        if os.geteuid() == 0:
            os.setuid(65534)
        sys.exit(run(["move", sys.argv[1], "9Dx3C"]))"""
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.c9n")
        game.write_bytes(OLD)
        game.chmod(file_mode)
        game.parent.chmod(folder_mode)
        call = subprocess.run([sys.executable, "-P", "-c", script, game], capture_output=True, cwd=folder)
        assert (call.returncode, game.read_bytes(), names_beside(game)) == (2, OLD, ["game.c9n"])
        assert call.stderr.endswith(b"is read-only\n")


def test_a_kill_in_mid_write_and_the_write_after_it(code9, game):
    typed = OLD.lower() * 30_000
    game.write_bytes(typed)
    draft = game.with_name(".game.c9n.code9-new")
    writer = spawn("fmt", "--write", game)
    while writer.poll() is None and not (draft.exists() and draft.stat().st_size):
        time.sleep(0.001)
    writer.kill()
    writer.wait()
    assert draft.exists()
    assert game.read_bytes() == typed

    game.write_bytes(OLD)
    assert code9("move", game, "9Dx3C").status == 0
    assert (game.read_bytes(), names_beside(game)) == (NEW, ["game.c9n"])


def test_writers_at_once_lose_no_move(game):
    # The records after the first make each rewrite long enough for the writers to overlap.
    game.write_bytes(OLD * 1500)
    writers = [spawn("move", game, "--game", number, "9Dx3C") for number in range(1, 7)]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert (game.read_bytes(), names_beside(game)) == (NEW * 6 + OLD * 1494, ["game.c9n"])


@pytest.mark.parametrize("edit", [lambda text: text * 2, lambda text: text.replace("Ana", "Eve")])
def test_an_edit_made_meanwhile_is_kept_and_so_is_ours(tmp_path, edit):
    path, text = tmp_path / "a.c9n", c9.dumps(c9.deal("42", players=["Ana", "Budi"]))
    path.write_bytes(text.encode())

    def change(readings):
        for reading in list(readings):
            path.write_bytes(edit(text).encode())
            yield reading, reading.record.play("9Dx3C")

    with pytest.raises(OSError, match="another program changed it meanwhile"):
        rewrite(str(path), change)
    assert path.read_text("utf-8") == edit(text)
    assert next(c9.read(tmp_path / "a.c9n.unsaved-1")).moves == ("9Dx3C",)


def test_a_writer_says_what_it_waits_for(tmp_path):
    path = tmp_path / "a.c9n"
    path.write_bytes(c9.dumps(c9.deal("42")).encode())
    with replacing(str(path)) as replacement:
        replacement.wanted = False
        process = spawn("move", path, "9Dx3C", stderr=subprocess.PIPE)
        assert b"waiting for another code9 command" in process.stderr.readline()
    process.communicate()
    assert next(c9.read(path)).moves == ("9Dx3C",)
