"""The checks of a match."""

from remeld._bots.lineup import Lineup
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._variants.lookup import resolve
from remeld._variants.rules import Rules
from remeld.testing._checked_deal import CheckedDeal

MOST_SCORELESS_DEALS = 100
LONGEST_MATCH = 1000


def check_match(checked: CheckedDeal) -> None:
    """Plays a match of two deals, and sees that totals can grow towards a target."""
    rules, seed = checked.rules, checked.seed
    with checked.reporting("matches", 0, "in a match of two deals, "):
        match, lineup = Match(resolve(rules, None, {"match_deals": 2}), seed=seed), Lineup("greedy", rules)
        while not match.is_over:
            lineup.finish(match.game)
        if Match.from_json(match.to_json()).result != match.result:
            raise checked.failure("matches", 0, "a match of two deals has another result when it is saved and loaded")
        results = (Game(rules, seed=seed, deal=deal).play_out() for deal in range(MOST_SCORELESS_DEALS))
        if rules.match.deals is None and rules.match.target and not any(max(result.scores) > 0 for result in results):
            reason = f"nobody scores above 0 in {MOST_SCORELESS_DEALS} deals, so no total reaches {rules.match.target}"
            raise checked.failure("matches", 0, reason)


def check_whole_match(checked: CheckedDeal) -> list[Rules]:
    """Plays a match to its end if the plugin has a say in it, and gives the rules of a few of its later deals."""
    rules = checked.rules
    if not rules._shapes_matches:
        return []
    match, lineup = Match(rules, seed=checked.seed), Lineup("greedy", rules)
    played = []
    for deal in range(LONGEST_MATCH):
        with checked.reporting("matches", 0, f"in deal {deal} of a match, ", exact=True):
            played.append(match.game.rules)
            lineup.finish(match.game)
            if match.is_over:
                break
    if not match.is_over and rules.match.deals is None and rules.match.target is None:
        raise checked.failure("matches", 0, f"a match has not ended after {LONGEST_MATCH:,} deals")
    with checked.reporting("matches", 0, "in a match that was saved and loaded, ", exact=True):
        _require_repeatable(checked, match)
    first, *others = dict.fromkeys(played)
    # The second deal, the last, and the first that somebody sits out.
    short = [one for one in others if one.playing != first.playing]
    return list(dict.fromkeys([*others[:1], *others[-1:], *short[:1]]))


def _require_repeatable(checked: CheckedDeal, match: Match) -> None:
    """Whatever a plugin keeps outside `state` shows when deals end again, and out of order."""
    twin = Match.from_json(match.to_json())
    outcomes = {(match.standing, match.result), (twin.standing, twin.result)}
    twin.undo()
    twin.apply(match.games[twin.standing.deal].moves[-1][1])
    if outcomes != {(twin.standing, twin.result)}:
        advice = "Keep what a match must remember in the `state` of remeld_after_deal, and use no chance between deals"
        raise checked.failure(
            "matches",
            0,
            f"a match stands otherwise when it is saved and loaded, or a move is taken back and made again. {advice}",
        )
