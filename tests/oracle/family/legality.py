"""Which rules a finished play breaks, by the engine's names for them."""

from collections import Counter
from itertools import combinations

from .bonds import joker_breaches, most_pairs
from .melds import counted, has_too_many_jokers, melds_from, worth
from .sheet import tiles_in
from .supply import Effort


def breaches(case, table, loose):
    """Every rule that is broken by leaving `table` and `loose`: none, if the play is legal."""
    sheet, worths = case.sheet, [worth(case.sheet, meld) for meld in table]
    before, after = tiles_in(case.table) + Counter(case.loose), tiles_in(table) + Counter(loose)
    found = _true(
        invalid_meld=None in worths,
        too_many_jokers=any(has_too_many_jokers(sheet, meld) for meld in table),
        cards_missing=before - after or tiles_in(case.table) - tiles_in(table) or Counter(loose) - Counter(case.loose),
        not_in_hand=after - before - Counter(case.hand),
    )
    if found:
        return found
    laid = tuple(sorted((after - before).elements()))
    found = card_breaches(case, laid) | joker_breaches(case, table, laid)
    if sheet.steps and not any(step.uses_table or leaves_alone(case, table, loose) for step in sheet.steps_for(laid)):
        found.add("no_step")
    if case.hand_only:
        new = list(zip(map(sorted, table), worths, strict=True))
        for meld in map(sorted, case.table):
            if not (same := [pair for pair in new if pair[0] == meld]):
                return found | {"opening_uses_table"}
            new.remove(min(same))
        found |= _true(
            opening_uses_table=Counter(loose) != Counter(case.loose),
            opening_points=sum(points for _, points in new) < case.opening.points,
        )
    return found


def leaves_alone(case, table, loose):
    """Whether every old meld and loose card is still as it was."""
    before, after = (Counter(tuple(sorted(meld)) for meld in melds) for melds in (case.table, table))
    return before <= after and Counter(loose) == Counter(case.loose)


def card_breaches(case, laid):
    """The rules that depend only on which cards are laid."""
    sheet, opening = case.sheet, case.opening
    found = _true(
        nothing_laid=not laid,
        too_few_cards=len(laid) < sheet.fewest,
        too_many_cards=len(laid) > (sheet.most or len(laid))
        or case.laid_in_turn + len(laid) > (sheet.most_per_turn or 999),
        no_step=sheet.steps and not sheet.steps_for(laid),
        required_cards=Counter(sheet.required) - Counter(laid),
        barred_cards=set(sheet.barred) & set(laid),
    )
    if opening is None:
        return found
    return found | _true(
        opening_run=opening.run and not opening_runs(sheet, laid),
        opening_points=opening.uses_table and sum(card_worth(sheet, tile) for tile in laid) < opening.points,
        opening_melds=opening.then_table and not opening.uses_table and not _has_opening(sheet, laid),
    )


def kept(before, after):
    """The most old melds that each lie, declarations unchanged, within a new meld of their own."""
    return most_pairs(list(map(Counter, before)), list(map(Counter, after)), Counter.__le__)


def _true(**conditions):
    return {name for name, holds in conditions.items() if holds}


def card_worth(sheet, tile):
    if sheet.is_wild(tile) and sheet.opening.jokers != "count":
        return 0
    counts = sheet.specials[tile].counts if tile in sheet.specials else None
    return sheet.opening.value(tile) if counts is None else counts


def opening_runs(sheet, laid):
    natural = {tile for tile in laid if not sheet.is_wild(tile)}
    lines = [line[: sheet.min_run] for line in sheet.lines() if len(line) >= sheet.min_run]
    runs = [[f"{colour}{number}" for number in line] for line in lines for colour in sheet.colours]
    return list(filter(natural.issuperset, runs))


def _has_opening(sheet, laid):
    """Whether some of the cards form melds by themselves that are worth the opening."""
    best = {}
    for meld, points, _ in melds_from(sheet, laid, Effort(10**6)):
        if not has_too_many_jokers(sheet, meld):
            tiles = tuple(sorted(tile for tile, _ in meld))
            best[tiles] = max(best.get(tiles, 0), counted(sheet, meld, points))

    def reaches(left, points):
        return any(
            best[tiles] >= points or reaches(sorted((Counter(left) - Counter(tiles)).elements()), points - best[tiles])
            for size in range(1, len(left) + 1)
            for tiles in set(combinations(left, size)) & best.keys()
        )

    return reaches(laid, sheet.opening.points)
