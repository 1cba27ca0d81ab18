//! The crate as a Rust program uses it: load a variant's rules, then solve, judge and step deals.

mod common;

use std::collections::HashSet;
use std::fs;

use common::{data, json, rules, variants};
use remeld::{
    Action, Bot, Budget, CardSet, Constraints, Deal, End, Error, Event, Meld, Notation, Position, Reader, Rules,
    Strategy, Ties, Weights, Written, play_deals, solve_all,
};

fn cards(text: &str) -> CardSet {
    text.parse().unwrap()
}

fn table(rules: &Rules, text: &str) -> Vec<Meld> {
    Reader::default().table(text, rules.ace, rules.joker_rule).unwrap()
}

fn laid(variant: &str, melds: &str, hand: &str, opened: bool) -> CardSet {
    let rules = rules(variant);
    let melds = table(&rules, melds);
    let position = Position::new(&rules, &melds, cards(hand), CardSet::EMPTY, opened).unwrap();
    let play = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default()).unwrap();
    play.map_or(CardSet::EMPTY, |play| play.cards)
}

fn code<T: std::fmt::Debug>(outcome: Result<T, Error>) -> &'static str {
    match outcome {
        Err(Error::Illegal(refusal)) => refusal.breach.code(),
        other => panic!("not a refusal: {other:?}"),
    }
}

#[test]
fn every_variant_loads() {
    assert!(variants().len() >= 9);
    for name in variants() {
        assert_eq!(rules(&name).variant, name);
        assert_eq!(rules(&name).move_hooks, name == "zap");
    }
}

#[test]
fn rules_of_format_1_always_load() {
    let rules = Rules::from_json(&fs::read_to_string(data("formats/rules-1.json")).unwrap()).unwrap();
    assert_eq!((rules.cards().len(), rules.opening.map(|opening| opening.points)), (106, Some(30)));
}

