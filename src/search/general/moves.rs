//! The melds that could take one item.

use std::ops::RangeInclusive;

use super::layers::Layers;
use super::puzzle::{Move, Puzzle, Source, State};
use crate::cards::{Meld, Place};
use crate::rules::{Pattern, PatternBatch, Symbols, Word};
use crate::sorting::SmallSort;

impl<'a, const W: usize> Puzzle<'a, W> {
    /// The patterns of a source that could take `item`.
    #[inline(always)]
    pub fn candidates(&self, source: &Source<'a, W>, item: usize) -> &'a [PatternBatch] {
        if self.naturals.has(item) {
            return source.section.through(item);
        }
        match self.pins().find(|pin| pin.0 == item) {
            Some((_, face, _)) => source.section.through(face),
            None if source.takes.present().has(item) => source.section.batches(),
            None => &[],
        }
    }

    /// The item of each pin, the symbol that it acts as, and whether it must be in a group or must not.
    #[inline(always)]
    pub fn pins(&self) -> impl Iterator<Item = (usize, usize, Option<bool>)> {
        let face = |card| self.grammar.symbol(card).map_or(0, usize::from);
        let items = self.grammar.cards().len()..;
        items.zip(self.case.pins).map(move |(item, pin)| (item, face(pin.place.face), pin.in_group))
    }

    /// The items of which there is a copy, and two. A card that a pin acts as counts as both.
    #[inline(always)]
    pub fn supply(&self, items: &Layers<W>) -> [Symbols<W>; 2] {
        let pinned: Symbols<W> = self.pins().filter(|pin| items.present().has(pin.0)).map(|pin| pin.1).collect();
        [items.present() | pinned, items.above(1) | pinned]
    }

    /// Whether a regular pattern can be filled in only one way that is worth trying: by each card that is there.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !self.substitutes && self.case.pins.is_empty()
    }

    /// The pattern of `start`, filled with each card that is there and with jokers for the rest.
    #[inline(always)]
    pub fn plain_filling(&self, start: Move<W>, pattern: &Pattern, supply: [Symbols<W>; 2]) -> Move<W> {
        let [once, twice] = pattern.needs();
        let jokers = (once & !supply[0]).count() + (twice & !supply[1]).count();
        Move { used: start.used.plus(once & supply[0]).plus(twice & supply[1]), jokers, ..start }
    }

    /// The moves that make the melds of `table`, as far as the catalogue has them.
    pub fn moves_of(&self, table: &[Meld]) -> Vec<Move<W>> {
        let move_of = |places: &[Place]| {
            let symbols = places.iter().filter_map(|place| self.grammar.symbol(place.face));
            let (mut specials, mut naturals): (Word, Word) = symbols.partition(|&one| self.specials.has(one.into()));
            specials.small_sort();
            naturals.small_sort();
            let source = self.sources.iter().position(|one| one.block.is_none() && one.section.specials == specials)?;
            let (pattern, takes) = (self.sources[source].section.with_naturals(&naturals)?, self.sources[source].takes);
            let jokers = places.iter().filter(|place| self.grammar.is_joker(place.tile)).count() as u8;
            let used = takes.plus(naturals.iter().map(|&one| one.into()).collect());
            Some(Move { source: source as u16, pattern: pattern as u32, used, jokers })
        };
        let parts = |meld: &Meld| {
            let places = meld.listed();
            let (first, last) = places.split_at(places.len() / 2);
            move_of(&places).map_or_else(|| [move_of(first), move_of(last)], |whole| [Some(whole), None])
        };
        table.iter().flat_map(parts).flatten().collect()
    }

    pub fn pattern(&self, made: &Move<W>) -> &Pattern {
        &self.sources[usize::from(made.source)].section.patterns[made.pattern as usize]
    }

    /// The meld of `old`, filled again from `state`, if that takes no more jokers than before.
    #[inline(always)]
    pub fn remade(&self, old: &Move<W>, state: &State<W>) -> Option<Move<W>> {
        let (source, pattern) = (&self.sources[usize::from(old.source)], self.pattern(old));
        let made = self.plain_filling(Move { used: source.takes, ..*old }, pattern, self.supply(&state.items));
        let fits = source.takes.exceeds(&state.items).is_empty() && pattern.is_regular();
        (fits && made.jokers <= old.jokers.min(state.counters.jokers).min(source.room)).then_some(made)
    }

    /// Appends each way to fill the pattern of `start` with so many `jokers` that takes `item`.
    pub fn fillings(
        &self,
        state: &State<W>,
        start: Move<W>,
        item: usize,
        jokers: RangeInclusive<u8>,
        out: &mut Vec<Move<W>>,
    ) {
        let source = &self.sources[usize::from(start.source)];
        let pattern = &source.section.patterns[start.pattern as usize];
        Filler { puzzle: self, state, pattern, item, jokers, out }.fill(start, 0, 0, source.room);
    }
}

struct Filler<'a, const W: usize> {
    puzzle: &'a Puzzle<'a, W>,
    state: &'a State<W>,
    pattern: &'a Pattern,
    item: usize,
    jokers: RangeInclusive<u8>,
    out: &'a mut Vec<Move<W>>,
}

impl<const W: usize> Filler<'_, W> {
    /// Fills the places from `at` on. To avoid duplicates, equal places take cards, then pins, then jokers.
    /// `last` is the item that the place before took.
    fn fill(&mut self, made: Move<W>, at: usize, last: usize, room: u8) {
        let naturals = &self.pattern.naturals;
        let Some(symbol) = naturals.get(at).map(|&symbol| usize::from(symbol)) else {
            if made.used.present().has(self.item) && self.jokers.contains(&made.jokers) {
                self.out.push(made);
            }
            return;
        };
        let last = if at > 0 && naturals[at - 1] == naturals[at] { last } else { 0 };
        let (left, puzzle) = (self.state.items.exceeds(&made.used), self.puzzle);
        let with = |item| Move { used: made.used.plus(Symbols::one(item)), ..made };
        if left.has(symbol) && last <= symbol {
            self.fill(with(symbol), at + 1, symbol, room);
        }
        let Some(room) = room.checked_sub(1) else { return };
        for (pin, _, in_group) in puzzle.pins().filter(|&(pin, face, _)| face == symbol && left.has(pin) && last < pin)
        {
            if in_group.is_none_or(|in_group| in_group == self.is_group()) {
                self.fill(with(pin), at + 1, pin, room);
            }
        }
        if made.jokers < *self.jokers.end() && (puzzle.substitutes || !left.has(symbol)) {
            self.fill(Move { jokers: made.jokers + 1, ..made }, at + 1, usize::MAX, room);
        }
    }

    fn is_group(&self) -> bool {
        let rank = |symbol: u8| self.puzzle.grammar.cards()[usize::from(symbol)].rank();
        self.pattern.word.windows(2).all(|pair| rank(pair[0]) == rank(pair[1]))
    }
}
