//! Which cards make a meld.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grammar::{Grammar, Kind, Shape};
use super::{GroupJoker, JokerRule, Rules, within};
use crate::cards::meld::LONGEST;
use crate::cards::{Card, CardSet, Cells, Classic, Error, Meld, Place};

/// Where an ace may stand in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ace {
    /// A-2-3 only.
    Low,
    /// Q-K-A only.
    High,
    /// A-2-3 or Q-K-A.
    Either,
    /// Anywhere, K-A-2 included.
    Wrap,
}

impl Ace {
    /// The cells at which a run of `length` cards may start.
    pub(crate) const fn starts(self, length: u32) -> Cells {
        let up_to_king = Cells::first_ranks(14 - length);
        let up_to_ace = Cells::from_bits(up_to_king.bits() << 4 & Cells::NATURALS.bits());
        match self {
            Ace::Low => up_to_king,
            Ace::High => up_to_ace,
            Ace::Either => Cells::from_bits(up_to_king.bits() | up_to_ace.bits()),
            Ace::Wrap => Cells::NATURALS,
        }
    }

    /// How many cards may follow the first of a run, which has `rank`, where there are so many `ranks`.
    pub(super) fn room(self, rank: u8, ranks: u8) -> u8 {
        match (self, rank) {
            (Ace::Low, _) => ranks - rank,
            (Ace::High, 1) => 0,
            (Ace::Wrap, _) | (Ace::Either, 1) => ranks - 1,
            (Ace::High | Ace::Either, _) => ranks + 1 - rank,
        }
    }

    /// As [`Ace::room`], for a run that is read downwards.
    pub(super) fn room_below(self, rank: u8, ranks: u8) -> u8 {
        match (self, rank) {
            (Ace::Wrap, _) | (Ace::High | Ace::Either, 1) => ranks - 1,
            (Ace::Low | Ace::Either, _) => rank - 1,
            (Ace::High, _) => rank - 2,
        }
    }

    /// The run or group of these places, in any order, if they make one.
    #[inline]
    pub(super) fn classic(self, places: &[Place]) -> Option<Classic> {
        let meld = Classic::of(places)?;
        match meld.is_group() {
            true => Some(meld),
            false => self.allows(meld).then(|| Classic::of_cells(meld.cells, meld.jokers, self)),
        }
    }

    /// Whether any ace of `meld` stands where it may.
    #[inline]
    pub(crate) fn allows(self, meld: Classic) -> bool {
        !meld.cells.meets(Cells::ACES) || self == Ace::Wrap || self.melds(meld.cells)
    }

    /// Whether `cells` are a run or a group.
    pub(crate) fn melds(self, cells: Cells) -> bool {
        let length = cells.count();
        let first = cells & !cells.up();
        let one_suit = cells.is_subset(Cells::suit(cells.index() % 4));
        let run = one_suit && (length == 13 || length >= 3 && !first.several() && first.meets(self.starts(length)));
        run || length >= 3 && cells.is_subset(cells.lowest().whole_ranks())
    }

    /// The cells that could each be added to the meld `cells`.
    pub(crate) fn extensions(self, cells: Cells) -> Cells {
        if cells.is_group() {
            return cells.whole_ranks() & !cells;
        }
        let (no_higher, no_lower) = match self {
            Ace::Low => (Cells::KINGS, Cells::ACES),
            Ace::High => (Cells::ACES, Cells::ACES.up()),
            Ace::Either => (Cells::ACES & cells.up(), Cells::ACES & cells.down()),
            Ace::Wrap => (Cells::EMPTY, Cells::EMPTY),
        };
        ((cells & !no_higher).up() | (cells & !no_lower).down()) & !cells
    }
}

impl Meld {
    /// The run or group of these places, in any order, if they make one of three or more standard cards.
    pub fn new(places: &[Place], ace: Ace) -> Option<Meld> {
        ace.classic((places.len() <= LONGEST).then_some(places)?).map(Meld::from)
    }
}

impl Classic {
    pub(crate) fn of_cells(cells: Cells, jokers: Cells, ace: Ace) -> Classic {
        debug_assert!(ace.melds(cells) && jokers.is_subset(cells));
        Classic { cells, jokers, order: u8::from(ace == Ace::High && !cells.is_group()) }
    }
}

/// Which melds there are, beyond where the ace may stand. The default is runs and groups of three or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Melding {
    /// The fewest cards in a run.
    pub min_run: u8,
    /// The fewest cards in a group.
    pub min_group: u8,
    /// Whether runs are melds.
    pub runs: bool,
    /// Whether groups are melds.
    pub groups: bool,
    /// Whether a group may repeat a suit.
    pub repeat_suits: bool,
    /// The most jokers in one meld. `None` is one under [`JokerRule::Frozen`](super::JokerRule), and else any number.
    pub jokers_per_meld: Option<u8>,
    /// What releases a bound joker from a group.
    pub group_joker: GroupJoker,
    /// The ranks whose cards are jokers too.
    pub wild_ranks: Vec<u8>,
    /// The kinds of meld that a plugin adds.
    pub(crate) kinds: Arc<Vec<Kind>>,
}

impl Default for Melding {
    fn default() -> Melding {
        Melding {
            min_run: 3,
            min_group: 3,
            runs: true,
            groups: true,
            repeat_suits: false,
            jokers_per_meld: None,
            group_joker: GroupJoker::Declared,
            wild_ranks: Vec::new(),
            kinds: Arc::default(),
        }
    }
}

