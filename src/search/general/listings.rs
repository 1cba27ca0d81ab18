//! The catalogues of melds that are made for one position, and shared by all its searches.

use crate::cards::{CardSet, Meld};
use crate::judge::Position;
use crate::rules::{Catalogue, Grammar};
use crate::search::task::Case;

pub struct Listings<'a> {
    pub(super) position: &'a Position<'a>,
    /// Some of the position's cards and their melds, where those of the whole deck are too many.
    melds: Option<(CardSet, Catalogue)>,
    /// For each block, its extensions by those cards.
    extensions: Vec<(Meld, CardSet, Catalogue)>,
}

impl<'a> Listings<'a> {
    pub fn new(position: &'a Position<'a>) -> Listings<'a> {
        Listings { position, melds: None, extensions: Vec::new() }
    }

    /// The catalogue of new melds, and then that of each block. `None` if one is too large to be made.
    pub(super) fn catalogues<'b>(&'b mut self, case: &Case, grammar: &'b Grammar) -> Option<Vec<&'b Catalogue>> {
        let Case { rules, blocks, task, .. } = *case;
        let Position { melded, hand, loose, .. } = self.position;
        let cards = || -> CardSet { *melded + *hand + *loose };
        let whole_deck = grammar.catalogue(rules);
        if whole_deck.is_none() {
            let from = if case.melded.is_empty() && task.loose_allowed.is_empty() { *hand } else { cards() };
            self.melds.take_if(|(known, _)| !from.is_subset(*known));
            if self.melds.is_none() {
                self.melds = Some((from, grammar.melds_of(rules, from)?));
            }
        }
        // Listing from only the cards outside the blocks is far quicker, and is often all that any case needs.
        let free = blocks.iter().fold(cards(), |rest, block| rest - block.cards());
        let is_first = self.extensions.is_empty();
        for block in blocks {
            if !self.extensions.iter().any(|(known, from, _)| known == block && free.is_subset(*from)) {
                let from = if is_first { free } else { cards() - block.cards() };
                self.extensions.retain(|(known, ..)| known != block);
                self.extensions.push((*block, from, grammar.extensions(&block.listed(), from)?));
            }
        }
        let of_block = |block| self.extensions.iter().find(|(known, ..)| known == block).map(|(.., melds)| melds);
        [whole_deck.or(self.melds.as_ref().map(|(_, melds)| melds))]
            .into_iter()
            .chain(blocks.iter().map(of_block))
            .collect()
    }
}
