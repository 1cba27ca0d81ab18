//! Native bots playing a variant with per-move hooks, until a hook has to be called.

use pyo3::prelude::*;

use super::cards::PyCardSet;
use crate::deal::EventParts;
use crate::{Action, Bot, CardSet, Deal, Error, Event};

/// A filter on moves: their kinds, and cards of which the mover must hold one. `None` matches any.
type Filter<Cards> = (Option<Vec<String>>, Option<Cards>);

/// The moves that Python has to see.
#[pyclass(frozen, module = "remeld._core")]
pub struct Pauses {
    moves: Vec<Filter<CardSet>>,
    /// Kinds of event after which to pause. With `None`, it is after every move.
    events: Option<Vec<String>>,
    /// Whether a veto has a say in who must play.
    has_veto: bool,
}

/// Why the bots have stopped.
pub enum Pause {
    /// The deal is over, or the bot cannot choose a move.
    Stuck,
    /// The bot would make this move.
    Before(Box<Action>),
    /// This seat has moved, with these events.
    After(usize, Vec<Event>),
}

#[pymethods]
impl Pauses {
    #[new]
    fn new(moves: Vec<Filter<PyRef<PyCardSet>>>, events: Option<Vec<String>>, has_veto: bool) -> Pauses {
        let moves = moves.into_iter().map(|(kinds, held)| (kinds, held.map(|held| held.cards))).collect();
        Pauses { moves, events, has_veto }
    }
}

impl Pauses {
    fn at(&self, action: &Action, hand: &CardSet) -> bool {
        self.moves.iter().any(|(kinds, held)| {
            held.as_ref().is_none_or(|held| held.meets(hand))
                && kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|kind| kind == action.verb().name()))
        })
    }

    fn after(&self, events: &[Event]) -> bool {
        let is_caused = |kind: &String| events.iter().any(|event| kind == EventParts::of(event).kind);
        self.events.as_ref().is_none_or(|kinds| kinds.iter().any(is_caused))
    }

    /// Plays until Python has something to see. It starts with `allowed`, the move of the last pause, if that is given.
    pub fn run_on(&self, deal: &mut Deal, bots: &[Bot], mut allowed: Option<Action>) -> Result<Pause, Error> {
        let mut events = Vec::new();
        while deal.public().end().is_none() {
            let (seat, mut pause, mut stopped) = (deal.public().seat(), None, None);
            let choose = |view: &crate::View| {
                allowed.take().or_else(|| {
                    pause = Some(match bots[seat].choose(view) {
                        Ok(action) if !self.at(&action, &view.hand) => return Some(action),
                        Ok(action) => Pause::Before(Box::new(action)),
                        Err(error @ (Error::SearchLimit(_) | Error::Interrupted)) => {
                            stopped = Some(error);
                            Pause::Stuck
                        }
                        Err(_) => Pause::Stuck,
                    });
                    None
                })
            };
            events.clear();
            deal.apply_trusted_if(choose, &mut |event| events.push(event))?;
            if let Some(pause) = pause {
                return stopped.map_or(Ok(pause), Err);
            }
            if self.after(&events) || self.has_veto && deal.view(deal.public().seat()).is_bound_to_play()? {
                return Ok(Pause::After(seat, events));
            }
        }
        Ok(Pause::Stuck)
    }
}
