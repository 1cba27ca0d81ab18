"""What a player of `remeld play` sees."""

from collections import Counter
from collections.abc import Iterator, Sequence

from remeld._core import Card, CardSet, Play, Table, View
from remeld._display.rows import heading, reminders, state_rows, view_rows
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.saves import Seat
from remeld._variants.description import handbook
from remeld._variants.rules import Rules
from remeld.cli._narration import listed, narrated
from remeld.cli._screen import Screen, additions, changes
from remeld.plugin._turn import custom_actions


def last_move(game: Game, seat: int) -> int:
    """The number of the seat's last move, or 0."""
    return max((number for number, (mover, _) in enumerate(game.moves, 1) if mover == seat), default=0)


def first_table(game: Game) -> Table:
    """The melds before the first move, which only a deal that was set up part way has."""
    return game._origin.table if isinstance(game._origin, View) else game._origin.view(0).table


def _spelling(rules: Rules) -> Iterator[str]:
    """How the cards of these rules are typed."""
    if rules.tiles:
        faces = handbook(rules)["faces"]
        ones = [str(tile) for tile in rules.cards.distinct()[: rules.deck.suits]]
        key = ", ".join(f"{one[0]} ({faces[one]['name'].split()[0]})" for one in ones)
        yield f"A tile is a colour and a number: b3. A joker is j, or j=b3. The colours are {key}."
    else:
        yield "A card is a rank and C, D, H or S: 7H, TS or 10s. A joker is JK, or JK=7H."
    for rank in rules.melds.wild_ranks[:1]:
        declared = Card(f"b{rank}=o{rank % rules.deck.ranks + 1}")
        yield f"A wild rank is declared as a joker is: {format(declared, 'tiles' if rules.tiles else 'cards')}."
    if rules.wilds:
        yield f"Type {listed(wild.name for wild in rules.wilds)} by name, and a meld with one from left to right."


