#!/bin/sh
while read -r word position milliseconds first others; do case $word in
    c9i) echo "ready first" ;;  go) echo "move $first" ;;
    quit) exit ;;
esac; done
