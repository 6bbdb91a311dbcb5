#!/bin/sh
# Takes the names and the comments out of records, by way of JSON. Needs jq.
# Usage: anonymise.sh FILE...
set -eu
code9 convert --to json "$@" |
    jq 'del(.players) | walk(if type == "object" then del(.comment) else . end)' |
    code9 convert --to c9n
