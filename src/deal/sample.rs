//! Deals that look the same from one seat.

use super::state::Deal;
use super::view::View;
use crate::cards::{Card, CardSet, Error};
use crate::chance::Chance;
use crate::rules::MAX_PLAYERS;
use crate::sorting::SmallSort;

/// How many more shuffles are tried for a hand that gives the player to move a choice.
const RESHUFFLES: u64 = 200;

impl View<'_> {
    /// A deal that looks the same from this seat, with the unseen cards shuffled by `seed`. If the turn waits for
    /// another player, and no hand is found that gives that player a choice, the deal has moved on past that point.
    pub fn sample(&self, seed: u64) -> Result<Deal, Error> {
        let (mut unseen, mover) = (self.shuffled_unseen(&mut Chance::new(&[seed])), self.public.seat());
        let mut deal = self.with_unseen(&unseen);
        for attempt in 0..=RESHUFFLES {
            if self.public.end.is_some() || deal.view(mover).automatic_step()?.is_none() {
                return Ok(deal);
            }
            if attempt == 0 {
                // The choice is most often a knock, which takes a lower hand than chance would give.
                unseen.small_sort_by_key(|&card| self.rules.card_points.of(card));
                Chance::new(&[seed]).shuffle(&mut unseen[self.public.hand_size(mover)..]);
            } else {
                unseen = self.shuffled_unseen(&mut Chance::new(&[seed, attempt]));
            }
            deal = self.with_unseen(&unseen);
        }
        deal.settle(&mut |_| ())?;
        Ok(deal)
    }

    /// The other seats, from the one to move onwards.
    pub(crate) fn others(&self) -> impl Iterator<Item = usize> {
        self.rules.seats_from(self.public.seat()).filter(|&seat| seat != self.seat)
    }

    /// The unseen cards in a random order for [`View::with_unseen`]. Whoever has not played still has the given cards.
    pub(crate) fn shuffled_unseen(&self, chance: &mut Chance) -> Vec<Card> {
        let (mut rest, mut kept) = (self.unseen(), [CardSet::EMPTY; MAX_PLAYERS]);
        for seat in self.others().filter(|&seat| !self.public.has_opened(seat)) {
            kept[seat] = (self.rules.deck.given & rest).iter().take(self.public.hand_size(seat)).collect();
            rest -= kept[seat];
        }
        let (mut unseen, mut start) = (rest.iter().collect::<Vec<_>>(), 0);
        chance.shuffle(&mut unseen);
        for seat in self.others() {
            kept[seat].iter().for_each(|card| unseen.insert(start, card));
            start += self.public.hand_size(seat);
        }
        unseen
    }

    /// A deal that serves only to keep this view.
    pub(crate) fn with_unseen_in_order(&self) -> Deal {
        self.with_unseen(&self.unseen().iter().collect::<Vec<_>>())
    }

    /// Deals `unseen` to the [`View::others`], and the rest to the stock.
    pub(crate) fn with_unseen(&self, mut unseen: &[Card]) -> Deal {
        let mut hands = [CardSet::EMPTY; MAX_PLAYERS];
        hands[self.seat] = self.hand;
        for seat in self.others() {
            let (hand, rest) = unseen.split_at(self.public.hand_size(seat));
            (hands[seat], unseen) = (hand.iter().copied().collect(), rest);
        }
        Deal::assembled(self.rules.clone(), self.public.clone(), hands, unseen.into())
    }
}
