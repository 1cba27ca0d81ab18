//! A table and a hand.

use super::melds::check_meld;
use crate::cards::{CardSet, Error, Meld, Notation, Written, meld};
use crate::rules::{Measure, Opening, Rules, Situation};

/// A table and a hand: everything that decides which plays a player has.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) table: &'a [Meld],
    /// The cards that every play must leave in melds: those of `table`, and any heap.
    pub(crate) melded: CardSet,
    pub(crate) has_heap: bool,
    pub(crate) hand: CardSet,
    pub(crate) loose: CardSet,
    pub(crate) opened: bool,
    pub(crate) situation: Situation,
}

impl<'a> Position<'a> {
    /// The position of a player who holds `hand` and has `opened` or not. Refuses melds that the rules
    /// do not allow and more copies than the deck holds. The play is taken to be a turn's first, in the midst of a deal.
    pub fn new(
        rules: &'a Rules,
        table: &'a [Meld],
        hand: CardSet,
        loose: CardSet,
        opened: bool,
    ) -> Result<Position<'a>, Error> {
        Position::written_in(&rules.notation(), rules, table, [CardSet::EMPTY, hand, loose], opened)
    }

    /// The same position with a `heap`: cards that lie on the table in no known meld. A play must meld them all,
    /// whether or not they can be melded now. A joker is refused where the rules bind one, since that takes its meld.
    pub fn with_heap(self, heap: CardSet) -> Result<Position<'a>, Error> {
        let cards = [heap, self.hand, self.loose];
        let position = Position::written_in(&self.rules.notation(), self.rules, self.table, cards, self.opened)?;
        Ok(Position { situation: self.situation, ..position })
    }

    /// As [`Position::new`], naming cards in `notation`.
    ///
    /// Where `opened` is not stated, the player has opened unless the table and the heap are both empty.
    pub(crate) fn written_in(
        notation: &Notation,
        rules: &'a Rules,
        table: &'a [Meld],
        [heap, hand, loose]: [CardSet; 3],
        opened: impl Into<Option<bool>>,
    ) -> Result<Position<'a>, Error> {
        let opened = opened.into().unwrap_or(!table.is_empty() || !heap.is_empty());
        table.iter().try_for_each(|meld| check_meld(rules, meld))?;
        if !heap.is_empty()
            && let Some(joker) = heap.distinct().find(|&card| rules.binds(card))
        {
            return Err(Error::BoundJokerInHeap(joker.text(*notation)));
        }
        let melded = meld::checked_cards_of(table).and_then(|melded| melded.checked_add(heap));
        let all = melded.and_then(|melded| melded.checked_add(hand)?.checked_add(loose));
        if let Some(melded) = melded.filter(|_| all.is_some_and(|all| all.is_subset(rules.cards()))) {
            let (has_heap, situation) = (!heap.is_empty(), Situation::default());
            let position = Position { rules, table, melded, has_heap, hand, loose, opened, situation };
            return Ok(Position { situation: position.usual_situation(), ..position });
        }
        let present = table.iter().fold(heap | hand | loose, |present, meld| present | meld.cards());
        let surplus = present.distinct().filter_map(|card| {
            let on_table = heap.count(card) + table.iter().map(|meld| meld.cards().count(card)).sum::<usize>();
            let (found, held) = (on_table + hand.count(card) + loose.count(card), rules.cards().count(card));
            (found > held).then(|| (card.text(*notation), found, held))
        });
        Err(Error::TooManyCopies(surplus.collect()))
    }

    /// The melds on the table.
    pub fn table(&self) -> &'a [Meld] {
        self.table
    }

    /// The cards of the table that are in no known meld.
    pub fn heap(&self) -> CardSet {
        if self.has_heap { self.melded - meld::cards_of(self.table) } else { CardSet::EMPTY }
    }

    /// The player's cards.
    pub fn hand(&self) -> CardSet {
        self.hand
    }

    /// The loose cards.
    pub fn loose(&self) -> CardSet {
        self.loose
    }

    /// Whether the player has made a first play.
    pub fn opened(&self) -> bool {
        self.opened
    }

    /// The situation of a turn's first play, with a large stock and many turns gone.
    pub(crate) fn usual_situation(&self) -> Situation {
        if !self.rules.has_situations() {
            return Situation::default();
        }
        self.rules.situation(0, 0, |measure| self.measure(measure).unwrap_or(i64::MAX))
    }

    /// What a condition of a play step is about, if a position shows that. Whoever plays has a play.
    #[inline]
    pub(crate) fn measure(&self, measure: Measure) -> Option<i64> {
        match measure {
            Measure::CanPlay => Some(1),
            Measure::Opened => Some(self.opened.into()),
            Measure::Points => Some(self.rules.card_points.sum(self.hand).into()),
            Measure::Cards => Some(self.hand.len() as i64),
            Measure::Stock | Measure::Turn => None,
        }
    }

    /// The most cards that a play could lay if it were the turn's first, where anything limits that.
    pub(crate) fn cap(&self) -> Option<usize> {
        let of_steps = self.situation.steps(self.rules).map(|step| *step.limits().counts().end()).max();
        Some(self.rules.limits.most_after(0).min(of_steps.unwrap_or(usize::MAX))).filter(|&most| most < usize::MAX)
    }

    /// The opening that the next play must make, if any.
    pub(crate) fn opening(&self) -> Option<&'a Opening> {
        self.rules.opening.as_ref().filter(|_| !self.opened)
    }
}
