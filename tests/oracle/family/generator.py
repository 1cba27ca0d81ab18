"""Random rules and small positions under them, the same for the same seed."""

from collections import Counter
from dataclasses import replace

from .melds import has_too_many_jokers, melds_from
from .sheet import COLOURS, JOKER, Case, Kind, Opening, PlayStep, Sheet, WildTile, tiles_in
from .supply import Effort
from .twist import TWIST_TILES

STYLES = ("options", "jokers", "openings", "sets", "wild ranks", "twist", "tiles", "kinds")


def random_case(rng, style, melds=(0, 3), hand=(2, 6), width=(2, 6)):
    """A position whose tiles come from a few colours and numbers, so that they have much to do with each other."""
    sheet = _melding(rng, _tile_set(rng, style), style)
    first, colours = rng.randrange(sheet.ranks), rng.sample(sheet.colours, min(sheet.suits, rng.randint(2, 5)))
    numbers = {(first + step) % sheet.ranks + 1 for step in range(rng.randint(*width))}
    faces = [f"{colour}{number}" for number in sorted(numbers) for colour in colours]
    sheet = _own_melds(rng, sheet, style, faces, sorted(numbers))
    deck = Counter(dict.fromkeys(faces, sheet.packs))
    deck += Counter({JOKER: sheet.jokers} | {wild.name: wild.copies for wild in sheet.wilds})
    table = []
    for _ in range(rng.randint(*melds)):
        if deck.total() > hand[1] + 4 and (meld := _random_meld(rng, sheet, deck, 3 / melds[1])):
            table.append(meld)
            deck -= tiles_in([meld])
    favoured = [face for meld in table for tile, face in meld if tile != face] + list(filter(sheet.is_wild, deck))
    must_open = rng.random() < (1 if style == "openings" else 0.25)
    ready = tiles_in([_random_meld(rng, sheet, deck) or ()] * must_open)
    deck -= ready
    held = (*ready.elements(), *_draw(rng, deck, max(1, rng.randint(*hand) + must_open - ready.total()), favoured))
    loose = _draw(rng, deck, rng.choice([0, 0, 0, 1, 2]), favoured)
    if must_open:
        sheet = replace(sheet, opening=_opening(rng, held))
    if rng.random() < 0.25:
        limits = [{"most": rng.randint(3, 5)}] * 2 + [{"fewest": rng.randint(2, 3)}]
        sheet = replace(sheet, **rng.choice([*limits, {"required": held[:1]}, {"barred": held[:1]}]))
    return Case(sheet, tuple(table), held, loose, opened=sheet.opening is None)


def with_steps(rng, case):
    """The case with one to three ways to play, and at times a cap on the turn."""
    steps = []
    for _ in range(rng.randint(1, 3)):
        fewest, tile = rng.choice([1, 1, 2, 3, 3, 4]), (rng.choice(case.hand),)
        cards = rng.choice([{}, {}, {}, {"required": tile}, {"barred": tile}])
        most = rng.choice([None, fewest, fewest, fewest + 1])
        steps.append(PlayStep(fewest, most, uses_table=fewest < 3 or rng.random() < 0.5, **cards))
    return replace(case, sheet=replace(case.sheet, steps=tuple(steps), most_per_turn=rng.choice([None, None, 4])))


def _tile_set(rng, style):
    sizes = [(4, 13), (rng.randint(2, 5), rng.randint(3, 7))]
    if style == "sets":
        sizes = [sizes[1], (rng.randint(2, 8), rng.randint(3, 26)), (8, 26)]
    # The engine takes longest over the rules of Twist, and less for few tiles.
    suits, ranks = rng.choice(sizes + [(rng.randint(2, 4), rng.randint(3, 6))] * 8 * (style == "twist"))
    jokers = rng.randint(2, 6) if style == "jokers" else rng.choice([0, 1, 2, 2, 3, 4])
    return Sheet(suits, ranks, rng.randint(1, 4), jokers, ace=rng.choice(["low", "high", "either", "wrap"]))


def _melding(rng, sheet, style):
    rules = ["pinned", "frozen", "frozen"] + ["anchored"] * (style not in ("twist", "tiles", "kinds"))
    choices = {
        "min_run": rng.choice([2, 2, 4, 4, 5, 6]),
        "min_group": rng.choice([2, 2, 4, 4, 5, 8]),
        rng.choice(["groups", "runs"]): False,
        "repeat_suits": True,
        "wild_ranks": tuple(rng.sample(range(1, sheet.ranks + 1), rng.randint(1, 2))),
    }
    chance = 0.35 if style == "options" else 0.12
    return replace(
        sheet,
        **{name: value for name, value in choices.items() if rng.random() < chance},
        joker_rule=rng.choice(rules + ["free"] * 2 * (style != "jokers")),
        jokers_per_meld=rng.choice([None, None, None, 1, 2, 3]),
        group_joker=rng.choice(["declared", "either", "both"]),
    )


