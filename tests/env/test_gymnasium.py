"""One learner among bots: `single`, `vector`, and a policy as a bot."""

import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from pettingzoo.test.state_test import test_state_space as check_state_space

import remeld
from helpers.env import part, variant, wander
from helpers.spread import each_rule_set, rules_of
from helpers.support import VARIANTS
from remeld import Card, Game
from remeld.env import COMMIT, DRAW, KNOCK, PolicyBot, encode, env, single, vector
from remeld.plugin import Phase, Score, Turn, pass_, play

pytestmark = pytest.mark.lowest


def sampled(masks, chance):
    return (chance.random(masks.shape) * masks).argmax(axis=-1)


def first_offered(observation, mask):
    return mask.argmax()


def episode(game, policy=first_offered, **start):
    """The masks met, and the last step."""
    observation, _ = game.reset(**start)
    masks = []
    while True:
        masks.append(game.action_masks())
        observation, *_ = last = game.step(policy(observation, masks[-1]))
        if last[2] or last[3]:
            return masks, last


def assert_same(one, other):
    if isinstance(one, dict):
        assert one.keys() == other.keys()
        one, other = [one[key] for key in other], list(other.values())
    if isinstance(one, list | tuple) or getattr(one, "dtype", None) == np.dtype(object):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    elif isinstance(one, np.ndarray):
        assert (one.dtype, one.tolist()) == (other.dtype, other.tolist())
    else:
        assert one == other


def compare_with_singles(rules, steps, mode=AutoresetMode.NEXT_STEP, slips=0.0, **settings):
    """Steps `vector` beside Gymnasium's own vector of `single`, and counts the episodes that end."""
    many = vector(rules, 3, autoreset_mode=mode, threads=2, **settings)
    each = SyncVectorEnv([lambda: single(rules, **settings)] * 3, autoreset_mode=mode)
    assert_same(many.reset(seed=5), each.reset(seed=5))
    chance, ended = np.random.default_rng(1), 0
    for _ in range(steps):
        masks = many.action_masks()
        assert_same(masks, np.stack(each.call("action_masks")))
        actions = sampled(masks | (chance.random((3, 1)) < slips), chance)
        assert_same(stepped := many.step(actions), each.step(actions))
        assert many.observation_space.contains(stepped[0])
        ended += (over := stepped[2] | stepped[3]).sum()
        if mode is AutoresetMode.DISABLED and over.any():
            with pytest.raises(remeld.IllegalMove, match="call reset"):
                many.step(actions)
            assert_same(many.reset(options={"reset_mask": over}), each.reset(options={"reset_mask": over}))
    return ended


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", VARIANTS)
def test_single_passes_check_env(name):
    check_env(single(name, skip_forced=name < "s", render_mode="ansi"))


@pytest.mark.parametrize("name", VARIANTS)
def test_vector_plays_the_deals_of_single(name):
    assert compare_with_singles(remeld.rules(name), 100, skip_forced=True) >= 2
    many = vector(name, envs=1)
    assert isinstance(many, VectorEnv)
    assert many.is_native == (name != "zap")


@each_rule_set
def test_vector_agrees_under_every_rule_on_melds(name):
    compare_with_singles(rules_of(name), 25)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_way_to_reset_is_gymnasiums(mode):
    settings = {"opponents": "random,hoarder", "seat": 1, "reward": "score"}
    assert compare_with_singles(remeld.rules("tahiti", 3), 200, mode, slips=0.2, **settings) >= 6


def test_single_shows_what_pettingzoo_shows():
    game, chance = single("rummikub", players=3, seat=2), np.random.default_rng(2)
    table = env("rummikub", players=3)
    observation, _ = game.reset(seed=3)
    while not game.game.is_over:
        if not observation[game.layout["chosen"]].any():
            table.reset(options={"game": game.game})
            assert_same(observation, encode(game.game.view(2)))
        assert_same(
            table.observe("player_2"), {"observation": observation, "action_mask": game.action_masks().astype("i1")}
        )
        table.step(action := sampled(game.action_masks(), chance))
        observation, *_ = game.step(action)


