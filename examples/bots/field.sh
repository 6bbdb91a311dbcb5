#!/bin/sh
# Rates some bots beside the built-in ones: field.sh GAMES_A_PAIRING BOT...
games=$1
shift
exec code9 tournament "$@" random greedy engine:nodes=1 --games "$games" --seed field --time 1000 --output field.c9n
