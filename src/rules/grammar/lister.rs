//! Listing the melds that some tiles can make.

use rustc_hash::FxHashMap;

use super::{Catalogue, Cursor, Grammar, Label, Start, Step, Symbol, Symbols, Word};
use crate::cards::meld::LONGEST;
use crate::cards::{CardSet, Place, Weights};
use crate::interrupt;

/// A listing is given up after this many steps in one kind of meld, which bounds its time and its memory.
const MOST_STEPS: usize = 200_000;
/// It is also given up after so much work in all, since a step may have thousands of edges to look at.
const MOST_WORK: usize = 200_000_000;
/// The work of taking an edge, where that of looking at one is 1.
const TAKING: usize = 40;
const MOST_MELDS: usize = 100_000;

/// The tiles that melds may be made of.
#[derive(Clone)]
pub struct Supply {
    counts: [u8; 256],
    jokers: usize,
}

/// What a listing is of.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    /// Tiles that every meld must have, beyond the supply.
    pub block: &'a [Place],
    /// What each card counts in an opening, and whether special tiles count.
    pub values: &'a Weights,
    pub specials_count: bool,
    /// Whether to list even the melds that split into smaller ones.
    pub every: bool,
}

/// The best order found for a multiset of symbols, and what it counts.
pub(super) type Found = FxHashMap<Word, (Word, i32)>;

struct Lister<'a> {
    grammar: &'a Grammar,
    request: Request<'a>,
    start: &'a Start,
    supply: Supply,
    /// The symbols of the block that have no place yet.
    owed: Word,
    /// The symbols placed so far: from the left, from the right, and all in order of size.
    sides: [Word; 2],
    sorted: Word,
    /// For each point at which the tiles so far were melds by themselves: where the tiles since then would have got
    /// to as a new meld, and how many they are. It is a stack, with a stretch for each step.
    shadows: Vec<(u32, usize)>,
    seen: FxHashMap<(Cursor, Word), i32>,
    simulations: FxHashMap<(u32, u32), bool>,
    found: Found,
    steps: usize,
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
    pub(super) fn list(&self, supply: Supply, request: Request) -> Option<Catalogue> {
        let block: Word = request.block.iter().filter_map(|place| self.symbol(place.face)).collect();
        let (sides, sorted, shadows, seen, simulations, found) = Default::default();
        let (start, owed) = (&self.starts[0], block.clone());
        let mut lister = Lister {
            grammar: self,
            request,
            start,
            supply,
            owed,
            sides,
            sorted,
            shadows,
            seen,
            simulations,
            found,
            steps: 0,
            work: 0,
        };
        for start in &self.starts {
            (lister.start, lister.steps) = (start, 0);
            lister.seen.clear();
            lister.visit(Cursor::at(start.node), 0, 0);
            if lister.is_spent() || lister.found.len() > MOST_MELDS {
                return None;
            }
        }
        drop(lister.seen);
        Some(Catalogue::new(self, lister.found, &block))
    }
}

