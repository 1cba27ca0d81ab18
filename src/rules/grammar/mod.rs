//! Every kind of meld that some rules have, as one automaton over tiles. It is the only statement of what a meld is,
//! beyond the classic ones: the reader and the judge follow it through given tiles, and the search lists its paths.

mod catalogue;
mod faults;
mod kinds;
mod lister;
mod parser;
mod sheaf;
mod symbols;
mod variations;

pub use catalogue::{Catalogue, Pattern, Section, Word};
pub use kinds::Kind;
pub use parser::Order;
pub use sheaf::{Sheaf, Tally};
pub use symbols::{Symbol, Symbols};
pub use variations::KindDescription;

use super::memo::Memo;
use super::wilds::Wild;
use super::{Ace, Melding, within};
use crate::cards::meld::LONGEST;
use crate::cards::{Card, Error, Weights};

const MOST_KINDS: usize = 8;
const MOST_WILDS: usize = 8;
const MOST_TRANSITIONS: usize = 100_000;

/// All that decides which tiles make a meld.
#[derive(Clone, Debug)]
pub struct Shape {
    pub suits: u8,
    pub ranks: u8,
    pub ace: Ace,
    pub wilds: Vec<Wild>,
    pub melding: Melding,
}

pub struct Grammar {
    shape: Shape,
    /// The card of each symbol: the natural ones, and then the special tiles.
    cards: Vec<Card>,
    symbols: [Option<Symbol>; 256],
    /// The wild tiles that are more than jokers.
    specials: Vec<Wild>,
    nodes: Vec<Node>,
    starts: Vec<Start>,
    catalogues: Memo<catalogue::Key, Option<Catalogue>>,
}

struct Start {
    name: String,
    node: u32,
    fewest: usize,
}

struct Node {
    complete: bool,
    edges: Vec<(Label, u32)>,
    /// The edges again, in order of their labels.
    by_label: Vec<(Label, u32)>,
    /// Every symbol that some later place calls for.
    reach: Symbols,
}

/// One place of a meld.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    face: Option<Symbol>,
    tile: Option<Symbol>,
    right: bool,
}

/// How far a meld has got: a node, and on each side any tile that has more places to fill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    node: u32,
    filling: [Option<(Symbol, u8)>; 2],
}

/// One way to fill the next place.
struct Step {
    label: Label,
    /// The special tile that fills it, if no card or joker does.
    special: Option<Symbol>,
    /// What it takes: the place's card or the special tile, unless that began in an earlier place.
    taken: Option<Symbol>,
    next: Cursor,
}

impl Node {
    /// Where the edges with `label` lead.
    fn after(&self, label: Label) -> impl Iterator<Item = u32> {
        let from = &self.by_label[self.by_label.partition_point(|edge| edge.0 < label)..];
        from.iter().take_while(move |edge| edge.0 == label).map(|edge| edge.1)
    }
}

impl Cursor {
    fn at(node: u32) -> Cursor {
        Cursor { node, filling: [None; 2] }
    }

    fn is_between_tiles(self) -> bool {
        self.filling == [None; 2]
    }
}

impl Grammar {
    pub(super) fn new(shape: Shape) -> Result<Grammar, Error> {
        shape.validate()?;
        let mut specials: Vec<Wild> = shape.wilds.iter().filter(|wild| !wild.is_joker()).cloned().collect();
        specials.sort_by_key(|wild| wild.tile);
        let cards: Vec<Card> = shape.naturals().chain(specials.iter().map(|wild| wild.tile)).collect();
        let mut symbols = [None; 256];
        cards.iter().enumerate().for_each(|(symbol, card)| symbols[card.index()] = Some(symbol as Symbol));
        let built_in: Vec<Kind> = shape
            .melding
            .runs
            .then(|| shape.runs())
            .into_iter()
            .chain(shape.melding.groups.then(|| shape.groups()))
            .collect();
        let (described, catalogues) = (shape.melding.kinds.clone(), Memo::default());
        let mut grammar =
            Grammar { shape, cards, symbols, specials, nodes: Vec::new(), starts: Vec::new(), catalogues };
        built_in.iter().chain(described.iter()).try_for_each(|kind| grammar.add(kind))?;
        grammar.find_reach();
        let reach = grammar.nodes.iter().fold(Symbols::EMPTY, |reach, node| reach | node.reach);
        let is_idle =
            |wild: &&Wild| wild.fills == 0 && !grammar.symbol(wild.tile).is_some_and(|one| reach.has(one.into()));
        if let Some(Wild { tile, .. }) = grammar.specials.iter().find(is_idle) {
            return Err(Error::Rules(format!("the wild tile {tile} fills no place, and no kind of meld calls for it")));
        }
        Ok(grammar)
    }

