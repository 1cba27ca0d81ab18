//! Following the grammar through given tiles.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::automaton::{Cursor, Grammar, Step};
use super::symbols::Symbols;
use crate::cards::meld::Places;
use crate::cards::{Place, Weights};
use crate::sorting::SmallSort;

/// Past this many steps, the readings found so far have to do.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    AsLaid,
    Any,
}

/// One way in which tiles are a meld.
pub struct Reading {
    /// From left to right, with every joker declared and no special tile.
    pub places: Places,
    /// What it counts in an opening.
    pub worth: i32,
}

struct Parser<'a> {
    grammar: &'a Grammar,
    given: &'a [Place],
    order: Order,
    /// Whether a joker that is not declared may be any card.
    declares: bool,
    values: &'a Weights,
    /// The places filled so far, from the left and from the right.
    sides: [Places; 2],
    seen: FxHashSet<(Cursor, u32, Places, i32)>,
    readings: Vec<Reading>,
}

impl Grammar {
    /// Whether `places` are a meld. Their order matters only if a special tile is among them.
    pub fn accepts(&self, places: &[Place]) -> bool {
        self.accepts_as_laid(places)
            || !self.has_special(places) && self.parse(places, Order::Any, false, Weights::zeros()).next().is_some()
    }

    pub fn accepts_as_laid(&self, places: &[Place]) -> bool {
        self.parse(places, Order::AsLaid, false, Weights::zeros()).next().is_some()
    }

    /// The most that `places` count in an opening, if they are a meld as they are laid.
    pub fn worth_as_laid(&self, places: &[Place], values: &Weights) -> Option<i32> {
        self.parse(places, Order::AsLaid, false, values).map(|reading| reading.worth).max()
    }

    /// Each way to declare the jokers among `places` so that they are a meld.
    pub fn readings(&self, places: &[Place], order: Order) -> Vec<Places> {
        self.parse(places, order, true, Weights::zeros()).map(|reading| reading.places).collect()
    }

    pub fn has_special(&self, places: &[Place]) -> bool {
        places.iter().any(|place| !place.tile.is_natural() && !self.is_joker(place.tile))
    }

    /// The readings under each kind of meld in turn.
    fn parse<'a>(
        &'a self,
        given: &'a [Place],
        order: Order,
        declares: bool,
        values: &'a Weights,
    ) -> impl Iterator<Item = Reading> {
        let (sides, readings) = Default::default();
        let seen = FxHashSet::with_capacity_and_hasher(14, FxBuildHasher);
        let mut parser = Parser { grammar: self, given, order, declares, values, sides, seen, readings };
        self.starts.iter().filter(|start| start.fewest <= given.len()).flat_map(move |start| {
            parser.visit(Cursor::at(start.node), (1 << given.len()) - 1, 0);
            std::mem::take(&mut parser.readings)
        })
    }
}

impl Parser<'_> {
    /// `unused` has a bit for each given tile that has no place yet.
    fn visit(&mut self, cursor: Cursor, unused: u32, worth: i32) {
        let [left, right] = &self.sides;
        let mut declared: Places =
            left.iter().chain(right).copied().filter(|place| place.stands_for().is_some()).collect();
        declared.small_sort();
        if self.seen.len() > MOST_STEPS || !self.seen.insert((cursor, unused, declared, worth)) {
            return;
        }
        if unused == 0 && self.grammar.is_complete(cursor) {
            self.readings.push(Reading { places: left.iter().chain(right.iter().rev()).copied().collect(), worth });
        }
        self.grammar.steps(cursor, &self.faces(cursor, unused), |step| {
            let worth = worth + self.grammar.worth(&step, self.values);
            if step.taken.is_none() {
                return self.visit(step.next, unused, worth);
            }
            let side = usize::from(step.label.right);
            for at in self.candidates(unused, step.label.right) {
                if let Some(place) = self.fitted(self.given[at], &step) {
                    self.sides[side].push(place);
                    self.visit(step.next, unused & !(1 << at), worth);
                    self.sides[side].pop();
                }
            }
        });
    }

    /// The cards that the next place could be for. Most places are ruled out by this alone.
    fn faces(&self, cursor: Cursor, unused: u32) -> Symbols {
        let mut faces = if cursor.is_between_tiles() { Symbols::EMPTY } else { Symbols::ALL };
        for place in [false, true].into_iter().flat_map(|right| self.candidates(unused, right)).map(|at| self.given[at])
        {
            let is_open = self.declares && place.stands_for().is_none() && self.grammar.is_joker(place.tile);
            let symbol = self.grammar.symbol(place.face).filter(|_| place.face.is_natural() && !is_open);
            faces |= symbol.map_or(Symbols::ALL, |symbol| Symbols::one(symbol.into()));
        }
        faces
    }

    /// The tiles that may take the next place on one side. Of equal ones, the first stands for all.
    fn candidates(&self, unused: u32, right: bool) -> impl Iterator<Item = usize> + use<> {
        let is_first = |at: usize| (0..at).all(|other| unused >> other & 1 == 0 || self.given[other] != self.given[at]);
        let mut chosen = match (self.order, right) {
            _ if unused == 0 => 0,
            (Order::AsLaid, false) => 1 << unused.trailing_zeros(),
            (Order::AsLaid, true) => 1 << unused.ilog2(),
            (Order::Any, _) => {
                (0..self.given.len()).filter(|&at| is_first(at)).fold(0, |all, at| all | 1 << at) & unused
            }
        };
        std::iter::from_fn(move || {
            let at = (chosen != 0).then(|| chosen.trailing_zeros() as usize);
            chosen &= chosen.wrapping_sub(1);
            at
        })
    }

    /// `given` as it lies in the place of `step`, if it may.
    fn fitted(&self, given: Place, step: &Step) -> Option<Place> {
        let card = |symbol: u8| self.grammar.cards[usize::from(symbol)];
        let face = step.label.face.map(card);
        if let Some(tile) = step.special.map(card) {
            return (given.tile == tile && given.stands_for().is_none_or(|said| Some(said) == face))
                .then(|| Place::of(tile));
        }
        let fits = match given.stands_for() {
            Some(said) => Some(said) == face && self.grammar.is_joker(given.tile),
            None => Some(given.tile) == face || self.declares && self.grammar.is_joker(given.tile),
        };
        face.filter(|_| fits).map(|face| Place { face, ..given })
    }
}
