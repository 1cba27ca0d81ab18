//! Cards that lie together in a draft, and how their jokers are read.

use crate::cards::{CardSet, Error, Meld, Place};
use crate::judge::check_meld;
use crate::rules::{Dialect, Rules};

/// Every mixture of readings is tried for up to six jokers.
const MOST_MIXTURES: usize = 3usize.pow(6);

/// A card in a pile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub place: Place,
    /// How a joker was first declared, which is preferred wherever it fits.
    pub home: Option<Place>,
    /// Whether the player has just declared it, so that it is read in no other way.
    pub is_insisted: bool,
}

impl Placed {
    /// A card as the player gives it.
    pub fn given(place: Place) -> Placed {
        let is_declared = place.stands_for().is_some();
        Placed { place, home: is_declared.then_some(place), is_insisted: is_declared }
    }

    /// What the card may be read as, the likeliest first.
    fn readings(self) -> Vec<Place> {
        if self.is_insisted {
            return vec![self.place];
        }
        let mut readings = Vec::new();
        for place in [self.home.unwrap_or(self.place), self.place, Place::of(self.place.tile)] {
            if !readings.contains(&place) {
                readings.push(place);
            }
        }
        readings
    }
}

/// Cards that lie together in a [`Draft`](crate::Draft), which may or may not be a meld yet.
#[derive(Clone, Debug)]
pub struct Pile {
    /// It starts as the pile's place in the table, and lasts until the pile is empty.
    pub number: u32,
    /// The pile that this one was part of, if it split off by itself.
    pub split_from: Option<u32>,
    pub(crate) placed: Vec<Placed>,
    meld: Result<Meld, Error>,
}

impl Pile {
    /// The cards in their order, with what each joker stands for.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.placed.iter().map(|one| one.place)
    }

    /// The cards, each joker as a joker.
    pub fn cards(&self) -> CardSet {
        self.places().map(|place| place.tile).collect()
    }

    /// The meld that the cards make, or why they make none.
    pub fn meld(&self) -> Result<Meld, &Error> {
        self.meld.as_ref().copied()
    }

    pub(super) fn of_meld(number: u32, meld: Meld) -> Pile {
        let placed = meld.places().map(|place| Placed { place, home: Some(place), is_insisted: false }).collect();
        Pile { number, split_from: None, placed, meld: Ok(meld) }
    }

    /// The pile of these cards, with as few jokers read anew as will make it a meld.
    pub(crate) fn read(number: u32, split_from: Option<u32>, cards: &[Placed], rules: &Rules) -> Pile {
        let mut placed: Vec<Placed> = cards.iter().map(|&one| Placed { is_insisted: false, ..one }).collect();
        let (places, meld) = best_reading(cards, rules);
        if is_meld(&meld) {
            placed.iter_mut().zip(places).for_each(|(one, place)| one.place = place);
        }
        if let Ok(meld) = meld {
            let places: Vec<Place> = meld.places().collect();
            let homes = find(&placed, &places).into_iter().map(|at| placed[at].home);
            placed =
                places.iter().zip(homes).map(|(&place, home)| Placed { place, home, is_insisted: false }).collect();
        }
        Pile { number, split_from, placed, meld }
    }

    /// Whether it is a meld, once any joker is declared.
    pub(super) fn is_meld(&self) -> bool {
        is_meld(&self.meld)
    }

    /// The same for all the piles that split from one.
    pub(super) fn family(&self) -> u32 {
        self.split_from.unwrap_or(self.number)
    }
}

/// Where each of `cards` lies in a pile that has them all. A joker that is declared alike is found before any other,
/// and else an undeclared one.
pub(super) fn find(pile: &[Placed], cards: &[Place]) -> Vec<usize> {
    let mut found = vec![usize::MAX; cards.len()];
    for pass in 0..3 {
        for (which, card) in cards.iter().enumerate() {
            let wanted = if pass == 0 { *card } else { Place::of(card.tile) };
            let fits = |place: Place| place == wanted || pass == 2 && place.tile == card.tile;
            if found[which] == usize::MAX
                && let Some(at) = (0..pile.len()).find(|at| fits(pile[*at].place) && !found.contains(at))
            {
                found[which] = at;
            }
        }
    }
    found
}

/// Whether the cards are a meld with each declared joker as it is.
pub(super) fn is_meld_as_declared(cards: &[Placed], rules: &Rules) -> bool {
    let places: Vec<Place> = cards.iter().map(|one| one.place).collect();
    places.len() >= rules.melding.smallest() && is_meld(&meld_of(&places, rules))
}

fn is_meld(meld: &Result<Meld, Error>) -> bool {
    matches!(meld, Ok(_) | Err(Error::Ambiguous { .. }))
}

fn meld_of(places: &[Place], rules: &Rules) -> Result<Meld, Error> {
    let meld = Dialect::Of(rules).scanner().declare(places, Dialect::Of(rules))?;
    check_meld(rules, &meld).map(|()| meld)
}

/// The reading that makes a meld with the fewest changes. If none does, the fault is that of the freest reading.
fn best_reading(cards: &[Placed], rules: &Rules) -> (Vec<Place>, Result<Meld, Error>) {
    let options: Vec<Vec<Place>> = cards.iter().map(|one| one.readings()).collect();
    let count = options.iter().fold(1, |count: usize, some| count.saturating_mul(some.len()));
    let mut best = None;
    let mut fewest_changes = (usize::MAX, usize::MAX);
    // With too many mixtures, all the jokers are read alike.
    for mixture in 0..if count <= MOST_MIXTURES { count } else { 3 } {
        let (mut places, mut rest, mut changes) = (Vec::new(), mixture, (0, 0));
        for some in options.iter().rev() {
            let choice = if count <= MOST_MIXTURES { rest % some.len() } else { mixture.min(some.len() - 1) };
            rest /= some.len();
            changes = (changes.0 + usize::from(some[choice].stands_for().is_none()), changes.1 + choice);
            places.insert(0, some[choice]);
        }
        if changes < fewest_changes {
            let meld = meld_of(&places, rules);
            if is_meld(&meld) {
                (best, fewest_changes) = (Some((places, meld)), changes);
            }
        }
    }
    best.unwrap_or_else(|| {
        let freest = |some: &Vec<Place>| *some.iter().find(|one| one.stands_for().is_none()).unwrap_or(&some[0]);
        let places: Vec<Place> = options.iter().map(freest).collect();
        let meld = meld_of(&places, rules);
        (places, meld)
    })
}
