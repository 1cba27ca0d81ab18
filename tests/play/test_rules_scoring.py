"""How deals and matches are scored, and when a match ends."""

from itertools import accumulate

import pytest

import remeld
from helpers.staging import move, with_stock
from helpers.support import finish
from remeld import Game, Match, Result
from remeld._play.progress import Progress
from remeld.plugin import Ending

RUN = "TH JH QH"
PENALTIES = ["machiavelli", "tahiti", "guadalupe", "shanghai", "manipulation", "zap"]


@pytest.mark.parametrize(
    ("variant", "scores"),
    [
        ("machiavelli", (0, 3, 1)),
        ("guadalupe", (0, 3, 1)),
        ("shanghai", (0, 3, 1)),
        ("zap", (0, 3, 1)),
        ("tahiti", (0, 28, 10)),
        ("manipulation", (0, 30, 10)),
        ("rummikub", (31, -21, -10)),
        ("vatikan", (0, 0, 0)),
    ],
)
def test_the_scores_when_a_player_goes_out(variant, scores):
    result = move(Game.from_cards(variant, [RUN, "AS 7D KC", "TC"]), RUN).result
    assert (result.scores, result.winners) == (scores, (0,))


@pytest.mark.parametrize(
    ("variant", "scores", "winners"),
    [
        ("machiavelli", (2, 1, 1), (1, 2)),
        ("guadalupe", (2, 1, 1), (1, 2)),
        ("zap", (2, 1, 1), (1, 2)),
        ("tahiti", (5, 11, 10), (0,)),
        ("rummikub", (-4, 16, -12), (1,)),
        ("vatikan", (0, 0, 0), ()),
    ],
)
def test_the_scores_of_a_blocked_deal(variant, scores, winners):
    result = move(with_stock(variant, ["2S 3D", "AC", "KC"]), "pass", "pass", "pass").result
    assert (result.end, result.scores, result.winners) == ("blocked", scores, winners)


@pytest.mark.parametrize(
    ("variant", "scores"), [("rummikub", (9, 8, -7, -10)), ("twist", (9, 8, -7, -10)), ("sabra", (17, 17, -7, -10))]
)
def test_tied_winners_share_the_sum_but_in_sabra(variant, scores):
    result = move(with_stock(variant, ["2S", "2C", "9C", "QC"]), *["pass"] * 4).result
    assert (result.scores, result.winners) == (scores, (0, 1))


def seats_with(best, values):
    return tuple(seat for seat, value in enumerate(values) if value == best(values))


def running_totals(match):
    scores = (result.scores for result in match.results)
    return list(accumulate(scores, lambda sums, more: tuple(map(sum, zip(sums, more, strict=True)))))


def ends_at(match, target):
    *earlier, last = running_totals(match)
    return max(last) >= target and all(max(totals) < target for totals in earlier)


@pytest.mark.parametrize("variant", ["machiavelli", "tahiti", "guadalupe", "shanghai", "rummikub", "zap"])
@pytest.mark.parametrize("players", [3, 4])
def test_a_match_is_one_deal_a_player_and_the_best_total_wins(variant, players):
    match = finish(Match(variant, players, seed=players))
    assert [game.moves[0][0] for game in match.games] == list(range(players))
    assert match.result.scores == match.totals == running_totals(match)[-1]
    assert match.result.winners == seats_with(max if variant == "rummikub" else min, match.totals)
    assert match.result.deals == match.results


@pytest.mark.parametrize("variant", [*PENALTIES, "rummikub"])
def test_a_match_to_a_target(variant):
    for seed in range(4):
        match = finish(Match(variant, 3, seed=seed, match_target=40))
        assert ends_at(match, 40)
        assert match.result.winners == seats_with(max if variant == "rummikub" else min, match.totals)


@pytest.mark.parametrize(("options", "target"), [({}, 200), ({"match_target": 300}, 300)])
def test_a_manipulation_match_ends_at_200(options, target):
    assert ends_at(finish(Match("finagle", 3, seed=1, **options)), target)


@pytest.mark.parametrize("winner_deal_bonus", [False, True])
def test_a_carousel_match_ends_at_150_and_has_bonuses(winner_deal_bonus):
    for seed in range(6):
        match = finish(Match("carousel", 3, seed=seed, winner_deal_bonus=winner_deal_bonus))
        assert ends_at(match, 150)
        assert match.result.winners == seats_with(max, match.totals)
        for seat, total in enumerate(match.totals):
            for_deals = 25 * sum(seat in result.winners for result in match.results)
            bonus = 100 + for_deals * winner_deal_bonus if seat in match.result.winners else for_deals
            assert match.result.scores[seat] == total + bonus


def scored(variant, deals, **options):
    """The result of a match whose deals had these scores and winners."""
    rules = remeld.rules(variant, len(deals[0][0]), **options)
    progress, ending = Progress.first(rules, 0), Ending("out", 0, (), (), (), 1, {}, {}, rules, remeld.Table(), None)
    for scores, winners in deals:
        progress = progress.after(ending, Result(scores, winners, "out", 1))
    result = progress.result
    return result and (result.scores, result.winners)


def test_tied_winners_of_a_carousel_match_each_get_100():
    assert scored("carousel", [((150, 150, 0), (0, 1))]) == ((250, 250, 0), (0, 1))


def test_carousel_s_winner_is_fixed_before_the_bonuses_which_count_tied_and_scoreless_wins():
    deals = [((0, 0), (0, 1))] * 5 + [((0, 149), (1,)), ((150, 0), (0,))]
    assert scored("carousel", deals[:-1]) is None
    assert scored("carousel", deals) == ((250, 299), (0,))


def test_only_a_positive_total_reaches_rummikub_s_target():
    assert scored("rummikub", [((60, 0, -60), (0,)), ((0, 60, -60), (1,))], match_target=100) is None


def test_a_tied_match_is_shared():
    assert scored("machiavelli", [((0, 4), (0,)), ((4, 0), (1,))]) == ((4, 4), (0, 1))


def test_a_vatikan_match_is_one_deal():
    match = finish(Match("vatikan", 3, seed=1))
    assert (match.result.scores, [match.result.winners]) == ((0, 0, 0), [deal.winners for deal in match.results])


@pytest.mark.parametrize(("wins", "winners"), [([(1,), (), (1,)], (1,)), ([(0,), (1,), ()], (0, 1)), ([()] * 3, ())])
def test_a_longer_vatikan_match_goes_to_the_most_deals_won(wins, winners):
    assert scored("vatikan", [((0, 0), won) for won in wins], match_deals=3) == ((0, 0), winners)


def test_one_way_to_end_a_match_replaces_the_variant_s_own():
    assert scored("carousel", [((400, 0), (0,))], match_deals=2) is None
    assert scored("machiavelli", [((0, 1), (0,))] * 2, match_target=3) is None


def test_with_both_ways_the_first_reached_ends_the_match():
    both = {"match_deals": 2, "match_target": 10}
    assert scored("machiavelli", [((0, 9), (0,))], **both) is None
    assert scored("machiavelli", [((0, 10), (0,))], **both) == ((0, 10), (0,))
    assert scored("machiavelli", [((0, 1), (0,))] * 2, **both) == ((0, 2), (0,))


def test_a_match_is_stopped_at_10_000_deals():
    assert scored("machiavelli", [((0, 1), (0,))] * 9_999, match_target=1_000_000) is None
    with pytest.raises(remeld.EndlessDeal, match="10000 deals"):
        scored("machiavelli", [((0, 1), (0,))] * 10_000, match_target=1_000_000)
