"""The rules of a match, in words."""

from collections.abc import Iterator

from remeld._support.messages import counted, joined
from remeld._variants.rules import Rules


def hook_words(rules: Rules, hook: str, otherwise: str | None, *, every: bool = False) -> Iterator[str]:
    """The paragraphs of what a hook says of itself. If that is nothing, they are `otherwise`, or none."""
    for docstring in dict.fromkeys(rules._hooks.docstrings(hook, every=every)):
        if words := docstring or (otherwise and f"{otherwise} ({hook} has no docstring)."):
            yield from (" ".join(paragraph.split()) for paragraph in words.split("\n\n"))


def bonus_words(bonus: int, *, is_reward: bool) -> str:
    return f"{bonus} more" if is_reward else f"{bonus} off the penalty"


def _has_drop_outs(rules: Rules) -> bool:
    return rules.match.drop_out_at is not None or rules._hooks.has("remeld_drop_outs")


def match_end(rules: Rules, *, is_brief: bool = False) -> str:
    """When a match ends, in a sentence or more. The brief form is for a match in play."""
    subject, when, other = ("The", "once", " or ") if is_brief else ("A", "after the deal in which", ", or sooner, ")
    match = rules.match
    ends = [] if match.deals is None else [f"after {counted(match.deals, 'deal')}"]
    ends += [] if match.target is None else [f"{when} a total reaches {match.target}"]
    ends += [f"when one {'side' if match.teams else 'player'} is left"] * _has_drop_outs(rules)
    sentences = [f"{subject} match ends {other.join(ends)}."] if ends else []
    return " ".join([*sentences, *hook_words(rules, "remeld_match_over", "The plugin says when a match ends")])


def match_words(rules: Rules) -> Iterator[str]:
    match = rules.match
    starter = " ".join(hook_words(rules, "remeld_next_starter", "The plugin says who starts each new deal"))
    yield f"{match_end(rules)} {starter or 'The next seat starts each new deal.'}"
    if teams := [f"seats {joined([*map(str, team)])}" for team in match.teams if len(team) > 1]:
        yield f"Partners win together, and each scores their team's sum: {'; '.join(teams)}."
    yield from hook_words(rules, "remeld_after_deal", "The plugin remembers something between deals", every=True)
    if match.drop_out_at is not None:
        limit = f"falls to -{match.drop_out_at}" if match.high_wins else f"reaches {match.drop_out_at}"
        yield f"A player whose total {limit} drops out and cannot win, unless all who are left would."
    yield from hook_words(rules, "remeld_drop_outs", "The plugin says who drops out")
    by_hook = list(hook_words(rules, "remeld_score_match", "The plugin scores the match"))
    if rules._hooks.replaces("remeld_score_match"):
        yield from [f"{'High' if match.high_wins else 'Low'} scores are good."] * match.scored
        yield from by_hook
        yield from [f"But w{_winner(rules)[1:]}"] * (match.winner == "deals")
    else:
        yield from (_winner(rules), *_bonuses(rules), *by_hook)


def _winner(rules: Rules) -> str:
    match = rules.match
    best = f"{'highest' if match.high_wins else 'lowest'} total"
    if match.winner == "deals" and match.scored:
        return f"Whoever has won most deals wins the match, and the {best} breaks a tie."
    if match.winner == "deals" or rules.scoring.method == "none":
        return "Whoever has won most deals wins the match, and ties are shared."
    return f"The {best}{' of those left' * _has_drop_outs(rules)} wins, and ties are shared."


def _bonuses(rules: Rules) -> Iterator[str]:
    match = rules.match
    is_reward = match.high_wins or rules.scoring.high_wins
    if match.match_bonus:
        yield f"The winner then gets {bonus_words(match.match_bonus, is_reward=is_reward)}."
    if match.deal_bonus:
        who = "Everyone" if match.winner_deal_bonus else "Everyone else"
        yield f"{who} gets {bonus_words(match.deal_bonus, is_reward=is_reward)} for each deal won."
