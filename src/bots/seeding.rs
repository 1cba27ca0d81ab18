//! A bot's randomness, which needs no memory.

use crate::cards::Cells;
use crate::chance::Chance;
use crate::deal::View;

/// A generator that depends only on `seed` and the view, so that the same view always gets the same move.
pub fn chance_for(seed: u64, view: &View) -> Chance {
    let ([ones, twos, ..], [melded, ..]) =
        (view.hand.standard().0.map(Cells::bits), view.public.melded.standard().0.map(Cells::bits));
    Chance::new(&[seed, view.seat as u64, view.public.moves().into(), ones, twos, melded])
}
