//! The deal that a typed position stands for, once the sizes of the other hands are known.

use std::sync::Arc;

use crate::cards::{CardSet, Error, Notation, Written};
use crate::deal::{Deal, LastChance, Layout, Public, View};
use crate::judge::Position;
use crate::rules::{Rules, Turn, Verb};
use crate::search::Budget;

/// About how many cards a turn lays, on average.
const LAID_IN_A_TURN: u16 = 2;
/// A hand of this size is more likely to have drawn in its last turn than to have played.
const HAND_THAT_DREW: u16 = 7;

/// What a position does not say of a deal. Its player is seat 0, and is to move.
#[derive(Default)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject), pyo3(from_item_all))]
pub(crate) struct Surroundings {
    /// The sizes of the other hands.
    pub others: Vec<u64>,
    /// The size of the stock, as a check.
    pub stock: Option<u64>,
    pub unopened: Option<Vec<u64>>,
    pub passed: Vec<u64>,
    pub phase: Option<String>,
    pub turns_left: Option<u64>,
}

impl Surroundings {
    /// A deal of which only the view of seat 0 means anything. `retired` cards are out of the game.
    pub fn deal(
        &self,
        rules: &Arc<Rules>,
        position: &Position,
        retired: CardSet,
        notation: Notation,
    ) -> Result<Deal, Error> {
        let layout = self.layout(rules, position, retired, notation)?;
        let (start, stock) = (Deal::from_layout(rules.clone(), &layout)?, layout.stock.len());
        let passed = seats(&self.passed, "passed", rules)?.iter().fold(0, |all, seat| all | 1 << seat);
        if passed != 0 && stock > 0 {
            return Err(Error::PassedWithStock);
        }
        let last_round = rules.turn.last_round.as_ref().filter(|_| stock == 0);
        let last_seat = u64::from(rules.players) - 1;
        let last_turns = match (last_round, self.turns_left) {
            (None, None) => None,
            (None, Some(_)) => return Err(Error::NoLastRound),
            (Some(_), left) => Some(within(left.unwrap_or(last_seat), "turns_left", 0, last_seat)? as u8),
        };
        let phase = phase_named(&rules.turn, self.phase.as_ref().or(last_round))?;
        // The deal may have moved on by itself, past the point that was typed.
        let (turns, moved, end, closing) = (1, phase > 0, None, None);
        let mut public =
            Public { seat: 0, phase, passed, last_turns, turns, moved, end, closing, ..start.public().clone() };
        public.last_chances = std::array::from_fn(|seat| likely_last_chance(rules, &public, seat));
        let view = View::new(rules, &public, 0, position.hand(), None);
        if !rules.move_hooks && view.legal_actions()?.is_empty() {
            return Err(Error::NoMoveInPhase(view.phase().name.clone()));
        }
        Ok(view.with_unseen_in_order())
    }

    fn layout(
        &self,
        rules: &Rules,
        position: &Position,
        retired: CardSet,
        notation: Notation,
    ) -> Result<Layout, Error> {
        if position.hand().is_empty() {
            return Err(Error::AdviceWithoutHand);
        }
        let count = usize::from(rules.players) - 1;
        if self.others.len() != count {
            let wanted = format!("the sizes of {count} other hand{}", if count == 1 { "" } else { "s" });
            return Err(Error::expected(wanted, format!("{} of them", self.others.len())));
        }
        let heap = rules.arrange(position.heap(), &mut Budget::default())?.ok_or(Error::HeapNotMelds)?;
        let table = [position.table(), &heap].concat();
        let rest = rules.cards() - position.hand() - position.loose() - position.melded;
        if !retired.is_subset(rest) {
            return Err(Error::RetiredBeyondDeck((retired - rest).text(notation)));
        }
        let (unseen, mut held) = (rest - retired, 0);
        for &size in &self.others {
            held += within(size, "a hand's size", 1, rules.cards().len() as u64)? as usize;
        }
        let left = unseen.len().checked_sub(held).ok_or(Error::HandsBeyondUnseen { held, unseen: unseen.len() })?;
        if let Some(stated) = self.stock.filter(|&stated| stated != left as u64) {
            return Err(Error::WrongStock { stated, unseen: unseen.len(), left });
        }
        let (mut cards, mut hands) = (unseen.iter(), vec![position.hand()]);
        hands.extend(self.others.iter().map(|&size| cards.by_ref().take(size as usize).collect::<CardSet>()));
        let unopened = match &self.unopened {
            Some(given) => seats(given, "unopened", rules)?,
            None => (1..=count).filter(|_| table.is_empty()).collect(),
        };
        let opened = (0..=count).filter(|seat| if *seat == 0 { position.opened() } else { !unopened.contains(seat) });
        let (loose, stock, opened) = (position.loose(), cards.collect(), opened.collect());
        Ok(Layout { first: 0, hands, loose, stock, table, opened, retired })
    }
}

