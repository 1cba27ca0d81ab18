"""Limits on one step or a whole turn, the duty to play, and the opening as an option."""

import json
import pickle
import random

import pytest

import remeld
from helpers.authoring import variant
from helpers.family import places, play_step, tiles
from helpers.sheets import variant_of
from helpers.staging import kinds, move, refused
from helpers.support import VARIANTS, finish
from oracle.family import Case, PlayStep, Sheet, turns
from remeld import Draft, Game, Position
from remeld.plugin import NO_OPENING, OPENED, Deck, Melds, Opening, Option, Phase, Turn, custom, draw, play

ANY, ONE, MELD = PlayStep(), PlayStep(1, 1), PlayStep(3, 3, uses_table=False)
DRAW, PASS, FORFEIT = ((action, None, None, None) for action in ("draw", "pass", "forfeit"))
GRAPHS = {
    "plain": {"turn": [("play", None, ANY, None), DRAW, FORFEIT]},
    "three first": {"turn": [("play", None, PlayStep(3, 3), False), ("play", None, ANY, True), DRAW]},
    "one or a meld": {
        "turn": [("play", None, ONE, None), ("play", "more", MELD, None), DRAW, FORFEIT],
        "more": [("play", "more", PlayStep(1, 2), None), PASS],
    },
    "around the draw": {
        "turn": [("play", "played", ANY, None), ("draw", "drawn", None, None)],
        "played": [("draw", "drawn", None, None), PASS],
        "drawn": [("play", "drawn", ANY, None), PASS],
    },
}
BOTS = (
    "greedy",
    "random",
    "hoarder",
    "fair-hoarder",
    "beginner",
    "casual",
    "club",
    "expert:effort=2",
    "master:effort=2",
)


def turn_of(graph):
    def step(action, to, limits, opened):
        when = {None: (), True: OPENED, False: ~OPENED}[opened]
        if limits:
            return play_step(limits, to=to, when=when)
        return custom(action, draws=int(action != "pass"), to=to)

    return Turn([Phase(name, [step(*one) for one in steps]) for name, steps in GRAPHS[graph].items()])


def last_turns(name, hands, table="3H 4H 5H", **options):
    return Game.from_cards(name, hands, table=table, opened=True, whole_stock=True, **options)


@pytest.mark.parametrize("must_play", ["never", "empty_stock", "always"])
@pytest.mark.parametrize("graph", GRAPHS)
def test_whole_deals_agree_with_the_oracle(graph, must_play):
    name = variant_of(deck=Deck(1, 1, 5, suits=3, ranks=4), melds=Melds(ace="low"), turn=turn_of(graph))
    for seed in range(8):
        rng, cap = random.Random(seed), [None, 3][seed % 2]
        game = Game(name, 2, seed=seed, must_play=must_play, max_turn=cap)
        sheet, phase, laid = Sheet(3, 4, 1, 1, most_per_turn=cap), "turn", 0
        while not game.is_over:
            view, steps = game.view(game.seat), GRAPHS[graph][phase]
            case = Case(sheet, places(view.table), tiles(view.hand), (), view.opened[view.seat], laid)
            plays, others = turns.choices(steps, case, view.stock_size, must_play)
            assert view.phase == phase
            assert {action.kind for action in view.other_actions} | (
                {"forfeit"} if view.may_forfeit else set()
            ) == others
            assert ("play" in kinds(game)) == bool(plays)
            found = list(view.position.plays()) if plays else []
            assert {tiles(one.cards) for one in found} == plays
            chosen = rng.choice([*found, *sorted(others)])
            if isinstance(chosen, str):
                phase = next((to for action, to, *_ in steps if action == chosen), None)
            else:
                phase = turns.phase_after_play(steps, case, tiles(chosen.cards), places(chosen.table))
                laid += len(chosen.cards)
            game.apply(chosen)
            if phase is None:
                phase, laid = "turn", 0
        assert Game.from_json(game.to_json()).hands == game.hands


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_obeys(graph, bot):
    name = variant_of(deck=Deck(1, 2, 8, ranks=6), turn=turn_of(graph))
    for seed, must_play in enumerate(["empty_stock", "always"]):
        assert finish(Game(name, 2, seed=seed, must_play=must_play, max_turn=4), bot).result


