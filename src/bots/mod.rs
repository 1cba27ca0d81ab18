//! The native bots. Each sees only its seat's view.

pub(crate) mod guess;
mod hoarding;
mod ladder;
#[cfg(feature = "python")]
pub(crate) mod leftovers;
pub(crate) mod master;
mod seeding;
mod simple;
mod strategy;
pub(crate) mod table;

pub use hoarding::{Hoard, Keep};
pub use master::Playouts;
pub use strategy::{Bot, Strategy};

use crate::cards::{Error, Weights};
use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::search::Budget;

impl Bot {
    /// The bot's move. It must be the turn of the view's seat.
    pub fn choose(&self, view: &View) -> Result<Action, Error> {
        match self.choose_quickly(view)? {
            Action::Play(play) if self.tidy => {
                Ok(Action::Play(view.position().tidied(play, &mut Budget::new(Budget::HINT))?.play))
            }
            action => Ok(action),
        }
    }

    /// The bot's move, with a play's table as the search left it.
    pub fn choose_quickly(&self, view: &View) -> Result<Action, Error> {
        match self.strategy {
            Strategy::Random => simple::random(view, &mut self.chance(view)),
            Strategy::Greedy => simple::greedy(view, Weights::ones()),
            Strategy::Points => simple::greedy(view, &view.rules.card_points),
            Strategy::Hoarder => hoarding::hoarder(view),
            Strategy::FairHoarder(hoard) => hoarding::fair_hoarder(view, hoard),
            Strategy::Master { effort, for_score } => {
                master::Thinker { effort: effort as usize, for_score, chance: self.chance(view) }.choose(view)
            }
            Strategy::Ladder { level } => ladder::choose(view, level, self.seed),
        }
    }

    pub(crate) fn chance(&self, view: &View) -> Chance {
        seeding::chance_for(self.seed, view)
    }
}
