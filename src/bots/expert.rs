use crate::chance::Chance;
use crate::deal::{Action, View};
use crate::error::Error;

pub fn choose(view: &View, _effort: u32, _for_score: bool, _chance: &mut Chance) -> Result<Action, Error> {
    super::simple::hoarder(view)
}
