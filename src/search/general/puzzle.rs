//! The problem that the general search solves: cover items with melds, losing as little weight as possible.
//! The items are the grammar's symbols, then the pins, then the blocks. Free jokers are only counted.

use super::layers::Layers;
use crate::cards::{CardSet, Weights};
use crate::rules::{Catalogue, Grammar, Opening, OpeningJokers, Section, Symbols};
use crate::search::task::Case;

/// A loss greater than any real one.
pub const IMPOSSIBLE: i32 = 1 << 30;
pub const UNCAPPED: u16 = u16::MAX;

/// What stays fixed while a puzzle is solved. An item's copies are used in the order: those that must be
/// melded, those from the hand, loose ones. So the number left tells which kind is next.
pub struct Puzzle<'a, const W: usize> {
    pub case: &'a Case<'a>,
    pub grammar: &'a Grammar,
    pub weights: &'a Weights,
    pub sources: Vec<Source<'a, W>>,
    pub root: State<W>,
    /// What a cover that loses nothing weighs.
    pub potential: i32,
    /// The hand cards that every cover lays.
    pub certain: CardSet,
    /// The copies that may be left, from the hand or loose. A block that is a meld as it is counts as loose.
    pub optional: Layers<W>,
    pub loose: Layers<W>,
    pub positive: Symbols<W>,
    pub naturals: Symbols<W>,
    pub specials: Symbols<W>,
    /// The items of each meld that needs nothing wild.
    pub ways: Vec<Symbols<W>>,
    /// The cards that have no such meld, sorted by weight per share of a wild card, greatest first.
    pub isolated: Vec<Isolated>,
    /// Whether the counters are tracked and every joker is placed. Otherwise jokers may be left over.
    pub strict: bool,
    /// Whether a joker may have to stand in for a card that is there. If not, the two could always trade places.
    pub substitutes: bool,
    /// The most that a natural card counts in an opening.
    pub greatest_value: i32,
    /// The fewest tiles in a meld, where an opening counts.
    pub shortest: i32,
}

/// Some melds of the catalogue, and what each takes beyond its natural cards: special tiles, and perhaps a block.
pub struct Source<'a, const W: usize> {
    pub section: &'a Section,
    pub takes: Layers<W>,
    pub block: Option<usize>,
    /// How many jokers such a meld has room for.
    pub room: u8,
}

/// One meld made, or one block added to.
#[derive(Clone, Copy)]
pub struct Move<const W: usize> {
    pub source: u16,
    pub pattern: u32,
    /// The items that it takes. Free jokers fill the rest of the pattern.
    pub used: Layers<W>,
    pub jokers: u8,
}

/// A card that has no meld without something wild.
pub struct Isolated {
    pub item: usize,
    /// The least share of a wild card that it needs, where a meld's wild cards are divided among its isolated cards.
    pub share: i64,
    pub weight: i64,
}

/// What changes as melds are made.
#[derive(Clone, Copy)]
pub struct State<const W: usize> {
    pub items: Layers<W>,
    pub counters: Counters,
}

#[derive(Clone, Copy)]
pub struct Counters {
    pub jokers: u8,
    /// How many more hand cards may be laid, and how many must.
    pub room: u16,
    pub need: u16,
    /// How many more opening points are needed.
    pub short: u16,
}

