//! Kinds of meld that vary a variant's own runs and groups, and so follow its options in every language.

use serde::Deserialize;

use super::shape::Shape;
use crate::cards::Card;
use crate::rules::kinds::{Kind, State, walk};

/// A kind of meld as a plugin gives it: by its states, or as a variation.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KindDescription {
    name: String,
    fewest: u8,
    #[serde(default)]
    states: Vec<State>,
    variation: Option<Variation>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Variation {
    /// The tile that fills one place of a run, which then goes on in another suit.
    change: Option<Card>,
    /// The tile that follows a run in either direction, or a group, and is followed by the same places in reverse.
    mirror: Option<Card>,
}

/// How far a meld has got.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    Start,
    /// The last rank, the suit that it goes on in, and how many places may follow.
    Run {
        rank: u8,
        suit: u8,
        is_falling: bool,
        room: u8,
    },
    /// `used` has a bit for each suit that may not come again.
    Group {
        rank: u8,
        used: u8,
    },
    Mirrored,
}

/// A place: its card, the tile that alone may lie there, and what follows it.
type Way = (Option<Card>, Option<Card>, Progress);

impl Shape {
    /// The kind as an automaton. A run that changes suit is left out where there are no runs.
    pub fn kind(&self, description: KindDescription) -> Option<Kind> {
        let KindDescription { name, fewest, states, variation } = description;
        let Some(variation) = variation else { return Some(Kind { name, fewest, states }) };
        // Such a shape is refused later.
        self.validate().ok()?;
        let (is_mirrored, min_run) = (variation.mirror.is_some(), self.melding.min_run);
        (is_mirrored || self.melding.runs && min_run <= self.ranks).then(|| Kind {
            name,
            fewest: if is_mirrored { fewest } else { min_run },
            states: self.states(variation),
        })
    }

    /// In a mirrored meld each place is added on the left, and is then owed on the right.
    fn states(&self, variation: Variation) -> Vec<State> {
        let is_mirrored = variation.mirror.is_some();
        walk((None, Progress::Start), |(owed, progress): (Option<[Option<Card>; 2]>, Progress)| match owed {
            Some([card, tile]) => (false, vec![(card, tile, true, (None, progress))]),
            None => {
                let place = |(card, tile, then): Way| {
                    (card, tile, false, ((is_mirrored && then != Progress::Mirrored).then_some([card, tile]), then))
                };
                let is_complete =
                    if is_mirrored { progress == Progress::Mirrored } else { progress != Progress::Start };
                (is_complete, self.ways(variation, progress).into_iter().map(place).collect())
            }
        })
    }

    fn ways(&self, variation: Variation, progress: Progress) -> Vec<Way> {
        let mut ways = Vec::new();
        for (rank, suit, is_falling, room) in self.run_places(progress, variation.mirror.is_some()) {
            let (card, then) = (Card::tile(rank, suit), |suit| Progress::Run { rank, suit, is_falling, room });
            ways.push((card, None, then(suit)));
            let others = (0..self.suits).filter(|&other| other != suit && variation.change.is_some());
            ways.extend(others.map(|other| (card, variation.change, then(other))));
        }
        if variation.mirror.is_some() {
            ways.extend(self.group_places(progress));
            if matches!(progress, Progress::Run { .. } | Progress::Group { .. }) {
                ways.push((None, variation.mirror, Progress::Mirrored));
            }
        }
        ways
    }

    /// The rank, suit, direction and room of each place of a run that may come next.
    fn run_places(&self, progress: Progress, may_fall: bool) -> Vec<(u8, u8, bool, u8)> {
        let ranks = self.ranks;
        match progress {
            Progress::Start if self.melding.runs => {
                let starts = self.naturals().filter_map(Card::rank_and_suit).flat_map(|(rank, suit)| {
                    let falling = may_fall.then(|| (rank, suit, true, self.ace.room_below(rank, ranks)));
                    [(rank, suit, false, self.ace.room(rank, ranks))].into_iter().chain(falling)
                });
                starts.collect()
            }
            Progress::Run { rank, suit, is_falling, room: room @ 1.. } => {
                let next = (if is_falling { rank + ranks - 2 } else { rank }) % ranks + 1;
                vec![(next, suit, is_falling, room - 1)]
            }
            _ => Vec::new(),
        }
    }

    fn group_places(&self, progress: Progress) -> impl Iterator<Item = Way> {
        let places = self.naturals().filter_map(Card::rank_and_suit).filter(|_| self.melding.groups);
        places.filter_map(move |(rank, suit)| {
            let used = match progress {
                Progress::Start => 0,
                Progress::Group { rank: same, used } if same == rank && used >> suit & 1 == 0 => used,
                _ => return None,
            };
            let used = used | u8::from(!self.melding.repeat_suits) << suit;
            Some((Card::tile(rank, suit), None, Progress::Group { rank, used }))
        })
    }
}
