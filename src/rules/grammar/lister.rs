//! Listing the melds that some tiles can make.

use rustc_hash::FxHashMap;

use super::automaton::{Cursor, Grammar, Label, Start, Step};
use super::catalogue::{Catalogue, Found};
use super::pattern::Word;
use super::symbols::{Symbol, Symbols};
use crate::cards::meld::LONGEST;
use crate::cards::{CardSet, Place, Weights};
use crate::interrupt;
use crate::sorting::SmallSort;

/// A listing is given up at this many melds, and remembers at most so many steps, which bounds its memory.
const MOST_MELDS: usize = 300_000;
const MOST_REMEMBERED: usize = 200_000;
/// It is also given up after so much work, which bounds its time.
const MOST_WORK: usize = 200_000_000;
/// The work of taking an edge, where that of looking at one is 1.
const TAKING: usize = 40;

/// The tiles that melds may be made of.
#[derive(Clone)]
pub struct Supply {
    counts: [u8; 256],
    jokers: usize,
}

/// What a listing is of.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Tiles that every meld must have, beyond the supply.
    pub block: &'a [Place],
    /// What each card counts in an opening, and whether special tiles count.
    pub values: &'a Weights,
    pub specials_count: bool,
    /// Whether to list even the melds that split into smaller ones.
    pub every: bool,
}

struct Lister<'a> {
    grammar: &'a Grammar,
    request: Request<'a>,
    start: &'a Start,
    supply: Supply,
    /// The symbols of the block that have no place yet.
    unplaced: Word,
    /// The symbols placed so far: from the left, from the right, and all in order of size.
    sides: [Word; 2],
    sorted: Word,
    /// Wherever the tiles so far made a whole meld, the later ones are followed as a new meld: its node and its size.
    /// This is a stack, to which each step adds its own suffixes.
    suffixes: Vec<(u32, usize)>,
    seen: FxHashMap<(Cursor, Word), i32>,
    simulations: FxHashMap<(u32, u32), bool>,
    found: Found,
    work: usize,
}

impl Grammar {
    pub fn supply(&self, cards: CardSet) -> Supply {
        let mut supply = Supply { counts: [0; 256], jokers: 0 };
        for (card, count) in cards.counted() {
            match self.symbol(card).filter(|_| !self.is_joker(card)) {
                Some(symbol) => supply.counts[usize::from(symbol)] = count as u8,
                None => supply.jokers += count,
            }
        }
        supply
    }

    /// Enough of the melds that `supply` can make for every other to split into them, or `None` if they are too many.
    pub fn list(&self, supply: Supply, request: Request) -> Option<Catalogue> {
        let block: Word = request.block.iter().filter_map(|place| self.symbol(place.face)).collect();
        let (sides, sorted, suffixes, seen, simulations) = Default::default();
        let (start, unplaced) = (&self.starts[0], block.clone());
        let mut lister = Lister {
            grammar: self,
            request,
            start,
            supply,
            unplaced,
            sides,
            sorted,
            suffixes,
            seen,
            simulations,
            found: Found::new(self.naturals()),
            work: 0,
        };
        for start in &self.starts {
            lister.start = start;
            lister.seen.clear();
            lister.visit(Cursor::at(start.node), 0, 0);
            if lister.is_over_limit() {
                return None;
            }
        }
        drop(lister.seen);
        Some(lister.found.into_catalogue(&block))
    }
}

