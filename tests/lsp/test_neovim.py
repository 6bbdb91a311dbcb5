"""The manual's set-up for Neovim, in the real one."""

import json
import re
import subprocess

from support import ROOT, environment
from support.programs import find_or_skip

SCRIPT = """
vim.cmd.edit("game.c9n")
vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
local codes = vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0))
vim.api.nvim_buf_set_lines(0, 1, 2, false, { "e6d6 *" })
vim.lsp.buf.format({ timeout_ms = 60000 })
io.write(vim.json.encode({ codes, vim.api.nvim_buf_get_lines(0, 0, -1, false) }))
"""


def test_neovim_shows_a_fault_and_formats(tmp_path):
    set_up = re.search(r"```lua\n(.*?)```", (ROOT / "docs" / "editors.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "test.lua").write_text(f"vim.cmd('filetype on')\n{set_up}{SCRIPT}")
    (tmp_path / "game.c9n").write_text('[Seed "42"] [Order "DC"]\n9D-a1 *\n')
    call = [find_or_skip("nvim"), "--clean", "--headless", "-n", "-l", "test.lua"]
    done = subprocess.run(
        call, cwd=tmp_path, env=environment() | {"XDG_STATE_HOME": str(tmp_path)}, capture_output=True
    )
    codes, lines = json.loads(done.stdout)
    assert codes == ["not-adjacent"] and "1. 9Dx3C" in lines
