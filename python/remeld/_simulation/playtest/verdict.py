"""A playtest's figures in a designer's words. A remark claims a difference only where the figures call it real."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from remeld._simulation.playtest.figures import Figures, Gap, Judged, Order, Remark, Strategy
from remeld._simulation.report.tables import ORDINALS
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import counted, joined

# An edge in wins is a flaw from the first size on. One that may be as large as the second has not been ruled out.
_WORTH_NOTICE, _LARGE_EDGE = 0.03, 0.06
_OFTEN_BLOCKED, _OFTEN_CUT_SHORT = 0.1, 0.02
# The gain in wins from the ladder's foot to its top, as a part of an even share.
_MUCH_SKILL, _SOME_SKILL = 0.8, 0.35
# In a few games, every level may lose them all, which shows no spread.
_GAMES_TO_BLAME_LUCK = 100
_MORE = "A greater --effort would tell."
_STUDIES = {
    "hoarders": "The order of play among hoarders",
    "strong": "The order of play among strong players",
    "matches": "The length of a match",
    "ladder": "Skill",
    "actions": "The count of actions",
    "random": "The count of random players' actions",
    "search": "Most of the search for an exploit",
    "final": "The last round of the search for an exploit",
    "exploit": "The check of the best exploit",
}
# Each change from the base: its subject, the words for more and for less, and the format of the figure.
_CHANGES = {
    "hoarding": ("A hoarder's edge in wins is", "larger", "smaller", "{:+.0%}"),
    "exploit": ("The best simple strategy's edge is", "larger", "smaller", "{:+.0%}"),
    "skill": ("Each level of skill adds", "more wins", "fewer wins", "{:+.1%}"),
    "length": ("Deals are", "longer", "shorter", "{:.1f} turns"),
    "match_length": ("Matches are", "longer", "shorter", "{:.1f} deals"),
    "blocked": ("Blocked deals are", "commoner", "rarer", "{:.1%}"),
    "cut_short": ("Deals that are over before everyone has moved are", "commoner", "rarer", "{:.1%}"),
}
# Each flaw and, where a playtest can rule it out, the words for that.
_FLAWS = {
    "hoarding": ("Hoarding pays", "It does not pay"),
    "exploit": ("A simple strategy beats greedy play", "None was found"),
    "order": ("The order of play matters", None),
    "skill": ("Skill counts for little", None),
    "blocked": ("Many deals among some players end blocked", None),
    "cut_short": ("Deals are often over before everyone has moved", None),
    "coverage": ("Some rules never come up", None),
}
Changes = Mapping[str, Gap]


def verdict(found: Figures, base: Figures | None, changes: Changes) -> list[Remark]:
    """The flaws come first."""
    remarks = [
        *_hoarding(found),
        *_exploit(found),
        *(_order(kind, order) for kind, order in found.order.items()),
        *_skill(found),
        *_length(found),
        *_coverage(found),
        *([_against(found, base, changes)] if base else []),
        *(Remark("skipped", False, f"{_STUDIES[name]} was left out.", why) for name, why in found.skipped.items()),
    ]
    return sorted(remarks, key=lambda remark: not remark.is_flaw)


def pays(strategy: Strategy) -> bool | None:
    """Whether it wins enough more than the others to matter. None if too few games were played to say."""
    if strategy.edge.is_real and strategy.edge.mean >= _WORTH_NOTICE:
        return True
    return False if strategy.edge.high is not None and strategy.edge.high < _LARGE_EDGE else None


def percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _is_gain(gap: Gap | None) -> bool:
    return gap is not None and gap.is_real and gap.mean > 0


def _record(found: Figures, strategy: Strategy) -> str:
    """How a strategy fares, as the end of a sentence."""
    game, games = ("match", "matches") if found.in_matches else ("deal", "deals")
    par, lead = strategy.wins.mean - strategy.edge.mean, strategy.lead
    wins = f"wins {percent(strategy.wins.mean)} of {games} among greedy players, where an even share is {percent(par)}"
    if lead is None or not lead.is_real:
        return wins + ("." if lead is None else ". No gain or loss in score shows.")
    way = "better" if lead.mean > 0 else "worse"
    return f"{wins}. Its score is {way} than theirs by {abs(lead.mean):.{1 if abs(lead.mean) >= 0.1 else 2}f} a {game}."


def _hoarding(found: Figures) -> Iterator[Remark]:
    strategy, is_worth_it = found.hoarding, pays(found.hoarding)
    detail = f"A player who holds everything back {_record(found, strategy)}"
    if is_worth_it:
        is_gamble = strategy.lead is not None and strategy.lead.is_real and strategy.lead.mean < 0
        yield Remark(
            "hoarding", True, "Hoarding pays in wins, but costs points." if is_gamble else "Hoarding pays.", detail
        )
    elif _is_gain(strategy.lead):
        yield Remark("hoarding", True, "Hoarding pays in score.", detail)
    elif is_worth_it is None:
        yield Remark("hoarding", False, "It is not clear whether hoarding pays.", f"{detail} {_MORE}")
    else:
        headline = "Hoarding gains next to nothing." if _is_gain(strategy.edge) else "Hoarding does not pay."
        yield Remark("hoarding", False, headline, detail)


def _best_exploit(found: Figures) -> Strategy | None:
    """The search's winner, unless that was luck and plain hoarding does pay."""
    return found.hoarding if found.exploit and not pays(found.exploit) and pays(found.hoarding) else found.exploit


