//! Shuffling and dealing.

use arrayvec::ArrayVec;

use crate::cards::{Card, CardSet, Error, Meld, Written};
use crate::chance::Chance;
use crate::judge::check_meld;
use crate::rules::{MAX_PLAYERS, Rules};

/// Where every card is before the first move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The seat that starts.
    pub first: usize,
    /// Each seat's hand.
    pub hands: Vec<CardSet>,
    /// The cards dealt face up.
    pub loose: CardSet,
    /// The stock, top card first.
    pub stock: Vec<Card>,
    /// The melds on the table, in a deal that is taken up part way.
    pub table: Vec<Meld>,
    /// The seats that have already made a first play.
    pub opened: Vec<usize>,
    /// The cards that have already left the game.
    pub retired: CardSet,
}

impl Layout {
    /// Deal `number` of the series that `seed` gives. It is the same in every version.
    pub fn shuffled(rules: &Rules, seed: u64, number: u64) -> Result<Layout, Error> {
        Layout::shuffled_from(rules, seed, number, (number % u64::from(rules.players.max(1))) as usize)
    }

    /// As [`Layout::shuffled`], but `first` is dealt to first and starts, or the next seat if that one is absent.
    pub fn shuffled_from(rules: &Rules, seed: u64, number: u64, first: usize) -> Result<Layout, Error> {
        rules.validate_deal()?;
        rules.require_seat(first)?;
        let (deck, sizes) = (&rules.deck, rules.hand_sizes(first).collect::<ArrayVec<_, MAX_PLAYERS>>());
        let (mut hands, mut rest) = (vec![CardSet::EMPTY; rules.players.into()], rules.cards());
        for &(seat, _) in &sizes {
            (hands[seat], rest) = (deck.given, rest - deck.given);
        }
        let mut cards = Vec::with_capacity(rest.len());
        rest.distinct().for_each(|card| cards.extend(std::iter::repeat_n(card, rest.count(card))));
        Chance::new(&[seed, number]).shuffle(&mut cards);
        let (mut top, batch) = (cards.iter().copied(), usize::from(deck.batch));
        let largest = sizes.iter().map(|&(_, size)| size).max().unwrap_or(0);
        for dealt in (deck.given.len()..largest).step_by(batch) {
            for &(seat, size) in &sizes {
                hands[seat].add_each(top.by_ref().take(batch.min(size.saturating_sub(dealt))));
            }
        }
        let loose = top.by_ref().take(deck.loose.into()).collect();
        Ok(Layout { first: sizes[0].0, hands, loose, stock: top.collect(), ..Layout::default() })
    }

    /// Puts the rest of the deck in order below the stock or, if that is the `whole_stock`, out of the game.
    pub fn fill(&mut self, rules: &Rules, whole_stock: bool) {
        let rest = self.piles().fold(rules.cards(), |left, pile| left - pile);
        if whole_stock { self.retired += rest } else { self.stock.extend(rest.iter()) }
    }

    fn piles(&self) -> impl Iterator<Item = CardSet> {
        let (melds, stock) = (self.table.iter().map(|meld| meld.cards()), self.stock.iter().map(|&card| card.into()));
        self.hands.iter().copied().chain([self.loose, self.retired]).chain(melds).chain(stock)
    }

    pub(super) fn validate(&self, rules: &Rules) -> Result<(), Error> {
        self.opened.iter().chain([&self.first]).try_for_each(|&seat| rules.require_present(seat))?;
        let notation = rules.notation();
        if self.hands.len() != usize::from(rules.players) {
            return Err(Error::NotOnePerSeat { what: "hands", count: self.hands.len(), players: rules.players.into() });
        }
        for (seat, hand) in self.hands.iter().enumerate() {
            if !hand.is_empty() {
                rules.require_present(seat)?;
            } else if rules.is_present(seat) {
                return Err(Error::EmptyHand { seat, noun: notation.noun() });
            }
        }
        self.table.iter().try_for_each(|meld| check_meld(rules, meld))?;
        let mut left = rules.cards();
        for pile in self.piles() {
            if !pile.is_subset(left) {
                return Err(Error::DealHasSurplus((pile - left).text(notation)));
            }
            left -= pile;
        }
        if left.is_empty() { Ok(()) } else { Err(Error::DealLacks(left.text(notation))) }
    }
}
