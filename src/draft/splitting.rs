//! Where a pile comes apart by itself. It asks only whether some cards are a meld, so it serves any variant's melds.

use super::pile::{Pile, Placed, is_meld_as_declared};
use crate::cards::meld::LONGEST;
use crate::rules::Rules;

type Pieces = Vec<Vec<Placed>>;

/// What a pile becomes when the cards at the places `taken` leave it. It parts at the gaps if that leaves a meld.
pub(super) fn after_taking(pile: &[Placed], taken: &[usize], rules: &Rules) -> Pieces {
    let mut pieces = vec![Vec::new()];
    for (at, &card) in pile.iter().enumerate() {
        match pieces.last_mut() {
            Some(piece) if !taken.contains(&at) => piece.push(card),
            _ => pieces.push(Vec::new()),
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    let rest = pieces.concat();
    match melds_in_order(&rest, rules) {
        Some(melds) if melds.len() == 1 || !pieces.iter().all(|piece| is_meld_as_declared(piece, rules)) => melds,
        _ if pieces.iter().any(|piece| is_meld_as_declared(piece, rules)) => pieces,
        _ => vec![rest],
    }
}

/// What a pile becomes when cards are `dropped` at its place `at`.
pub(super) fn after_dropping(pile: &[Placed], dropped: &[Placed], at: usize, rules: &Rules) -> Pieces {
    let whole = [&pile[..at], dropped, &pile[at..]].concat();
    if Pile::read(0, None, &whole, rules).is_meld() {
        return vec![whole];
    }
    melds_in_order(&whole, rules).or_else(|| cut_in_two(pile, dropped, at, rules)).unwrap_or_else(|| vec![whole])
}

/// The cards as they lie, cut into melds, with the first as long as it can be.
fn melds_in_order(cards: &[Placed], rules: &Rules) -> Option<Pieces> {
    // For each place, where the first meld ends if the cards from there on are all melds.
    let mut ends = vec![None; cards.len() + 1];
    ends[cards.len()] = Some(0);
    for start in (0..cards.len()).rev() {
        let fits = |&end: &usize| ends[end].is_some() && is_meld_as_declared(&cards[start..end], rules);
        ends[start] = (start + 1..=cards.len().min(start + LONGEST)).rev().find(fits);
    }
    let (mut melds, mut start) = (Vec::new(), 0);
    while start < cards.len() {
        let end = ends[start]?;
        melds.push(cards[start..end].to_vec());
        start = end;
    }
    Some(melds)
}

/// Cuts the pile once, as near to `at` as will do, and shares the dropped cards between its two ends.
///
/// Two melds are best. One will do if it has the dropped cards and leaves at least two others, as when a 4 is dropped
/// on 3 to 7. So a card that is no use there stays in the pile, where the problem shows.
fn cut_in_two(pile: &[Placed], dropped: &[Placed], at: usize, rules: &Rules) -> Option<Pieces> {
    if pile.len() + dropped.len() > 2 * LONGEST {
        return None;
    }
    let (mut best, mut best_rank) = (None, (1, 0));
    for cut in 0..=pile.len() {
        for share in 0..=dropped.len() {
            let (some, others) = dropped.split_at(share);
            for (left, right) in [(some, others), (others, some)] {
                let pieces = vec![[&pile[..cut], left].concat(), [right, &pile[cut..]].concat()];
                let melds = match [0, 1].map(|side| is_meld_as_declared(&pieces[side], rules)) {
                    [true, true] => 2,
                    [true, false] if right.is_empty() && pieces[1].len() > 1 && cut > 0 => 1,
                    [false, true] if left.is_empty() && pieces[0].len() > 1 && cut < pile.len() => 1,
                    _ => 0,
                };
                let rank = (melds, usize::MAX - cut.abs_diff(at));
                if rank > best_rank {
                    (best, best_rank) = (Some(pieces), rank);
                }
            }
        }
    }
    best
}
