//! Allotting against the general search and the judge, under random rules.

use crate::cards::{Card, CardSet, Play, Weights};
use crate::chance::Chance;
use crate::judge::Position;
use crate::rules::{Ace, JokerRule, Opening, OpeningJokers, Rules};
use crate::search::solver::Solver;
use crate::search::task::Task;
use crate::search::{Budget, Constraints};

fn pick<T: Copy>(chance: &mut Chance, choices: &[T]) -> T {
    choices[chance.below(choices.len())]
}

fn random_weights(chance: &mut Chance, rules: &Rules, least: i32) -> Weights {
    Weights::zeros().with(rules.cards().distinct().map(|card| (card, least + chance.below(9) as i32))).unwrap()
}

fn random_rules(chance: &mut Chance) -> Rules {
    let mut rules = Rules::from_json(include_str!("../../tests/data/rules/machiavelli.json")).unwrap();
    (rules.deck.packs, rules.deck.jokers) = (pick(chance, &[1, 2, 2, 2, 3, 4]), pick(chance, &[0, 1, 2, 2, 3, 4, 6]));
    rules.deck.hand_size = 1;
    rules.ace = pick(chance, &[Ace::Low, Ace::High, Ace::Either]);
    rules.joker_rule = pick(chance, &[JokerRule::Pinned, JokerRule::Anchored, JokerRule::Frozen]);
    rules.joker_rule = pick(chance, &[JokerRule::Free, JokerRule::Free, rules.joker_rule]);
    rules.melding.jokers_per_meld = pick(chance, &[None, None, None, Some(1), Some(2)]);
    if chance.below(4) > 0 {
        (rules.deck.suits, rules.deck.ranks) =
            (pick(chance, &[2, 3, 4, 4, 5, 6, 8]), pick(chance, &[4, 5, 7, 9, 13, 15, 16]));
        (rules.melding.min_run, rules.melding.min_group) =
            (pick(chance, &[2, 3, 3, 4, 4, 5, 6]), pick(chance, &[2, 3, 3, 4, 5]));
        (rules.melding.runs, rules.melding.groups) = (chance.below(8) > 0, chance.below(8) > 0);
    }
    let (points, values) = (chance.below(50) as i32, random_weights(chance, &rules, 0));
    let jokers =
        pick(chance, &[OpeningJokers::Count, OpeningJokers::Count, OpeningJokers::Zero, OpeningJokers::Barred]);
    rules.opening =
        Some(Opening { points, values, uses_table: chance.below(4) == 0, run: false, jokers, then_table: false });
    if rules.validate().is_ok() { rules } else { random_rules(chance) }
}

/// The same melds, in a deck with a wild tile that is in no position. Only the general search takes it.
fn beyond_allotting(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    rules.deck.wilds = serde_json::from_str(r#"[{"name": "idle", "copies": 1, "fills": 1}]"#).unwrap();
    rules
}

/// Plays part of a deal, in which each best play is found both ways. Returns how many plays there were.
fn compare_a_deal(seed: u64) -> usize {
    let chance = &mut Chance::new(&[seed]);
    let rules = random_rules(chance);
    let (general, weights) = (beyond_allotting(&rules), random_weights(chance, &rules, seed as i32 % 2));
    let mut stock: Vec<Card> = rules.cards().iter().collect();
    chance.shuffle(&mut stock);
    // Few cards of a large deck make few melds, unless they are of few ranks.
    let first = chance.below(rules.deck.ranks.into()) as u8;
    let width = pick(chance, &[5, 7, 16]);
    stock.retain(|card| card.rank().is_none_or(|rank| (rank + first) % rules.deck.ranks < width));
    stock.truncate(60);
    let (mut table, mut hand, mut loose, mut plays) = (Vec::new(), CardSet::EMPTY, CardSet::EMPTY, 0);
    while !stock.is_empty() {
        hand += stock.drain(stock.len().saturating_sub(1 + chance.below(6))..).collect();
        loose += stock.pop_if(|_| chance.below(10) == 0).into_iter().collect();
        let (opened, weights) = (chance.below(4) > 0, pick(chance, &[Weights::ones(), Weights::ones(), &weights]));
        let must_lay = hand.iter().filter(|_| chance.below(40) == 0).collect();
        let constraints = Constraints { must_lay, ..Constraints::NONE };
        let [position, other] =
            [&rules, &general].map(|rules| Position::new(rules, &table, hand, loose, opened).unwrap());
        let Ok(expected) = other.best_play(weights, &constraints, &mut Budget::new(50_000)) else { break };
        let found = position.best_play(weights, &constraints, &mut Budget::default()).unwrap();
        let weight = |play: &Option<Play>| play.as_ref().map(|play| weights.sum(play.cards));
        assert_eq!(weight(&found), weight(&expected), "seed {seed}, hand {hand}");
        assert_eq!(position.can_play(&constraints, &mut Budget::default()).unwrap(), found.is_some(), "seed {seed}");
        if rules.has_classic_melds() && rules.joker_rule == JokerRule::Free {
            let intact = chance.word() & chance.word() & ((1 << table.len()) - 1);
            let [found, expected] = [position, other].map(|position| {
                let task = Task { intact, ..position.task(&constraints, &mut Budget::default()).unwrap() };
                Solver::new(&position).best(&task, weights, &mut Budget::default()).unwrap()
            });
            assert_eq!(weight(&found), weight(&expected), "seed {seed}, hand {hand}, intact {intact:b}");
        }
        if let Some(play) = found {
            let judged = position.check(play.table.clone(), Some(play.loose));
            assert_eq!(judged.ok().as_ref(), Some(&play), "seed {seed}, hand {hand}");
            (table, hand, loose, plays) = (play.table, hand - play.cards, play.loose, plays + 1);
        }
    }
    plays
}

#[test]
fn allotting_agrees_with_the_general_search() {
    let deals = std::env::var("REMELD_FUZZ").map_or(1.0, |times| times.parse().unwrap()) * 150.0;
    let plays: usize = (0..deals as u64).map(compare_a_deal).sum();
    assert!(plays as f64 > 3.0 * deals, "only {plays} plays");
}
