#!/bin/sh
# Fails unless a change has made a bot better: check.sh "NEW COMMAND" "OLD COMMAND" [ELO]
# It plays until that is settled. The games and the figures are left in files, to be kept with the job.
exec code9 match "new=$1" "old=$2" --sprt "0,${3:-30}" --games 4000 --seed ci --time 1000 --strict \
    --summary summary.json --output games.c9n
