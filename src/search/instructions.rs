//! Instructions for turning one table into another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cards::meld::{LONGEST, Places};
use crate::cards::{CardSet, Cells, Classic, Meld, Notation, Play, Written};
use crate::judge::{Position, check_meld, matching};
use crate::sorting::SmallSort;

/// One step of a [`Hint`](crate::Hint): where the cards of one meld come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The meld as it ends up.
    pub meld: Meld,
    /// The old meld that it extends, if any.
    pub extends: Option<Meld>,
    /// The cards to take from other old melds, each named as it lay before the play.
    pub taken: Vec<(CardSet, Meld)>,
    /// The cards to take from the heap.
    pub heap: CardSet,
    /// The loose cards to use.
    pub loose: CardSet,
    /// The cards to lay from the hand.
    pub laid: CardSet,
}

impl Written for Instruction {
    fn write(&self, notation: &Notation, out: &mut String) {
        let text = |cards: CardSet| cards.text(*notation);
        let meld = self.meld.text(*notation);
        let mut sources: Vec<String> =
            self.taken.iter().map(|(cards, from)| format!("{} from {}", text(*cards), from.text(*notation))).collect();
        if !self.heap.is_empty() {
            sources.push(format!("{} from the heap", text(self.heap)));
        }
        if !self.loose.is_empty() {
            sources.push(format!("the loose {}", text(self.loose)));
        }
        let take = sources.join(" and ");
        out.push_str(&match (self.extends, &self.taken[..]) {
            (Some(old), _) if take.is_empty() => format!("Add {} to {}", text(self.laid), old.text(*notation)),
            (Some(old), _) => format!("Take {take}; extend {} to {meld}", old.text(*notation)),
            (None, _) if take.is_empty() => format!("Lay {meld}"),
            (None, _) if self.heap == self.meld.cards() => format!("Make {meld} from the heap"),
            (None, [(cards, from)]) if from.includes(&self.meld) && *cards == self.meld.cards() => {
                format!("Leave {meld} of {}", from.text(*notation))
            }
            (None, _) => format!("Take {take}; make {meld}"),
        });
        if self.extends.is_some()
            && take.is_empty()
            && self.meld.places().any(|place| {
                (!place.tile.is_natural() || place.stands_for().is_some()) && self.laid.contains(place.tile)
            })
        {
            out.push_str(&format!(", making {meld}"));
        }
    }
}

/// For each old meld, the index of a new meld that includes it. No two share one, and as many as possible have one.
pub(crate) fn successors(old: &[Meld], new: &[Meld]) -> Vec<Option<usize>> {
    distinct_successors(old, new).unwrap_or_else(|| {
        matching(old.len(), new.len(), |who| {
            let mut fitting: Vec<usize> = (0..new.len()).filter(|&at| new[at].includes(&old[who])).collect();
            fitting.small_sort_by_key(|&at| new[at].size());
            fitting
        })
    })
}

/// For each old meld the shortest new one that includes it, or `None` if two would get the same, which is rare.
fn distinct_successors(old: &[Meld], new: &[Meld]) -> Option<Vec<Option<usize>>> {
    // Cells alone rule out nearly every pair.
    let cells: Vec<Cells> = new.iter().map(|meld| meld.classic().map_or(Cells::ALL, |meld| meld.cells)).collect();
    let mut successors = Vec::with_capacity(old.len());
    for meld in old {
        let (needed, mut successor) = (meld.classic().map_or(Cells::EMPTY, |meld| meld.cells), None::<usize>);
        for (at, &has) in cells.iter().enumerate() {
            if needed.is_subset(has)
                && new[at].includes(meld)
                && successor.is_none_or(|first| new[at].size() < new[first].size())
            {
                successor = Some(at);
            }
        }
        if successor.is_some() && successors.contains(&successor) {
            return None;
        }
        successors.push(successor);
    }
    Some(successors)
}

/// Joins melds that meet end to end, as a person would lay them.
pub(crate) fn join_runs(melds: &mut Vec<Meld>, position: &Position) {
    let pairs = |count: usize| (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)));
    while let Some((a, b, both)) =
        pairs(melds.len()).find_map(|(a, b)| Some((a, b, joined(position, melds[a], melds[b])?)))
    {
        melds.remove(b);
        melds[a] = both;
    }
}

