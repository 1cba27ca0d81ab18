"""The judge against the oracle, on legal tables and on tables that are nearly so."""

from collections import Counter
from itertools import islice

import pytest

import oracle
import remeld
from helpers.trials import melds, trials, words
from oracle.cards import NATURALS, card_of, cards_in, face_of, is_joker, joker_as


def proposals(trial):
    """Yields tables with their loose cards: plays under these and laxer rules, whole and then spoiled."""
    case, rng = trial.case, trial.rng
    deck = {name: trial.options[name] for name in ("packs", "jokers")}
    positions = [trial.position]
    for joker_rule, ace in (("free", case.ace), ("pinned", case.ace), (case.joker_rule, "wrap")):
        rules = remeld.rules("any-rules", 2, hand_size=1, joker_rule=joker_rule, ace=ace, **deck)
        positions.append(remeld.Position(rules, case.table, case.hand, case.loose))
    yield case.table, case.loose
    for position in positions:
        for play in islice(position.plays(), 8):
            table, loose = melds(play.table), words(play.loose)
            yield table, loose
            yield spoiled(rng, table, case.hand), loose
            yield table, rng.sample(case.loose + case.hand[:1], rng.randint(0, len(case.loose)))


def spoiled(rng, table, hand):
    """The table with its melds and cards in another order, after one change."""
    table = [rng.sample(meld.split(), len(meld.split())) for meld in rng.sample(table, len(table))]
    meld, other = rng.choice(table), rng.choice(table)
    match rng.choice(["move", "swap", "drop", "add", "trade places", "trade places", "drop a meld"]):
        case "move":
            other.append(meld.pop())
        case "swap":
            meld[0], other[-1] = other[-1], meld[0]
        case "drop":
            meld.pop()
        case "add":
            card = rng.choice(hand)
            meld.append(joker_as(rng.choice(NATURALS)) if is_joker(card) else card)
        case "trade places":
            for each, at in ((meld, 0), (other, -1)):
                each[at] = face_of(each[at]) if is_joker(each[at]) else joker_as(each[at])
        case "drop a meld":
            table.remove(meld)
    return [" ".join(meld) for meld in table]


@pytest.mark.parametrize("joker_rule", oracle.JOKER_RULES)
def test_the_judge_agrees_with_the_oracle(joker_rule):
    verdicts = Counter()
    for trial in trials("judge", 120, joker_rule, melds=(1, 5), hand=(2, 8)):
        case, limits = trial.case, trial.limits()
        for table, loose in proposals(trial):
            laid = words((cards_in(table) + Counter(loose) - cards_in(case.table) - Counter(case.loose)).elements())
            expected = oracle.legal(case, table, loose, laid) and trial.within(laid, limits)
            try:
                play, verdict = trial.position.check(table, loose), "legal"
            except remeld.IllegalMove as refusal:
                play, verdict = None, refusal.code
            assert (play is not None) == expected, (trial, table, loose, verdict)
            assert play is None or words(play.cards) == tuple(map(card_of, laid)), (trial, table, loose)
            verdicts[verdict] += 1
    own = {"free": "legal", "pinned": "joker_redeclared", "anchored": "joker_lifted", "frozen": "frozen_meld"}
    assert {"legal", "invalid_meld", "cards_missing", "not_in_hand", own[joker_rule]} <= verdicts.keys()


@pytest.mark.parametrize("joker_rule", oracle.JOKER_RULES)
def test_a_legal_table_is_accepted_without_naming_the_loose_cards(joker_rule):
    with_loose = [trial for trial in trials("loose", 150, joker_rule, ranks=(3, 5)) if trial.case.loose]
    plays = [(trial, play) for trial in with_loose for play in trial.position.plays()]
    assert any(play.loose != trial.position.loose for trial, play in plays)
    for trial, play in plays:
        trial.confirm(trial.position.check(play.table), trial.limits())
