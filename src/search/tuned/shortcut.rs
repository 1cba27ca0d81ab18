//! Plays that need no search: a card added to a meld, or a new meld from the hand.

use std::borrow::Cow;

use super::shapes;
use super::support;
use crate::cards::{Card, CardSet, Cells, Classic, Meld, Play};
use crate::judge::Position;
use crate::search::task::Task;

pub enum Shortcut {
    /// The card at `cell`, or a joker as that card, joins `meld`, which lies at `place`.
    Extend { place: usize, meld: Classic, cell: Cells, joker: bool },
    /// Three natural cards from the hand.
    Lay(Cells),
}

fn applies(position: &Position, task: &Task) -> bool {
    position.rules.has_classic_melds()
        && !position.has_heap
        && !task.by_steps
        && task.fewest <= 1
        && task.most >= 3
        && task.required.is_empty()
        && position.opening().is_none()
}

/// The natural cards that some shortcut lays.
pub fn cards(position: &Position, task: &Task) -> CardSet {
    let (ace, naturals) = (position.rules.ace, task.allowed.cells() & Cells::NATURALS);
    let add = |cells, meld: Classic| cells | ace.extensions(meld.cells) & naturals;
    let cells = applies(position, task)
        .then(|| position.table.iter().filter_map(Meld::classic).fold(support::meldable(naturals, 0, ace), add));
    cells.unwrap_or(Cells::EMPTY).into()
}

#[inline]
pub fn find(position: &Position, task: &Task) -> Option<Shortcut> {
    if !applies(position, task) {
        return None;
    }
    let (rules, naturals) = (position.rules, task.allowed.cells() & Cells::NATURALS);
    if let Some(card) = support::meldable(naturals, 0, rules.ace).cards().next() {
        let shapes = &shapes::shapes(rules.ace)[card.index()];
        return shapes.iter().find(|&&shape| shape.is_subset(naturals)).map(|&shape| Shortcut::Lay(shape));
    }
    let has_joker = task.allowed.contains(Card::JOKER);
    position.table.iter().enumerate().find_map(|(place, meld)| {
        let meld = meld.classic()?;
        let open = rules.ace.extensions(meld.cells);
        let joker = has_joker && (meld.jokers.count() as usize) < rules.most_jokers();
        let cell = (if joker { open } else { open & naturals }).lowest();
        cell.any().then_some(Shortcut::Extend { place, meld, cell, joker })
    })
}

/// The cards of `play`, and those that shortcuts can add to it within `task`.
pub fn grown(position: &Position, task: &Task, play: &Play) -> CardSet {
    let (mut cards, mut table) = (play.cards, Cow::Borrowed(&play.table[..]));
    while !task.is_capped() && cards != task.allowed {
        let after = Position { table: &table, ..*position };
        let rest = Task { required: CardSet::EMPTY, allowed: task.allowed - cards, fewest: 1, ..*task };
        let Some(more) = find(&after, &rest).map(|shortcut| shortcut.play(&after)) else { break };
        (cards, table) = (cards + more.cards, Cow::Owned(more.table));
    }
    cards
}

impl Shortcut {
    pub fn play(self, position: &Position) -> Play {
        let (ace, mut table) = (position.rules.ace, position.table.to_vec());
        let cards = match self {
            Shortcut::Lay(cells) => {
                table.push(Classic::of_cells(cells, Cells::EMPTY, ace).into());
                cells
            }
            Shortcut::Extend { place, meld, cell, joker } => {
                table[place] = Classic::of_cells(meld.cells | cell, meld.jokers | cell.only_if(joker), ace).into();
                if joker { Card::JOKER.cell() } else { cell }
            }
        };
        Play { cards: cards.into(), table, loose: position.loose }
    }
}
