//! One deal with its past.

use crate::cards::Error;
use crate::deal::{Action, Deal, End, Event, View};

/// One deal, with the moves that led to it. A change that fails leaves it as it was.
#[derive(Clone, Debug)]
pub struct Game {
    start: Deal,
    moves: Vec<Made>,
    now: Deal,
}

/// A move that has been made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// Who made it.
    pub seat: usize,
    /// What it was.
    pub action: Action,
    /// What happened. The cards of `Drew` are for that seat's eyes alone.
    pub events: Vec<Event>,
}

/// A moment that a game can go back to without playing its moves again.
pub(super) struct Mark(Deal, usize);

impl Game {
    pub(crate) fn new(start: Deal) -> Game {
        Game { now: start.clone(), start, moves: Vec::new() }
    }

    /// The deal as it stands.
    pub fn deal(&self) -> &Deal {
        &self.now
    }

    /// The deal before its first move.
    pub fn start(&self) -> &Deal {
        &self.start
    }

    /// Each move so far. A resignation is not among them.
    pub fn moves(&self) -> &[Made] {
        &self.moves
    }

    /// The seat that ended the deal by resigning, if one did.
    pub fn resigned(&self) -> Option<usize> {
        self.now.public().end().filter(|(end, _)| **end == End::Resigned)?.1
    }

    /// How many moves have been made, counting a resignation.
    pub fn move_count(&self) -> usize {
        self.moves.len() + usize::from(self.resigned().is_some())
    }

    /// The view of the seat to move.
    pub fn mover(&self) -> View<'_> {
        self.now.view(self.now.public().seat())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.now.public().end().is_some()
    }

    pub(crate) fn apply(&mut self, action: Action) -> Result<(), Error> {
        let (seat, mut events) = (self.now.public().seat(), Vec::new());
        self.now.apply(&action, &mut |event| events.push(event))?;
        self.moves.push(Made { seat, action, events });
        Ok(())
    }

    pub(crate) fn resign(&mut self, seat: usize) -> Result<(), Error> {
        self.now.resign(seat, &mut |_| ())
    }

    /// Keeps only the first `moves` moves.
    pub(crate) fn rewind(&mut self, moves: usize) -> Result<(), Error> {
        if Error::unless_within("the number of moves", moves as u64, self.move_count() as u64)? < self.move_count() {
            // Playing the moves again costs little, and a deal for every move would take most of a match's memory.
            let mut deal = self.start.clone();
            self.moves[..moves].iter().try_for_each(|made| deal.apply(&made.action, &mut |_| ()))?;
            self.return_to(Mark(deal, moves));
        }
        Ok(())
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.now.clone(), self.moves.len())
    }

    pub(super) fn return_to(&mut self, Mark(deal, moves): Mark) {
        self.now = deal;
        self.moves.truncate(moves);
    }
}
