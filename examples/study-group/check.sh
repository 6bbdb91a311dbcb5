#!/usr/bin/env bash
# Checks the games and the notes, and prints the worst move of each game that is new since a commit.
# Usage: ./check.sh BASE, such as ./check.sh origin/main. It needs code9, git and jq.
set -euo pipefail
base=$(git merge-base "${1:?name the branch or commit to compare with}" HEAD)

# What the checks find goes to standard error, so that standard output is only the report.
code9 validate games/ notes.md --strict >&2
code9 fmt games/ notes.md --check >&2
code9 annotate games/ --check >&2

git diff --name-only --relative -z --diff-filter=AM "$base" HEAD -- 'games/*.c9n' |
    while IFS= read -r -d '' file; do
        # Games are added at the end of a file, so the new ones are those past its old count.
        known=$({ git show "$base:./$file" 2> /dev/null || true; } | code9 convert --to json | wc -l)
        code9 review "$file" --all --format json | jq --raw-output --slurp --argjson known "$known" '
            map(select(.game > $known and .best)) | group_by(.game)[] | max_by(.loss)
            | "Worst move: \(.move)\(.mark // "") by \(.player | tojson). Better was \(.best).",
              "  code9 replay \(.file | @sh) --game \(.game) --ply \(.ply)"'
    done
