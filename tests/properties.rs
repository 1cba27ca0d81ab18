//! Seeded properties of the public API. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give more or other cases.

mod common;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use remeld::{
    Ace, Bot, Budget, Card, CardSet, Constraints, Deal, Error, JokerRule, Meld, Notation, Place, Position, Reader,
    Rules, Weights, Written,
};
use serde_json::{Value, json};

const ACES: [Ace; 4] = [Ace::Low, Ace::High, Ace::Either, Ace::Wrap];
const JOKER_RULES: [JokerRule; 4] = [JokerRule::Free, JokerRule::Pinned, JokerRule::Anchored, JokerRule::Frozen];

fn seeded() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { config.rng_seed };
    ProptestConfig { rng_seed, ..config }
}

fn counts(most: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..=most, Card::KINDS)
}

fn set_of(counts: &[usize]) -> CardSet {
    Card::all().zip(counts).flat_map(|(card, &count)| vec![card; count]).collect()
}

fn meld() -> impl Strategy<Value = Meld> {
    let run = (0..13u8, 3..=13u8, 0..4u8)
        .prop_map(|(first, size, suit)| (0..size).map(|step| ((first + step) % 13 + 1, suit)).collect::<Vec<_>>());
    let group = (1..=13u8, 0..=4u8)
        .prop_map(|(rank, absent)| (0..4).filter(|&suit| suit != absent).map(|suit| (rank, suit)).collect::<Vec<_>>());
    (prop_oneof![run, group], any::<[u16; 2]>()).prop_map(|(places, [some, others])| {
        let slot = |(place, (rank, suit))| {
            let card = Card::new(rank, suit).unwrap();
            if (some & others) >> place & 1 == 1 { Place::joker(card) } else { Place::of(card) }
        };
        Meld::new(&places.into_iter().enumerate().map(slot).collect::<Vec<_>>(), Ace::Wrap).unwrap()
    })
}

/// Mostly pieces of notation, so that the reader gets past its first word.
fn text() -> impl Strategy<Value = String> {
    let words = "(([2-9TJQKA]|10)[CDHS♥♤]\u{fe0f}?|JK|joker|\\*|[rbko]1?[0-9]|[ =/|,;\\[\\]()\n]| | |\\PC){0,40}";
    prop_oneof![4 => words, 1 => any::<String>()]
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inside: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, member)| (format!("{at}/{key}"), member)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(place, item)| (format!("{at}/{place}"), item)).collect(),
        _ => Vec::new(),
    };
    // One card's value stands for all, and nothing reads the options.
    let matters = |(at, _): &&(String, &Value)| !at.starts_with("/options") && !at.ends_with(['C', 'D', 'H', 'S']);
    inside.iter().filter(matters).flat_map(|(at, value)| [vec![at.clone()], pointers(value, at)].concat()).collect()
}

