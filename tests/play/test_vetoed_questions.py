"""Every question of a position asks the variant's veto, and answers exactly or refuses."""

import json
import random
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest

import remeld
from helpers.support import DATA
from helpers.terminal import invoke
from remeld import Action, CardSet, Game, IllegalMove, InputError, Position, SearchLimit
from remeld.plugin import Variant, hookimpl

ROYAL = "royal-last", "--plugin", DATA / "plugins" / "royal_last.py"
VETOES = {
    "no jokers": lambda view, play: "JK" in play.cards,
    "odd counts": lambda view, play: len(play.cards) % 2 == 0,
    "long melds": lambda view, play: any(len(meld) < 4 for meld in play.table if meld not in view.table),
    "no new meld": lambda view, play: len(play.table) > len(view.table),
    "never the most": lambda view, play: len(play.cards) == len(view.position.best_play().cards),
}


def vetoing(refuses, base="rummikub"):
    def veto(view, action):
        return "no" if action != Action("draw") and action.play and refuses(view, action.play) else None

    about = hookimpl(lambda: Variant("vetoing", players=[2], base=base))
    return remeld.rules(remeld.register(SimpleNamespace(remeld_variant=about, remeld_veto=hookimpl(veto))))


def accepted_by_a_game(game, table, hand):
    """Each set of cards that can be laid, with its legal tables."""
    found, plain = {}, remeld.rules("rummikub")
    for cards in {CardSet(some) for size in range(1, len(hand) + 1) for some in combinations(hand, size)}:
        for melds in remeld.arrangements(plain, table.cards + cards):
            try:
                game.check(play := remeld.Play(cards, melds))
            except IllegalMove:
                continue
            found.setdefault(cards, []).append(play)
    return found


@pytest.mark.parametrize("name", VETOES)
def test_the_answers_are_those_of_trying_every_play_in_a_game(name):
    rules, chance, table = vetoing(VETOES[name]), random.Random(1), remeld.Table("r3 r4 r5 r6 / b5 o5 k5")
    pool, playable = [*CardSet("r1 r2 r3 r5 r7 r8 b3 b4 b6 b7 k3 k6 o3 o6 j")], 0
    for _ in range(12):
        hand = CardSet(chance.sample(pool, 6))
        game = Game.from_cards(rules, [hand, "k13"], table=table, opened=True)
        legal = accepted_by_a_game(game, table, hand)
        playable += bool(legal)
        for position in (Position(rules, table, hand), game.view(0).position):
            assert Counter(position.check(play).cards for play in position.plays()) == Counter(list(legal))
            assert (position.can_play(), position.can_go_out()) == (bool(legal), hand in legal)
            assert set(position.playable_cards()) == {card for cards in legal for card in cards}
            if (hint := position.solve()) is None:
                assert (legal, position.best_play()) == ({}, None)
                continue
            game.check(hint.play)
            ways = [position._explain(play, True) for plays in legal.values() for play in plays]
            ranks = [(len(one.play.cards), rules.points(one.play.cards), -one.broken) for one in (hint, *ways)]
            assert (ranks[0], hint.exact) == (max(ranks[1:]), True)
            assert rules.points(position.best_play("points").cards) == max(map(rules.points, legal))
            assert remeld.best_plays([position])[0] == position.best_play()
            game.check(position.hint(position.lay(hint.play.cards)).play)
    assert playable > 3


def test_a_refusal_that_ignores_the_table_settles_a_large_one():
    table = [[f"{colour}{number}" for number in range(start, start + 4)] for colour in "rbko" for start in (1, 3, 5, 8)]
    position = Position(vetoing(VETOES["no jokers"]), [" ".join(meld) for meld in table[::2] + table[3::4]], "r12 j")
    assert position.best_play(budget=100_000).cards == CardSet("r12")


def test_a_veto_on_single_melds_answers_as_the_options_that_say_the_same():
    rules = vetoing(lambda view, play: any(len(meld) < 4 for meld in play.table), "machiavelli")
    game, bot = Game("machiavelli", seed=1, min_run=4, min_group=4), remeld.bot("greedy")
    while len((view := game.view(game.seat)).table.cards) < 35:
        game.apply(bot.choose(view))
    expected = view.position.best_play()
    play = Position(rules, str(view.table), view.hand).best_play(budget=4_000_000)
    assert (play and len(play.cards)) == (expected and len(expected.cards))


