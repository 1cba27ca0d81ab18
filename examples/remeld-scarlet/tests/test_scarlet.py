import pytest
import remeld_scarlet

import remeld
from remeld.testing import check_variant

VARIANT = remeld.register(remeld_scarlet)


def test_it_passes_the_checks_for_every_variant():
    check_variant(VARIANT)


def test_a_play_without_a_red_card_is_refused():
    game = remeld.Game.from_cards(VARIANT, ["2S 3S 4S 9D", "5C KH"])
    with pytest.raises(remeld.IllegalMove, match="must lay a red card"):
        game.apply(remeld.Play("2S 3S 4S", "2S 3S 4S"))


def test_red_cards_cost_extra():
    game = remeld.Game.from_cards(VARIANT, ["2H 3H 4H", "5C KH"], red_penalty=10)
    game.apply(remeld.Play("2H 3H 4H", "2H 3H 4H"))
    assert game.result.scores == (0, 11)