/// `old` changed to another value, most often of its own type.
fn mutated(old: &Value, pick: Index) -> Value {
    let words = ["", "play", "draw", "pass", "knock", "forfeit", "turn", "start", "played", "skip", "7H JK", "frozen"];
    let mut choices = match old {
        Value::Number(_) | Value::Null => {
            [0, 1, 2, 3, 4, 6, 8, 12, 26, 255, 256, -1, 1_000_000, i32::MAX, i32::MIN].map(Value::from).into()
        }
        Value::String(_) => words.map(Value::from).into(),
        Value::Bool(flag) => vec![json!(!flag); 8],
        Value::Array(items) => vec![
            json!(items.iter().rev().collect::<Vec<_>>()),
            json!(items.iter().skip(1).collect::<Vec<_>>()),
            json!([&items[..], &items[..]].concat()),
            json!([{"test": "can_play", "value": true}]),
            json!([{"test": "hand_at_most", "value": -1}]),
        ],
        Value::Object(_) => Vec::new(),
    };
    choices.extend([json!(null), json!([]), json!({})]);
    pick.get(&choices).clone()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn card_sets_count_as_lists_do(left in counts(7), right in counts(8)) {
        let each = |combine: fn(usize, usize) -> usize| {
            set_of(&left.iter().zip(&right).map(|(&one, &other)| combine(one, other)).collect::<Vec<_>>())
        };
        let (one, other) = (set_of(&left), set_of(&right));
        prop_assert_eq!(Card::all().map(|card| one.count(card)).collect::<Vec<_>>(), left.clone());
        prop_assert_eq!(one.len(), left.iter().sum::<usize>());
        prop_assert_eq!(one.distinct().count(), left.iter().filter(|&&count| count > 0).count());
        prop_assert_eq!(one + other, each(|one, other| one + other));
        prop_assert_eq!(one - other, each(usize::saturating_sub));
        prop_assert_eq!(one & other, each(usize::min));
        prop_assert_eq!(one | other, each(usize::max));
        prop_assert!((one & other).is_subset(one));
        prop_assert_eq!(one.is_subset(other), one & other == one);
    }

    #[test]
    fn too_many_copies_are_noticed(left in counts(8), right in counts(8)) {
        let fits = left.iter().zip(&right).all(|(one, other)| one + other <= CardSet::MAX_COPIES);
        prop_assert_eq!(set_of(&left).checked_add(set_of(&right)).is_some(), fits);
    }

    #[test]
    fn what_is_written_reads_the_same(
        counts in counts(4),
        table in prop::collection::vec(meld(), 0..6),
        notation in select(&[Notation::Cards, Notation::Tiles][..]),
    ) {
        let (cards, mut reader) = (set_of(&counts), Reader::default());
        prop_assert_eq!(reader.cards(&cards.text(notation))?, cards);
        prop_assert_eq!(reader.notation, notation);
        prop_assert_eq!(reader.table(&table.text(notation), Ace::Wrap, JokerRule::Pinned)?, table);
    }

    #[test]
    fn any_text_is_read_or_refused(text in text(), ace in select(&ACES[..]), jokers in select(&JOKER_RULES[..])) {
        prop_assert!(Rules::from_json(&text).is_err());
        let cards = Reader::default().cards(&text);
        match Reader::default().table(&text, ace, jokers) {
            Ok(table) => prop_assert_eq!(table.iter().map(|meld| meld.size()).sum::<usize>(), cards?.len()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn mutated_rules_are_refused_or_playable(
        name in select(common::variants()),
        changes in prop::collection::vec(any::<(Index, Index)>(), 1..3),
        seed: u64,
    ) {
        let mut json: Value = serde_json::from_str(&common::json(&name))?;
        for (place, pick) in changes {
            let pointer = place.get(&pointers(&json, "")).clone();
            let value = json.pointer_mut(&pointer).unwrap();
            *value = mutated(value, pick);
        }
        let rules = match Rules::from_json(&json.to_string()) {
            Ok(rules) => rules,
            Err(error) => {
                prop_assert!(matches!(error, Error::Rules(_)), "{error:?}");
                return Ok(());
            }
        };
        let mut deal = Deal::new(rules.into(), seed, 0)?;
        for _ in 0..20 {
            let Some(action) = deal.view(deal.public().seat()).legal_actions()?.into_iter().next() else { break };
            deal.apply(&action, &mut |_| ())?;
        }
    }

    #[test]
    fn every_play_found_passes_the_judge(
        name in select(common::variants()),
        (ace, joker_rule, jokers) in (select(&ACES[..]), select(&JOKER_RULES[..]), 0..=4u8),
        (seed, moves, opened) in (any::<u64>(), 0..40, any::<bool>()),
    ) {
        prop_assume!(name != "twist" || joker_rule != JokerRule::Anchored, "the rules refuse it");
        let mut rules = Rules::clone(&common::rules(&name));
        (rules.ace, rules.joker_rule, rules.deck.jokers) = (ace, joker_rule, jokers);
        let (mut deal, bot) = (Deal::new(rules.into(), seed, 0)?, Bot { seed, ..remeld::Strategy::Random.into() });
        for _ in 0..moves {
            if deal.public().end().is_none() {
                deal.apply(&bot.choose(&deal.view(deal.public().seat()))?, &mut |_| ())?;
            }
        }
        let (rules, public, any) = (deal.rules(), deal.public(), &Constraints::NONE);
        for &hand in deal.hands() {
            let (position, budget) = (Position::new(rules, public.table(), hand, public.loose(), opened)?, &mut Budget::default());
            let most = position.best_play(Weights::ones(), any, budget)?;
            let playable = position.playable_cards(any, budget)?;
            prop_assert_eq!(position.can_play(any, budget)?, most.is_some());
            let Some(most) = most else { continue };
            let mut found = vec![most.clone(), position.hint(&most, &mut Budget::new(10_000))?.play];
            found.extend(position.best_play(&rules.card_points, any, budget)?);
            let mut plays = position.plays(any, budget)?;
            for _ in 0..5 {
                found.extend(plays.next(&position, budget)?);
            }
            for play in found {
                prop_assert!(play.cards.len() <= most.cards.len() && play.cards.is_subset(playable));
                prop_assert_eq!(position.check(play.table.clone(), Some(play.loose))?, play);
            }
        }
    }
}
