"""Choosing among a plugin's own actions, by trying each on sampled deals. It sees nothing but the view."""

from contextlib import suppress
from functools import reduce
from operator import and_
from typing import NamedTuple

from remeld._core import Action, CardSet, Deal, View
from remeld._play.hooked_move import HookedMove
from remeld._play.notes import Notes
from remeld._play.own_actions import own_actions
from remeld._play.scoring import ending_of, score_deal
from remeld._play.vetoes import veto
from remeld._variants.hook_caller import Caller
from remeld.errors import RemeldError

# What each card adds to a player's distance from going out.
LONELY, PAIRED, PLAYABLE, JOKER = 1.0, 0.8, 0.1, -0.5
FROM_THE_STOCK, FROM_A_HAND = 0.5, 0.9
# Of two useless cards, the one that counts more goes first.
A_POINT = 0.001
A_MISSED_TURN = 0.5
# Each unit of distance multiplies a player's odds by this.
ODDS = 0.8
MOST_SCORE_EFFECT = 20
SAMPLES, SAMPLES_OF_AN_ENDING = 4, 16
# With more actions than this, one that seems not to depend on hidden cards is tried only once.
MANY_ACTIONS = 8
# Players who only pass cards around would never finish. A deal has stalled once it has had this many moves for each
# player, and for each card that has been drawn or has left the hands.
MOVES_A_PLAYER, MOVES_A_CARD = 6, 1.5
_ROUNDING = 1e-9


def lacks_advice(hooks: Caller) -> bool:
    """Whether a plugin lists actions of its own, and neither it nor one laid over it has `remeld_advise`."""
    lister, adviser = (
        max((layer.place for layer in hooks.layers(hook)), default=-1) for hook in ("remeld_actions", "remeld_advise")
    )
    return lister > adviser


def allowed_own_actions(view: View) -> list[Action]:
    return [action for action in own_actions(view) if veto(view, action) is None]


def best_action(view: View, choice: Action, seed: int) -> Action:
    """The plugin's action that looks best, or `choice` if none looks better. A custom `choice` is a last resort."""
    if choice.play is not None and choice.play.cards == view.hand:
        return choice
    actions = allowed_own_actions(view)
    if not actions or actions == [choice]:
        return choice
    trials = _Trials(view, seed, is_hurried=len(actions) > MANY_ACTIONS)
    prospects = {action: prospect for action in actions if (prospect := trials.prospect(action))}
    present = trials.present()
    if choice.is_custom:
        # An action after which the same choice comes again must gain something, or it would be taken for ever.
        useful = {action: one for action, one in prospects.items() if not one.is_free or one.worth > present}
        return max(useful, key=lambda action: useful[action].worth, default=choice)
    if (usual := trials.prospect(choice)) is None:
        return choice
    has_stalled = _has_stalled(view)

    def gain(action: Action) -> float:
        one = prospects[action]
        if one.may_end:
            return one.worth - usual.worth
        if has_stalled:
            return 0
        if abs(one.worth - present) < _ROUNDING:
            # A change to the plugin's state may lead to a goal, or only stall, so it is made half the time.
            is_worth_a_try = one.changes_state and seed % 2 == 0 and (one.is_free or choice.play is None)
            return 2 * _ROUNDING if is_worth_a_try and not usual.may_end else 0
        if one.is_free:
            return 0 if usual.worth == 1 else one.worth - present
        # After a play that leaves the turn open, the action may still come.
        return 0 if choice.play is not None and usual.keeps_turn else one.worth - usual.worth

    best = max(prospects, key=lambda action: (prospects[action].worth == 1, gain(action)), default=None)
    return best if best is not None and gain(best) > _ROUNDING else choice


def _has_stalled(view: View) -> bool:
    rules, players = view.rules, len(view.rules.playing)
    out_of_the_stock = len(rules.cards) - view.stock_size
    progress = max(out_of_the_stock - rules.deck.hand_size * players, 0) + out_of_the_stock - sum(view.hand_sizes)
    return view.moves > MOVES_A_PLAYER * players + MOVES_A_CARD * progress


class _Prospect(NamedTuple):
    worth: float
    """A rough chance of winning."""
    may_end: bool
    keeps_turn: bool
    is_free: bool
    """Whether the turn stays in the same phase."""
    changes_state: bool


class _State(NamedTuple):
    deal: Deal
    notes: Notes