impl Lister<'_> {
    fn is_over_limit(&self) -> bool {
        self.found.count > MOST_MELDS || self.simulations.len() > MOST_REMEMBERED || self.work > MOST_WORK
    }

    /// `first_suffix` is where the suffixes of this step start.
    fn visit(&mut self, cursor: Cursor, worth: i32, first_suffix: usize) {
        let node = self.grammar.node(cursor.node);
        let is_out_of_reach = |&symbol: &Symbol| {
            !node.reach.has(symbol.into()) && self.grammar.special(symbol).is_none_or(|wild| wild.fills == 0)
        };
        if self.is_over_limit() || self.unplaced.iter().any(is_out_of_reach) || self.splits(cursor, first_suffix) {
            return;
        }
        if self.seen.len() > MOST_REMEMBERED {
            self.seen.clear();
        }
        let known = self.seen.entry((cursor, self.sorted.clone())).or_insert(-1);
        if std::mem::replace(known, worth.max(*known)) >= worth {
            return;
        }
        self.work += TAKING * (1 + node.edges.len());
        if interrupt::tick(1 + node.edges.len() as u64 / 8) {
            self.work += MOST_WORK;
        }
        let is_meld = self.grammar.is_complete(cursor) && self.sorted.len() >= self.start.fewest;
        if is_meld && self.unplaced.is_empty() {
            let [left, right] = &self.sides;
            self.found.add(&self.sorted, left.iter().chain(right.iter().rev()).copied().collect(), worth);
        }
        if !self.request.every && self.may_cut(cursor, is_meld, worth) {
            self.suffixes.push((self.start.node, 0));
        }
        self.grammar.steps(cursor, &Symbols::ALL, |step| self.take(&step, worth, first_suffix));
    }

    fn take(&mut self, step: &Step, worth: i32, first_suffix: usize) {
        if self.is_over_limit() {
            return;
        }
        let Some(symbol) = step.taken else { return self.descend(step, worth, first_suffix) };
        let (unplaced, count) =
            (self.unplaced.iter().position(|&unplaced| unplaced == symbol), self.supply.counts[usize::from(symbol)]);
        let before = (self.unplaced.clone(), count, self.supply.jokers);
        match unplaced {
            _ if self.sorted.len() == LONGEST => return,
            Some(at) => drop(self.unplaced.remove(at)),
            None if count > 0 => self.supply.counts[usize::from(symbol)] -= 1,
            None if self.supply.jokers > 0 && step.special.is_none() => self.supply.jokers -= 1,
            None => return,
        }
        let (side, at) = (usize::from(step.label.right), self.sorted.partition_point(|&other| other < symbol));
        self.sides[side].push(symbol);
        self.sorted.insert(at, symbol);
        self.descend(step, worth, first_suffix);
        self.sorted.remove(at);
        self.sides[side].pop();
        (self.unplaced, self.supply.counts[usize::from(symbol)], self.supply.jokers) = before;
    }

    fn descend(&mut self, step: &Step, worth: i32, first_suffix: usize) {
        let end = self.suffixes.len();
        for at in first_suffix..end {
            let (node, tiles) = self.suffixes[at];
            for next in self.grammar.node(node).after(step.label) {
                self.work += 1 + self.suffixes.len() - end;
                let suffix = (next, tiles + usize::from(step.taken.is_some()));
                if !self.suffixes[end..].contains(&suffix) {
                    self.suffixes.push(suffix);
                }
            }
        }
        let counts = step.special.is_none() || self.request.specials_count;
        self.visit(step.next, worth + if counts { self.grammar.worth(step, self.request.values) } else { 0 }, end);
        self.suffixes.truncate(end);
    }

    /// Whether the tiles so far are melds by themselves, worth no less, and do not cut through the block.
    fn may_cut(&self, cursor: Cursor, is_meld: bool, worth: i32) -> bool {
        let is_block_untouched = self.unplaced.len() == self.request.block.len();
        if self.sides[1].is_empty() {
            return is_meld && (is_block_untouched || self.unplaced.is_empty());
        }
        let worth_alone = |side: &Word| {
            let mut sorted = side.clone();
            sorted.small_sort();
            self.found.worth(&sorted)
        };
        is_block_untouched
            && cursor.is_between_tiles()
            && self.sides.iter().map(worth_alone).sum::<Option<i32>>().is_some_and(|alone| alone >= worth)
    }

    /// Whether, however this meld goes on, the tiles since some cut will be a meld by themselves.
    fn splits(&mut self, cursor: Cursor, first_suffix: usize) -> bool {
        (first_suffix..self.suffixes.len()).any(|at| {
            let (node, tiles) = self.suffixes[at];
            tiles >= self.start.fewest && self.simulates(node, cursor.node, 4 * LONGEST)
        })
    }

    /// True only if whatever completes a meld from `other` does so from `node`.
    fn simulates(&mut self, node: u32, other: u32, depth: usize) -> bool {
        self.work += TAKING / 4;
        if node == other || depth == 0 || self.is_over_limit() {
            return node == other;
        }
        if let Some(&known) = self.simulations.get(&(node, other)) {
            return known;
        }
        self.simulations.insert((node, other), false);
        let (mine, theirs) = (self.grammar.node(node), self.grammar.node(other));
        let mut follows =
            |&(label, next): &(Label, u32)| mine.after(label).any(|then| self.simulates(then, next, depth - 1));
        let holds = mine.complete >= theirs.complete
            && theirs.reach & !mine.reach == Symbols::EMPTY
            && theirs.edges.iter().all(&mut follows);
        self.simulations.insert((node, other), holds);
        holds
    }
}
