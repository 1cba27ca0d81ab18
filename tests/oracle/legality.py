"""Whether a finished play is legal."""

from collections import Counter
from itertools import combinations

from .cards import NATURALS, RANK_ORDER, cards_in, declared_jokers, face_of, joker_faces, runs, value_of
from .keeping import kept


def legal(case, table_after, loose_after, laid):
    """Check one play. Neither the order of the melds nor the order within one matters."""
    laid, loose_after, loose_before = Counter(laid), Counter(loose_after), Counter(case.loose)
    return (
        laid.total() > 0
        and laid <= Counter(case.hand)
        and loose_after <= loose_before
        and all(valid_meld(meld, case.ace, case.joker_rule) for meld in table_after)
        and cards_in(table_after) + loose_after == cards_in(case.table) + loose_before + laid
        and _jokers_obey(case, table_after, laid)
        and opening_allows_cards(case, laid)
        and (not case.hand_only or (loose_after == loose_before and _opens_from_hand(case, table_after)))
    )


def valid_meld(meld, ace, joker_rule):
    faces = [face_of(token) for token in meld.split()]
    if len(faces) < 3 or len(set(faces)) < len(faces) or not set(faces).issubset(NATURALS):
        return False
    if joker_rule == "frozen" and len(joker_faces(meld)) > 1:
        return False
    ranks, suits = {face[0] for face in faces}, {face[1] for face in faces}
    order = RANK_ORDER[ace]
    consecutive = any(set(order[start : start + len(faces)]) == ranks for start in range(len(order)))
    return len(ranks) == 1 or (len(suits) == 1 and consecutive)


def opening_allows_cards(case, laid):
    """Check the parts of the opening that depend only on which cards are laid."""
    opening = case.opening
    if opening is None:
        return True
    if opening.run and not any(all(card in laid for card in run) for run in runs(case.ace, 3)):
        return False
    if not opening.uses_table:
        return True
    return sum(value_of(card, opening.values) for card in Counter(laid).elements()) >= opening.points


def frozen_melds_released(melds, laid):
    return Counter(face for meld in melds for face in joker_faces(meld)) <= Counter(laid)


def _opens_from_hand(case, table_after):
    before = Counter(frozenset(meld.split()) for meld in case.table)
    after = Counter(frozenset(meld.split()) for meld in table_after)
    new_faces = [face_of(token) for meld in (after - before).elements() for token in meld]
    points = sum(value_of(face, case.opening.values) for face in new_faces)
    return before <= after and points >= case.opening.points


def _jokers_obey(case, table_after, laid):
    if case.joker_rule == "free":
        return True
    if case.joker_rule == "frozen":
        return _frozen_jokers_obey(case, table_after, laid)
    melded = cards_in(table_after)
    held = [(face, kind) for face, kind in declared_jokers(case.table).elements() if face not in melded]
    after = declared_jokers(table_after)
    if case.joker_rule == "anchored":
        return Counter(held) <= after
    return Counter(face for face, _ in held) <= Counter(face for face, _ in after.elements())


def _frozen_jokers_obey(case, table_after, laid):
    frozen = [meld for meld in case.table if joker_faces(meld)]
    for count in range(len(frozen) + 1):
        for released in combinations(frozen, count):
            whole = list((Counter(frozen) - Counter(released)).elements())
            if frozen_melds_released(released, laid) and kept(whole, table_after) == len(whole):
                return True
    return False