def _exploit(found: Figures) -> Iterator[Remark]:
    if (best := _best_exploit(found)) is None:
        return
    detail = f"{best.words}. On fresh shuffles, that {_record(found, best)}"
    if is_worth_it := pays(best):
        is_plain = best.bot == found.hoarding.bot
        headline = "The best exploit found is plain hoarding." if is_plain else "A simple strategy beats greedy play."
        yield Remark("exploit", True, headline, detail)
    elif is_worth_it is None:
        yield Remark("exploit", False, "No exploit was confirmed.", f"The best that was tried: {detail} {_MORE}")
    else:
        yield Remark(
            "exploit", False, "No simple way to win much more was found.", f"The best that was tried: {detail}"
        )
    if (other := found.score_exploit) and _is_gain(other.lead):
        detail = f"{other.words}. On fresh shuffles, that {_record(found, other)}"
        yield Remark("exploit", False, "Another strategy gains in score.", detail)


def uneven_place(order: Order) -> int | None:
    """The place with the largest real edge, for better or worse."""
    real = [place for place, edge in enumerate(order.edges) if edge.is_real]
    return max(real, key=lambda place: (round(abs(order.edges[place].mean), 9), -place), default=None)


def _order(kind: str, order: Order) -> Remark:
    topic, among = f"order/{kind}", f"among {kind} players"
    shares = f"From first to last, the places win {joined([percent(share.mean) for share in order.wins])}."
    if kind == "strong":
        shares += f" The players were the bot {order.bot}."
    if (place := uneven_place(order)) is not None:
        edge = order.edges[place].mean
        is_flaw = abs(edge) >= _WORTH_NOTICE
        who = {0: "first", len(order.wins) - 1: "last"}.get(place, ORDINALS[place])
        clear, slight = ("an advantage", "a slight advantage") if edge > 0 else ("a handicap", "a slight handicap")
        return Remark(topic, is_flaw, f"Going {who} is {clear if is_flaw else slight} {among}.", shares)
    if max(abs(end or 0) for edge in order.edges for end in (edge.low, edge.high)) < _LARGE_EDGE:
        return Remark(topic, False, f"The order of play looks fair {among}.", shares)
    detail = f"{shares} The games were too few to rule an edge out. {_MORE}"
    return Remark(topic, False, f"No place showed an edge {among}.", detail)


def _skill(found: Figures) -> Iterator[Remark]:
    if (skill := found.skill) is None:
        return
    foot, top, steps = percent(skill.wins[0].mean), percent(skill.wins[-1].mean), len(skill.wins) - 1
    detail = f"Among {skill.field} players, the ladder's weakest bot wins {foot} and its strongest {top}."
    par = fmean(share.mean for share in found.order["greedy"].wins)
    gain, most = skill.rise.mean * steps, (skill.rise.high or 0) * steps
    if skill.rise.is_real and gain < 0:
        yield Remark("skill", True, "Weaker players win more.", detail)
    elif most < _SOME_SKILL * par and skill.games >= _GAMES_TO_BLAME_LUCK:
        yield Remark("skill", True, "Luck decides far more than skill.", detail)
    elif skill.rise.is_real:
        yield Remark(
            "skill", False, "Skill counts for a lot." if gain >= _MUCH_SKILL * par else "Skill counts.", detail
        )
    else:
        yield Remark("skill", False, "It is not clear how much skill counts.", f"{detail} {_MORE}")


