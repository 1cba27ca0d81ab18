//! What a view gives the bots when a search runs out of steps.

use std::sync::Arc;

use super::action::Action;
use super::state::Deal;
use crate::cards::{Error, Weights};
use crate::rules::{Rules, Verb};
use crate::search::{Budget, Constraints};

#[test]
fn a_spent_budget_gives_the_best_play_or_an_error() {
    let rules = Arc::new(Rules::from_json(include_str!("../../tests/data/rules/carousel.json")).unwrap());
    let (ones, any, mut refused, mut went_out) = (Weights::ones(), &Constraints::NONE, 0, 0);
    for number in 0..20 {
        let mut deal = Deal::new(rules.clone(), 0, number).unwrap();
        while deal.public().end().is_none() {
            let view = deal.view(deal.public().seat());
            let best = view.position().best_play(ones, any, &mut Budget::default()).unwrap();
            let is_hard = view.position().best_play(ones, any, &mut Budget::new(1)).is_err();
            match view.best_play_within(1, ones, any) {
                Err(error) => refused += usize::from(matches!(error, Error::SearchLimit(Some(_)))),
                Ok(play) => {
                    assert_eq!(play.map(|play| play.cards.len()), best.as_ref().map(|play| play.cards.len()));
                    went_out += usize::from(is_hard);
                }
            }
            let play = best.filter(|_| view.open(&Verb::Play).unwrap().is_some()).map(Action::Play);
            let action = play.unwrap_or_else(|| view.legal_actions().unwrap().pop().unwrap());
            deal.apply(&action, &mut |_| ()).unwrap();
        }
    }
    assert!(refused > 0 && went_out > 0);
}
