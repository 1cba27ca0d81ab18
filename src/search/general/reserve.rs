//! The melds that are not columns of the LP until its prices call for them.

use super::layers::Layers;
use super::puzzle::Source;
use crate::rules::Symbols;

const MELDS_A_SHELF: usize = 256;

/// A meld's source and pattern.
pub type MeldId = (u16, u32);

#[derive(Default)]
pub struct Reserve {
    shelves: Vec<Shelf>,
}

/// Melds of one source that each have `width` rows.
struct Shelf {
    source: u16,
    width: usize,
    patterns: Vec<u32>,
    rows: Vec<u16>,
}

/// What a pass through the reserve has found.
pub struct Survey<'a, const W: usize> {
    /// The melds that were worth making, with their rows.
    pub wanted: Vec<(MeldId, &'a [u16])>,
    /// The items for lack of which melds were passed over.
    pub lacking: Symbols<W>,
    pub entries: usize,
}

impl Reserve {
    pub fn add(&mut self, (source, pattern): MeldId, rows: impl Iterator<Item = usize> + Clone) {
        let width = rows.clone().count();
        let has_room =
            |last: &Shelf| (last.source, last.width) == (source, width) && last.patterns.len() < MELDS_A_SHELF;
        if !self.shelves.last().is_some_and(has_room) {
            self.shelves.push(Shelf { source, width, patterns: Vec::new(), rows: Vec::new() });
        }
        let shelf = self.shelves.last_mut().expect("one was just added");
        shelf.patterns.push(pattern);
        shelf.rows.extend(rows.map(|row| row as u16));
    }

    /// Lowers the prices until no meld has a positive total, among those whose special tiles and blocks are in `items`.
    pub fn survey<const W: usize>(
        &self,
        prices: &mut [i64],
        sources: &[Source<W>],
        items: &Layers<W>,
    ) -> Survey<'_, W> {
        let mut survey = Survey { wanted: Vec::new(), lacking: Symbols::EMPTY, entries: 0 };
        for shelf in &self.shelves {
            let lacking = sources[usize::from(shelf.source)].takes.exceeds(items);
            survey.lacking |= lacking;
            while lacking.is_empty() {
                survey.entries += shelf.rows.len();
                let total = |rows: &[u16]| rows.iter().map(|&row| prices[usize::from(row)]).sum::<i64>();
                let melds = shelf.rows.chunks_exact(shelf.width).zip(&shelf.patterns);
                let Some((rows, &pattern)) = melds.max_by_key(|(rows, _)| total(rows)) else { break };
                match cancel_gain(prices, rows.iter().map(|&row| row.into())) {
                    0 => break,
                    // Rounding the prices can give a gain of up to this much.
                    gain if gain <= shelf.width as i64 => {}
                    _ => survey.wanted.push(((shelf.source, pattern), rows)),
                }
            }
        }
        survey
    }
}

/// If the prices of a meld's rows add up to more than nothing, takes that gain off the dearest, and returns it.
pub fn cancel_gain(prices: &mut [i64], rows: impl Iterator<Item = usize> + Clone) -> i64 {
    let gain = rows.clone().map(|row| prices[row]).sum::<i64>().max(0);
    if gain > 0 {
        let dearest = rows.max_by_key(|&row| prices[row]).expect("a gain needs a row");
        prices[dearest] -= gain;
    }
    gain
}
