#!/bin/sh
# A script as a player: makes the first legal move PLIES times, and prints the record.
# Usage: first-legal-move.sh SEED PLIES
set -eu
game=$(code9 new --seed "$1")
for _ in $(seq "$2"); do
    move=$(printf '%s\n' "$game" | code9 moves | head -n 1)
    [ -n "$move" ] || break
    game=$(printf '%s\n' "$game" | code9 move - "$move")
done
printf '%s\n' "$game"
