"""The search's times, position by position: `python benches/search.py`. It prints the tables of docs/performance.md."""

import statistics
import time

import rummikub_solver
from workloads import STYLES, dense, known

import remeld
from remeld._core import answer_lines
from remeld.cli._batch_lines import BatchLine

ROUNDS = 5
TIES = ("none", "points", "quick", "all")
GROWTH_POSITIONS = 1000
# Packs, jokers, and the least and most cards in the hand.
GROWTH = [(1, 0, 4, 25), (2, 0, 4, 25), (2, 2, 4, 25), (2, 4, 4, 25), (2, 6, 4, 25), (2, 0, 30, 60), (2, 2, 30, 60)]
GROWTH += [(3, 0, 4, 25), (3, 0, 30, 60), (3, 2, 30, 60), (4, 0, 30, 60), (4, 6, 4, 25), (4, 6, 30, 60)]


def microseconds(call, item):
    start = time.perf_counter_ns()
    call(item)
    return (time.perf_counter_ns() - start) / 1000


def least_times(call, items, rounds=ROUNDS):
    """Rounds go through every item, so that the processor cannot learn one by heart."""
    return list(map(min, zip(*([microseconds(call, item) for item in items] for _ in range(rounds)), strict=True)))


def row(*cells):
    print(f"| {' | '.join(f'{cell:,.1f}' if isinstance(cell, float) else str(cell) for cell in cells)} |", flush=True)


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def report_questions():
    heading("Positions", "Text to table: median", "mean", "worst", "Most cards", "Most points", "`can_play`")
    questions = (remeld.Position.best_play, lambda one: one.best_play("points"), remeld.Position.can_play)
    for style in STYLES:
        texts = known(style)
        whole = least_times(lambda text: remeld.Position(*text).best_play(), texts)
        positions = [remeld.Position(*text) for text in texts]
        means = [statistics.mean(least_times(ask, positions)) for ask in questions]
        row(style, statistics.median(whole), statistics.mean(whole), max(whole), *means)


def report_ties():
    heading("Positions", *(f"`{ties}`" for ties in TIES[1:]))
    for style in STYLES:
        positions = [remeld.Position(*text) for text in known(style)]
        batches = [[(position, BatchLine(hand="", ties=ties)) for position in positions] for ties in TIES]
        times = least_times(lambda lines: answer_lines(lines, 1), batches)
        row(style, *(total / times[0] for total in times[1:]))


def report_peer():
    """Opened Rummikub positions. The peer's time leaves out reading them."""
    heading("Positions", "Remeld: mean", "rummikub-solver: mean", "Ratio")
    peer = rummikub_solver.RuleSet()

    def tiles(cards):
        return [peer.tiles[52 if card.is_joker else 13 * "bork".index(card.suit) + card.rank - 1] for card in cards]

    def state(text):
        position, game = remeld.Position(*text), peer.new_game()
        game.add_table(*tiles(position.table.cards))
        game.add_rack(*tiles(position.hand))
        game.initial = False
        return game

    for style in STYLES:
        texts = [text for text in known(style) if text[0].variant == "rummikub" and text[-1]]
        ours = statistics.mean(least_times(lambda text: remeld.Position(*text).best_play(), texts))
        theirs = statistics.mean(least_times(peer.solve, list(map(state, texts)), rounds=2))
        row(style, ours, theirs, f"{theirs / ours:,.0f}x")


def report_growth():
    heading("Packs", "Jokers", "Hand", "Median", "Mean", "99th percentile", "Worst", "Out of budget")
    for packs, jokers, *hand in GROWTH:
        rules, spent = remeld.rules("machiavelli", packs=packs, jokers=jokers), set()

        def solve(position, spent=spent):
            try:
                position.best_play()
            except remeld.SearchLimit:
                spent.add(position)

        positions = list(dense(rules, GROWTH_POSITIONS, table_cards=(0, 37 * packs), hand_cards=hand))
        times = least_times(solve, positions, rounds=2)
        figures = statistics.median(times), statistics.mean(times), statistics.quantiles(times, n=100)[-1], max(times)
        row(packs, jokers, f"{hand[0]}-{hand[1]}", *(f"{figure:,.0f}" for figure in figures), len(spent))


if __name__ == "__main__":
    print("Times are in microseconds.")
    report_questions()
    report_ties()
    report_peer()
    report_growth()
