//! What a joker is, what binds it, and what releases it.

use super::definition::Rules;
use super::melding::{GroupJoker, JokerRule};
use crate::cards::meld::Places;
use crate::cards::{Card, CardSet, Classic, Meld, Place};

/// What holds one joker on the table.
#[derive(Clone, Copy)]
pub(crate) struct Bond {
    pub place: Place,
    pub in_group: bool,
    /// The cards that it may be declared as while it is bound, and that release it.
    pub faces: CardSet,
    /// Whether it takes all of `faces` to release it, as opposed to one.
    pub takes_all: bool,
    /// Whether its meld may show a card twice.
    may_repeat: bool,
}

impl Bond {
    /// That of a plain joker which stands for `card`, and which only that card releases.
    pub fn declared(card: Card, in_group: bool) -> Bond {
        let place = Place { tile: Card::JOKER, face: card };
        Bond { place, in_group, faces: card.into(), takes_all: false, may_repeat: true }
    }

    pub fn is_released_by(&self, cards: CardSet) -> bool {
        if self.takes_all { self.faces.is_subset(cards) } else { self.faces.meets(&cards) }
    }
}

/// One way to release some of the jokers of a frozen meld, or none.
pub(crate) struct Release {
    /// The cards that must be laid from the hand for it, and release no other joker.
    pub releasing: CardSet,
    /// What must then lie together in one meld: nothing, if every joker is released.
    pub block: Option<Meld>,
}

impl Rules {
    /// Whether `card` is a joker, a wild tile, or of a wild rank.
    #[inline]
    pub(crate) fn is_wild(&self, card: Card) -> bool {
        card.rank().is_none_or(|rank| self.melding.wild_ranks.contains(&rank))
    }

    /// Whether `card` is a joker that its meld binds. A special tile is always free.
    pub(crate) fn binds(&self, card: Card) -> bool {
        let is_special = self.deck.wilds.iter().any(|wild| wild.tile == card && !wild.is_joker());
        self.joker_rule != JokerRule::Free && self.is_wild(card) && !is_special
    }

    /// The wild ones of `cards`.
    pub(crate) fn wild_among(&self, cards: CardSet) -> CardSet {
        match cards.is_standard() && self.melding.wild_ranks.is_empty() {
            true => cards.within(Card::JOKER.cell()),
            false => cards.only(|card| self.is_wild(card)),
        }
    }

    /// The most wild cards in one meld.
    #[inline]
    pub(crate) fn most_jokers(&self) -> usize {
        self.melding.jokers_per_meld.or(self.joker_rule.usual_limit()).unwrap_or(u8::MAX).into()
    }

    /// The bond of each joker in `meld` that stands for another card.
    pub(crate) fn bonds(&self, meld: &Meld) -> impl Iterator<Item = Bond> + use<> {
        let (places, in_group) = (meld.listed(), meld.is_group());
        let has_no_suit = in_group && self.melding.group_joker != GroupJoker::Declared;
        let lacking = has_no_suit.then(|| {
            let rank = meld.lowest().and_then(Card::rank).unwrap_or(0);
            let is_open = |&card: &Card| {
                !places.contains(&Place::of(card)) || places.iter().any(|place| place.stands_for() == Some(card))
            };
            (0..self.deck.suits).filter_map(|suit| Card::tile(rank, suit)).filter(is_open).collect()
        });
        let takes_all = has_no_suit && self.melding.group_joker == GroupJoker::Both;
        let shown = || places.iter().map(|place| place.face).filter(|face| face.is_natural());
        let repeats = || shown().any(|face| shown().filter(|&other| other == face).count() > 1);
        let may_repeat = !has_no_suit || self.melding.repeat_suits || repeats();
        let bond = move |place: Place| Bond {
            place,
            in_group,
            faces: lacking.unwrap_or(place.face.into()),
            takes_all,
            may_repeat,
        };
        places.into_iter().filter(|place| place.stands_for().is_some()).map(bond)
    }

    /// All that may become of a frozen meld, if `laid` are the cards at hand to release its jokers.
    /// Each joker gives its place to a card of its own or keeps it, but those that take all go together.
    pub(crate) fn releases(&self, meld: &Meld, laid: CardSet) -> Vec<Release> {
        if let Some(card) = self.only_bond(meld) {
            let released = laid.contains(card).then(|| Release { releasing: card.into(), block: None });
            return released.into_iter().chain([Release { releasing: CardSet::EMPTY, block: Some(*meld) }]).collect();
        }
        let bonds: Vec<Bond> = self.bonds(meld).collect();
        let mut releases = Vec::new();
        if let Some(bond) = bonds.first().filter(|bond| bond.takes_all && bond.is_released_by(laid)) {
            releases.push(Release { releasing: bond.faces, block: None });
        }
        let block = meld.places().filter(|place| place.stands_for().is_none()).collect();
        self.add_releases(&bonds, laid, (CardSet::EMPTY, block), None, &mut releases);
        // A run keeps the order of its cards, and so does any meld that stays as it is.
        for block in releases.iter_mut().filter_map(|release| release.block.as_mut()) {
            *block = match meld.classic().zip(block.classic()) {
                Some((old, new)) if !old.is_group() => Classic { order: old.order, ..new }.into(),
                _ if block == meld => *meld,
                _ => *block,
            };
        }
        releases
    }

    /// The usual case: one joker in a classic meld, and the one card that releases it.
    #[inline]
    pub(crate) fn only_bond(&self, meld: &Meld) -> Option<Card> {
        let meld = meld.classic().filter(|meld| meld.jokers.any() && !meld.jokers.several())?;
        (self.melding.group_joker == GroupJoker::Declared || !meld.is_group()).then(|| meld.jokers.card())
    }

    /// Goes on from the cards `releasing` and the `block` so far. `last` is what took the place of the joker before,
    /// if that was just like the first of `bonds`.
    fn add_releases(
        &self,
        bonds: &[Bond],
        laid: CardSet,
        (releasing, block): (CardSet, Places),
        last: Option<Place>,
        releases: &mut Vec<Release>,
    ) {
        let Some((bond, later)) = bonds.split_first() else {
            let is_bound = block.iter().any(|place| place.stands_for().is_some());
            return releases.push(Release { releasing, block: is_bound.then(|| Meld::of_places(&block)) });
        };
        let has_twin = later.first().is_some_and(|next| (next.place.tile, next.faces) == (bond.place.tile, bond.faces));
        let releasers = if bond.takes_all { CardSet::EMPTY } else { bond.faces & (laid - releasing) };
        let kept =
            bond.faces.distinct().filter(|&face| face != bond.place.tile).map(|face| Place { face, ..bond.place });
        for replacement in
            releasers.distinct().map(Place::of).chain(kept).filter(|&replacement| Some(replacement) >= last)
        {
            if bond.may_repeat || block.iter().all(|place| place.face != replacement.face) {
                let releasing =
                    if replacement.stands_for().is_none() { releasing + replacement.tile.into() } else { releasing };
                let next = (releasing, block.iter().copied().chain([replacement]).collect());
                self.add_releases(later, laid, next, has_twin.then_some(replacement), releases);
            }
        }
    }
}