def _length(found: Figures) -> Iterator[Remark]:
    turns = found.length.mean
    detail = f"That is among greedy players, who each have about {counted(round(turns / found.players) or 1, 'turn')}."
    if found.match_length:
        detail += f" A match lasts about {counted(round(found.match_length.mean), 'deal')}."
    if found.blocked.mean and not _exceeds(found.blocked, _OFTEN_BLOCKED):
        detail += f" In {percent(found.blocked.mean)} of deals, nobody can go on."
    yield Remark("length", False, f"A deal lasts about {counted(round(turns), 'turn')}.", detail)
    blocked = found.endings.get("blocked", {})
    often = [
        f"{percent(share.mean)} of deals among {kind} players"
        for kind, share in blocked.items()
        if kind in found.order and _exceeds(share, _OFTEN_BLOCKED)
    ]
    if often:
        yield Remark("blocked", True, "Many deals end blocked.", f"Every player passes in {joined(often)}.")
    if (short := found.cut_short) and short.mean:
        is_flaw = _exceeds(short, _OFTEN_CUT_SHORT)
        headline = f"{'Deals are often' if is_flaw else 'A deal can be'} over before everyone has moved."
        yield Remark(
            "cut_short", is_flaw, headline, f"That happens in {percent(short.mean)} of deals among greedy players."
        )


def _exceeds(share: Estimate, limit: float) -> bool:
    return (share.low or 0) > limit


def _coverage(found: Figures) -> Iterator[Remark]:
    def seen(shares: Mapping[str, Estimate]) -> set[str]:
        return {kind for kind, share in shares.items() if share.mean}

    unseen = [f'the ending "{end}"' for end in found.unseen_endings]
    unseen += [f'the action "{action}"' for action, shares in found.actions.items() if shares and not seen(shares)]
    shunned = [
        f'the ending "{end}"'
        for end, shares in found.endings.items()
        if seen(shares) == {"random"} and end != "blocked"
    ]
    shunned += [f'the action "{action}"' for action, shares in found.actions.items() if seen(shares) == {"random"}]
    if unseen:
        yield Remark("coverage", True, "Some rules never came up.", f"No deal had {joined(unseen, 'or')}.")
    if shunned:
        detail = f"They alone met {joined(shunned)}. The other bots may not see the use of it."
        yield Remark("coverage", False, "Some rules came up only among random players.", detail)
    if not unseen and not shunned and all(found.actions.values()):
        detail = f"Endings: {', '.join(found.endings)}. Actions: {', '.join(found.actions)}."
        yield Remark("coverage", False, "Every ending and action came up.", detail)


def _against(found: Figures, base: Figures, changes: Changes) -> Remark:
    ours, theirs = _compared(found), _compared(base)
    real = {name: gap.mean > 0 for name, gap in changes.items() if gap.is_real}
    sentences = [
        f"{subject} {up if real[name] else down}: {form.format(ours[name])} against {form.format(theirs[name])}."
        for name, (subject, up, down, form) in _CHANGES.items()
        if name in real
    ]
    if kinds := [kind for kind in found.order if any(name.startswith(f"order/{kind}/") for name in real)]:
        sentences.append(f"The places in the order fare differently among {joined(kinds)} players.")
    if not sentences:
        return Remark("base", False, f"No difference from {base.name} shows.", "Both played the same shuffles.")
    return Remark("base", False, f"It differs from {base.name}.", " ".join(sentences))


def _compared(found: Figures) -> dict[str, float]:
    figures = {
        "hoarding": found.hoarding.edge,
        "exploit": found.exploit and found.exploit.edge,
        "skill": found.skill and found.skill.rise,
        "length": found.length,
        "match_length": found.match_length,
        "blocked": found.blocked,
        "cut_short": found.cut_short,
    }
    return {name: figure.mean for name, figure in figures.items() if figure}


def sweep_verdict(settings: Sequence[Judged]) -> list[Remark]:
    """Which settings have each flaw, and which are free of it."""
    remarks = []
    for topic, (flaw, cure) in _FLAWS.items():
        flawed, sound, unclear = list[str](), list[str](), list[str]()
        for found in settings:
            strategy = {"hoarding": found.hoarding, "exploit": found.exploit}.get(topic)
            if any(remark.is_flaw and remark.topic.partition("/")[0] == topic for remark in found.verdict):
                flawed.append(found.name)
            else:
                (unclear if cure and (strategy is None or pays(strategy) is None) else sound).append(found.name)
        doubt = f"It is not clear with {joined(unclear)}. {_MORE}" * bool(unclear)
        if flawed:
            rest = f"{cure or 'That did not show'} with {joined(sound)}. " * bool(sound)
            where = joined(flawed) if sound or unclear else "every setting"
            remarks.append(Remark(topic, True, f"{flaw} with {where}.", (rest + doubt).strip()))
        elif cure:
            remarks.append(Remark(topic, False, f"No setting showed that {flaw[0].lower()}{flaw[1:]}.", doubt))
    if skipping := [found.name for found in settings if found.skipped]:
        remarks.append(Remark("skipped", False, f"Some studies were left out with {joined(skipping)}.", _MORE))
    return remarks
