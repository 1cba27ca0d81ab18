//! The draft itself: the view that it started from, and each spread since.

use std::sync::Arc;

use super::catching_up::carried_over;
use super::pile::{Pile, Placed};
use super::spread::{CardMove, Spread, Zone};
use crate::cards::{Breach, CardSet, Error, Place, Play};
use crate::deal::{Public, View};
use crate::judge::Position;
use crate::rules::{Rules, Verb};

const MOST_UNDOS: usize = 200;

/// What the cards laid so far are worth to the opening, and what it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[expect(missing_docs, reason = "the line above says what each is, and is the description in the schemas")]
pub struct OpeningTotal {
    pub worth: i32,
    pub needed: i32,
}

/// A copy of the table and one seat's hand, in which cards can be moved about. Any seat can plan in one.
///
/// It borrows nothing, so what depends on the game takes the seat's view as it is `now`. A change that is refused
/// leaves no trace.
#[derive(Clone, Debug)]
pub struct Draft {
    rules: Arc<Rules>,
    public: Public,
    seat: usize,
    hand: CardSet,
    /// Those before `current` are for undo, and those after it for redo.
    pub(crate) spreads: Vec<Spread>,
    pub(crate) current: usize,
}

impl Draft {
    /// The draft of the seat whose `view` it is, with every card where it lies.
    pub fn new(view: &View) -> Draft {
        let (rules, public, spreads) = (view.rules.clone(), view.public.clone(), vec![Spread::of(&view.position())]);
        Draft { rules, public, seat: view.seat, hand: view.hand, spreads, current: 0 }
    }

    /// The rules of the deal that it started from.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whose draft it is.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The cards still in the hand.
    pub fn hand(&self) -> CardSet {
        self.spread().hand
    }

    /// The cards that have left the hand.
    pub fn laid(&self) -> CardSet {
        self.hand - self.hand()
    }

    /// The cards still loose.
    pub fn loose(&self) -> CardSet {
        self.spread().loose
    }

    /// The piles, in the order of the table.
    pub fn piles(&self) -> impl Iterator<Item = &Pile> {
        self.spread().piles.iter().map(|pile| &**pile)
    }

    /// The running total of a first play, while that needs points.
    pub fn opening(&self) -> Result<Option<OpeningTotal>, Error> {
        let start = self.start();
        let Some(opening) = start.opening().filter(|opening| opening.points > 0) else { return Ok(None) };
        let (mut old, mut laid, mut own_melds) = (start.table.to_vec(), self.laid(), Vec::new());
        for meld in self.piles().filter_map(|pile| pile.meld().ok()) {
            if let Some(at) = old.iter().position(|&one| one == meld) {
                old.swap_remove(at);
            } else if meld.cards().is_subset(laid) {
                laid -= meld.cards();
                own_melds.push(meld);
            }
        }
        Ok(Some(OpeningTotal { worth: start.opening_total(self.laid(), &own_melds)?, needed: opening.points }))
    }

    /// What stops the play: the problem of every pile that has one, or else the rule that the play breaks.
    /// It fails only if a search does.
    pub fn problems(&self, now: &View) -> Result<Vec<Error>, Error> {
        let faults = self.faults(now);
        if !faults.is_empty() {
            return Ok(faults);
        }
        match self.play(now) {
            Err(refusal @ Error::Illegal(_)) => Ok(vec![refusal]),
            other => other.map(|_| Vec::new()),
        }
    }

    /// The play that the draft makes, for [`Deal::apply`](crate::Deal::apply), or the first of its problems.
    pub fn play(&self, now: &View) -> Result<Play, Error> {
        self.require_turn(now)?;
        let Play { table, loose, .. } = self.unjudged_play()?;
        now.step_for(&Verb::Play)?;
        now.position().check(table, Some(loose))
    }

    /// Moves cards, and gives the zone that they went to.
    pub fn move_cards(&mut self, moving: &CardMove) -> Result<Zone, Error> {
        let mut spread = self.spread().clone();
        let target = spread.move_cards(&self.start(), moving)?;
        self.push(spread);
        Ok(target)
    }

    /// Says what the jokers of a pile stand for. An undeclared one among `cards` takes a declaration back.
    pub fn declare(&mut self, pile: u32, cards: &[Place]) -> Result<(), Error> {
        let mut spread = self.spread().clone();
        spread.declare(pile, cards, &self.rules)?;
        self.push(spread);
        Ok(())
    }

