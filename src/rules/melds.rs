//! Which cards make a meld.

use super::bounds::within;
use super::definition::Rules;
use super::grammar::{Grammar, Shape};
use super::melding::{JokerRule, Melding};
use super::reading::Dialect;
use crate::cards::{Card, CardSet, Cells, Error, Meld, Place, RulesFault};

impl Rules {
    /// Reads a table, such as `8H 9H JK=TH / 2C 2D 2S`.
    pub fn table(&self, text: &str) -> Result<Vec<Meld>, Error> {
        Dialect::Of(self).scanner().table(text, Dialect::Of(self))
    }

    /// Reads cards in their order, with what any joker stands for. They need not be a meld.
    pub fn places(&self, text: &str) -> Result<Vec<Place>, Error> {
        Dialect::Of(self).scanner().places(text, false)
    }

    /// Whether the melds are just the runs and groups of three or more of a standard deck.
    #[inline]
    pub(crate) fn has_classic_melds(&self) -> bool {
        let Melding { min_run, min_group, runs, groups, repeat_suits, ref wild_ranks, ref kinds, .. } = self.melding;
        (min_run, min_group, runs, groups, repeat_suits) == (3, 3, true, true, false)
            && self.deck.is_standard()
            && wild_ranks.is_empty()
            && kinds.is_empty()
    }

    /// Whether a plugin has added a kind of meld, or a tile that is more than a joker.
    pub(crate) fn has_own_melds(&self) -> bool {
        !self.melding.kinds.is_empty() || self.deck.wilds.iter().any(|wild| !wild.is_joker())
    }

    pub(super) fn shape(&self) -> Shape {
        let Rules { deck, melding, ace, .. } = self;
        Shape { suits: deck.suits, ranks: deck.ranks, ace: *ace, wilds: deck.wilds.clone(), melding: melding.clone() }
    }

    /// Every kind of meld, in one form.
    pub(crate) fn grammar(&self) -> Result<&Grammar, Error> {
        let Rules { deck, melding, ace, .. } = self;
        let fits = |known: &Shape| {
            (known.suits, known.ranks, known.ace, &known.wilds, &known.melding)
                == (deck.suits, deck.ranks, *ace, &deck.wilds, melding)
        };
        let made = self.grammars.get(fits, || (self.shape(), Grammar::new(self.shape())));
        made.as_ref().map_err(Error::clone)
    }

    /// Each run of the least length that the natural ones of `cards` could make.
    pub(crate) fn shortest_runs(&self, cards: CardSet) -> impl Iterator<Item = CardSet> {
        let (length, ranks) = (self.melding.min_run, self.deck.ranks);
        // Most cards start none, and a standard deck shows that at a glance.
        let starts =
            if self.has_classic_melds() { cards.within((cards.cells() & Cells::NATURALS).run_starts()) } else { cards };
        starts.distinct().filter_map(move |first| {
            let (rank, suit) = first.rank_and_suit().filter(|&(rank, _)| self.ace.room(rank, ranks) + 1 >= length)?;
            let run = (0..length).map(|later| Card::tile((rank - 1 + later) % ranks + 1, suit));
            run.map(|card| card.filter(|&card| cards.contains(card) && !self.is_wild(card))).collect()
        })
    }

    pub(super) fn validate_melds(&self) -> Result<(), Error> {
        if self.has_classic_melds() && self.first_cap().is_none_or(|(_, most)| most >= 3) {
            return self.melding.jokers_per_meld.map_or(Ok(()), |most| within("jokers_per_meld", most.into(), 1..=255));
        }
        self.grammar()?;
        let (Melding { min_run, min_group, .. }, refuse) =
            (self.melding.clone(), |why| Err(Error::Rules(RulesFault::Melds { fault: why })));
        let (suits, ranks, smallest) = (self.deck.suits, self.deck.ranks, self.melding.smallest());
        let largest_group = if self.melding.repeat_suits { suits * self.deck.packs + self.deck.jokers } else { suits };
        let (has_runs, has_groups) =
            (self.melding.runs && min_run <= ranks, self.melding.groups && min_group <= largest_group);
        if !has_runs && !has_groups && self.melding.kinds.is_empty() {
            let groups = if self.melding.groups {
                format!("min_group {min_group} is over {largest_group}")
            } else {
                "groups is false".into()
            };
            let runs = if self.melding.runs {
                format!("min_run {min_run} is over ranks {ranks}")
            } else {
                "runs is false".into()
            };
            return refuse(format!("there are no melds: {runs}, and {groups}"));
        }
        let (limit, most) = self.first_cap().unwrap_or(("max_play", usize::MAX));
        let shortest = match (has_runs, has_groups) {
            _ if !self.melding.kinds.is_empty() => smallest,
            (true, true) => min_run.min(min_group).into(),
            (true, false) => min_run.into(),
            (false, _) => min_group.into(),
        };
        if most + usize::from(self.deck.loose).min(usize::MAX - most) < shortest {
            return refuse(format!(
                "{limit} {most} is too few for a first meld: min_run and min_group ask for {shortest}"
            ));
        }
        if self.opening.as_ref().is_some_and(|opening| opening.run) && usize::from(min_run) > most.min(ranks.into()) {
            return refuse(format!("the opening needs a run, and min_run {min_run} is over ranks or {limit}"));
        }
        if self.opening.as_ref().is_some_and(|opening| opening.run) && !self.melding.runs {
            return refuse("the opening needs a run, and runs is false".into());
        }
        if self.has_own_melds() && self.joker_rule == JokerRule::Anchored {
            return refuse(
                "joker_rule anchored tells runs from groups, so it cannot go with melds of other kinds".into(),
            );
        }
        self.validate_own_melds()
    }

    /// Checks the wild tiles and the kinds of meld that a plugin adds.
    pub(crate) fn validate_own_melds(&self) -> Result<(), Error> {
        if self.deck.wilds.is_empty() && self.melding.kinds.is_empty() {
            return Ok(());
        }
        self.grammar()?.validate_size(self)
    }
}