class _Trials:
    """Moves made on the same sampled deals."""

    def __init__(self, view: View, seed: int, *, is_hurried: bool) -> None:
        self._view, self._seed, self._is_hurried = view, seed % 2**62, is_hurried
        self._samples: dict[int, _State] = {}
        self._ours = view.rules.match.team_of(view.seat)

    def present(self) -> float:
        """The worth of the position as it is."""
        return self._worth(self._view, self._view.hand, 0)

    def prospect(self, action: Action) -> _Prospect | None:
        """None if the plugin cannot make the move on the samples, as when its state speaks of a hidden card."""
        view, after = self._view, self._outcomes(action, range(1))
        if not (self._is_hurried and after and self._is_plain(after[0])):
            after |= self._outcomes(action, range(1, SAMPLES))
        if may_end := any(state.deal.is_over for state in after.values()):
            after |= self._outcomes(action, range(SAMPLES, SAMPLES_OF_AN_ENDING))
        if not after:
            return None
        hands = [state.deal.view(view.seat).hand for state in after.values()]
        # A card that comes only in some samples is luck, unless the action asks for it.
        certain = reduce(and_, hands) | view.hand
        named = action.arguments.values() if action.is_custom else ()
        worths = [
            self._outcome_worth(
                number, state, hand & certain | CardSet([one for one in hand - certain if str(one) in named])
            )
            for (number, state), hand in zip(after.items(), hands, strict=True)
        ]
        number, first = next(iter(after.items()))
        later = first.deal.view(view.seat)
        keeps_turn = not may_end and later.turns == view.turns
        is_free = keeps_turn and later.phase == view.phase
        return _Prospect(sum(worths) / len(worths), may_end, keeps_turn, is_free, self._changes_state(number, first))

    def _sample(self, number: int) -> _State:
        if number not in self._samples:
            frame = self._view.sample(self._seed + number)._frame
            assert frame.notes is not None
            self._samples[number] = _State(frame.core, frame.notes)
        return self._samples[number]

    def _outcomes(self, action: Action, numbers: range) -> dict[int, _State]:
        outcomes = {}
        for number in numbers:
            with suppress(RemeldError):
                move = HookedMove(self._view.rules, *self._sample(number), (self._seed + number, 0))
                outcomes[number] = _State(*(move.perform if action.is_custom else move.apply)(action))
        return outcomes

    def _is_plain(self, state: _State) -> bool:
        return not state.notes.chance and state.deal.view(self._view.seat).hand <= self._view.hand

    def _changes_state(self, number: int, state: _State) -> bool:
        before = self._sample(number).notes
        return (state.notes.state, state.notes.secrets) != (before.state, before.secrets)

    def _outcome_worth(self, number: int, state: _State, known: CardSet) -> float:
        rules, seat = self._view.rules, self._view.seat
        if (outcome := state.deal.outcome) is not None:
            with suppress(RemeldError):
                return float(seat in score_deal(ending_of(rules, outcome, state.notes)).winners)
            return 0
        return self._worth(state.deal.view(seat), known, self._score_effect(number, state))

    def _score_effect(self, number: int, state: _State) -> float:
        """How many cards the change in the plugin's state is worth, if the deal were scored as it lay before."""
        rules, seat, (deal, before) = self._view.rules, self._view.seat, self._sample(number)
        if not rules._hooks.overrides("remeld_score_deal") or not self._changes_state(number, state):
            return 0
        outcome = deal.edit(lambda editor: editor.end("blocked", None)).outcome
        assert outcome is not None
        a_card = max(abs(rules.points(rules.cards)) / len(rules.cards), 1) * (1 if rules.match.high_wins else -1)

        def lead(notes: Notes) -> float:
            result = score_deal(ending_of(rules, outcome, notes))
            theirs = [result.scores[other] for other in rules.playing if other not in self._ours]
            return (result.scores[seat] - sum(theirs) / len(theirs)) / a_card + (seat in result.winners)

        with suppress(RemeldError):
            return max(-MOST_SCORE_EFFECT, min(lead(state.notes) - lead(before), MOST_SCORE_EFFECT))
        return 0

    def _worth(self, view: View, known: CardSet, head_start: float) -> float:
        """The share of the odds that this seat's side has, if only the `known` cards of its hand are counted on."""
        (left, paired), unknown = view._leftovers(known), len(view.hand) - len(known)
        drawn = max(0, min(unknown, self._view.stock_size - view.stock_size))
        jokers, stuck_jokers = (sum(card.is_joker for card in cards) for cards in (known, left))
        own = (
            LONELY * (len(left) - len(paired) - stuck_jokers)
            + PAIRED * len(paired)
            + PLAYABLE * (len(known) - len(left))
            + JOKER * jokers
            + FROM_THE_STOCK * drawn
            + FROM_A_HAND * (unknown - drawn)
            + A_POINT * view.rules.points(left)
        )
        distances = {seat: FROM_A_HAND * view.hand_sizes[seat] for seat in view.rules.playing}
        distances[view.seat] = own - head_start
        missed = self._missed_turns(view)
        odds = {seat: ODDS ** (distance + A_MISSED_TURN * missed[seat]) for seat, distance in distances.items()}
        return float(sum(odds.get(seat, 0) for seat in self._ours) / sum(odds.values()))

    def _missed_turns(self, view: View) -> list[int]:
        """The turns that each seat has yet to miss, with any that it has just missed."""
        missed, seats = list(view.missed_turns), self._view.rules.playing
        if view.turns > self._view.turns:
            place = seats.index(view.seat) + 1
            order = [*seats[place:], *seats[:place]]
            for seat in order[: order.index(view.to_move)]:
                missed[seat] += 1
        return missed
