import pytest
from rich.color import ColorSystem
from rich.color_triplet import ColorTriplet

from code9cli.view.scene import scene_at
from code9cli.view.terminal.grid import large_grid
from code9cli.view.terminal.theme import FAINT, MARK_STYLES, SUIT_STYLES, Theme
from support import played

COLOURS = [style.color for style in [FAINT, *SUIT_STYLES.values(), *MARK_STYLES.values()] if style.color]


def contrast(one, other):
    """As WCAG defines it."""

    def light(colour):
        parts = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(light(one) / light(other), light(other) / light(one))


@pytest.mark.parametrize("colour", COLOURS, ids=lambda colour: colour.name)
def test_text_colours_read_on_light_and_dark_terminals(colour):
    for ground in (ColorTriplet(255, 255, 255), ColorTriplet(30, 30, 30)):
        assert contrast(colour.get_truecolor(), ground) >= 3
    assert colour.downgrade(ColorSystem.STANDARD).number not in (0, 7, 15), "black or white, among 16 colours"


@pytest.mark.parametrize("ply", range(1, 5))
def test_painted_cards_owe_nothing_to_the_terminals_colours(ply):
    for row in large_grid(scene_at(played(1, 2 + ply % 3), ply), Theme(has_colours=True)):
        for _, style, _ in row:
            assert contrast(style.color.get_truecolor(), style.bgcolor.get_truecolor()) >= 3