def test_the_state_is_every_agents_observation():
    table = env("zap", players=3)
    check_state_space(table)
    for _ in wander(table, 1):
        state = table.state()
        assert table.state_space.contains(state)
        hands = state.reshape(3, -1)[:, table.layout["hand"]].tolist()
        assert hands == [list(hand.counts()) for hand in table.game.hands]
        assert state.reshape(3, -1)[table.game.seat, table.layout["chosen"]].tolist() == part(table, "chosen")


@pytest.mark.parametrize("name", ["carousel", "zap"])
def test_a_policy_plays_the_same_deals_as_a_learner_and_as_a_bot(name):
    game = single(name, players=2, reward="score")
    lasts = [episode(game, seed=9, options={"deal": deal})[1] for deal in range(6)]
    summary = remeld.simulate(name, players=2, bots=[PolicyBot(first_offered), "greedy"], deals=6, seed=9)
    sign = 1 if game.rules.match.high_wins else -1
    assert sign * summary.mean_scores[0] == pytest.approx(np.mean([last[1] for last in lasts]))
    assert summary.wins[0] == sum(0 in last[4]["result"].winners for last in lasts)


def test_skipping_forced_steps_leaves_out_nothing_else():
    masks, last = episode(single("rummikub"), seed=4)
    decisions, same_last = episode(single("rummikub", skip_forced=True), seed=4)
    assert 0 < len(decisions) < len(masks)
    assert_same(decisions, [mask for mask in masks if mask.sum() > 1])
    assert_same(last, same_last)


def test_deals_without_a_turn_are_passed_over_and_those_without_a_decision_are_kept():
    rules = remeld.rules("machiavelli", players=4, hand_size=3, jokers=6)
    game, turnless = single(rules, skip_forced=True), []
    for deal in range(200):
        plain, greedy = Game(rules, seed=1, deal=deal), remeld.bot("greedy")
        while not plain.is_over and plain.seat != 0:
            plain.apply(greedy.choose(plain.view(plain.seat)))
        turnless += [deal] * plain.is_over
    assert turnless
    begun = [game.reset(seed=1)[1]["deal"], *(game.reset()[1]["deal"] for _ in range(199 - len(turnless)))]
    assert begun == [deal for deal in range(200) if deal not in turnless]
    many = vector(rules, 1, skip_forced=True)
    assert [many.reset(seed=1)[1]["deal"][0], *(many.reset()[1]["deal"][0] for _ in begun[1:])] == begun


def test_the_reward_is_the_plugins_score():
    def score_deal(ending):
        return Score([100 + ending.turns, 0], [0])

    many = vector(variant("by_turns", score_deal=score_deal), 4, players=2, reward="score")
    terminated = np.zeros(4, bool)
    while not terminated.any():
        _, rewards, terminated, _, infos = many.step(many.action_masks().argmax(axis=1))
    assert rewards.tolist() == [-100 - result.turns if result else 0 for result in infos["result"]]


def test_python_bots_can_be_opponents():
    many = vector("tahiti", 2, players=2, opponents=PolicyBot(first_offered))
    assert not many.is_native
    assert compare_with_singles(many.rules, 80, opponents=PolicyBot(first_offered)) >= 2


def test_an_action_that_is_not_offered_changes_nothing_until_the_episode_is_given_up():
    game, many = single("machiavelli"), vector("machiavelli", 1)
    before, _ = game.reset(seed=1)
    many.reset(seed=1)
    for count in range(1, 1001):
        observation, *outcome, info = game.step(KNOCK)
        rows, *outcomes, infos = many.step([KNOCK])
        assert outcome == [one[0] for one in outcomes] == [-(count == 1000), count == 1000, False]
        assert info["illegal"] is infos["illegal"][0].item() is True
    assert_same([observation, rows[0]], [before, before])
    assert many.step([KNOCK])[4]["deal"] == [1]
    with pytest.raises(remeld.IllegalMove, match="call reset"):
        game.step(DRAW)


@pytest.mark.parametrize("name", ["rummikub", "machiavelli", "carousel"])
def test_giving_up_scores_less_than_any_way_of_playing(name):
    game = single(name, players=2, reward="score")
    played = [episode(game, lambda _, mask: mask.nonzero()[0][-1], seed=seed)[1][1] for seed in range(3)]
    assert episode(game, lambda _, mask: mask.argmin(), seed=0)[1][1] < min(played)


