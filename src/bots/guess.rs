//! Sampling the hidden cards, in the light of how the other seats play.
//!
//! A hand is what its player has declined to lay, and whatever has been drawn since. So each opponent is shown its last
//! turn again with a random hand, and a card that it would lay is dealt afresh, until it lays none. Then cards are
//! swapped with the pile at random, and a swap is kept if it still lays none.

use std::sync::Arc;

use crate::cards::{Card, CardSet, Error, Meld, meld};
use crate::chance::Chance;
use crate::deal::{Action, Deal, Public, View};
use crate::rules::{MAX_PLAYERS, Rules, Verb};

/// Mending a hand leaves it too near to a play. This many swaps for each of its cards take it away again.
const SWAPS_A_CARD: usize = 2;
/// Of the jokers that a player is dealt, one in this many goes on the opening, even if the player likes to keep them.
const SPENT_ON_OPENING: usize = 3;
/// New cards are spread over the table, so two of them open about as many places as whole melds of this many cards.
const CARDS_FOR_TWO_NEW: usize = 5;

/// A deal that fits `view`, where `choose` gives the move that a seat would make from its own view.
///
/// No seat is shown more than `most_hands`. Ten give a rough fit; a close one can take a hundred.
pub fn guess(
    view: &View,
    most_hands: u32,
    chance: &mut Chance,
    choose: &mut dyn FnMut(&View) -> Result<Action, Error>,
) -> Result<Deal, Error> {
    let mut guesser = Guesser::new(view, most_hands, chance);
    while let Some(theirs) = guesser.question()? {
        let laid = if let Action::Play(play) = choose(&theirs)? { play.cards } else { CardSet::EMPTY };
        guesser.answer(laid);
    }
    Ok(guesser.deal())
}

/// [`guess`] step by step, for players that only the caller can ask.
pub struct Guesser {
    rules: Arc<Rules>,
    now: Public,
    viewer: usize,
    hands: [CardSet; MAX_PLAYERS],
    /// The cards that the rules give a seat, and that it cannot have parted with.
    given: [CardSet; MAX_PLAYERS],
    /// The unseen cards that are in no hand, shuffled.
    pile: Vec<Card>,
    /// Those that do not fit the hand in question. They are not offered again until the pile has run out.
    set_aside: Vec<Card>,
    /// The jokers that the seat in question cannot have, since it would have opened with them.
    barred: Vec<Card>,
    /// The seats yet to be asked. The one that moved last knows most of the table, so it is at the end, and goes first.
    waiting: Vec<usize>,
    asking: Option<Asking>,
    most_hands: u32,
    chance: Chance,
}

/// The turn that a seat is being shown.
struct Asking {
    then: Public,
    hands_shown: u32,
    swaps_left: usize,
    /// Once a hand has fitted: the card that has just left it, and its place in the pile.
    swap: Option<(Card, usize)>,
}

impl Guesser {
    pub(crate) fn new(view: &View, most_hands: u32, chance: &mut Chance) -> Guesser {
        let (given, mut chance) = (given_cards(view), Chance::new(&[chance.word()]));
        let mut pile: Vec<_> = given.iter().fold(view.unseen(), |rest, &cards| rest - cards).iter().collect();
        chance.shuffle(&mut pile);
        let mut hands = given;
        hands[view.seat] = view.hand;
        let (rules, now, waiting) = (view.rules.clone(), view.public.clone(), view.others().collect());
        let (viewer, set_aside, barred) = (view.seat, Vec::new(), Vec::new());
        Guesser { rules, now, viewer, hands, given, pile, set_aside, barred, waiting, asking: None, most_hands, chance }
    }

