//! Finding a *block*: a few cards of one hand without which another hand cannot go out, whatever else is laid.

use crate::cards::{Card, CardSet, Error, Weights};
use crate::chance::Chance;
use crate::judge::Position;
use crate::search::{Budget, Constraints};

/// A question that takes more steps than this is not worth its time, and gets the cautious answer.
const STEPS_A_QUESTION: u64 = 20_000;
/// Only so many of the smallest blocks are kept, since each is weighed against each of the other player's.
const MOST_BLOCKS: usize = 6;

/// Blocks among `mine` against the hand of `theirs`, from so many `tries`, the smallest first. There is none if that
/// hand can go out already.
pub fn find(mine: CardSet, theirs: Position, tries: usize, chance: &mut Chance) -> Result<Vec<CardSet>, Error> {
    let (theirs, mut blocks) = (Position { opened: true, ..theirs }, Vec::<CardSet>::new());
    let stuck = left_over(theirs)?;
    if stuck.is_empty() {
        return Ok(blocks);
    }
    // Each of their jokers can place some card, so cards that need one are targets too.
    let naturals = theirs.hand - theirs.rules.wild_among(theirs.hand);
    let targets: Vec<Card> = (stuck | left_over(Position { hand: naturals, ..theirs })?).distinct().collect();
    let unplayable = left_over(Position { hand: mine, ..theirs })?;
    for attempt in 0..tries {
        let first = targets[attempt % targets.len()];
        let mut others = targets.clone();
        chance.shuffle(&mut others);
        // Later tries vary a small block, by giving up one of its cards first of all.
        let (mut base, mut dropped) = (CardSet::EMPTY, CardSet::EMPTY);
        if attempt > tries / 2 {
            base = blocks[chance.below(blocks.len().min(2))];
            dropped = base.iter().nth(chance.below(base.len().max(1))).into_iter().collect();
        }
        // The cards that the block had best be made of come first. One that has no place costs nothing to keep.
        let mut groups = vec![theirs.rules.wild_among(mine), base];
        for target in [first].into_iter().chain(others) {
            let near = |least| mine.only(|card| closeness(card, target) >= least);
            groups.extend([near(1) & unplayable, near(2 + chance.below(2)), near(2), near(1)]);
        }
        let (mut order, mut rest) = (Vec::new(), mine - dropped);
        for group in groups.into_iter().chain([mine]) {
            let start = order.len();
            order.extend((group & rest).iter());
            chance.shuffle(&mut order[start..]);
            rest -= group;
        }
        order.extend(dropped.iter());
        let mut given = CardSet::EMPTY;
        give(theirs, &order, &mut given)?;
        let block = mine - given;
        if blocks.iter().all(|known| !known.is_subset(block)) {
            blocks.insert(blocks.partition_point(|known| known.len() <= block.len()), block);
            blocks.truncate(MOST_BLOCKS);
        }
    }
    Ok(blocks)
}

/// The cards that the largest play leaves in the hand.
fn left_over(position: Position) -> Result<CardSet, Error> {
    let play = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
    Ok(position.hand - play.map_or(CardSet::EMPTY, |play| play.cards))
}

/// How likely two cards are to need each other in a meld, from 0 to 3.
fn closeness(one: Card, other: Card) -> usize {
    let Some(((rank, suit), (other_rank, other_suit))) = one.rank_and_suit().zip(other.rank_and_suit()) else {
        return 0;
    };
    // An ace may lie beside a king.
    match (rank.abs_diff(other_rank), suit == other_suit) {
        (1 | 12, true) => 3,
        (0, false) => 2,
        (2 | 11, true) => 1,
        _ => 0,
    }
}

/// Adds to `given` each of `cards`, from the last, that still leaves the hand of `theirs` unable to go out.
fn give(theirs: Position, cards: &[Card], given: &mut CardSet) -> Result<(), Error> {
    let more = *given + cards.iter().copied().collect();
    let whole_hand = Constraints { must_lay: theirs.hand, ..Constraints::NONE };
    match (Position { hand: theirs.hand + more, ..theirs }).can_play(&whole_hand, &mut Budget::new(STEPS_A_QUESTION)) {
        Ok(false) => *given = more,
        Ok(true) | Err(Error::SearchLimit(_)) if cards.len() > 1 => {
            let (first, last) = cards.split_at(cards.len() / 2);
            give(theirs, last, given)?;
            give(theirs, first, given)?;
        }
        Ok(true) | Err(Error::SearchLimit(_)) => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