def test_a_cap_holds_for_the_whole_turn():
    game = Game.from_cards("robbers", ["3H 4H 5H 6H 7H 8H KD", "2C"], "9H", max_turn=4)
    move(game, "3H 4H 5H", "draw")
    position = game.view(0).position
    assert len(game.hint().play.cards) == len(pickle.loads(pickle.dumps(position)).best_play().cards) == 1
    assert position != Position(game.rules, position.table, position.hand)
    draft = Draft(game)
    draft.move("6H 7H", "hand", 0)
    assert "a turn may lay at most 4 cards, so this play may lay 1, not 2" in draft.problems[0].message


def test_a_refusal_names_the_nearest_step():
    rules = remeld.rules(variant_of(turn=turn_of("one or a meld")))
    position = Position(rules, "3H 4H 5H", "6H 7H 8H 9H")
    with pytest.raises(remeld.IllegalMove, match="at most 1 or at least 3 cards, not 2"):
        position.check("3H 4H 5H 6H 7H")
    with refused("uses_table", "3H 4H 5H"):
        position.check("3H 4H 5H 6H 7H 8H")
    with refused("too_many_cards"):
        position.check("3H 4H 5H / 6H 7H 8H 9H")
    assert "play exactly 3 cards, as new melds from the hand alone" in str(remeld.describe(rules))


def test_a_declared_joker_is_laid_within_its_step():
    game = last_turns(variant_of(turn=turn_of("one or a meld")), ["6H 7H JK KD", "2C"], jokers=2)
    assert str(game.view(0).position._play_of_cards("6H 7H JK=8H").table) == "3H 4H 5H / 6H 7H JK=8H"


@pytest.mark.parametrize(
    ("step", "options", "cause"),
    [
        (play(fewest=4, most=3), {}, "at least 4"),
        (play(fewest=4), {"max_turn": 3}, "at least 4"),
        (play(fewest=0), {}, "no cards"),
        (play(most=2), {}, "too few for a first meld"),
        (play(most=3), {"opening_points": 40}, "out of reach"),
    ],
)
def test_limits_that_make_no_game_are_refused(step, options, cause):
    with pytest.raises((remeld.RulesError, remeld.PluginError), match=cause):
        remeld.rules(variant_of(turn=Turn([Phase("turn", [step, draw()])])), **options)


def test_each_variant_has_its_own_duty():
    duties = {name: remeld.rules(name).options["must_play"] for name in VARIANTS}
    expected = {"rummikub": "empty_stock", "twist": "empty_stock", "shanghai": "always", "manipulation": "always"}
    assert duties == dict.fromkeys(VARIANTS, "never") | expected


def test_with_no_stock_a_rummikub_player_must_play():
    game = last_turns("rummikub", ["r6 k1", "b2 b9"], "r3 r4 r5")
    for action in ("pass", "forfeit"):
        with pytest.raises(remeld.IllegalMove, match="who can play must"):
            game.apply(action)
    game.apply(game.default_action)
    assert kinds(game) == ["pass"]
    assert game.view(1).may_forfeit


def test_shanghai_can_be_freed_of_its_duty():
    def offered(**options):
        return kinds(Game.from_cards("shanghai", ["3H 4H 5H KD", "2C", "2D"], **options))

    assert offered() == offered(must_play="always") == ["play"]
    assert offered(must_play="never") == offered(must_play="empty_stock") == ["draw", "play"]


