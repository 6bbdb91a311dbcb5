"""Inputs that the fuzzer or a property test once broke the reader with."""

import pytest

import code9cli as c9
from support.laws import check_round_trips


@pytest.mark.parametrize("text", ['[x"]*', "[x”]*", '[\\"] draw'])
def test_a_result_inside_a_tag_does_not_end_the_tags(text):
    check_round_trips(c9.deal("42").with_tags(Event=text))
