//! A family of melds as a zero-suppressed decision diagram, in which melds that can end alike share a node.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cards::{Error, Meld, Place};
use crate::interrupt;
use crate::sorting::SmallSort;

/// A set of ways to complete a meld, as the index of its node.
pub type Family = u32;
/// The meld cannot be completed.
pub const DEAD: Family = 0;
/// The meld has ended.
pub const ENDED: Family = 1;

/// The first question that tells the members of a family apart, and the families that the answers leave.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub question: usize,
    pub yes: Family,
    pub no: Family,
}

pub struct Diagram {
    /// Each asks whether a meld has a place, or has it once more. They are in the order of their faces.
    pub questions: Vec<Place>,
    pub root: Family,
    nodes: Vec<Node>,
}

impl Diagram {
    /// `melds` must all be different.
    pub fn new(melds: &[Meld]) -> Result<Diagram, Error> {
        let asked = |meld: &Meld| {
            let places = meld.listed();
            let earlier = |at: usize| places[..at].iter().filter(|&&other| other == places[at]).count();
            (0..places.len()).map(|at| (places[at].face, places[at].tile, earlier(at))).collect::<Vec<_>>()
        };
        let melds = || melds.iter().take_while(|_| !interrupt::tick(1));
        let mut keys = Vec::from_iter(melds().flat_map(asked).collect::<FxHashSet<_>>());
        keys.small_sort();
        let word = |meld: &Meld| {
            let mut word: Vec<usize> =
                asked(meld).iter().map(|key| keys.partition_point(|other| other < key)).collect();
            word.small_sort();
            word
        };
        let mut words: Vec<_> = melds().map(word).collect();
        if interrupt::is_stopped() {
            return Err(Error::Interrupted);
        }
        words.small_sort();
        let questions = keys.iter().map(|&(face, tile, _)| Place { tile, face }).collect();
        let terminal = Node { question: usize::MAX, yes: DEAD, no: DEAD };
        let mut diagram = Diagram { questions, root: DEAD, nodes: vec![terminal; 2] };
        diagram.root = diagram.family(&words, 0, &mut FxHashMap::default());
        Ok(diagram)
    }

    pub fn node(&self, family: Family) -> Node {
        self.nodes[family as usize]
    }

    /// For each family, the fewest `wanted` places that a meld of it has yet to fill.
    pub fn fewest(&self, wanted: impl Fn(Place) -> bool) -> Vec<usize> {
        let mut fewest = vec![usize::MAX, 0];
        for node in &self.nodes[2..] {
            let with = fewest[node.yes as usize] + usize::from(wanted(self.questions[node.question]));
            fewest.push(with.min(fewest[node.no as usize]));
        }
        fewest
    }

    /// The node for the suffixes of the sorted `words`, which share their first `depth` letters.
    fn family(&mut self, words: &[Vec<usize>], depth: usize, known: &mut FxHashMap<Node, Family>) -> Family {
        words.chunk_by(|a, b| a.get(depth) == b.get(depth)).rev().filter(|alike| alike[0].len() > depth).fold(
            if words.first().is_some_and(|word| word.len() == depth) { ENDED } else { DEAD },
            |no, alike| {
                let node = Node { question: alike[0][depth], yes: self.family(alike, depth + 1, known), no };
                *known.entry(node).or_insert_with(|| {
                    self.nodes.push(node);
                    self.nodes.len() as Family - 1
                })
            },
        )
    }
}
