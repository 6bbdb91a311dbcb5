#!/bin/sh
# Fails when a bot has got worse: check.sh "COMMAND" [DEALS]
# The seed is fixed, so a bot that has not changed gets the same score on every run. The games are left in
# games.c9n, to be kept with the job and replayed.
exec code9 match "$1" greedy --seed ci --games $((2 * ${2:-100})) --time 1000 --min-score 0.6 > games.c9n
