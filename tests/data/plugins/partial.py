"""Variants whose parts state only some fields. Up to format 2, the other fields fell back to their defaults."""

from remeld.plugin import Deck, Limits, MatchRule, Melds, Opening, Variant, hookimpl


class ShortRummikub:
    @hookimpl
    def remeld_variant(self):
        return Variant("short-rummikub", "Rummikub with small hands, for two deals.", base="rummikub")

    @hookimpl
    def remeld_deck(self):
        return Deck(hand_size=10)

    @hookimpl
    def remeld_match(self):
        return MatchRule(deals=2)


class HardSabra:
    @hookimpl
    def remeld_variant(self):
        return Variant("hard-sabra", "Sabra with longer runs and a higher opening.", base="sabra")

    @hookimpl
    def remeld_melds(self):
        return Melds(min_run=4)

    @hookimpl
    def remeld_opening(self):
        return Opening(35)


class PairedZap:
    @hookimpl
    def remeld_variant(self):
        return Variant("paired-zap", "Zap in which a play lays two cards or more.", base="zap")

    @hookimpl
    def remeld_limits(self):
        return Limits(fewest=2)