impl<'a, const W: usize> Puzzle<'a, W> {
    /// The puzzle in which every allowed joker of the hand is laid, unless a quick check shows that it has no solution.
    pub fn new(
        case: &'a Case<'a>,
        grammar: &'a Grammar,
        catalogues: &[&'a Catalogue],
        weights: &'a Weights,
        strict: bool,
    ) -> Option<Self> {
        let task = case.task;
        let certain = task.required | task.allowed.only(|card| grammar.is_joker(card));
        let (in_hand, loose) = (task.allowed - certain, task.loose_allowed - task.loose_required);
        let all = *case.melded + task.allowed + task.loose_allowed;
        let ((items, jokers), (loose_items, _)) = (itemised(grammar, all - held(case)), itemised(grammar, loose));
        let is_positive = |&item: &usize| weights.of(grammar.cards()[item]) > 0;
        let optional = itemised(grammar, in_hand + loose).0;
        let wild_cards = || all.counted().filter(|&(card, _)| case.rules.is_wild(card)).map(|(_, count)| count).sum();
        let most = case.rules.most_jokers();
        let mut puzzle = Puzzle {
            case,
            grammar,
            weights,
            sources: Vec::new(),
            root: State { items, counters: Counters { jokers, room: UNCAPPED, need: 0, short: 0 } },
            potential: 0,
            certain,
            optional,
            loose: loose_items,
            positive: optional.present().iter().filter(is_positive).collect(),
            naturals: Symbols::below(grammar.naturals()),
            specials: Symbols::below(grammar.cards().len()) & !Symbols::below(grammar.naturals()),
            ways: Vec::with_capacity(64),
            isolated: Vec::new(),
            strict,
            substitutes: strict || jokers > 0 && most < usize::from(u8::MAX) && most < wild_cards(),
            greatest_value: 0,
            shortest: 0,
        };
        let first_pin = grammar.cards().len();
        puzzle.root.items = items.plus((first_pin..first_pin + case.pins.len() + case.blocks.len()).collect());
        puzzle.add_sources(catalogues);
        puzzle.find_isolated()?;
        let in_reach = puzzle.root.items.present() & puzzle.positive;
        puzzle.potential =
            weights.sum(certain) + in_reach.iter().map(|item| puzzle.cost_of_leaving(&puzzle.root, item)).sum::<i32>();
        if strict {
            puzzle.set_counters()?;
        }
        Some(puzzle)
    }

    fn add_sources(&mut self, catalogues: &[&'a Catalogue]) {
        let (rules, supply) = (self.case.rules, self.supply(&self.root.items));
        for (place, catalogue) in catalogues.iter().enumerate() {
            let block = place.checked_sub(1);
            let item: Symbols<W> = block.map(|block| self.first_block() + block).into_iter().collect();
            let wild =
                block.map_or(0, |at| self.case.blocks[at].places().filter(|one| rules.is_wild(one.tile)).count());
            for section in &catalogue.sections {
                let takes =
                    section.specials.iter().fold(Layers::once(item), |all, &one| all.plus(Symbols::one(one.into())));
                let Some(room) = rules.most_jokers().checked_sub(wild + section.specials.len()) else { continue };
                if section.specials.is_empty() && section.patterns[0].naturals.is_empty() {
                    (self.optional, self.loose) = (self.optional.plus(item), self.loose.plus(item));
                }
                if takes.exceeds(&self.root.items).is_empty() {
                    self.sources.push(Source { section, takes, block, room: room as u8 });
                }
                for batch in section.batches().iter().filter(|_| section.specials.is_empty()) {
                    let fitting = batch.each(batch.all() & !batch.lacks(supply).at_least(1));
                    self.ways.extend(fitting.map(|at| section.patterns[at].needs()[0] | item));
                }
            }
        }
    }

    fn set_counters(&mut self) -> Option<()> {
        let (task, laid, counters) = (self.case.task, self.certain.len(), &mut self.root.counters);
        let room = task.most.checked_sub(laid).filter(|_| task.fewest <= task.allowed.len())?;
        counters.room = if task.is_capped() { room as u16 } else { UNCAPPED };
        counters.need = task.fewest.saturating_sub(laid) as u16;
        if let Some(opening) = self.case.threshold {
            let worth = |(card, count)| self.case.rules.card_worth(opening, card) * count as i32;
            let counted: i32 = if opening.uses_table { self.certain.counted().map(worth).sum() } else { 0 };
            counters.short = (opening.points - counted).max(0) as u16;
            self.greatest_value = opening.values.range().1;
            let sizes = self.sources.iter().map(|source| source.section.patterns[0].word.len());
            self.shortest = sizes.min().unwrap_or(0) as i32;
        }
        Some(())
    }

    pub fn first_block(&self) -> usize {
        self.grammar.cards().len() + self.case.pins.len()
    }

    pub fn weight(&self, item: usize) -> i32 {
        self.weights.of(self.grammar.cards()[item])
    }

    /// How many of the `count` copies of `item` that are left are from the hand, and may stay there.
    #[inline(always)]
    pub fn in_hand(&self, item: usize, count: u16) -> u16 {
        count.min(self.optional.at(item)).saturating_sub(self.loose.at(item))
    }

    #[inline]
    pub fn cost_of_leaving(&self, state: &State<W>, item: usize) -> i32 {
        if !self.positive.has(item) {
            return 0;
        }
        self.weight(item) * i32::from(self.in_hand(item, state.items.at(item)))
    }

    /// The state after a move and what the move costs, unless it lays too many cards.
    #[inline(always)]
    pub fn after(&self, state: &State<W>, made: &Move<W>) -> Option<(State<W>, i32)> {
        let mut next = State { items: state.items.minus(&made.used), counters: state.counters };
        next.counters.jokers -= made.jokers;
        let cost = if self.strict { self.count(state, &mut next, made)? } else { 0 };
        Some((next, cost))
    }

    fn count(&self, state: &State<W>, next: &mut State<W>, made: &Move<W>) -> Option<i32> {
        let (mut laid, mut cost, mut worth) = (0, 0, 0);
        for item in (made.used.present() & self.optional.exceeds(&self.loose)).iter() {
            let count = self.in_hand(item, state.items.at(item)) - self.in_hand(item, next.items.at(item));
            let card = self.grammar.cards()[item];
            laid += count;
            cost += (-self.weights.of(card)).max(0) * i32::from(count);
            worth +=
                self.case.threshold.map_or(0, |opening| self.case.rules.card_worth(opening, card)) * i32::from(count);
        }
        if let Some(opening) = self.case.threshold.filter(|opening| !opening.uses_table) {
            worth = self.meld_worth(opening, made);
        }
        let counters = &mut next.counters;
        if counters.room != UNCAPPED {
            counters.room = counters.room.checked_sub(laid)?;
        }
        counters.need = counters.need.saturating_sub(laid);
        counters.short = (i32::from(counters.short) - worth).max(0) as u16;
        Some(cost)
    }

    /// What a move counts towards an opening from the hand alone.
    pub fn meld_worth(&self, opening: &Opening, made: &Move<W>) -> i32 {
        let value = |item: usize| opening.values.of(self.grammar.cards()[item]) * i32::from(made.used.at(item));
        match opening.jokers {
            OpeningJokers::Barred if made.jokers > 0 || made.used.present().meets(self.specials) => 0,
            OpeningJokers::Zero => (made.used.present() & self.naturals).iter().map(value).sum(),
            _ => self.pattern(made).worth,
        }
    }

    /// Whether the counters `new` leave a state no better off than `old` would.
    #[inline(always)]
    pub fn no_better(&self, new: Counters, old: Counters) -> bool {
        match self.strict {
            true => new.jokers == old.jokers && new.room <= old.room && new.need >= old.need && new.short >= old.short,
            false => new.jokers <= old.jokers,
        }
    }
}

/// The cards that are not free to move: those of the blocks, and the pinned jokers.
pub fn held(case: &Case) -> CardSet {
    let in_blocks = case.blocks.iter().flat_map(|block| block.places());
    case.pins.iter().map(|pin| pin.place).chain(in_blocks).map(|place| place.tile).collect()
}

/// `cards` as items, and how many jokers are among them.
fn itemised<const W: usize>(grammar: &Grammar, cards: CardSet) -> (Layers<W>, u8) {
    let (mut items, mut jokers) = (Layers::EMPTY, 0);
    for (card, count) in cards.counted() {
        match grammar.symbol(card).filter(|_| !grammar.is_joker(card)) {
            Some(symbol) => items = (0..count).fold(items, |items, _| items.plus(Symbols::one(symbol.into()))),
            None => jokers += count as u8,
        }
    }
    (items, jokers)
}
