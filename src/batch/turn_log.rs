//! What each turn of a deal did, and what studies measure of each seat.

use crate::cards::CardSet;
use crate::deal::{Action, Deal};

/// The names of the numbers that [`TurnLog::turns`] gives for each turn.
pub const TURN_FIELDS: [&str; 9] =
    ["turn", "seat", "draws", "plays", "cards_laid", "jokers_laid", "hand_size", "table_size", "stock_size"];

/// The names of the numbers that [`TurnLog::measures`] gives for each seat.
pub const SEAT_MEASURES: [&str; 6] = ["first_play", "plays", "draws", "largest_play", "largest_hand", "jokers_laid"];

/// A turn with at least one move. The sizes are those after its last.
#[derive(Default)]
struct Turn {
    number: usize,
    seat: usize,
    draws: usize,
    plays: usize,
    cards_laid: usize,
    jokers_laid: usize,
    largest_play: usize,
    hand_size: usize,
    table_size: usize,
    stock_size: usize,
}

/// A log of one deal. Call `note` with each move, and then `reach` with the deal after that move.
pub struct TurnLog {
    turns: Vec<Turn>,
    largest_hands: Vec<usize>,
    /// The wild cards of the deck.
    jokers: CardSet,
    /// The turn's number and seat for the next move.
    due: (usize, usize),
}

impl TurnLog {
    pub fn of(deal: &Deal) -> TurnLog {
        let (largest_hands, jokers) = (vec![0; deal.hands().len()], deal.rules().wild_among(deal.rules().cards()));
        let mut log = TurnLog { turns: Vec::new(), largest_hands, jokers, due: (0, 0) };
        log.reach(deal);
        log
    }

    /// `None` is a plugin's own action.
    pub fn note(&mut self, action: Option<&Action>) {
        let (number, seat) = self.due;
        let mut turn = self.turns.pop_if(|turn| (turn.number, turn.seat) == self.due).unwrap_or_default();
        (turn.number, turn.seat) = (number, seat);
        match action {
            Some(Action::Draw) => turn.draws += 1,
            Some(Action::Play(play)) => {
                turn.plays += 1;
                turn.cards_laid += play.cards.len();
                turn.jokers_laid += (play.cards & self.jokers).len();
                turn.largest_play = turn.largest_play.max(play.cards.len());
            }
            _ => {}
        }
        self.turns.push(turn);
    }

    pub fn reach(&mut self, deal: &Deal) {
        let public = deal.public();
        if let Some(turn) = self.turns.last_mut() {
            turn.hand_size = public.hand_size(turn.seat);
            turn.table_size = public.table().iter().map(|meld| meld.size()).sum();
            turn.stock_size = public.stock();
        }
        for (largest, hand) in self.largest_hands.iter_mut().zip(deal.hands()) {
            *largest = hand.len().max(*largest);
        }
        self.due = (public.turns() as usize, public.seat());
    }

    pub fn turns(&self) -> impl Iterator<Item = [usize; TURN_FIELDS.len()]> {
        self.turns.iter().map(|turn| {
            let Turn { number, seat, draws, plays, cards_laid, jokers_laid, .. } = *turn;
            [number, seat, draws, plays, cards_laid, jokers_laid, turn.hand_size, turn.table_size, turn.stock_size]
        })
    }

    /// A seat's first play is counted in its own turns from 1. A seat that was dealt no cards has no measures.
    pub fn measures(&self) -> impl Iterator<Item = [Option<usize>; SEAT_MEASURES.len()]> {
        self.largest_hands.iter().enumerate().map(|(seat, &largest_hand)| {
            let own = || self.turns.iter().filter(move |turn| turn.seat == seat);
            let measures = [
                own().position(|turn| turn.plays > 0).map(|place| place + 1),
                Some(own().map(|turn| turn.plays).sum()),
                Some(own().map(|turn| turn.draws).sum()),
                Some(own().map(|turn| turn.largest_play).max().unwrap_or(0)),
                Some(largest_hand),
                Some(own().map(|turn| turn.jokers_laid).sum()),
            ];
            measures.map(|measure| measure.filter(|_| largest_hand > 0))
        })
    }
}