def test_gymnasium_makes_it_again_from_its_id_or_its_json():
    game = single("rummikub", players=2, opponents="random", seat=1, jokers=0)
    assert gymnasium.make(game.spec.id).unwrapped.rules == remeld.rules("rummikub")
    twin = gymnasium.make(EnvSpec.from_json(game.spec.to_json()))
    assert twin.unwrapped.rules == game.rules
    assert_same(episode(twin.unwrapped, seed=1), episode(game, seed=1))
    assert gymnasium.make("remeld.env:remeld/tahiti-v0", players=3).unwrapped.rules.players == 3
    assert gymnasium.make(single(variant("own")).spec.id).unwrapped.rules.variant == "own"


@pytest.mark.parametrize("name", ["machiavelli", "zap"])
@pytest.mark.parametrize("actions", [[DRAW, COMMIT], [DRAW, 81], [DRAW, -1], [DRAW], [54.0, 54.0], None, [[1], 2]])
def test_a_faulty_array_raises_and_changes_no_environment(name, actions):
    many, twin = (vector(name, 2, illegal="raise") for _ in range(2))
    assert_same(many.reset(seed=1), twin.reset(seed=1))
    with pytest.raises(remeld.InputError, match=r"53 \(commit\) is not allowed in environment 1|expected 2 actions"):
        many.step(actions)
    assert_same(many.step([DRAW, DRAW]), twin.step([DRAW, DRAW]))


def test_an_endless_deal_is_truncated_and_one_with_no_decision_is_still_an_episode():
    name = variant("stalling", turn=lambda: Turn([Phase("turn", [play(), pass_()])]))
    settings = {"players": 2, "hand_size": 1, "skip_forced": True}
    masks, last = episode(single(name, **settings))
    assert (len(masks), *last[1:4]) == (1, 0, False, True)
    many = vector(name, 1, **settings)
    _, _, terminated, truncated, infos = many.step(many.action_masks().argmax(axis=1))
    assert (terminated[0], truncated[0]) == (False, True)
    assert infos["truncated"][0] in last[4]["truncated"]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_single_goes_on_alike(clone):
    game = single("machiavelli", players=2)
    game.reset(options={"game": Game.from_cards("machiavelli", ["7H 8H 9H 2C", "3C 4D"])})
    game.step(Card("8H").index)
    twin = clone(game)
    for action in (Card("7H").index, Card("9H").index, COMMIT, DRAW):
        assert_same(twin.step(action), game.step(action))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_vector_survives_a_fork():
    many = vector("machiavelli", 4, threads=2)
    child = multiprocessing.get_context("fork").Process(target=many.step, args=([DRAW] * 4,), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: single("tahiti", players=4, opponents="greedy,random"), "2 bots for 3 opponents"),
        (lambda: single("tahiti", opponents="gredy"), 'did you mean "greedy"'),
        (lambda: single("tahiti", players=2, seat=2), "the seat"),
        (lambda: single("tahiti", skip_forced="no"), "skip_forced"),
        (lambda: single("tahiti", illegal="rase"), "did you mean 'raise'"),
        (lambda: single("tahiti", illegal="raise").step(COMMIT), "not allowed now"),
        (lambda: single("tahiti").step(81), "from 0 to 80"),
        (lambda: vector("tahiti", envs=0), "envs"),
        (lambda: vector("tahiti", threads=0), "threads"),
        (lambda: vector("tahiti", autoreset_mode="same"), "autoreset mode"),
        (lambda: vector("tahiti", 2).reset(seed=[1]), "1 seeds for 2"),
        (lambda: vector("tahiti", 2).reset(seed=-1), "the seed"),
        (lambda: vector("tahiti", 2).reset(options={"reset_mask": [1]}), "reset_mask"),
        (lambda: encode(Game("tahiti")), "a seat's view"),
        (lambda: PolicyBot("model.zip"), "a function"),
        (lambda: PolicyBot(lambda *_: COMMIT).choose(Game("machiavelli", seed=1).view(1)), "not the turn"),
        (
            lambda: PolicyBot(lambda *_: COMMIT).choose(Game.from_cards("zap", ["7H 8H 9H", "2C"]).view(0)),
            "choose from",
        ),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(remeld.InputError, match=words):
        call()
