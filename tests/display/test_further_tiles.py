"""Further colours and wild tiles on the screen, in notebooks and in JSON."""

import re

from helpers.spread import rules_of
from remeld import CardSet, Meld
from remeld.cli._screen import Screen

EIGHT = CardSet("b1 o1 r1 k1 g1 p1 w1 m1")


def test_the_terminal_gives_each_colour_its_own_ink_and_its_letter():
    drawn = [Screen(tiles=True).card(tile) for tile in EIGHT]
    assert [text.plain for text in drawn] == str(EIGHT).split()
    assert len({text.style for text in drawn}) == 8


def test_a_notebook_gives_each_colour_its_own_ink_and_its_letter():
    faces = re.findall(r'color:(#\w+)"><span>1</span><span><span [^>]*>(\w)<', EIGHT._repr_html_())
    assert "".join(letter for _, letter in faces) == "borkgpwm"
    assert len({ink for ink, _ in faces}) == 8


def test_a_notebook_shows_a_wild_tile_s_name_and_what_a_wild_rank_stands_for():
    html = Meld("7S 2H=8S jester=9S", rules_of("medley"))._repr_html_()
    assert re.sub(r"<.*?>|\ufe0e", "", html) == "7♠2♥8♠★jester9♠"
