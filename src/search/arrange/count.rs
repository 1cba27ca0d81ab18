//! Counting arrangements without listing them: one pass through the cards, which merges partial arrangements
//! that can be completed in the same ways.

use rustc_hash::FxHashMap;

use super::diagram::{DEAD, Diagram, ENDED, Family};
use crate::cards::{CardSet, Error, Meld};
use crate::rules::Rules;
use crate::search::budget::Budget;
use crate::sorting::SmallSort;

/// This limit bounds the memory of a count to about 200 MB.
const MOST_STATES: usize = 600_000;
/// One counter each for the current card, the joker, eight wild tiles, and two wild ranks of eight suits.
const COUNTERS: usize = 26;

/// What decides how a partial arrangement can be completed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// How many copies are placed: of the current natural card, and then of each wild card.
    placed: [u8; COUNTERS],
    /// The unfinished melds, in classes that are identical so far: how each class may end, and its size.
    /// Identical melds have no order, so swapping two is not counted as another arrangement.
    classes: Vec<(Family, u8)>,
}

type Layer = FxHashMap<State, u128>;

/// The number of multisets of `melds` that are made of just `cards`.
pub fn arrangements(rules: &Rules, cards: CardSet, melds: &[Meld], budget: &mut Budget) -> Result<u128, Error> {
    let (diagram, wilds) = (Diagram::new(melds)?, rules.wild_among(cards).distinct().collect::<Vec<_>>());
    let (fewest_wilds, all_wilds) = (diagram.fewest(|place| rules.is_wild(place.tile)), rules.wild_among(cards).len());
    let (mut layer, mut unstarted) = (Layer::from_iter([(State::default(), 1)]), diagram.root);
    for (question, &place) in diagram.questions.iter().enumerate() {
        let first = Some(diagram.node(unstarted)).filter(|node| node.question == question);
        unstarted = first.map_or(unstarted, |node| node.no);
        let mut step = Step {
            diagram: &diagram,
            fewest_wilds: &fewest_wilds,
            all_wilds,
            begun: first.map_or(DEAD, |node| node.yes),
            counter: wilds.iter().position(|&wild| wild == place.tile).map_or(0, |at| at + 1),
            copies: cards.count(place.tile) as u8,
            is_last: diagram.questions[question + 1..].iter().all(|later| later.tile != place.tile),
            next: Layer::default(),
            budget,
        };
        for (State { placed, classes }, ways) in layer {
            let (asked, classes): (Vec<_>, _) =
                classes.into_iter().partition(|class| diagram.node(class.0).question == question);
            step.answer(&asked, State { placed, classes }, ways)?;
        }
        layer = step.next;
    }
    Ok(layer.into_values().sum())
}

/// One step of the pass, in which every unfinished meld answers one question of the diagram.
struct Step<'a, 'b> {
    diagram: &'a Diagram,
    /// How many wild cards a meld of each family still needs, and how many there are in all.
    fewest_wilds: &'a [usize],
    all_wilds: usize,
    /// How a meld that begins here may end.
    begun: Family,
    /// The counter of the card that a yes places, and how many copies there are.
    counter: usize,
    copies: u8,
    /// Whether no later question places this card.
    is_last: bool,
    next: Layer,
    budget: &'a mut Budget<'b>,
}

impl Step<'_, '_> {
    /// Tries each number of melds that answer yes in each class that is `asked`, and then each number of new melds.
    fn answer(&mut self, asked: &[(Family, u8)], state: State, ways: u128) -> Result<(), Error> {
        let spare = self.copies - state.placed[self.counter];
        let Some((&(family, melds), others)) = asked.split_first() else {
            let fewest = if self.is_last { spare } else { 0 };
            let begun = (fewest..=spare).filter_map(|new| self.joined(state.clone(), self.begun, new, new));
            return begun.collect::<Vec<_>>().into_iter().try_for_each(|state| self.record(state, ways));
        };
        let node = self.diagram.node(family);
        for yes in (if node.no == DEAD { melds } else { 0 })..=melds.min(spare) {
            let parted = self.joined(state.clone(), node.yes, yes, yes);
            if let Some(state) = parted.and_then(|state| self.joined(state, node.no, melds - yes, 0)) {
                self.answer(others, state, ways)?;
            }
        }
        Ok(())
    }

    /// `state` with one more class of `melds`, which used `placed` copies. `None` if they cannot be completed.
    fn joined(&self, mut state: State, family: Family, melds: u8, placed: u8) -> Option<State> {
        state.placed[self.counter] += placed;
        match family {
            _ if melds == 0 => {}
            DEAD => return None,
            ENDED => {}
            _ => state.classes.push((family, melds)),
        }
        Some(state)
    }

    fn record(&mut self, mut state: State, ways: u128) -> Result<(), Error> {
        if !self.budget.step() || self.next.len() > MOST_STATES {
            return Err(self.budget.refusal());
        }
        let owed = state.classes.iter().map(|&(family, melds)| self.fewest_wilds[family as usize] * usize::from(melds));
        if owed.chain(state.placed[1..].iter().map(|&copies| copies.into())).sum::<usize>() > self.all_wilds {
            return Ok(());
        }
        if self.is_last && self.counter == 0 {
            state.placed[0] = 0;
        }
        state.classes.small_sort();
        let total = self.next.entry(state).or_default();
        *total = total.checked_add(ways).ok_or(Error::SearchLimit(None))?;
        Ok(())
    }
}