    fn add(&mut self, kind: &Kind) -> Result<(), Error> {
        let name = crate::cards::read::quoted(&kind.name);
        let refusal = |why: String| Error::Rules(format!("the kind of meld {name} {why}"));
        within(&format!("the fewest tiles of the kind of meld {name}"), kind.fewest.into(), 2..=LONGEST as i32)?;
        if self.starts.iter().any(|start| start.name == kind.name) {
            return Err(refusal("has the name of another".into()));
        }
        let first = self.nodes.len() as u32;
        let face = |card: Card| {
            let symbol = self.symbol(card).filter(|_| card.is_natural());
            symbol.ok_or_else(|| refusal(format!("has a place for {card}, which is no natural card of the deck")))
        };
        let tile = |card: Card| {
            let symbol = self.symbol(card).filter(|&symbol| self.special(symbol).is_some_and(|wild| wild.fills == 0));
            symbol.ok_or_else(|| refusal(format!("calls for the tile {card}, which is no wild tile with fills 0")))
        };
        let edge = |&kinds::Transition(card, special, right, then): &kinds::Transition| {
            if card.or(special).is_none() || then as usize >= kind.states.len() {
                return Err(refusal("has a place with neither a card nor a tile, or one that leads nowhere".into()));
            }
            Ok((Label { face: card.map(face).transpose()?, tile: special.map(tile).transpose()?, right }, first + then))
        };
        let node = |state: &kinds::State| {
            let edges: Vec<_> = state.next.iter().map(edge).collect::<Result<_, _>>()?;
            let mut by_label = edges.clone();
            by_label.sort_unstable();
            Ok(Node { complete: state.complete, edges, by_label, reach: Symbols::EMPTY })
        };
        let nodes = kind.states.iter().map(node).collect::<Result<Vec<_>, Error>>()?;
        self.nodes.extend(nodes);
        // A built-in kind may be ruled out by the options, as groups of three are by two suits.
        let is_built_in =
            self.starts.len() < usize::from(self.shape.melding.runs) + usize::from(self.shape.melding.groups);
        if !is_built_in && (kind.states.is_empty() || !self.can_complete(first, kind.fewest.into())) {
            return Err(refusal(format!("is never complete with {} to {LONGEST} tiles", kind.fewest)));
        }
        self.starts.push(Start { name: kind.name.clone(), node: first, fewest: kind.fewest.into() });
        Ok(())
    }

    fn can_complete(&self, start: u32, fewest: usize) -> bool {
        let mut reached = vec![start];
        (1..=LONGEST).any(|length| {
            reached = reached.iter().flat_map(|&node| &self.node(node).edges).map(|&(_, next)| next).collect();
            reached.sort_unstable();
            reached.dedup();
            length >= fewest && reached.iter().any(|&node| self.node(node).complete)
        })
    }

    /// Each round sees one place further, and no meld has more places than the rounds allow.
    fn find_reach(&mut self) {
        for _ in 0..4 * LONGEST {
            let mut grew = false;
            for at in (0..self.nodes.len()).rev() {
                let reach = self.nodes[at].edges.iter().fold(Symbols::EMPTY, |reach, &(label, next)| {
                    reach | self.node(next).reach | label.tile.or(label.face).map(usize::from).into_iter().collect()
                });
                grew |= std::mem::replace(&mut self.nodes[at].reach, reach) != reach;
            }
            if !grew {
                return;
            }
        }
    }

    /// The card of each symbol.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// How many of the symbols are natural cards. The rest are special tiles.
    pub fn naturals(&self) -> usize {
        self.cards.len() - self.specials.len()
    }

    /// The symbol of a natural card or a special tile of the deck.
    pub fn symbol(&self, card: Card) -> Option<Symbol> {
        self.symbols[card.index()]
    }

