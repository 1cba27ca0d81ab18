//! Absent seats, a chosen first seat, deals taken up part way, and the formats of the rules that they need.

#[allow(dead_code)]
mod common;

use std::sync::Arc;

use common::{data, rules};
use remeld::{Action, Bot, Deal, End, Layout, Rules, Strategy};

fn without(variant: &str, absent: &[u8]) -> Arc<Rules> {
    let mut rules = (*rules(variant)).clone();
    rules.absent = absent.into();
    Arc::new(rules)
}

#[test]
fn absent_seats_hold_nothing_and_never_move() {
    let expert = Strategy::Master { effort: 5, for_score: true };
    let bots = [expert, Strategy::Greedy, Strategy::Hoarder, Strategy::Random].map(Bot::from);
    for (variant, number) in
        ["machiavelli", "carousel", "robbers"].into_iter().flat_map(|name| [0, 1, 3].map(|n| (name, n)))
    {
        let mut deal = Deal::new(without(variant, &[1, 3]), 7, number).unwrap();
        assert_eq!(deal.public().seat(), if number == 1 { 2 } else { 0 });
        deal.play_out(&bots, |seat, _| assert!(seat == 0 || seat == 2)).unwrap();
        assert!(deal.hands()[1].is_empty() && deal.hands()[3].is_empty());
        assert!(!matches!(deal.public().end(), Some((_, Some(1 | 3)))));
    }
}

#[test]
fn absent_seats_do_not_count_for_a_blocked_deal_or_a_last_round() {
    for (variant, end) in [("machiavelli", End::Blocked), ("carousel", End::Stock)] {
        let rules = without(variant, &[0, 2]);
        let mut layout = Layout::shuffled(&rules, 1, 0).unwrap();
        layout.retired = layout.stock.drain(..).collect();
        let mut deal = Deal::from_layout(rules, &layout).unwrap();
        assert!(deal.deal_to(0, 1, &mut |_| ()).is_err());
        for _ in 0..2 {
            deal.apply(&Action::Pass, &mut |_| ()).unwrap();
        }
        assert_eq!(deal.public().end(), Some((&end, None)));
    }
}

#[test]
fn too_few_players_and_wrong_seats_are_refused() {
    for absent in [&[0, 1, 2][..], &[4], &[1, 1]] {
        assert!(without("machiavelli", absent).validate().unwrap_err().to_string().contains("absent"));
    }
}

#[test]
fn dealing_starts_at_the_chosen_seat() {
    let rules = rules("machiavelli");
    let (mut usual, chosen) =
        (Layout::shuffled(&rules, 1, 0).unwrap(), Layout::shuffled_from(&rules, 1, 0, 3).unwrap());
    usual.hands.rotate_right(3);
    assert_eq!(chosen, Layout { first: 3, ..usual });
}

#[test]
fn a_deal_remembers_its_last_play() {
    let (mut deal, mut expected) = (Deal::new(rules("machiavelli"), 1, 0).unwrap(), None);
    while deal.public().end().is_none() {
        let seat = deal.public().seat();
        let action = Bot::from(Strategy::Greedy).choose(&deal.view(seat)).unwrap();
        if let Action::Play(play) = &action {
            expected = Some((seat, play.cards, !deal.public().has_opened(seat)));
        }
        deal.apply(&action, &mut |_| ()).unwrap();
        assert_eq!(deal.last_play().map(|last| (last.seat, last.cards, last.is_first)), expected);
    }
}

#[test]
fn rules_are_written_in_format_3_and_read_back() {
    for rules in [rules("carousel"), without("carousel", &[1]), rules("twist")] {
        let json = serde_json::to_value(&*rules).unwrap();
        assert_eq!(json["format"], 3);
        assert_eq!(Rules::from_json(&json.to_string()).unwrap(), *rules);
    }
}

#[test]
fn rules_of_format_2_always_load() {
    let rules = Rules::from_json(&std::fs::read_to_string(data("formats/rules-turns-2.json")).unwrap()).unwrap();
    assert_eq!((rules.turn.after_knock.as_deref(), rules.deck.extra_by_seat.len()), (Some("last"), 3));
}

#[test]
fn rules_that_version_0_2_0_wrote_open() {
    let lines = std::fs::read_to_string(data("formats/0.2.0/rules.jsonl")).unwrap();
    let names: Vec<_> = lines.lines().map(|line| Rules::from_json(line).unwrap().variant).collect();
    assert_eq!(names, ["rummikub", "sabra", "twist", "carousel"]);
}

#[test]
fn rules_of_format_3_open() {
    let rules = Rules::from_json(&std::fs::read_to_string(data("formats/0.3.0/rules.json")).unwrap()).unwrap();
    assert_eq!(rules.card_points.sum("j".parse().unwrap()), 50);
}
