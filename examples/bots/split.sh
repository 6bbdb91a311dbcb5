#!/bin/sh
# Plays one match in pieces with GNU parallel: split.sh PIECES GAMES_A_PIECE BOT BOT...
# To use other machines, name them: PARALLEL="--sshlogin one,two" split.sh ...
set -eu
pieces=$1 games=$2
shift 2
seq 1 "$games" $((pieces * games)) |
    parallel --keep-order --quote --halt now,fail=1 code9 match "$@" --seed split --start {} --games "$games"
