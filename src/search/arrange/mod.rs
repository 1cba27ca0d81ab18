//! Questions about cards alone: whether they make melds, in which ways, and how nearly.

mod count;
mod diagram;
mod melds;

use melds::first_card;

use super::budget::Budget;
use super::solver::Solver;
use crate::cards::{CardSet, Error, Meld};
use crate::rules::Rules;

impl Rules {
    /// Splits `cards` into melds, or gives `None` if that cannot be done.
    pub fn arrange(&self, cards: CardSet, budget: &mut Budget) -> Result<Option<Vec<Meld>>, Error> {
        Ok(budget.run(|budget| Solver::meld_most(self, cards, cards, budget))?.map(|play| play.table))
    }

    /// The fewest of `cards` to take away so that the rest split into melds.
    pub fn leftovers(&self, cards: CardSet, budget: &mut Budget) -> Result<CardSet, Error> {
        let most = budget.run(|budget| Solver::meld_most(self, cards, CardSet::EMPTY, budget))?;
        Ok(most.map_or(cards, |play| cards - play.cards))
    }

    /// Every way to split `cards` into melds. Two ways differ if one has a [`Meld`] more often than the other, so
    /// order does not count and copies of a card are alike, but what each joker is declared as does count.
    pub fn arrangements(&self, cards: CardSet, budget: &mut Budget) -> Result<Arrangements, Error> {
        let possible = self.arrange(cards, budget)?.is_some();
        let melds = if possible { budget.run(|budget| melds::every_meld(self, cards, budget))? } else { Vec::new() };
        let pending = possible.then_some(Choice { left: cards, made: Vec::new(), from: 0 });
        Ok(Arrangements { melds, pending: pending.into_iter().collect() })
    }

    /// How many [`Rules::arrangements`] there are. It does not list them, so they may be trillions.
    pub fn count_arrangements(&self, cards: CardSet, budget: &mut Budget) -> Result<u128, Error> {
        if self.arrange(cards, budget)?.is_none() {
            return Ok(0);
        }
        budget.run(|budget| count::arrangements(self, cards, &melds::every_meld(self, cards, budget)?, budget))
    }
}

/// The arrangements of some cards that have yet to be listed. It holds no borrow, so each call takes the rules.
#[derive(Clone, Debug)]
pub struct Arrangements {
    /// Every meld that the cards can make, sorted by first card.
    melds: Vec<Meld>,
    pending: Vec<Choice>,
}

/// Melds are chosen in the order of the list, so that each arrangement is reached once.
#[derive(Clone, Debug)]
struct Choice {
    /// Cards that are known to split into melds.
    left: CardSet,
    made: Vec<Meld>,
    /// The place in the list of the next meld to try.
    from: usize,
}

impl Arrangements {
    /// Leaves out every arrangement that is still to come and has one of `unwanted`.
    #[cfg(feature = "python")]
    pub(crate) fn exclude(&mut self, unwanted: &[Meld]) {
        self.pending.retain(|choice| !choice.made.iter().any(|meld| unwanted.contains(meld)));
        for choice in &mut self.pending {
            choice.from -= self.melds[..choice.from].iter().filter(|meld| unwanted.contains(meld)).count();
        }
        self.melds.retain(|meld| !unwanted.contains(meld));
    }

    /// The next arrangement under `rules`, which must be those that this came from.
    /// After an error it can be called again.
    pub fn next(&mut self, rules: &Rules, budget: &mut Budget) -> Result<Option<Vec<Meld>>, Error> {
        budget.run(|budget| {
            while let Some(choice) = self.pending.last_mut() {
                if choice.left.is_empty() {
                    return Ok(self.pending.pop().map(|choice| choice.made));
                }
                let (at, due) = (choice.from, first_card(rules, choice.left));
                let Some(&meld) = self.melds.get(at).filter(|meld| first_card(rules, meld.cards()) <= due) else {
                    self.pending.pop();
                    continue;
                };
                if !budget.step() {
                    return Err(budget.refusal());
                }
                let left = choice.left - meld.cards();
                let fits = meld.cards().is_subset(choice.left) && rules.arrange(left, budget)?.is_some();
                choice.from += 1;
                if fits {
                    let made = choice.made.iter().copied().chain([meld]).collect();
                    self.pending.push(Choice { left, made, from: at });
                }
            }
            Ok(None)
        })
    }
}
