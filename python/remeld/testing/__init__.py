"""Checking a variant, from pytest or from `remeld check-variant`."""

import random
from collections.abc import Mapping

from msgspec import Struct

from remeld._play.game import MOST_SEED
from remeld._support.messages import whole
from remeld._variants import house_rules as _house_rules
from remeld._variants.lookup import VariantLike, resolve, rules_named
from remeld._variants.registry import registry
from remeld._variants.rules import Rules
from remeld._veto_audit.report import VetoReport, audit_veto
from remeld.errors import PluginError, RulesError
from remeld.testing import _checks, _sense
from remeld.testing._checked_deal import CheckedDeal, CheckFailed, failure
from remeld.testing._leaks import check_views
from remeld.testing._matches import check_match, check_whole_match
from remeld.testing._new_process import check_in_new_process
from remeld.testing._unread_options import check_options

__all__ = ["CheckFailed", "Report", "VetoReport", "check_variant"]

_DEALS = 6
_MOST_DEALS = 100_000
_DEALS_IN_NEW_PROCESS = 3
_SMALL_HANDS_A_DEAL, _MOST_SMALL_HANDS = 50, 2000


class Report(Struct, frozen=True):
    """A check that passed: the player counts, the deals and moves in all, and what had to be `skipped`.

    `veto` says what the variant's veto costs, if it has one.
    """

    variant: str
    players: tuple[int, ...]
    seed: int
    deals: int
    moves: int
    skipped: tuple[str, ...]
    veto: VetoReport | None = None


def check_variant(
    variant: VariantLike, players: int | None = None, *, deals: int = _DEALS, seed: int = 0, **options: object
) -> Report:
    """Plays `deals` seeded deals at every player count, or just at `players`, and raises `CheckFailed` at a fault.

    It checks that cards are conserved, every deal ends, offered actions are accepted, views leak nothing,
    copies, saves and replays match, a match can end, and the game makes sense. It counts the plays that a veto
    hides from bots and masks. Further keywords are the variant's options.
    """
    __tracebackhide__ = True
    deals, seed = whole(deals, "deals", 1, _MOST_DEALS), whole(seed, "the seed", 0, MOST_SEED)
    try:
        return _check(*_each_count(variant, players, options, seed), deals, seed)
    except CheckFailed as error:
        # The engine's frames would bury the plugin's own.
        raise error.with_traceback(None) from _raised_by_hook(error)


def _raised_by_hook(error: BaseException) -> BaseException | None:
    cause = error.__cause__
    return cause and (_raised_by_hook(cause) or (cause if isinstance(error, PluginError) else None))


def _check(tables: list[Rules], skipped: list[str], deals: int, seed: int) -> Report:
    kept, later_rules, moves = [], [], 0
    for rules in tables:
        for deal in range(deals):
            checked = _check_deal(rules, seed, deal)
            moves += len(checked.actions)
            kept += [checked] if deal < _DEALS_IN_NEW_PROCESS else []
        check_match(CheckedDeal(rules, seed, 0))
        for deal, later in enumerate(check_whole_match(CheckedDeal(rules, seed, 0))):
            _check_deal(later, seed, deal)
            later_rules.append(later)
    _checks.check_returns(CheckedDeal(tables[0], seed, 0))
    veto = _audit(kept, deals)
    check_options(CheckedDeal(tables[0], seed, 0))
    _sense.check_deals(tables, seed, veto)
    _sense.check_own_actions([*tables, *later_rules], seed)
    if obstacle := check_in_new_process(kept):
        skipped.append(f"replays in a new process, which worker processes also need: {obstacle}")
    counts = tuple(rules.players for rules in tables)
    return Report(tables[0].variant, counts, seed, deals * len(tables), moves, tuple(skipped), veto)


def _audit(kept_deals: list[CheckedDeal], deals: int) -> VetoReport | None:
    """Of the last player count, whose deck is the fullest."""
    rules, seed = kept_deals[-1].rules, kept_deals[-1].seed
    if not rules.has_veto:
        return None
    plays = [
        action.play for checked in kept_deals if checked.rules is rules for action in checked.actions if action.play
    ]
    melds = list(dict.fromkeys(meld for play in plays for meld in play.table))
    return audit_veto(rules, melds, min(deals * _SMALL_HANDS_A_DEAL, _MOST_SMALL_HANDS), seed)


def _check_deal(rules: Rules, seed: int, deal: int) -> CheckedDeal:
    checked, chance = CheckedDeal(rules, seed, deal), random.Random(f"{seed} {deal}")
    checked.play(_bots(rules, deal))
    _checks.check_cards(checked)
    # A hook that differs from run to run would fail the later checks too, for the wrong reason.
    _checks.check_replays(checked)
    check_views(checked, chance)
    _checks.check_copies(checked)
    _checks.check_actions(checked, chance)
    _checks.check_saves(checked, chance)
    return checked


def _each_count(
    variant: VariantLike, players: int | None, options: Mapping[str, object], seed: int
) -> tuple[list[Rules], list[str]]:
    """The rules for each player count, and the counts that the user's options rule out."""
    usual = resolve(variant, players, options)
    if players is not None or isinstance(variant, Rules):
        return [usual], []
    if _house_rules.is_file(variant) and _house_rules.read(variant).players is not None:
        return [usual], []
    tables, skipped = [], []
    for count in usual._about.players or ():
        try:
            tables.append(resolve(variant, count, options))
        except (RulesError, PluginError) as refusal:
            if isinstance(refusal, PluginError) or not _works_by_default(usual.variant, count):
                raise failure(usual.variant, "setup", (count, seed, 0, 0), str(refusal)) from refusal
            skipped.append(f"{count} players: {refusal}")
    return tables, skipped


def _works_by_default(name: str, count: int) -> bool:
    try:
        rules_named(name, count)
    except (RulesError, PluginError):
        return False
    return True


def _bots(rules: Rules, deal: int) -> list[str]:
    """By turns: all random, all greedy, and a mixed table that has the plugin's own bots too."""
    if deal % 3 < 2:
        return [("random", "greedy")[deal % 3]]
    mixed = [*registry().lineage(rules.variant)[-1].bots, "hoarder", "random", "points"]
    return [mixed[(deal // 3 + seat) % len(mixed)] for seat in range(rules.players)]