    /// Whether `card` may be declared as any natural card.
    pub fn is_joker(&self, card: Card) -> bool {
        match card.rank() {
            Some(rank) => self.shape.melding.wild_ranks.contains(&rank),
            None => card == Card::JOKER || self.shape.wilds.iter().any(|wild| wild.tile == card && wild.is_joker()),
        }
    }

    fn special(&self, symbol: Symbol) -> Option<&Wild> {
        self.specials.get(usize::from(symbol).checked_sub(self.naturals())?)
    }

    fn node(&self, number: u32) -> &Node {
        &self.nodes[number as usize]
    }

    fn is_complete(&self, cursor: Cursor) -> bool {
        self.node(cursor.node).complete && cursor.is_between_tiles()
    }

    /// Calls `visit` with every way to fill one more place, of those that are for one of `faces` or for no card.
    fn steps(&self, cursor: Cursor, faces: &Symbols, mut visit: impl FnMut(Step)) {
        let is_wanted = |(label, _): &&(Label, u32)| label.face.is_none_or(|face| faces.has(face.into()));
        for &(label, node) in self.node(cursor.node).edges.iter().filter(is_wanted) {
            let side = usize::from(label.right);
            let may_fill = |wild: &Wild| {
                let card = label.face.filter(|_| label.tile.is_none()).map(|face| self.cards[usize::from(face)]);
                card.is_some_and(|card| wild.only.is_none_or(|only| only.contains(card)))
            };
            let mut step = |special: Option<Symbol>, taken, places_left: u8| {
                let mut next = Cursor { node, ..cursor };
                next.filling[side] = special.filter(|_| places_left > 0).map(|symbol| (symbol, places_left));
                visit(Step { label, special, taken, next });
            };
            if let Some((symbol, places)) = cursor.filling[side] {
                if self.special(symbol).is_some_and(may_fill) {
                    step(Some(symbol), None, places - 1);
                }
                continue;
            }
            step(label.tile, label.tile.or(label.face), 0);
            for (at, wild) in self.specials.iter().enumerate().filter(|(_, wild)| wild.fills > 0 && may_fill(wild)) {
                let symbol = Some((self.naturals() + at) as Symbol);
                step(symbol, symbol, wild.fills - 1);
            }
        }
    }

    /// What a step adds to the worth of a meld in an opening.
    fn worth(&self, step: &Step, values: &Weights) -> i32 {
        match step.special.and_then(|symbol| self.special(symbol)?.counts) {
            Some(counts) => counts * i32::from(step.taken.is_some()),
            None => step.label.face.map_or(0, |face| values.of(self.cards[usize::from(face)])),
        }
    }
}

impl Shape {
    pub(super) fn validate(&self) -> Result<(), Error> {
        let melding = &self.melding;
        within("suits", self.suits.into(), 2..=Card::MOST_SUITS.into())?;
        within("ranks", self.ranks.into(), 3..=Card::MOST_RANKS.into())?;
        within("min_run", melding.min_run.into(), 2..=6)?;
        within("min_group", melding.min_group.into(), 2..=8)?;
        within("jokers_per_meld", melding.jokers_per_meld.unwrap_or(1).into(), 1..=255)?;
        within("the number of wild ranks", melding.wild_ranks.len() as i32, 0..=2)?;
        melding.wild_ranks.iter().try_for_each(|&rank| within("a wild rank", rank.into(), 1..=self.ranks.into()))?;
        within("the number of kinds of meld", melding.kinds.len() as i32, 0..=MOST_KINDS as i32)?;
        let places =
            melding.kinds.iter().flat_map(|kind| &kind.states).map(|state| state.next.len().max(1)).sum::<usize>();
        within("the number of places in the kinds of meld", places.min(1 << 30) as i32, 0..=MOST_TRANSITIONS as i32)?;
        within("the number of kinds of wild tile", self.wilds.len() as i32, 0..=MOST_WILDS as i32)?;
        for (at, wild) in self.wilds.iter().enumerate() {
            wild.validate()?;
            if self.wilds[..at].iter().any(|earlier| earlier.tile == wild.tile) {
                return Err(Error::Rules(format!("two wild tiles are named {}", wild.tile)));
            }
        }
        Ok(())
    }
}
