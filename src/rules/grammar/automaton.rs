//! The automaton's nodes, and the steps from one to the next.

use super::catalogue::{self, Catalogue};
use super::shape::Shape;
use super::symbols::{Symbol, Symbols};
use crate::cards::meld::LONGEST;
use crate::cards::{Card, Error, RulesFault, Weights};
use crate::rules::bounds::within;
use crate::rules::kinds::{self, Kind};
use crate::rules::memo::Memo;
use crate::rules::wilds::Wild;
use crate::sorting::SmallSort;

pub struct Grammar {
    pub(crate) shape: Shape,
    /// The card of each symbol: the natural ones, and then the special tiles.
    pub(super) cards: Vec<Card>,
    pub(super) symbols: [Option<Symbol>; 256],
    /// The wild tiles that are more than jokers.
    pub(crate) specials: Vec<Wild>,
    pub(super) nodes: Vec<Node>,
    pub(super) starts: Vec<Start>,
    pub(crate) catalogues: Memo<catalogue::Key, Option<Catalogue>>,
}

pub(super) struct Start {
    pub(super) name: String,
    pub(super) node: u32,
    pub(super) fewest: usize,
}

pub(super) struct Node {
    pub(super) complete: bool,
    pub(super) edges: Vec<(Label, u32)>,
    /// The edges again, in order of their labels.
    pub(super) by_label: Vec<(Label, u32)>,
    /// Every symbol that some later place calls for.
    pub(super) reach: Symbols,
}

/// One place of a meld.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub(super) face: Option<Symbol>,
    pub(super) tile: Option<Symbol>,
    pub(super) right: bool,
}

/// How far a meld has got: a node, and on each side any tile that has more places to fill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cursor {
    pub(super) node: u32,
    pub(super) filling: [Option<(Symbol, u8)>; 2],
}

/// One way to fill the next place.
pub(super) struct Step {
    pub(super) label: Label,
    /// The special tile that fills it, if no card or joker does.
    pub(super) special: Option<Symbol>,
    /// What it takes: the place's card or the special tile, unless that began in an earlier place.
    pub(super) taken: Option<Symbol>,
    pub(super) next: Cursor,
}

impl Node {
    /// Where the edges with `label` lead.
    pub(super) fn after(&self, label: Label) -> impl Iterator<Item = u32> {
        let from = &self.by_label[self.by_label.partition_point(|edge| edge.0 < label)..];
        from.iter().take_while(move |edge| edge.0 == label).map(|edge| edge.1)
    }
}

impl Cursor {
    pub(super) fn at(node: u32) -> Cursor {
        Cursor { node, filling: [None; 2] }
    }

    pub(super) fn is_between_tiles(self) -> bool {
        self.filling == [None; 2]
    }
}

impl Grammar {
    pub(crate) fn new(shape: Shape) -> Result<Grammar, Error> {
        shape.validate()?;
        let mut specials: Vec<Wild> = shape.wilds.iter().filter(|wild| !wild.is_joker()).cloned().collect();
        specials.small_sort_by_key(|wild| wild.tile);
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
            return Err(Error::Rules(RulesFault::IdleWild(tile.to_string())));
        }
        Ok(grammar)
    }

    fn add(&mut self, kind: &Kind) -> Result<(), Error> {
        let name = crate::cards::read::quoted(&kind.name);
        let refusal = |why: String| Error::Rules(RulesFault::KindOfMeld { name: name.clone(), fault: why });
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
            by_label.small_sort();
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
            reached.small_sort();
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

    pub(super) fn special(&self, symbol: Symbol) -> Option<&Wild> {
        self.specials.get(usize::from(symbol).checked_sub(self.naturals())?)
    }

    pub(super) fn node(&self, number: u32) -> &Node {
        &self.nodes[number as usize]
    }

    pub(super) fn is_complete(&self, cursor: Cursor) -> bool {
        self.node(cursor.node).complete && cursor.is_between_tiles()
    }

    /// Calls `visit` with every way to fill one more place, of those that are for one of `faces` or for no card.
    pub(super) fn steps(&self, cursor: Cursor, faces: &Symbols, mut visit: impl FnMut(Step)) {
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
    pub(super) fn worth(&self, step: &Step, values: &Weights) -> i32 {
        match step.special.and_then(|symbol| self.special(symbol)?.counts) {
            Some(counts) => counts * i32::from(step.taken.is_some()),
            None => step.label.face.map_or(0, |face| values.of(self.cards[usize::from(face)])),
        }
    }
}
