//! Lower bounds on the loss of a state.

use super::nogoods::Refutation;
use super::puzzle::{Counters, IMPOSSIBLE, Isolated, Puzzle, State, UNCAPPED};
use crate::cards::Card;
use crate::rules::{Symbols, Tally};
use crate::sorting::SmallSort;

/// One wild card is this many shares, so that the cards of a meld can divide it evenly.
const SHARES_A_WILD: i64 = 60;

impl<const W: usize> Puzzle<'_, W> {
    /// Notes which cards are isolated, and takes out those that fit no meld at all, unless one must be melded.
    pub(super) fn find_isolated(&mut self) -> Option<()> {
        let in_a_way = self.ways.iter().fold(Symbols::EMPTY, |items, &way| items | way);
        let isolated = self.root.items.exceeds(&self.loose) & !in_a_way & self.naturals;
        for item in isolated.iter() {
            match self.share(item, isolated) {
                Some(share) => self.isolated.push(Isolated { item, share, weight: self.weight(item).max(0).into() }),
                None if self.root.items.exceeds(&self.optional).has(item) => return None,
                None => self.root.items = self.root.items.within(!Symbols::one(item)),
            }
        }
        self.isolated.small_sort_by(|a, b| (b.weight * a.share).cmp(&(a.weight * b.share)));
        Some(())
    }

    fn share(&self, item: usize, isolated: Symbols<W>) -> Option<i64> {
        let (supply, mut least) = (self.supply(&self.root.items), None);
        for source in &self.sources {
            let (specials, jokers) = (source.section.specials.len() as i64, self.root.counters.jokers.min(source.room));
            for batch in source.section.through(item).iter().filter(|_| specials > 0 || jokers > 0) {
                let (lacks, mut others) = (batch.lacks(supply), Tally::default());
                batch.needing(isolated, 0).chain(batch.needing(isolated, 1)).for_each(|patterns| others.add(patterns));
                for lack in 0..=jokers.min(4) {
                    let fitting = batch.all() & !lacks.at_least(lack + 1);
                    let cards = match (1..=4).rfind(|&count| others.at_least(count) & fitting != 0) {
                        None => continue,
                        Some(count) if count == 4 || batch.irregular != 0 => batch.longest as i64,
                        Some(count) => count.into(),
                    };
                    let share = SHARES_A_WILD * (specials + i64::from(lack)).max(1) / cards;
                    least = Some(share.min(least.unwrap_or(share)));
                }
            }
        }
        least
    }

    /// Why `state` must lose more than `slack`, if a bound shows that.
    #[inline(always)]
    pub fn refute(&self, state: &State<W>, slack: i32) -> Option<Refutation<W>> {
        let failure = self.isolated_bound(state);
        if failure.bound > slack || !self.strict {
            return Some(failure).filter(|_| failure.bound > slack);
        }
        let optional = self.optional.present();
        if self.falls_short(state) {
            let counts_melds = self.case.threshold.is_some_and(|opening| !opening.uses_table);
            return Some(Refutation::hopeless(if counts_melds { Symbols::ALL } else { optional }));
        }
        let bound = self.beyond_cap(state);
        (bound > slack).then_some(Refutation { bound, scarce: Symbols::EMPTY, awkward: optional })
    }

    /// The least loss among isolated cards, if the wild cards are shared out where they save most.
    #[inline(always)]
    fn isolated_bound(&self, state: &State<W>) -> Refutation<W> {
        let wild = i64::from(state.counters.jokers) + i64::from(state.items.within(self.specials).total());
        let (mut spare, mut lost, mut awkward) = (SHARES_A_WILD * wild, 0, Symbols::EMPTY);
        let present = || self.isolated.iter().filter(|card| state.items.present().has(card.item));
        let must = state.items.exceeds(&self.optional);
        for card in present().filter(|card| must.has(card.item)) {
            spare -= card.share * i64::from(state.items.at(card.item) - self.optional.at(card.item));
            awkward |= Symbols::one(card.item);
        }
        if spare < 0 {
            return Refutation { bound: IMPOSSIBLE, scarce: self.specials, awkward };
        }
        for card in present().filter(|card| self.positive.has(card.item)) {
            let copies = i64::from(self.in_hand(card.item, state.items.at(card.item)));
            let unmet = (copies * card.share - spare).max(0);
            spare = (spare - copies * card.share).max(0);
            if unmet > 0 {
                lost += (unmet * card.weight + card.share - 1) / card.share;
            }
            awkward |= Symbols::one(card.item);
        }
        Refutation { bound: lost as i32, scarce: self.specials, awkward }
    }

    /// Whether the cards and points still needed cannot be had.
    fn falls_short(&self, state: &State<W>) -> bool {
        let Counters { jokers, room, need, short } = state.counters;
        let in_hand = |item: usize| self.in_hand(item, state.items.at(item));
        let symbols = || state.items.present().iter().take_while(|&item| item < self.grammar.cards().len());
        let is_short = self.case.threshold.filter(|_| short > 0).is_some_and(|opening| {
            let most = |card| self.case.rules.greatest_worth(opening, card, self.greatest_value);
            let copies = |item| i32::from(if opening.uses_table { in_hand(item) } else { state.items.at(item) });
            let by_jokers = if opening.uses_table { 0 } else { i32::from(jokers) * most(Card::JOKER) };
            let (mut by_forced, mut by_hand, mut greatest, mut forced) = (by_jokers, 0, 0, i32::from(jokers));
            for item in symbols() {
                let (worth, optional) = (most(self.grammar.cards()[item]), i32::from(in_hand(item)));
                by_forced += worth * (copies(item) - optional);
                by_hand += worth * optional;
                forced += copies(item) - optional;
                greatest = greatest.max(worth * optional.min(1));
            }
            let has_no_room = !opening.uses_table && forced + i32::from(room) < self.shortest;
            has_no_room || by_forced + by_hand.min(greatest.saturating_mul(room.into())) < short.into()
        });
        is_short || need > 0 && symbols().map(in_hand).sum::<u16>() < need
    }

    /// The least loss that the cap forces.
    fn beyond_cap(&self, state: &State<W>) -> i32 {
        if state.counters.room == UNCAPPED {
            return 0;
        }
        let copies = |item: usize| {
            let count = self.in_hand(item, state.items.at(item));
            std::iter::repeat_n(self.weight(item), count.into())
        };
        let mut weights: Vec<i32> = (state.items.present() & self.positive).iter().flat_map(copies).collect();
        weights.small_sort();
        weights.iter().rev().skip(state.counters.room.into()).sum()
    }
}