impl Melding {
    /// Whether a plugin has added kinds of meld.
    pub(crate) fn has_own_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// The fewest cards in any meld.
    pub(crate) fn smallest(&self) -> usize {
        let described = self.kinds.iter().map(|kind| kind.fewest);
        let built_in = [self.runs.then_some(self.min_run), self.groups.then_some(self.min_group)];
        described.chain(built_in.into_iter().flatten()).min().unwrap_or(self.min_run).into()
    }
}

impl Rules {
    /// Whether the melds are just the runs and groups of three or more of a standard deck.
    #[inline]
    pub(crate) fn has_classic_melds(&self) -> bool {
        let Melding { min_run, min_group, runs, groups, repeat_suits, ref wild_ranks, ref kinds, .. } = self.melding;
        (min_run, min_group, runs, groups, repeat_suits) == (3, 3, true, true, false)
            && self.deck.is_standard()
            && wild_ranks.is_empty()
            && kinds.is_empty()
    }

    /// Whether a plugin has added a kind of meld, or a tile that is more than a joker.
    pub(crate) fn has_own_melds(&self) -> bool {
        !self.melding.kinds.is_empty() || self.deck.wilds.iter().any(|wild| !wild.is_joker())
    }

    pub(super) fn shape(&self) -> Shape {
        let Rules { deck, melding, ace, .. } = self;
        Shape { suits: deck.suits, ranks: deck.ranks, ace: *ace, wilds: deck.wilds.clone(), melding: melding.clone() }
    }

    /// Every kind of meld, in one form.
    pub(crate) fn grammar(&self) -> Result<&Grammar, Error> {
        let Rules { deck, melding, ace, .. } = self;
        let fits = |known: &Shape| {
            (known.suits, known.ranks, known.ace, &known.wilds, &known.melding)
                == (deck.suits, deck.ranks, *ace, &deck.wilds, melding)
        };
        let made = self.grammars.get(fits, || (self.shape(), Grammar::new(self.shape())));
        made.as_ref().map_err(Error::clone)
    }

    /// Each run of the least length that the natural ones of `cards` could make.
    pub(crate) fn shortest_runs(&self, cards: CardSet) -> impl Iterator<Item = CardSet> {
        let (length, ranks) = (self.melding.min_run, self.deck.ranks);
        // Most cards start none, and a standard deck shows that at a glance.
        let starts =
            if self.has_classic_melds() { cards.within((cards.cells() & Cells::NATURALS).run_starts()) } else { cards };
        starts.distinct().filter_map(move |first| {
            let (rank, suit) = first.rank_and_suit().filter(|&(rank, _)| self.ace.room(rank, ranks) + 1 >= length)?;
            let run = (0..length).map(|later| Card::tile((rank - 1 + later) % ranks + 1, suit));
            run.map(|card| card.filter(|&card| cards.contains(card) && !self.is_wild(card))).collect()
        })
    }

    pub(super) fn validate_melds(&self) -> Result<(), Error> {
        if self.has_classic_melds() {
            return self.melding.jokers_per_meld.map_or(Ok(()), |most| within("jokers_per_meld", most.into(), 1..=255));
        }
        self.grammar()?;
        let (Melding { min_run, min_group, .. }, refuse) = (self.melding.clone(), |why| Err(Error::Rules(why)));
        let (suits, ranks, smallest) = (self.deck.suits, self.deck.ranks, self.melding.smallest());
        let largest_group = if self.melding.repeat_suits { suits * self.deck.packs + self.deck.jokers } else { suits };
        let (has_runs, has_groups) =
            (self.melding.runs && min_run <= ranks, self.melding.groups && min_group <= largest_group);
        if !has_runs && !has_groups && self.melding.kinds.is_empty() {
            let groups = if self.melding.groups {
                format!("min_group {min_group} is over {largest_group}")
            } else {
                "groups is false".into()
            };
            let runs = if self.melding.runs {
                format!("min_run {min_run} is over ranks {ranks}")
            } else {
                "runs is false".into()
            };
            return refuse(format!("there are no melds: {runs}, and {groups}"));
        }
        let most = self.limits.most.map_or(usize::MAX, usize::from);
        let shortest = match (has_runs, has_groups) {
            _ if !self.melding.kinds.is_empty() => smallest,
            (true, true) => min_run.min(min_group).into(),
            (true, false) => min_run.into(),
            (false, _) => min_group.into(),
        };
        if most + usize::from(self.deck.loose).min(usize::MAX - most) < shortest {
            return refuse(format!(
                "max_play {most} is too few for a first meld: min_run and min_group ask for {shortest}"
            ));
        }
        if self.opening.as_ref().is_some_and(|opening| opening.run) && usize::from(min_run) > most.min(ranks.into()) {
            return refuse(format!("the opening needs a run, and min_run {min_run} is over ranks or max_play"));
        }
        if self.opening.as_ref().is_some_and(|opening| opening.run) && !self.melding.runs {
            return refuse("the opening needs a run, and runs is false".into());
        }
        if self.has_own_melds() && self.joker_rule == JokerRule::Anchored {
            return refuse(
                "joker_rule anchored tells runs from groups, so it cannot go with melds of other kinds".into(),
            );
        }
        self.validate_own_melds()
    }

    /// Checks the wild tiles and the kinds of meld that a plugin adds.
    pub(crate) fn validate_own_melds(&self) -> Result<(), Error> {
        if self.deck.wilds.is_empty() && self.melding.kinds.is_empty() {
            return Ok(());
        }
        self.grammar()?.validate_size(self)
    }
}