#[test]
fn bad_rules_are_refused_by_name() {
    for (old, new, words) in [
        ("\"format\":3", "\"format\":4", "format 4"),
        ("\"melding\"", "\"meldings\"", "meldings"),
        ("\"hand_size\":10", "\"hand_size\":40", "hand_size 40"),
        ("\"to\":\"played\"", "\"to\":\"nowhere\"", "nowhere"),
        ("\"ace\":\"either\"", "\"ace\":\"both\"", "both"),
    ] {
        let refusal = Rules::from_json(&json("carousel").replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn the_search_follows_each_variants_rules() {
    assert_eq!(laid("carousel", "8H 9H JK=TH", "7H TC TS", true), cards("7H TC TS"));
    assert_eq!(laid("vatikan", "8H 9H JK=TH", "7H TC TS", true), cards("7H"));
    assert_eq!(laid("carousel", "8H 9H JK=TH", "6H", true), CardSet::EMPTY);
    assert_eq!(laid("rummikub", "8H 9H JK=TH", "6H", true), cards("6H"));
    assert_eq!(laid("rummikub", "", "2C 3C 4C", false), CardSet::EMPTY);
    assert_eq!(laid("shanghai", "", "AC 2C 3C QH KH AH", true), cards("AC 2C 3C"));
    assert_eq!(laid("manipulation", "", "AC 2C 3C QH KH AH", true), cards("QH KH AH"));
    assert_eq!(laid("zap", "", "2C 3C 4C 5C 6C 7C", true).len(), 5);
}

#[test]
fn the_judge_names_the_rule() {
    let rules = rules("carousel");
    let before = table(&rules, "8H 9H JK=TH");
    let position = Position::new(&rules, &before, cards("6H 7H 2C 2D 2S"), CardSet::EMPTY, true).unwrap();
    let check = |text| position.check(table(&rules, text), None);
    assert_eq!(check("7H 8H 9H JK=TH").unwrap().cards, cards("7H"));
    assert_eq!(code(check("6H JK=7H 8H 9H")), "joker_redeclared");
    assert_eq!(code(check("2C 2D 2S")), "cards_missing");
    assert_eq!(code(check("8H 9H JK=TH JH")), "not_in_hand");
    assert_eq!(code(check("8H 9H JK=TH")), "nothing_laid");
}

#[test]
fn a_position_answers_every_question() {
    let rules = rules("machiavelli");
    let before = table(&rules, "AS 2S 3S / AH 2H 3H / AC 2C 3C");
    let position = Position::new(&rules, &before, cards("4S 4H 4C 9D"), CardSet::EMPTY, true).unwrap();
    let budget = &mut Budget::default();
    assert_eq!(position.playable_cards(&Constraints::NONE, budget).unwrap(), cards("4S 4H 4C"));
    assert_eq!(position.going_out(budget).unwrap(), None);
    assert!(!position.can_play(&Constraints { must_lay: cards("9D"), ..Constraints::NONE }, budget).unwrap());

    let (mut plays, mut sets) = (position.plays(&Constraints::NONE, budget).unwrap(), HashSet::new());
    while let Some(play) = plays.next(&position, budget).unwrap() {
        assert!(sets.insert(play.cards));
    }
    assert_eq!(sets.len(), 7);

    let best = solve_all(&[(position, Weights::ones())], Ties::Ignored, Budget::DEFAULT, &|| false).remove(0);
    let best = best.unwrap().unwrap().play;
    let hint = position.hint(&best, budget).unwrap();
    assert_eq!((hint.play.cards, hint.broken, hint.exact), (cards("4S 4H 4C"), 0, true));
    assert_eq!(rules.arrange(cards("9H 7H 8H"), budget).unwrap().unwrap().text(Notation::Cards), "7H 8H 9H");
}

#[test]
fn a_spent_budget_is_not_no_play() {
    let rules = rules("machiavelli");
    let hand = CardSet::deck(1, 0) - cards("7H 2C");
    let position = Position::new(&rules, &[], hand, CardSet::EMPTY, true).unwrap();
    let outcome = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::new(1));
    assert!(matches!(outcome, Err(Error::SearchLimit(Some(_)))), "{outcome:?}");
}

/// `tests/compatibility/test_rust_data.py` holds Python to the same file.
#[test]
fn rust_deals_the_shuffles_that_python_must_deal() {
    let pinned: serde_json::Value = serde_json::from_str(&fs::read_to_string(data("shuffles.json")).unwrap()).unwrap();
    for name in variants() {
        let number = |key: &str| pinned[&name][key].as_u64().unwrap();
        let deal = Deal::new(rules(&name), number("seed"), number("deal")).unwrap();
        let dealt = serde_json::json!({
            "seed": number("seed"),
            "deal": number("deal"),
            "first": deal.public().seat(),
            "hands": deal.hands().iter().map(CardSet::to_string).collect::<Vec<_>>(),
            "loose": deal.public().loose().to_string(),
            "stock": deal.stock().map(|card| card.to_string()).collect::<Vec<_>>().join(" "),
        });
        assert_eq!(dealt, pinned[&name]);
    }
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut deal = Deal::new(rules("carousel"), 1, 0).unwrap();
    let before = deal.clone();
    assert_eq!(code(deal.apply(&Action::Knock, &mut |event| panic!("{event:?}"))), "not_allowed");
    assert_eq!((deal.public(), deal.hands()), (before.public(), before.hands()));
}

#[test]
fn stepping_conserves_the_cards_and_agrees_with_batch_play() {
    let bots = [Strategy::Greedy, Strategy::Random, Strategy::Hoarder, Strategy::Points].map(Bot::from);
    for rules in variants().iter().map(|name| rules(name)).filter(|rules| !rules.move_hooks) {
        for (number, expected) in (0..).zip(play_deals(&rules, &bots, 5, 0..4).unwrap()) {
            let (mut deal, mut ends) = (Deal::new(rules.clone(), 5, number).unwrap(), Vec::<End>::new());
            while deal.public().end().is_none() {
                let view = deal.view(deal.public().seat());
                for offered in view.legal_actions().unwrap() {
                    deal.clone().apply(&offered, &mut |_| ()).unwrap();
                }
                let action = bots[view.seat].choose(&view).unwrap();
                let mut note_end =
                    |event| ends.extend(if let Event::Ended { end, .. } = event { Some(end) } else { None });
                deal.apply(&action, &mut note_end).unwrap();
                let piles = deal.hands().iter().copied().chain(deal.public().table().iter().map(|meld| meld.cards()));
                let all = piles.fold(deal.stock().collect(), |all: CardSet, pile| all + pile) + deal.public().loose();
                assert_eq!(all, rules.cards());
            }
            assert_eq!((deal.public(), deal.hands()), (expected.public(), expected.hands()));
            assert_eq!(ends, [deal.public().end().unwrap().0.clone()]);
            assert_eq!(code(deal.apply(&Action::Draw, &mut |_| ())), "deal_over");
        }
    }
}

#[test]
fn batch_play_refuses_a_variant_that_needs_python() {
    let refusal = play_deals(&rules("zap"), &[Strategy::Greedy.into(); 4], 1, 0..1).unwrap_err();
    assert!(refusal.to_string().contains("per-move hooks"), "{refusal}");
}

#[test]
fn rules_may_have_whole_numbers_written_with_a_point() {
    let text = include_str!("data/rules/carousel.json");
    let pointed = text.replace(r#""format":3"#, r#""format":3.0"#).replace(r#""packs":2"#, r#""packs":2.0"#);
    assert_ne!(text, pointed);
    assert_eq!(Rules::from_json(&pointed).unwrap(), Rules::from_json(text).unwrap());
    assert!(Rules::from_json(&text.replace(r#""packs":2"#, r#""packs":2.5"#)).is_err());
}

#[test]
fn an_engine_with_no_variants_of_its_own_takes_rules() {
    let mut engine = remeld::Engine::new(r#"{"format": 3, "variants": []}"#).unwrap();
    let position = format!(r#"{{"variant": {}, "hand": "7H 8H 9H"}}"#, include_str!("data/rules/carousel.json"));
    assert_eq!(engine.call("playable_cards", &position).unwrap(), r#"["7H","8H","9H"]"#);
    assert_eq!(engine.call("solve", r#"{"variant": "carousel", "hand": ""}"#).unwrap_err().code(), "bad_rules");
    for bundle in ["", "[", r#"{"format": 2, "variants": []}"#, r#"{"format": 3}"#] {
        assert_eq!(remeld::Engine::new(bundle).err().map(|failure| failure.code()), Some("bad_rules"));
    }
}
