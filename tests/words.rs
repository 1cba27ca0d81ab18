//! Words for players, and a user's own variant, through the crate's API.

use remeld::{Action, Card, Engine, Match, Notation, Rules, Written, narrate};

const FILE: &str = include_str!("data/formats/variants-3.json");

#[test]
fn a_file_of_variants_gives_a_match_and_its_words() {
    let mut engine = Engine::new(FILE).unwrap();
    let ruleset = engine.ruleset(r#"{"variant": "high-opening", "players": 2, "options": {"hand_size": 9}}"#).unwrap();
    let sections = ruleset.describe();
    assert_eq!(sections[1].1, ["- Cards: Each player is dealt 9 cards."]);

    let mut played = Match::new(ruleset, 1, 0).unwrap();
    played.apply(Action::Draw).unwrap();
    let events = &played.game().moves()[0].events;
    let told = |watcher, names| narrate(events, watcher, names, Notation::Cards).remove(0);
    assert_eq!(told(Some(1), &["Ann", "Bo"]).text(Notation::Cards), "Ann drew 1 card");
    assert_eq!((&*told(Some(0), &[]).before, told(Some(0), &[]).cards.len()), ("You drew ", 1));
}

#[test]
fn rules_and_cards_are_put_into_words() {
    let rules = Rules::from_json(include_str!("data/rules/rummikub.json")).unwrap();
    assert_eq!(rules.describe()[1].1[0], "2 sets of 1 to 13 in four colours and 2 jokers: 106 tiles.");
    let queen: Card = "QH".parse().unwrap();
    assert_eq!([queen.face(Notation::Cards).name, queen.face(Notation::Tiles).name], ["queen of hearts", "red 12"]);
}