def test_an_opening_is_arranged_as_the_veto_wants():
    position = Position(vetoing(VETOES["long melds"]), "b1 b2 b3", "r5 r6 r7 r8 r9 r10 k1 o1 r1", opened=False)
    assert str(position.solve().play.table) == "b1 b2 b3 / r5 r6 r7 r8 r9 r10"


def test_a_veto_that_compares_the_melds_in_order_loses_no_play():
    def moves_a_meld(view, play):
        return not all(old.cards <= new.cards for old, new in zip(view.table, play.table, strict=False))

    position = Position(vetoing(moves_a_meld), "r1 r2 r3 r4 / b7 b8 b9", "b4 k4 b10 o1 o2 o3")
    assert position.best_play().cards == CardSet("b10 o1 o2 o3")


def test_too_many_tables_to_try_are_refused_by_name():
    table = [f"{colour}1-{colour}13" for colour in "rbko"]
    position = Position(vetoing(lambda view, play: len(play.table) < 30), table, "r5")
    with pytest.raises(SearchLimit, match="veto of vetoing") as refusal:
        position.best_play(budget=200_000)
    assert refusal.value.play is None


@pytest.mark.parametrize("reads", [lambda view: view.stock_size > 9, lambda view: not all(view.opened)])
def test_a_veto_that_reads_what_was_not_typed_is_refused_but_a_game_answers(reads):
    rules = vetoing(lambda view, play: reads(view))
    with pytest.raises(InputError, match=r"veto of vetoing reads view\.(stock_size|opened)"):
        Position(rules, "b5 b6 b7", "r1 r2 r3").can_play()
    assert not Game.from_cards(rules, ["r1 r2 r3", "k1"], opened=[0]).view(0).position.can_play()


def test_advice_is_refused_where_the_veto_reads_what_was_not_typed():
    position = Position(vetoing(lambda view, play: view.turns < 3), "b5 b6 b7", "r1 r2 r3")
    with pytest.raises(InputError, match=r"reads view\.turns"):
        remeld.typed_view(position, [5])


def test_arrangements_are_those_that_the_veto_allows():
    rules, run = vetoing(VETOES["long melds"]), "r1 r2 r3 r4 r5 r6"
    assert [str(table) for table in remeld.arrangements(rules, run)] == [run] == [str(remeld.arrange(rules, run))]
    assert (remeld.count_arrangements(rules, run), remeld.arrange(rules, "r1 r2 r3")) == (1, None)
    assert remeld.leftovers(rules, f"{run} k1 k2 k3") == CardSet("k1 k2 k3")
    found = json.loads(invoke("arrange", "vetoing", run, "k1 k2 k3", "--all", "--json").stdout)
    assert (found["table"], found["remove"], found["count"]) == ([run], ["k1", "k2", "k3"], 0)
    assert "veto" in invoke("arrange", *ROYAL, "KC KD KH 5C 6C 7C", status=2).stderr


def test_the_commands_keep_the_kings_back(tmp_path):
    flags = *ROYAL, "--table", "2C 3C 4C", "--hand", "KC KD KH 5C 9S", "--json"
    done = invoke("solve", *flags)
    assert (json.loads(done.stdout)["cards"], done.stderr) == (["5C"], "")
    followed = invoke("assist", *flags, "--save", tmp_path / "game.json", typed="").stdout
    assert json.loads(followed)["advice"]["cards"] == ["5C"]
    assert json.loads(invoke("solve", "--batch", "-", *ROYAL, typed=followed).stdout)["cards"] == ["5C"]
    refused = invoke("assist", *flags, "--save", tmp_path / "other.json", typed="play KC KD KH", status=2)
    assert "kings wait" in refused.stderr
    moves = json.loads(invoke("advise", *flags, "--others", "5,5", "--samples", 2).stdout)["moves"]
    assert [one["move"]["cards"] for one in moves if "cards" in one["move"]] == [["5C"]]


def test_a_puzzle_has_a_solution_that_the_veto_allows():
    flags = "puzzle", *ROYAL, "--seed", 4, "--size", 6, "--json"
    puzzle = json.loads(invoke(*flags, "--answer").stdout)
    assert not any(card.startswith("K") for card in puzzle["hand"])
    assert json.loads(invoke(*flags, "--check", " / ".join(puzzle["answer"]["table"])).stdout)["correct"]