fn joined(position: &Position, a: Meld, b: Meld) -> Option<Meld> {
    let rules = position.rules;
    let both = match a.classic().zip(b.classic()).filter(|_| rules.has_classic_melds()) {
        Some((a, b)) if a.cells.meets(b.cells) || !rules.ace.melds(a.cells | b.cells) => return None,
        Some((a, b)) => Classic::of_cells(a.cells | b.cells, a.jokers | b.jokers, rules.ace).into(),
        None if a.size() + b.size() > LONGEST => return None,
        None => {
            let mut orders =
                [(a, b), (b, a)].into_iter().map(|(a, b)| a.places().chain(b.places()).collect::<Places>());
            let grammar = rules.grammar().ok()?;
            Meld::of_places(&orders.find(|places| grammar.accepts_as_laid(places))?)
        }
    };
    let worth = |melds: &[Meld]| position.opening().and_then(|_| position.opening_worth(melds).ok());
    (check_meld(rules, &both).is_ok() && worth(&[both]) >= worth(&[a, b])).then_some(both)
}

/// An instruction for every meld of `play` that is new or changed. Those that only say what is left
/// of an old meld come last.
pub(crate) fn for_play(position: &Position, play: &Play, successors: &[Option<usize>]) -> Vec<Instruction> {
    let broken = position.table.iter().zip(successors).filter(|(_, successor)| successor.is_none());
    let mut sources: Vec<(CardSet, Meld)> = broken.map(|(&meld, _)| (meld.cards(), meld)).collect();
    let mut steps = Vec::new();
    for (at, &meld) in play.table.iter().enumerate() {
        let extends = successors.iter().position(|&successor| successor == Some(at)).map(|old| position.table[old]);
        if extends.is_none_or(|old| old.size() < meld.size()) {
            let laid = meld.cards() - extends.map_or(CardSet::EMPTY, Meld::cards);
            steps.push(Instruction {
                meld,
                extends,
                taken: Vec::new(),
                heap: CardSet::EMPTY,
                loose: CardSet::EMPTY,
                laid,
            });
        }
    }
    // `laid` starts as all that a step needs. Cards come from old melds first, the largest overlap first.
    // Overlaps only shrink, so one that has not shrunk since it was queued is still the largest.
    let pairs = (0..steps.len()).flat_map(|step| (0..sources.len()).map(move |source| (step, source)));
    let mut overlaps: BinaryHeap<_> = pairs
        .filter(|&(step, source)| steps[step].laid.meets(&sources[source].0))
        .map(|pair| (usize::MAX, Reverse(pair)))
        .collect();
    while let Some((measured, Reverse((step, source)))) = overlaps.pop() {
        let cards = steps[step].laid & sources[source].0;
        if cards.len() < measured {
            overlaps.extend((!cards.is_empty()).then(|| (cards.len(), Reverse((step, source)))));
            continue;
        }
        steps[step].laid -= cards;
        sources[source].0 -= cards;
        steps[step].taken.push((cards, sources[source].1));
    }
    let (mut heap, mut loose) = (position.heap(), position.loose - play.loose);
    // The heap gets the melds that it can make alone, lowest in points first, since an opening needs the others.
    if position.has_heap {
        steps.small_sort_by_key(|step| (!step.laid.is_subset(heap), position.opening_worth(&[step.meld]).ok()));
    }
    for step in &mut steps {
        step.heap = step.laid & heap;
        step.laid -= step.heap;
        heap -= step.heap;
        step.loose = step.laid & loose;
        step.laid -= step.loose;
        loose -= step.loose;
    }
    let is_remnant = |step: &Instruction| {
        step.laid.is_empty() && step.taken.len() + usize::from(!step.heap.is_empty()) == 1 && step.extends.is_none()
    };
    steps.small_sort_by_cached_key(|step| (is_remnant(step), !step.taken.is_empty(), step.meld.lowest()));
    steps
}