    /// The view of a seat that has a play. Give `answer` what that seat lays. `None` once every hand is settled.
    pub fn question(&mut self) -> Result<Option<View<'_>>, Error> {
        loop {
            if let Some(theirs) = self.shown(None) {
                if theirs.open(&Verb::Play)?.is_some() && theirs.can_play()? {
                    return Ok(self.shown(Some(true)));
                }
                self.answer(CardSet::EMPTY);
                continue;
            }
            self.set_aside.append(&mut self.barred);
            self.reshuffle();
            let Some(seat) = self.waiting.pop() else { return Ok(None) };
            self.deal_held(seat);
            if self.hands[seat] != self.given[seat] && !self.pile.is_empty() {
                self.asking =
                    self.last_turn(seat).map(|then| Asking { then, hands_shown: 0, swaps_left: 0, swap: None });
            }
        }
    }

    fn shown(&self, can_play: Option<bool>) -> Option<View<'_>> {
        let then = &self.asking.as_ref()?.then;
        Some(View::new(&self.rules, then, then.seat(), self.hands[then.seat()], can_play))
    }

    /// Takes the cards that the seat in question would have `laid`.
    pub fn answer(&mut self, laid: CardSet) {
        let Some(mut asking) = self.asking.take() else { return };
        let seat = asking.then.seat();
        let free = self.hands[seat] - self.given[seat];
        let misfits = laid & free;
        asking.hands_shown += 1;
        match asking.swap.take() {
            Some((left, place)) if !misfits.is_empty() => {
                self.hands[seat] = self.hands[seat] - self.pile[place].into() + left.into()
            }
            Some((left, place)) => self.pile[place] = left,
            None if misfits.is_empty() => self.reshuffle(),
            None => {
                let (size, card) = (self.hands[seat].len(), self.any_of(misfits));
                self.hands[seat] -= card.into();
                self.fill(seat, size);
                self.set_aside.push(card);
                asking.swaps_left = SWAPS_A_CARD * free.len();
                self.asking = (asking.hands_shown < self.most_hands).then_some(asking);
                return;
            }
        }
        if asking.swaps_left > 0 && asking.hands_shown < self.most_hands {
            let (leaving, place) =
                (self.any_of(self.hands[seat] - self.given[seat]), self.chance.below(self.pile.len()));
            self.hands[seat] = self.hands[seat] - leaving.into() + self.pile[place].into();
            self.asking = Some(Asking { swaps_left: asking.swaps_left - 1, swap: Some((leaving, place)), ..asking });
        }
    }

    fn any_of(&mut self, cards: CardSet) -> Card {
        cards.iter().nth(self.chance.below(cards.len())).expect("there are some cards")
    }

    /// Deals `seat` as many cards as it held after its last chance to play.
    fn deal_held(&mut self, seat: usize) {
        let held = usize::from(self.now.last_chances[seat].hand_sizes[seat]).min(self.now.hand_size(seat));
        if self.rules.opening.is_some() && self.now.has_opened(seat) {
            for at in (0..self.pile.len()).rev() {
                if self.rules.is_wild(self.pile[at])
                    && self.pile.len() > held
                    && self.chance.below(SPENT_ON_OPENING) == 0
                {
                    self.barred.push(self.pile.remove(at));
                }
            }
        }
        self.fill(seat, held);
    }

    /// The deal, with each hand made up by the cards that its player has yet to look at.
    pub fn deal(&mut self) -> Deal {
        (0..self.rules.players.into()).for_each(|seat| self.fill(seat, self.now.hand_size(seat)));
        let view = View::new(&self.rules, &self.now, self.viewer, self.hands[self.viewer], None);
        let held = view.others().flat_map(|seat| self.hands[seat].iter());
        view.with_unseen(&held.chain(self.pile.iter().copied()).collect::<Vec<_>>())
    }

    fn fill(&mut self, seat: usize, size: usize) {
        for _ in self.hands[seat].len()..size {
            if self.pile.is_empty() {
                self.reshuffle();
            }
            self.hands[seat].add_each(self.pile.pop());
        }
    }

    fn reshuffle(&mut self) {
        if !self.set_aside.is_empty() {
            self.pile.append(&mut self.set_aside);
            self.chance.shuffle(&mut self.pile);
        }
    }

    /// The deal at the last chance that `seat` had to play, as nearly as can be told.
    fn last_turn(&mut self, seat: usize) -> Option<Public> {
        let (now, last) = (&self.now, self.now.last_chances[seat]);
        let phase = self.rules.turn.phases.iter().position(|phase| phase.has(&Verb::Play))? as u8;
        let table = earlier_table(now.table(), last.newly_melded.into(), &mut self.chance);
        let mut then = Public {
            melded: meld::cards_of(&table),
            table: Arc::new(table),
            hand_sizes: last.hand_sizes,
            stock: last.stock,
            seat: seat as u8,
            phase,
            played: false,
            laid: now.laid.and(Some(0)),
            last_turns: now.last_turns.filter(|_| last.stock == 0),
            ..now.clone()
        };
        then.hand_sizes[seat] = self.hands[seat].len() as u16;
        let unseen = View::new(&self.rules, &then, seat, self.hands[seat], None).unseen().len();
        balance(&mut then, unseen as u16);
        Some(then)
    }
}

/// Makes the stock and the other hands hold the `unseen` cards between them, since a bot may sample the view in its turn.
/// The largest of them takes up the difference.
fn balance(public: &mut Public, unseen: u16) {
    let mover = public.seat();
    let others = public.hand_sizes.iter_mut().enumerate().filter(|(seat, _)| *seat != mover).map(|(_, size)| size);
    let mut sizes: Vec<_> = others.chain([&mut public.stock]).collect();
    let total: u16 = sizes.iter().map(|size| **size).sum();
    for _ in 0..total.abs_diff(unseen) {
        if let Some(largest) = sizes.iter_mut().max() {
            **largest = if total < unseen { **largest + 1 } else { **largest - 1 };
        }
    }
}

/// The table as it may have been before `newer` cards were laid. Which they are is not kept, so melds are left out at random.
fn earlier_table(table: &[Meld], newer: usize, chance: &mut Chance) -> Vec<Meld> {
    let size: usize = table.iter().map(|meld| meld.size()).sum();
    table.iter().copied().filter(|_| chance.below(2 * size) >= CARDS_FOR_TWO_NEW * newer).collect()
}

/// What each other seat must still hold of the cards that every seat is given.
fn given_cards(view: &View) -> [CardSet; MAX_PLAYERS] {
    let (given, mut hands) = (view.rules.deck.given, [CardSet::EMPTY; MAX_PLAYERS]);
    if given.is_empty() {
        return hands;
    }
    let (shuffled, mut rest) =
        (view.rules.seats_from(0).fold(view.rules.cards(), |deck, _| deck - given), view.unseen());
    for has_opened in [false, true] {
        for seat in view.others().filter(|&seat| view.public.has_opened(seat) == has_opened) {
            // A seat that has played keeps only copies that cannot be in the stock.
            let possible = if has_opened { rest - shuffled } else { rest };
            hands[seat] = (given & possible).iter().take(view.public.hand_size(seat)).collect();
            rest -= hands[seat];
        }
    }
    hands
}