impl Lister<'_> {
    fn is_spent(&self) -> bool {
        self.steps > MOST_STEPS || self.work > MOST_WORK
    }

    /// `first_shadow` is where the shadows of this step start.
    fn visit(&mut self, cursor: Cursor, worth: i32, first_shadow: usize) {
        let node = self.grammar.node(cursor.node);
        let is_out_of_reach = |&symbol: &Symbol| {
            !node.reach.has(symbol.into()) && self.grammar.special(symbol).is_none_or(|wild| wild.fills == 0)
        };
        if self.is_spent() || self.owed.iter().any(is_out_of_reach) || self.splits(cursor, first_shadow) {
            return;
        }
        let known = self.seen.entry((cursor, self.sorted.clone())).or_insert(-1);
        if std::mem::replace(known, worth.max(*known)) >= worth {
            return;
        }
        (self.steps, self.work) = (self.steps + 1, self.work + TAKING * node.edges.len());
        if interrupt::tick(1 + node.edges.len() as u64 / 8) {
            self.work += MOST_WORK;
        }
        let is_meld = self.grammar.is_complete(cursor) && self.sorted.len() >= self.start.fewest;
        if is_meld && self.owed.is_empty() {
            let [left, right] = &self.sides;
            let word = left.iter().chain(right.iter().rev()).copied().collect();
            let best = self.found.entry(self.sorted.clone()).or_insert((Word::new(), -1));
            if worth > best.1 {
                *best = (word, worth);
            }
        }
        if !self.request.every && self.may_cut(cursor, is_meld, worth) {
            self.shadows.push((self.start.node, 0));
        }
        self.grammar.steps(cursor, &Symbols::ALL, |step| self.take(&step, worth, first_shadow));
    }

    fn take(&mut self, step: &Step, worth: i32, first_shadow: usize) {
        if self.is_spent() {
            return;
        }
        let Some(symbol) = step.taken else { return self.descend(step, worth, first_shadow) };
        let (owed, count) =
            (self.owed.iter().position(|&owed| owed == symbol), self.supply.counts[usize::from(symbol)]);
        let before = (self.owed.clone(), count, self.supply.jokers);
        match owed {
            _ if self.sorted.len() == LONGEST => return,
            Some(at) => drop(self.owed.remove(at)),
            None if count > 0 => self.supply.counts[usize::from(symbol)] -= 1,
            None if self.supply.jokers > 0 && step.special.is_none() => self.supply.jokers -= 1,
            None => return,
        }
        let (side, at) = (usize::from(step.label.right), self.sorted.partition_point(|&other| other < symbol));
        self.sides[side].push(symbol);
        self.sorted.insert(at, symbol);
        self.descend(step, worth, first_shadow);
        self.sorted.remove(at);
        self.sides[side].pop();
        (self.owed, self.supply.counts[usize::from(symbol)], self.supply.jokers) = before;
    }

    fn descend(&mut self, step: &Step, worth: i32, first_shadow: usize) {
        let end = self.shadows.len();
        for at in first_shadow..end {
            let (node, tiles) = self.shadows[at];
            for next in self.grammar.node(node).after(step.label) {
                self.work += 1 + self.shadows.len() - end;
                let shadow = (next, tiles + usize::from(step.taken.is_some()));
                if !self.shadows[end..].contains(&shadow) {
                    self.shadows.push(shadow);
                }
            }
        }
        let counts = step.special.is_none() || self.request.specials_count;
        self.visit(step.next, worth + if counts { self.grammar.worth(step, self.request.values) } else { 0 }, end);
        self.shadows.truncate(end);
    }

    /// Whether the tiles so far are melds by themselves, worth no less, and do not cut through the block.
    fn may_cut(&self, cursor: Cursor, is_meld: bool, worth: i32) -> bool {
        let is_block_untouched = self.owed.len() == self.request.block.len();
        if self.sides[1].is_empty() {
            return is_meld && (is_block_untouched || self.owed.is_empty());
        }
        let worth_alone = |side: &Word| {
            let mut sorted = side.clone();
            sorted.sort_unstable();
            self.found.get(&sorted).map(|&(_, worth)| worth)
        };
        is_block_untouched
            && cursor.is_between_tiles()
            && self.sides.iter().map(worth_alone).sum::<Option<i32>>().is_some_and(|alone| alone >= worth)
    }

    /// Whether, however this meld goes on, the tiles since some cut will be a meld by themselves.
    fn splits(&mut self, cursor: Cursor, first_shadow: usize) -> bool {
        (first_shadow..self.shadows.len()).any(|at| {
            let (node, tiles) = self.shadows[at];
            tiles >= self.start.fewest && self.simulates(node, cursor.node, 4 * LONGEST)
        })
    }

    /// True only if whatever completes a meld from `other` does so from `node`.
    fn simulates(&mut self, node: u32, other: u32, depth: usize) -> bool {
        self.work += TAKING / 4;
        if node == other || depth == 0 || self.is_spent() {
            return node == other;
        }
        if let Some(&known) = self.simulations.get(&(node, other)) {
            return known;
        }
        self.simulations.insert((node, other), false);
        self.steps += 1;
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
