"""How a deal is scored, in words."""

from collections.abc import Iterator

from remeld._variants.card_words import piece_of, value_words
from remeld._variants.match_words import bonus_words, hook_words
from remeld._variants.rules import Rules

_METHODS = {
    "penalty": "Each hand's points are its penalty. Whoever went out wins, or else the lowest hands do.",
    "collect": "Whoever went out wins, or else the lowest hand does. "
    "The others lose what their hands count above the winner's, and the winner gains the sum.",
    "differences": "Whoever went out wins, or else the lowest hand does. "
    "The winner gains the sum of its differences from the other hands, and the others score 0.",
    "none": "Going out wins, and every score is 0. A blocked deal has no winner.",
}
_TIES = {
    "each": "Tied winners each gain the sum.",
    "share": "Tied winners share the sum, and what is left over goes a point each to the lowest seats among them.",
}


def scoring_words(rules: Rules) -> Iterator[str]:
    piece, scoring = piece_of(rules), rules.scoring
    yield f"{piece.capitalize()} points: {value_words(rules, rules.cards.distinct(), rules.points)}."
    if scoring.unopened_penalty is not None:
        yield f"The hand of a player who never opened counts {scoring.unopened_penalty}, in place of its {piece}s."
    if not rules._hooks.replaces("remeld_score_deal"):
        yield from _method_words(rules)
    yield from hook_words(rules, "remeld_score_deal", "The plugin scores each deal")


def _method_words(rules: Rules) -> Iterator[str]:
    scoring = rules.scoring
    yield " ".join([_METHODS[scoring.method], *[_TIES[scoring.tied_winners]] * scoring.high_wins])
    if scoring.method == "none":
        return
    if scoring.out_bonus:
        yield f"Going out earns {bonus_words(scoring.out_bonus, is_reward=scoring.high_wins)}."
    if (bonus := scoring.undercut_bonus) is not None:
        earning = f", and earn {bonus_words(bonus, is_reward=scoring.high_wins)}" if bonus else ""
        yield f"A knocker who is tied or beaten is undercut: the other lowest hands win{earning}."
