"""A second implementation of scoring and of a match's course, from the manual. It shares no code with the engine."""

from dataclasses import dataclass, field

FACE = list(range(1, 14))
CAPPED = [min(rank, 10) for rank in FACE]
TILES = {"method": "collect", "ranks": FACE, "joker_points": 30}
BOX = TILES | {"tied_winners": "share", "by_box": True}
GAMES = {
    "carousel": {"method": "differences", "ranks": CAPPED, "joker_points": 25, "out_bonus": 25, "match_target": 150},
    "guadalupe": {},
    "machiavelli": {},
    "manipulation": {"ranks": [15] + [5] * 8 + [10] * 4, "joker_points": 5, "match_target": 200},
    "robbers": {"method": "none", "match_deals": 1},
    "rummikub": BOX,
    "sabra": TILES,
    "shanghai": {},
    "tahiti": {"ranks": [11, *CAPPED[1:]], "joker_points": 30},
    "twist": BOX,
    "vatikan": {"method": "none", "match_deals": 1},
    "zap": {},
}


@dataclass
class Scorer:
    """Keeps one match's score. A hand is a list of ranks, with 0 for a joker."""

    players: int
    method: str = "penalty"
    ranks: list = field(default_factory=lambda: [1] * 13)
    points: dict = field(default_factory=dict)
    joker_points: int = 1
    out_bonus: int = 0
    unopened_penalty: int | None = None
    tied_winners: str = "each"
    by_box: bool = False
    match_deals: int | None = None
    match_target: int | None = None
    drop_out_at: int | None = None
    match_winner: str | None = None
    winner_deal_bonus: bool = False

    @classmethod
    def of(cls, variant, players, **options):
        usual = dict(GAMES[variant])
        if "match_deals" in options or "match_target" in options:
            usual.pop("match_deals", None), usual.pop("match_target", None)
        return cls(players, **usual | options)

    def __post_init__(self):
        self.totals, self.wins = [0] * self.players, [0] * self.players
        self.playing, self.deals, self.starter, self.is_over = list(range(self.players)), 0, 0, False
        self.sign = 1 if self.method in ("collect", "differences") else -1
        is_open = self.match_target or (self.drop_out_at and self.method in ("penalty", "collect"))
        self.match_deals = self.match_deals or (None if is_open else self.players)
        self.match_winner = self.match_winner or ("deals" if self.by_box and not is_open else "points")

    def count(self, hand, has_opened):
        if hand and not has_opened and self.unopened_penalty is not None:
            return self.unopened_penalty
        return sum(self.points.get(rank, self.ranks[rank - 1]) if rank else self.joker_points for rank in hand)

    def deal(self, end, ender, hands, opened):
        """The scores and winners of a deal."""
        scores = [0] * self.players
        if self.method == "none":
            return scores, [ender] if end == "out" else []
        counts = {seat: self.count(hands[seat], opened[seat]) for seat in self.playing}
        least = min(counts.values())
        winners, bonus = [seat for seat in counts if counts[seat] == least], 0
        if end == "out":
            winners, bonus = [ender], self.out_bonus
        elif end == "knock" and winners != [ender]:
            winners, bonus = [seat for seat in winners if seat != ender], 10
        for seat, count in counts.items():
            scores[seat] = {"penalty": count, "collect": least - count, "differences": 0}[self.method]
        pot = 0 if self.method == "penalty" else sum(count - least for count in counts.values())
        if self.tied_winners == "share":
            for point in range(pot):
                scores[winners[point % len(winners)]] += 1
        for seat in winners:
            scores[seat] += self.sign * bonus + (pot if self.tied_winners == "each" else 0)
        return scores, winners

    def add(self, scores, winners):
        self.deals += 1
        for seat in range(self.players):
            self.totals[seat] += scores[seat]
            self.wins[seat] += seat in winners
        limit = self.drop_out_at or float("inf")
        left = [seat for seat in self.playing if self.sign * self.totals[seat] > -limit]
        self.playing = left or self.playing
        has_reached = self.match_target and max(self.totals[seat] for seat in self.playing) >= self.match_target
        self.is_over = len(left) < 2 or self.deals == self.match_deals or bool(has_reached)
        self.starter = min(self.playing, key=lambda seat: (seat - self.starter - 1) % self.players)

    def final(self):
        """The scores and winners of the match."""
        if self.method == "none" and not any(self.wins):
            return self.totals, []
        by_deals = self.match_winner == "deals" or self.method == "none"
        rank = {seat: (self.wins[seat] * by_deals, self.sign * self.totals[seat]) for seat in self.playing}
        winners, scores = [seat for seat in rank if rank[seat] == max(rank.values())], list(self.totals)
        if self.method == "differences":
            for seat in range(self.players):
                scores[seat] += 100 * (seat in winners)
                scores[seat] += 25 * self.wins[seat] * (seat not in winners or self.winner_deal_bonus)
        return scores, winners
