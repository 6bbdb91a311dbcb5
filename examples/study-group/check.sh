#!/usr/bin/env bash
# Checks the games and the notes, and prints the worst move of each game that is new since a commit.
# Usage: ./check.sh BASE, such as ./check.sh origin/main. It needs code9, git and jq.
set -euo pipefail
base=$(git merge-base "${1:?name the branch or commit to compare with}" HEAD)

# What the checks find goes to standard error, so that standard output is only the report.
code9 validate games/ notes.md --strict >&2
code9 fmt games/ notes.md --check >&2
code9 annotate games/ --check >&2

count_games() { code9 convert --to json | wc -l; }

# Each entry is a status and a file. For a file that was renamed (R), its old name comes first.
git diff --name-status --find-renames --diff-filter=AMR --relative -z "$base" HEAD -- 'games/*.c9n' |
    while IFS= read -r -d '' status && IFS= read -r -d '' old; do
        file=$old known=0
        if [[ $status == R* ]]; then IFS= read -r -d '' file; fi
        # Games are added at the end of a file, so the new ones are those past its old count.
        if [[ $status != A ]]; then known=$(git show "$base:./$old" | count_games); fi
        code9 review "$file" --all --format json |
            jq --raw-output --slurp --arg file "$file" --argjson known "$known" --argjson count "$(count_games < "$file")" '
                range($known + 1; $count + 1) as $game
                | (map(select(.game == $game and .best)) | max_by(.loss))
                | if . then "Worst move: \(.move)\(.mark // "") by \(.player | tojson). Better was \(.best)."
                  else "The review found no mistake." end,
                  "  code9 replay \($file | @sh) --game \($game) --ply \(.ply // 0)"'
    done
