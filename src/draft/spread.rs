//! Where every card of a draft lies, and the changes to that.

use std::sync::Arc;

use super::pile::{Pile, Placed, find, is_meld_as_declared};
use super::splitting::{after_dropping, after_taking};
use crate::cards::{Breach, CardSet, Error, Meld, Place, Written};
use crate::judge::Position;
use crate::rules::{Dialect, Rules};

/// Somewhere that the cards of a [`Draft`](crate::Draft) can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The seat's hand. Only cards that came from it can go to it.
    Hand,
    /// The face-up cards that are in no meld. Likewise.
    Loose,
    /// The pile that has this number.
    Pile(u32),
}

impl Zone {
    /// How a zone is given in Python and in JSON.
    pub(crate) const EXPECTED: &str = "\"hand\", \"loose\" or a pile's number";
}

/// Some cards on their way from one [`Zone`] to another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CardMove {
    /// The cards. A declared joker picks out one of a pile's jokers, or is declared anew.
    pub cards: Vec<Place>,
    /// Where they are.
    pub source: Zone,
    /// Where they go. `None` is a new pile.
    pub target: Option<Zone>,
    /// Their place in the target, by default its end.
    pub at: Option<usize>,
    /// Where a pile holds a card twice, the place there of each of the cards.
    pub picked: Option<Vec<usize>>,
    /// Whether the piles come apart, and together again, as real ones do: a 5 that is dropped on 3 to 7 makes two runs.
    pub split: bool,
}

impl CardMove {
    /// A move to the end of the target, which splits no pile.
    pub fn new(cards: Vec<Place>, source: Zone, target: Option<Zone>) -> CardMove {
        CardMove { cards, source, target, at: None, picked: None, split: false }
    }
}

/// The piles are shared with the spreads before and after, which undo and redo keep.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    pub piles: Vec<Arc<Pile>>,
    pub hand: CardSet,
    pub loose: CardSet,
    pub next_number: u32,
}

impl Spread {
    /// The cards as the turn found them.
    pub(super) fn of(start: &Position) -> Spread {
        let piles = (0..).zip(start.table).map(|(number, &meld)| Arc::new(Pile::of_meld(number, meld))).collect();
        Spread { piles, hand: start.hand, loose: start.loose, next_number: start.table.len() as u32 }
    }

    /// A whole table, valid or not, with its piles numbered from 0.
    pub fn arranged(start: &Position, table: &[Vec<Placed>], loose: Option<CardSet>) -> Result<Spread, Error> {
        let places: Vec<Place> = table.iter().flatten().map(|one| one.place).collect();
        let cards = checked_cards(&places, start.rules)?;
        let (added, mut spread) =
            (cards - start.melded, Spread { piles: Vec::new(), next_number: 0, ..Spread::of(start) });
        for cards in table.iter().filter(|cards| !cards.is_empty()) {
            spread.add(cards, start.rules);
        }
        // A card that is both in the hand and loose came from the hand, unless only the other way is legal.
        let judged = || Some(start.check(spread.melds().ok()?, None).ok()?.loose);
        spread.loose = loose.or_else(judged).unwrap_or(start.loose - (added - start.hand));
        let from_loose = start.loose - spread.loose;
        Breach::CardsMissing
            .unless_empty((start.melded - cards) | (spread.loose - start.loose) | (from_loose - added))?;
        Breach::NotHeld.unless_empty(added - from_loose - start.hand)?;
        spread.hand -= added - from_loose;
        Ok(spread)
    }

    /// Every pile as a meld, or the first problem.
    pub(super) fn melds(&self) -> Result<Vec<Meld>, Error> {
        self.piles.iter().map(|pile| pile.meld().map_err(Error::clone)).collect()
    }

