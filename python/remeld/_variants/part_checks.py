"""Checks of a plugin's turn and teams that the core cannot make, since it knows no hooks and no matches."""

from typing import get_args

from remeld._support.messages import shown, unknown
from remeld._variants.hook_caller import Caller
from remeld._variants.loading import NAME, NAME_RULE
from remeld.plugin import MatchRule, Turn
from remeld.plugin._results import EventKind
from remeld.plugin._turn import BUILT_IN_ACTIONS, compels_play, custom_actions


def checked_turn(hooks: Caller, turn: Turn) -> Turn:
    for action in sorted(custom_actions(turn)):
        if not NAME.fullmatch(action):
            raise hooks.fault("remeld_turn", f"has the action {shown(action)}; use {NAME_RULE}")
        if not (hooks.has("remeld_actions") and hooks.has("remeld_perform")):
            raise hooks.fault("remeld_turn", f"has the action {action!r}: add remeld_actions and remeld_perform")
    kinds = (*BUILT_IN_ACTIONS, *sorted(custom_actions(turn)))
    for hook in ("remeld_veto", "remeld_perform", "remeld_advise"):
        for kind in (kind for concern in hooks.concerns(hook) for kind in concern.kinds or ()):
            # A later variant's turn may drop its base's action, so only an event's name is sure to be a slip.
            if kind not in kinds and kind in get_args(EventKind):
                raise hooks.fault(hook, f"is only for an {unknown('action', kind, kinds)}")
    if hooks.has("remeld_veto") and compels_play(turn) and not hooks.has("remeld_find_play"):
        raise hooks.fault("remeld_veto", "could refuse a compulsory play and stop the game: add remeld_find_play")
    return turn.replace(phases=tuple(phase.replace(steps=tuple(phase.steps)) for phase in turn.phases))


def checked_teams(hooks: Caller, match: MatchRule, players: int) -> tuple[tuple[int, ...], ...]:
    seats, everyone = [seat for team in match.teams for seat in team], set(range(players))
    if len(set(seats)) < len(seats) or not everyone.issuperset(seats) or len(match.team_of(0)) == players:
        wanted = f"two sides or more, with no seat twice and none but 0 to {players - 1}"
        raise hooks.fault("remeld_match", f"gives the teams {shown(match.teams)}; it must make {wanted}")
    return tuple(tuple(sorted(team)) for team in match.teams if team)
