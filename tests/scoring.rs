//! Scoring deals and matches without Python.

#[allow(dead_code)]
mod common;

use std::sync::Arc;

use common::{data, rules};
use remeld::{Bot, Deal, Layout, Rules, Standing, Strategy};

fn played(rules: Arc<Rules>, number: u64, first: usize) -> Deal {
    let (layout, bots) = (Layout::shuffled_from(&rules, 1, number, first).unwrap(), [Bot::from(Strategy::Greedy); 8]);
    let mut deal = Deal::from_layout(rules.clone(), &layout).unwrap();
    deal.play_out(&bots[..rules.players.into()], |_, _| ()).unwrap();
    deal
}

#[test]
fn a_match_goes_on_until_one_player_is_left() {
    let mut whole = (*rules("rummikub")).clone();
    (whole.match_rule.deals, whole.match_rule.drop_out_at) = (None, Some(30));
    let (mut standing, mut first) = (Standing::first(&whole), 0);
    let result = loop {
        let deal = played(Arc::new(standing.next_rules(&whole)), standing.deal.into(), first);
        if let Some(result) = standing.advance(&whole, &deal.score().unwrap()) {
            break result;
        }
        first = standing.starter(first + 1);
    };
    assert_eq!(result.scores.iter().sum::<i64>(), 0);
    assert_eq!(result.winners, (0..4).filter(|&seat| result.scores[seat] > -30).collect::<Vec<_>>());
    assert_eq!(result.winners.len(), 1);
}

#[test]
fn old_rules_do_not_say_how_to_score() {
    let old = Rules::from_json(&std::fs::read_to_string(data("formats/rules-1.json")).unwrap()).unwrap();
    let again = Rules::from_json(&serde_json::to_string(&old).unwrap()).unwrap();
    assert_eq!(played(Arc::new(again), 0, 0).score(), None);
}