    /// Moves cards, and gives their target. The spread is spoilt if it fails.
    pub(super) fn move_cards(&mut self, start: &Position, moving: &CardMove) -> Result<Zone, Error> {
        let (rules, source) = (start.rules, moving.source);
        let cards = self.held(&moving.cards, source, rules)?;
        let at = match moving.target {
            Some(Zone::Pile(number)) => slot(moving.at, self.pile(number)?.placed.len())?,
            Some(_) => 0,
            None => slot(moving.at, 0)?,
        };
        let target = moving.target.unwrap_or(Zone::Pile(self.next_number));
        self.next_number += u32::from(moving.target.is_none());
        let mut dropped: Vec<Placed> = moving.cards.iter().map(|&place| Placed::given(place)).collect();
        let mut rest = Vec::new();
        match source {
            Zone::Hand => self.hand -= cards,
            Zone::Loose => self.loose -= cards,
            Zone::Pile(number) => {
                let pile = self.pile(number)?.placed.clone();
                let taken = places_taken(&pile, moving)?;
                for (card, old) in dropped.iter_mut().zip(taken.iter().map(|&at| pile[at])) {
                    if !card.is_insisted || card.place == old.place {
                        *card = old;
                    }
                }
                rest = (0..pile.len()).filter(|at| !taken.contains(at)).map(|at| pile[at]).collect();
                if source != target {
                    let pieces = if moving.split { after_taking(&pile, &taken, rules) } else { vec![rest.clone()] };
                    self.replace(number, &pieces, rules);
                }
            }
        }
        match target {
            Zone::Hand => self.hand += cards,
            Zone::Loose => self.loose += cards,
            Zone::Pile(number) => {
                let pile =
                    if source == target { &rest } else { self.pile(number).map_or(&[][..], |pile| &pile.placed) };
                let at = at.min(pile.len());
                let pieces = match moving.split {
                    true => after_dropping(pile, &dropped, at, rules),
                    false => vec![[&pile[..at], &dropped, &pile[at..]].concat()],
                };
                self.replace(number, &pieces, rules);
            }
        }
        Breach::NotFromHand.unless_empty(self.hand - start.hand)?;
        Breach::NotFromLoose.unless_empty(self.loose - start.loose)?;
        for zone in [target, source] {
            if let (Zone::Pile(number), true) = (zone, moving.split) {
                while self.rejoin(number, target, rules).is_some() {}
            }
        }
        Ok(target)
    }

    /// Says what the jokers among `cards` stand for.
    pub(super) fn declare(&mut self, number: u32, cards: &[Place], rules: &Rules) -> Result<(), Error> {
        self.held(cards, Zone::Pile(number), rules)?;
        let jokers: Vec<Place> = cards.iter().copied().filter(|place| rules.is_wild(place.tile)).collect();
        if jokers.is_empty() {
            let example = rules.notation().word("JK=7H", "j=r7");
            let given: Vec<String> = cards.iter().map(|place| place.text(rules.notation())).collect();
            return Err(Error::expected(format!("a joker and what it stands for, such as {example}"), given.join(" ")));
        }
        let mut pile = self.pile(number)?.placed.clone();
        for (at, joker) in find(&pile, &jokers).into_iter().zip(jokers) {
            pile[at] = Placed::given(joker);
        }
        self.replace(number, &[pile], rules);
        Ok(())
    }

    /// Lays a new pile.
    pub(super) fn add(&mut self, cards: &[Placed], rules: &Rules) {
        self.piles.push(Arc::new(Pile::read(self.next_number, None, cards, rules)));
        self.next_number += 1;
    }

    /// Gives each pile its number, and that of the pile that it split from.
    pub fn renumber(&mut self, numbers: impl Iterator<Item = (u32, Option<u32>)>) {
        for (pile, (number, split_from)) in self.piles.iter_mut().zip(numbers) {
            let pile = Arc::make_mut(pile);
            (pile.number, pile.split_from) = (number, split_from);
            self.next_number = self.next_number.max(number.max(pile.family()) + 1);
        }
    }

    fn pile(&self, number: u32) -> Result<&Arc<Pile>, Error> {
        self.piles.iter().find(|pile| pile.number == number).ok_or_else(|| {
            let numbers: Vec<String> = self.piles.iter().map(|pile| pile.number.to_string()).collect();
            Error::NoSuchPile { number, known: numbers.join(", ") }
        })
    }