    /// Lays out the whole table at once, valid or not, and numbers its piles from 0.
    pub fn arrange(&mut self, table: &[Vec<Place>], loose: Option<CardSet>) -> Result<(), Error> {
        let table: Vec<_> = table.iter().map(|pile| pile.iter().map(|&place| Placed::given(place)).collect()).collect();
        self.push(Spread::arranged(&self.start(), &table, loose)?);
        Ok(())
    }

    /// Whether there is a change to take back. The last 200 are kept.
    pub fn can_undo(&self) -> bool {
        self.current > 0
    }

    /// Whether a change has been taken back, with no other made since.
    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.spreads.len()
    }

    /// Takes back the last change.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.can_undo().then(|| self.current -= 1).ok_or(Error::NoChange("undo"))
    }

    /// Makes again the change that was last taken back.
    pub fn redo(&mut self) -> Result<(), Error> {
        self.can_redo().then(|| self.current += 1).ok_or(Error::NoChange("redo"))
    }

    /// Starts again from the game as it is `now`. If that has not moved on, this can be undone.
    pub fn reset(&mut self, now: &View) {
        if self.is_current(now) { self.push(Spread::of(&now.position())) } else { *self = Draft::new(now) }
    }

    /// Goes on from the game as it is `now`, with as much of the draft as still fits. That is all of it if the others
    /// have only drawn, and nothing once the seat has parted with a card or a new deal has begun.
    pub fn catch_up(&mut self, now: &View) {
        let (before, after, mut next) = (self.start(), now.position(), Draft::new(now));
        let goes_on = now.public.moves() >= self.public.moves() && now.public.end().is_none() && now.seat == self.seat;
        if goes_on && (before.table, before.hand, before.loose) == (after.table, after.hand, after.loose) {
            (next.spreads, next.current) = (std::mem::take(&mut self.spreads), self.current);
        } else if goes_on
            && before.hand.is_subset(after.hand)
            && let Some(spread) = carried_over(self.spread(), &before, &after)
        {
            next.push(spread);
        }
        *self = next;
    }

    /// Whether the game is as it was when the draft was started.
    pub fn is_current(&self, now: &View) -> bool {
        (&self.public, self.seat, self.hand) == (now.public, now.seat, now.hand)
    }

    /// Refuses a draft that is stale, or whose seat is not to move.
    pub(crate) fn require_turn(&self, now: &View) -> Result<(), Error> {
        let (seat, to_move) = (self.seat, self.public.seat());
        let breach = match self.is_current(now) {
            false => Breach::StaleDraft,
            true if seat != to_move && self.public.end().is_none() => Breach::OutOfTurn { seat, to_move },
            true => return Ok(()),
        };
        Err(breach.by(CardSet::EMPTY))
    }

    /// The problems that show before the play is judged.
    pub(crate) fn faults(&self, now: &View) -> Vec<Error> {
        match self.require_turn(now) {
            Err(refusal) => vec![refusal],
            Ok(()) => self.piles().filter_map(|pile| pile.meld().err().cloned()).collect(),
        }
    }

    pub(crate) fn unjudged_play(&self) -> Result<Play, Error> {
        Ok(Play { cards: self.laid(), table: self.spread().melds()?, loose: self.loose() })
    }

    /// The cards as the draft found them.
    pub(crate) fn start(&self) -> Position<'_> {
        View::new(&self.rules, &self.public, self.seat, self.hand, None).position()
    }

    /// Numbers the piles, and forgets how they came to lie so.
    pub(crate) fn restart_with(&mut self, numbers: impl Iterator<Item = (u32, Option<u32>)>) {
        let mut spread = self.spread().clone();
        spread.next_number = self.public.table().len() as u32;
        spread.renumber(numbers);
        (self.spreads, self.current) = (vec![spread], 0);
    }

    fn spread(&self) -> &Spread {
        &self.spreads[self.current]
    }

    fn push(&mut self, spread: Spread) {
        self.spreads.truncate(self.current + 1);
        if self.current == MOST_UNDOS {
            self.spreads.remove(0);
        }
        self.current = self.spreads.len();
        self.spreads.push(spread);
    }
}
