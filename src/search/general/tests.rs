//! The search with the LP against the search without it, and against the judge, under random rules.

use super::fractional::FORCED_STEPS_BEFORE_LP;
use crate::cards::{Card, CardSet, Play, Weights};
use crate::chance::Chance;
use crate::judge::Position;
use crate::rules::{Ace, JokerRule, Rules};
use crate::search::{Budget, Constraints};

fn pick<T: Copy>(chance: &mut Chance, choices: &[T]) -> T {
    choices[chance.below(choices.len())]
}

/// Twist in a small deck, with or without its own melds. Its wild tiles keep it in the general search.
fn random_rules(chance: &mut Chance) -> Rules {
    let mut rules = Rules::from_json(include_str!("../../../tests/data/rules/twist.json")).unwrap();
    if chance.below(8) > 0 {
        rules.melding.kinds = Default::default();
        rules.deck.wilds = serde_json::from_str(r#"[{"name": "double", "copies": 1, "fills": 2}]"#).unwrap();
        (rules.deck.suits, rules.deck.packs) = (pick(chance, &[3, 4, 5]), pick(chance, &[1, 2, 3, 4]));
        (rules.melding.min_run, rules.melding.min_group) = (pick(chance, &[2, 3, 4, 5]), pick(chance, &[2, 3, 3]));
        (rules.ace, rules.melding.repeat_suits) = (pick(chance, &[Ace::Low, Ace::Wrap]), chance.below(5) == 0);
        rules.deck.jokers = pick(chance, &[0, 1, 2, 4]);
    }
    rules.deck.hand_size = 1;
    rules.joker_rule = pick(chance, &[JokerRule::Free, JokerRule::Pinned, JokerRule::Frozen]);
    rules.melding.jokers_per_meld = pick(chance, &[None, None, Some(1), Some(2)]);
    if rules.validate().is_ok() { rules } else { random_rules(chance) }
}

/// Plays part of a deal, in which each best play is found both ways. Returns how many plays there were.
fn compare_a_deal(seed: u64) -> usize {
    let chance = &mut Chance::new(&[seed]);
    let rules = random_rules(chance);
    let (least, scale) = (pick(chance, &[-2, 0, 1]), pick(chance, &[1, 1, 10_000]));
    let weights = rules.cards().distinct().map(|card| (card, scale * (least + chance.below(9) as i32)));
    let weights = Weights::zeros().with(weights).unwrap();
    let mut stock: Vec<Card> = rules.cards().iter().filter(|card| card.rank().is_none_or(|rank| rank < 7)).collect();
    chance.shuffle(&mut stock);
    stock.truncate(40);
    let (mut table, mut hand, mut loose, mut plays) = (Vec::new(), CardSet::EMPTY, CardSet::EMPTY, 0);
    while !stock.is_empty() {
        hand += stock.drain(stock.len().saturating_sub(1 + chance.below(6))..).collect();
        loose += stock.pop_if(|_| chance.below(10) == 0).into_iter().collect();
        let (opened, weights) = (chance.below(4) > 0, pick(chance, &[Weights::ones(), &weights]));
        let constraints = Constraints { most: pick(chance, &[3, usize::MAX, usize::MAX]), ..Constraints::NONE };
        let position = Position::new(&rules, &table, hand, loose, opened).unwrap();
        let best = |steps| {
            FORCED_STEPS_BEFORE_LP.set(Some(steps));
            position.best_play(weights, &constraints, &mut Budget::new(20_000))
        };
        let (Ok(expected), Ok(found)) = (best(u64::MAX), best(seed % 3 * 4)) else { break };
        let weight = |play: &Option<Play>| play.as_ref().map(|play| weights.sum(play.cards));
        assert_eq!(weight(&found), weight(&expected), "seed {seed}");
        if let Some(play) = found {
            let judged = position.check(play.table.clone(), Some(play.loose));
            assert_eq!(judged.ok().as_ref(), Some(&play), "seed {seed}");
            (hand, loose, table, plays) = (hand - play.cards, play.loose, play.table, plays + 1);
        }
    }
    plays
}

#[test]
fn the_lp_changes_no_best_weight() {
    let deals = (std::env::var("REMELD_FUZZ").map_or(1.0, |factor| factor.parse().unwrap()) * 30.0) as usize;
    assert!((0..deals as u64).map(compare_a_deal).sum::<usize>() > 3 * deals);
}