/// A typed position has no past, so each seat is given the most usual one.
fn likely_last_chance(rules: &Rules, now: &Public, seat: usize) -> LastChance {
    let (size, players) = (now.hand_sizes[seat], usize::from(rules.players));
    let dealt = rules.hand_sizes(0).find(|hand| hand.0 == seat).map_or(0, |hand| hand.1 as u16);
    if seat >= players || !now.has_opened(seat) && size <= dealt {
        return LastChance::default();
    }
    let mut chance = LastChance { hand_sizes: now.hand_sizes, stock: now.stock, newly_melded: 0 };
    if now.has_passed(seat) {
        return chance;
    }
    for later in (seat + 1..players).filter(|&later| now.has_opened(later)) {
        chance.hand_sizes[later] += LAID_IN_A_TURN;
        chance.newly_melded += LAID_IN_A_TURN;
    }
    // With no stock, only a hand that has grown has yet to be played from.
    let drew = !now.has_opened(seat) || size >= if now.stock > 0 { HAND_THAT_DREW } else { dealt.max(HAND_THAT_DREW) };
    let drawn = last_draws(&rules.turn, if drew { &Verb::Draw } else { &Verb::Play }).min(size);
    chance.hand_sizes[seat] -= drawn;
    chance.stock += drawn.max(drew.into());
    chance
}

/// How many cards `action` draws where it leaves no further chance to play in the turn.
fn last_draws(turn: &Turn, action: &Verb) -> u16 {
    let playing = || turn.phases.iter().filter(|phase| phase.has(&Verb::Play));
    let is_last = |to: &Option<String>| playing().all(|phase| Some(&phase.name) != to.as_ref());
    let steps = playing().flat_map(|phase| &phase.steps).filter(|step| step.action == *action && is_last(&step.to));
    steps.map(|step| step.draws.into()).max().unwrap_or(0)
}

/// By default, the first phase in which cards can be laid.
fn phase_named(turn: &Turn, name: Option<&String>) -> Result<u8, Error> {
    let Some(name) = name else {
        return Ok(turn.phases.iter().position(|one| one.has(&Verb::Play)).unwrap_or(0) as u8);
    };
    let known = || turn.phases.iter().map(|phase| format!("'{}'", phase.name)).collect::<Vec<_>>().join(", ");
    let unknown = || Error::NoSuchPhase { name: name.chars().take(40).collect(), known: known() };
    Ok(turn.index(name).ok_or_else(unknown)? as u8)
}

fn seats(given: &[u64], name: &str, rules: &Rules) -> Result<Vec<usize>, Error> {
    let seat = |&seat: &u64| Ok(within(seat, &format!("a seat in {name}"), 1, u64::from(rules.players) - 1)? as usize);
    given.iter().map(seat).collect()
}

pub(super) fn within(number: u64, name: &str, low: u64, high: u64) -> Result<u64, Error> {
    let wrong = || Error::expected(format!("{name} to be a whole number from {low} to {high}"), number.to_string());
    if (low..=high).contains(&number) { Ok(number) } else { Err(wrong()) }
}