class Board:
    def __init__(self, screen: Screen, seats: Sequence[Seat]) -> None:
        self._screen, self._seats = screen, seats
        self.names = [seat.name for seat in seats]
        self.by_rank = False

    def show_events(self, game: Game, watcher: int | None, since: int) -> None:
        """What has happened from move number `since` on, with what the others' plays did to the table."""
        table = first_table(game)
        for number, (seat, action) in enumerate(game.moves, 1):
            if action.play is not None:
                if number >= since and seat != watcher:
                    self._narrate(game, watcher, since, number)
                    self._rearrangement(table, action.play)
                    since = number + 1
                table = action.play.table
        self._narrate(game, watcher, since)

    def _narrate(self, game: Game, watcher: int | None, since: int, until: int | None = None) -> None:
        for sentence in narrated(self._screen, game, self.names, watcher, since, until):
            self._screen.say(sentence, ".")

    def _rearrangement(self, before: Table, play: Play) -> None:
        """The melds that a play took apart and those that it left in their place, unless it only laid new ones."""
        screen, made = self._screen, changes(before, play.table)
        gone = (Counter(before) - Counter(play.table)).elements()
        if broken := [old for old in gone if not any(set(map(str, old)) <= set(map(str, new)) for new, _ in made)]:
            screen.row("  Broke", [screen.cards(meld) for meld in broken], " / ")
        if any(meld.cards != laid for meld, laid in made):
            screen.row("  Made", [screen.cards(*pair) for pair in made], " / ")

    def turn(self, match: Match) -> None:
        """The deal as the player to move sees it, with what is new since their last move marked."""
        screen, game = self._screen, match.game
        view, since = game.view(game.seat), last_move(game, game.seat)
        seen = next((action.play.table for _, action in reversed(game.moves[:since]) if action.play), first_table(game))
        gained = CardSet()
        for event in game.events(view.seat, since or 1):
            if view.seat == {"drew": event.seat, "gave": event.to}.get(event.kind):
                gained |= event.cards or ()
        screen.say()
        deals = f" of {match.rules.match.deals}" if match.rules.match.deals else ""
        screen.heading(heading(view, self.names, f"deal {match.standing.deal + 1}{deals}"))
        screen.rows(state_rows(match.standing.state))
        screen.rows(view_rows(view, self.names, added=additions(seen, view.table), gained=gained, by_rank=self.by_rank))
        for reminder in reminders(view):
            screen.say(f"  {reminder}")

    def seating(self, match: Match) -> None:
        rules, screen = match.rules, self._screen
        screen.heading(f"{rules.variant.capitalize()}, seed {match.seed}")
        if rules._about.summary:
            screen.say(rules._about.summary)
        screen.say(", ".join(f"{one.name} ({one.bot or f'seat {seat}'})" for seat, one in enumerate(self._seats)), ".")
        if teams := [listed(self.names[seat] for seat in team) for team in rules.match.teams if len(team) > 1]:
            screen.say(f"Partners: {'; '.join(teams)}.")

    def rules(self, rules: Rules) -> None:
        for title, paragraphs in handbook(rules)["sections"]:
            self._screen.heading(title)
            for paragraph in paragraphs:
                self._screen.say(self._screen.prose(paragraph))
            self._screen.say()

    def help(self, rules: Rules) -> None:
        screen, noun = self._screen, self._screen.noun
        steps = dict.fromkeys(step.action for phase in rules.turn.phases for step in phase.steps)
        own = sorted(custom_actions(rules.turn))
        screen.examples(
            (
                ("7H 8H 9H", f"Lay these {noun}s; the table is rearranged for you."),
                ("3H 4H 5H / 6H 6C 6S", "Arrange it yourself: type each new or changed meld."),
                ("draw, d", "Take from the stock."),
                ("pass, p", "Do nothing, where that is allowed."),
                *([("knock, k", "End the deal, where that is allowed.")] if "knock" in steps else []),
                *((kind, "A move of this variant. Alone, it lists its choices.") for kind in own),
                ("hint, h", f"Show the play of the most {noun}s. Also: hint points."),
                ("best", "Make that play."),
                ("default", "Have the least move made for you: a pass, a draw, or a play if you must."),
                ("advise", "Rank your moves by the chance to win. Also: advise score, advise as greedy."),
                ("undo, u", "Take back your last move."),
                ("show, sort", "Show the table again; sort your hand the other way."),
                ("scores, rules", "Show the scores, or the rules."),
                ("save FILE", "Keep a copy of the match as it is now."),
                ("quit, q", "Leave. Every move is already saved."),
            )
        )
        for line in _spelling(rules):
            screen.say(screen.prose(line))
        screen.say("Brackets mark what is new since your last move.")

    def deal_over(self, game: Game, number: int) -> None:
        assert game.result is not None
        screen = self._screen
        screen.say()
        screen.heading(f"Deal {number}: {listed(self.names[seat] for seat in game.result.winners)} won")
        for name, hand in zip(self.names, game.hands, strict=True):
            if hand:
                screen.hand(name, hand)
        screen.say()

    def scores(self, match: Match) -> None:
        rule, results, final = match.rules.match, match.results, match.result
        rows = [(f"Deal {number}", result.scores) for number, result in enumerate(results, 1)]
        if final and final.scores != match.totals:
            rows.append(("Bonus", tuple(end - total for end, total in zip(final.scores, match.totals, strict=True))))
        rows.append(("Total", final.scores if final else match.totals))
        standing = match.standing
        if rule.winner == "deals":
            rows = [*(rows if rule.scored else ()), ("Deals won", standing.wins)]
        if rule.scored or rule.winner == "deals":
            self._screen.heading(f"Scores ({'high' if rule.high_wins else 'low'} is good)")
            self._screen.columns([("", *self.names), *((label, *map(str, scores)) for label, scores in rows)])
        self._screen.rows(state_rows(standing.state))
        if out := [name for seat, name in enumerate(self.names) if seat not in standing.playing]:
            self._screen.say(f"Out of the match: {listed(out)}.")
        if final:
            self._screen.heading(f"The match is over: {listed(self.names[seat] for seat in final.winners)} won.")
            return
        self._screen.say(handbook(match.rules)["match_end"])
