"""Rummikub Twist: jokers that fill two places, that change a run's colour, and that mirror a meld."""

from remeld.plugin import MeldKind, Variant, Variation, Wild, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    return Variant("twist", "Rummikub with double, colour-change and mirror jokers.", range(2, 5), base="rummikub")


@hookimpl
def remeld_wilds() -> list[Wild]:
    """A double is two numbers of a run, or two colours of a group. A change is one number of a run, which goes on
    in another colour. A mirror stands in the middle of a meld, and counts nothing.
    """
    return [Wild("double", fills=2), Wild("change", fills=0), Wild("mirror", fills=0)]


@hookimpl
def remeld_meld_kinds() -> list[MeldKind]:
    """A run changes colour at each change. A mirrored meld is a run, up or down, or a group, then the mirror, and
    then the same places in reverse: r2 r3 mirror r3 r2.
    """
    return [
        MeldKind("run that changes colour", Variation(change="change")),
        MeldKind("mirrored meld", Variation(change="change", mirror="mirror")),
    ]
