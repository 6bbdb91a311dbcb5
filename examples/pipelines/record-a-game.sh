#!/bin/sh
# Deals a game, plays a round, adds a note and a variation, and prints the record. No file is touched.
set -eu
code9 new Ana Budi --seed 42 |
    code9 move - 9Dx3C 9CxAS |
    code9 annotate --ply 2 --mark dubious --comment "The 5 was there to take." |
    code9 move - --ply 1 9Cx5S