    /// The cards, if there are some and they are all in `zone`.
    fn held(&self, places: &[Place], zone: Zone, rules: &Rules) -> Result<CardSet, Error> {
        let (cards, notation) = (checked_cards(places, rules)?, rules.notation());
        let absent = cards
            - match zone {
                Zone::Hand => self.hand,
                Zone::Loose => self.loose,
                Zone::Pile(number) => self.pile(number)?.cards(),
            };
        Err(match zone {
            _ if cards.is_empty() => Error::expected(format!("at least one {}", notation.noun()), "none"),
            _ if absent.is_empty() => return Ok(cards),
            Zone::Hand => Breach::NotHeld.by(absent),
            Zone::Loose => Error::NotLoose { noun: notation.noun(), cards: absent.text(notation) },
            Zone::Pile(number) => Error::NotInPile { number, cards: absent.text(notation) },
        })
    }

    /// Lays `pieces` where a pile lay, or else at the end. The first has the pile's number.
    fn replace(&mut self, number: u32, pieces: &[Vec<Placed>], rules: &Rules) {
        let at = self.piles.iter().position(|pile| pile.number == number);
        let split_from = at.and_then(|at| self.piles.remove(at).split_from);
        let at = at.unwrap_or(self.piles.len());
        for (later, cards) in pieces.iter().filter(|cards| !cards.is_empty()).enumerate() {
            let (number, split_from) =
                if later == 0 { (number, split_from) } else { (self.next_number, split_from.or(Some(number))) };
            self.next_number += u32::from(later > 0);
            self.piles.insert(at + later, Arc::new(Pile::read(number, split_from, cards, rules)));
        }
    }

    /// Joins a pile to another piece of the same old pile, if they are one meld again. The `target` of a move keeps
    /// its number, and else the earlier pile does.
    fn rejoin(&mut self, number: u32, target: Zone, rules: &Rules) -> Option<()> {
        let at = self.piles.iter().position(|pile| pile.number == number)?;
        let is_kin = |&other: &usize| other != at && self.piles[other].family() == self.piles[at].family();
        let (kept, gone, cards) = (0..self.piles.len()).filter(is_kin).find_map(|other| {
            let (first, second) = (&self.piles[at.min(other)], &self.piles[at.max(other)]);
            let cards = [&first.placed[..], &second.placed].concat();
            let (kept, gone) = if Zone::Pile(second.number) == target { (second, first) } else { (first, second) };
            is_meld_as_declared(&cards, rules).then_some((kept.number, gone.number, cards))
        })?;
        self.replace(gone, &[], rules);
        self.replace(kept, &[cards], rules);
        Some(())
    }
}

fn checked_cards(places: &[Place], rules: &Rules) -> Result<CardSet, Error> {
    let scanner = Dialect::Of(rules).scanner();
    scanner.require_jokers(places, |card| rules.is_wild(card))?;
    scanner.set_of(places)
}

/// The place among `size` cards that `at` asks for.
fn slot(at: Option<usize>, size: usize) -> Result<usize, Error> {
    match at.unwrap_or(size) {
        at if at <= size => Ok(at),
        at => Err(Error::expected(format!("at to be a whole number from 0 to {size}"), at.to_string())),
    }
}

/// Where the cards of a move lie in their pile.
fn places_taken(pile: &[Placed], moving: &CardMove) -> Result<Vec<usize>, Error> {
    let Some(picked) = &moving.picked else { return Ok(find(pile, &moving.cards)) };
    let lies_there = |which: usize| {
        let at = picked[which];
        !picked[..which].contains(&at) && pile.get(at).is_some_and(|one| one.place.tile == moving.cards[which].tile)
    };
    let fits = picked.len() == moving.cards.len() && (0..picked.len()).all(lies_there);
    if fits { Ok(picked.clone()) } else { Err(Error::NotWherePicked) }
}