def _own_melds(rng, sheet, style, faces, numbers):
    if style == "wild ranks":
        return replace(sheet, wild_ranks=tuple(rng.sample(numbers, 1 + (len(numbers) > 4 and rng.random() < 0.3))))
    if style == "twist":
        return replace(sheet, wilds=TWIST_TILES, twist=True)
    if style not in ("tiles", "kinds"):
        return sheet
    names = rng.sample(["star", "moon", "comet"], rng.randint(style == "tiles", 2))
    wilds = [_wild_tile(rng, name, faces) for name in names]
    kinds = []
    if style == "kinds":
        keys = [WildTile("key", rng.randint(1, 3), 0, None, rng.choice([None, None, 0, 9]))] * (rng.random() < 0.5)
        kinds = [rng.choice([_tangled_kind, _stepping_kind])(rng, faces, bool(keys)) for _ in range(rng.randint(1, 2))]
        wilds += keys * any(tile for kind in kinds for state in kind.states for _, tile, _, _ in state)
    return replace(sheet, wilds=tuple(wilds), kinds=tuple(kinds))


def _wild_tile(rng, name, faces):
    only = frozenset(rng.sample(faces, rng.randint(1, len(faces)))) if rng.random() < 0.4 else None
    return WildTile(
        name, rng.randint(1, 3), rng.choice([1, 1, 1, 2, 2, 3]), only, rng.choice([None, None, None, 0, 12])
    )


def _tangled_kind(rng, faces, has_key):
    """A few states joined at random, loops included, along a path that reaches them all."""
    count, faces = rng.randint(1, 5), rng.sample(faces, min(len(faces), rng.randint(2, 7)))
    sides = rng.choice([["left"], ["left"], ["left", "right"], ["left", "right", "both"], ["both", "left"]])

    def place(then):
        tile = "key" if has_key and rng.random() < 0.2 else None
        return None if tile and rng.random() < 0.5 else rng.choice(faces), tile, rng.choice(sides), then

    def others(state):
        targets = range(1, count + 1) if rng.random() < 0.3 else range(state + 1, count + 1)
        return [place(rng.choice(targets)) for _ in range(rng.randint(0, 2) if targets else 0)]

    states = [(place(state + 1), *others(state)) for state in range(count)] + [tuple(others(count))]
    complete = {count, *(state for state in range(1, count) if rng.random() < 0.5)}
    return Kind(tuple(states), frozenset(complete), rng.randint(2, max(2, min(count, 4))))


def _stepping_kind(rng, faces, has_key):
    """Each card follows the last by one rule, as in a run by twos or one of changing colours."""
    step, side = rng.choice([1, 1, 2, -1]), rng.choice(["left", "left", "right", "both"])
    shifts = rng.choice([{0}, {1, -1}, set(range(-7, 8)) - {0}, set(range(-7, 8))])

    def follows(last, face):
        return int(face[1:]) - int(last[1:]) == step and COLOURS.index(face[0]) - COLOURS.index(last[0]) in shifts

    def places(last):
        found = [(face, None, side, at) for at, face in enumerate(faces, 1) if last is None or follows(last, face)]
        return (*found, *((face, "key", side, at) for face, _, _, at in found[: 2 * has_key]))

    return Kind(tuple(map(places, [None, *faces])), frozenset(range(1, len(faces) + 1)), rng.choice([2, 2, 3, 3]))


def _opening(rng, hand):
    values = rng.choice([Opening().values, Opening().values, tuple(rng.randint(0, 12) for _ in range(27))])
    in_hand = sum(values[int(tile[1:])] if tile[-1].isdigit() else 8 for tile in hand)
    points, uses_table = rng.randint(0, in_hand * 4 // 5), rng.random() < 0.25
    run = rng.random() < 0.15 or (uses_table and not points)
    return Opening(
        points, values, uses_table, run, rng.choice(["count", "count", "zero", "barred"]), rng.random() < 0.4
    )


def _random_meld(rng, sheet, deck, wildness=1):
    natural = [tile for tile in deck.elements() if not sheet.is_wild(tile)]
    wild = [tile for tile in deck.elements() if sheet.is_wild(tile)]
    wild = rng.sample(wild, min(len(wild), rng.choice([0, 1, 1, 1, 2]) * (rng.random() < wildness)))
    found = melds_from(sheet, rng.sample(natural, min(len(natural), 9)) + wild, Effort(20_000))
    melds = [meld for meld, _, _ in found if len(meld) <= 6 and not has_too_many_jokers(sheet, meld)]
    return rng.choices(melds, [3 ** -len(meld) for meld in melds])[0] if melds else None


def _draw(rng, deck, count, favoured):
    drawn = []
    for _ in range(min(count, deck.total())):
        wanted = [tile for tile in favoured if deck[tile]]
        drawn.append(rng.choice(wanted if wanted and rng.random() < 0.15 else list(deck.elements())))
        deck[drawn[-1]] -= 1
    return tuple(drawn)
