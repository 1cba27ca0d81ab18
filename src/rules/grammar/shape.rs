//! All that decides which tiles make a meld, and the two kinds of meld that every variant has.

use std::hash::Hash;

use crate::cards::{Card, Error, RulesFault};
use crate::rules::ace::Ace;
use crate::rules::bounds::within;
use crate::rules::kinds::{Kind, walk};
use crate::rules::melding::Melding;
use crate::rules::wilds::Wild;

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

impl Shape {
    /// Every natural card, in order.
    pub fn naturals(&self) -> impl Iterator<Item = Card> + use<> {
        let suits = self.suits;
        (1..=self.ranks).flat_map(move |rank| (0..suits).filter_map(move |suit| Card::tile(rank, suit)))
    }

    /// A state is the last card, and how many more may follow.
    pub(super) fn runs(&self) -> Kind {
        let first = |rank, suit| (rank, suit, self.ace.room(rank, self.ranks));
        let next = |(rank, suit, room): (u8, u8, u8)| {
            let rank = rank % self.ranks + 1;
            room.checked_sub(1).map(|room| (rank, suit, (rank, suit, room))).into_iter().collect()
        };
        self.unfolded("run", self.melding.min_run, first, next)
    }

    /// A state is the rank, and the suits that may not come again.
    pub(super) fn groups(&self) -> Kind {
        let bit = |suit: u8| u8::from(!self.melding.repeat_suits) << suit;
        let next = |(rank, used): (u8, u8)| {
            let open = (0..self.suits).filter(|suit| used >> suit & 1 == 0);
            open.map(|suit| (rank, suit, (rank, used | bit(suit)))).collect()
        };
        self.unfolded("group", self.melding.min_group, |rank, suit| (rank, bit(suit)), next)
    }

    /// The kind that any card may start, in the state that `first` gives, and that may end anywhere.
    fn unfolded<S: Copy + Eq + Hash>(
        &self,
        name: &str,
        fewest: u8,
        first: impl Fn(u8, u8) -> S,
        next: impl Fn(S) -> Vec<(u8, u8, S)>,
    ) -> Kind {
        let states = walk(None, |state| {
            let starts =
                self.naturals().filter_map(Card::rank_and_suit).map(|(rank, suit)| (rank, suit, first(rank, suit)));
            let ways = state.map_or_else(|| starts.collect(), &next);
            (
                true,
                ways.into_iter().map(|(rank, suit, then)| (Card::tile(rank, suit), None, false, Some(then))).collect(),
            )
        });
        Kind { name: name.into(), fewest, states }
    }

    pub fn validate(&self) -> Result<(), Error> {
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
                return Err(Error::Rules(RulesFault::RepeatedWild(wild.tile.to_string())));
            }
        }
        Ok(())
    }
}