def test_carousel_still_draws_first_and_passes_after_a_play():
    game = Game.from_cards("carousel", ["3H 4H 5H 6H KD", "2C"], "9S", must_play="always")
    assert kinds(game) == ["draw"]
    assert kinds(move(game, "draw")) == ["play"]
    assert kinds(move(game, "3H 4H 5H")) == ["pass"]


def no_sixes(self, action):
    return "no sixes" if action.play and any(card.rank == 6 for card in action.play.cards) else None


def test_a_play_that_the_veto_refuses_is_no_duty():
    name = variant("rummikub", veto=no_sixes)
    game = last_turns(name, ["r6 k1", "r2 b9"], "r3 r4 r5")
    assert kinds(game) == ["pass"]
    assert kinds(move(game, "pass")) == ["play"]
    game.apply(game.default_action)
    assert Game.from_json(game.to_json()).hands == game.hands
    for must_play in ("empty_stock", "always"):
        rules = remeld.rules(name, 2, packs=1, ranks=8, opening_points=0, must_play=must_play)
        assert remeld.simulate(rules, deals=2, seed=1, threads=1, allow_missed_plays=True).deals == 2


def test_opening_points_add_and_remove_an_opening():
    def opens(name, hand, **options):
        return Position(remeld.rules(name, **options), "9S TS JS", hand, opened=False).can_play()

    assert opens("machiavelli", "QS")
    assert not opens("machiavelli", "QS", opening_points=0)
    assert opens("machiavelli", "TH TD TC", opening_points=30)
    assert not opens("machiavelli", "TH TD TC", opening_points=31)
    for name in ("rummikub", "sabra", "vatikan"):
        assert not opens(name, "QS")
        assert opens(name, "QS", opening_points=None)
        assert remeld.rules(name, opening_points=None).opening is None
    values = [remeld.rules(name).options["opening_points"] for name in ("machiavelli", "vatikan", "rummikub")]
    assert values == [None, 0, 30]


def as_format_2(name, **options):
    """A game from the save that 0.2.0 would have written, with these of the variant's own options."""
    saved = json.loads(Game(name, 2, seed=1).to_json())
    kept = ("packs", "jokers", "hand_size", "joker_rule", "ace", "max_play", "match_deals", "match_target")
    saved.pop("rules", None)
    old = saved | {"format": 2, "options": {key: saved["options"][key] for key in kept} | options}
    game = Game.from_json(json.dumps(old))
    assert Game.from_json(game.to_json()).rules == game.rules
    return game.rules


@pytest.mark.parametrize(
    ("hooks", "points"),
    [
        ({}, 25),
        ({"opening": lambda self: Opening(50)}, 50),
        ({"opening": lambda self: NO_OPENING}, None),
        ({"opening": lambda self: Opening(3000, lambda card: 100 * card.rank)}, 3000),
        ({"opening": lambda self, options: Opening(2 * options["opening_points"])}, 50),
        ({"options": lambda self: [Option("opening_points", 40, "Ours.", low=0, high=99)]}, 25),
    ],
)
def test_old_games_over_rummikub_keep_their_rules(hooks, points):
    rules = as_format_2(variant("rummikub", **hooks), opening_points=25)
    assert (rules.opening and rules.opening.points, rules.turn.must_play) == (points, "never")


def test_old_games_keep_their_duty():
    assert as_format_2("twist", opening_points=30).turn.must_play == "never"
    assert as_format_2(variant_of("shanghai", players=[2])).turn.must_play == "always"


def test_an_old_save_opens_once_a_plugin_has_renamed_its_options_of_these_names():
    own = [Option("duty", False, "Ours.", formerly="must_play"), Option("turns", 1, "Ours.", formerly="max_turn")]
    name = variant("rummikub", options=lambda self: [*own, Option("opening_points", 40, "Ours.")])
    rules = as_format_2(name, must_play=True, max_turn=2, opening_points=40)
    assert (rules.turn.must_play, rules.limits.most_per_turn, rules.opening.points) == ("never", None, 40)
    assert (rules.options["duty"], rules.options["turns"]) == (True, 2)
