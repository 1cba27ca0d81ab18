//! The core without Python: each question on the positions with known answers, and whole deals.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use remeld::{Bot, Budget, CardSet, Constraints, Deal, Meld, Position, Rules, Strategy, Weights};
use serde::Deserialize;

#[derive(Deserialize)]
struct Line {
    variant: String,
    table: Vec<String>,
    hand: CardSet,
    #[serde(default)]
    loose: CardSet,
    opened: Option<bool>,
}

fn data(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{path}", env!("CARGO_MANIFEST_DIR"))).expect("the tests' data")
}

fn rules(variant: &str) -> Rules {
    Rules::from_json(&data(&format!("rules/{variant}.json"))).expect("valid rules")
}

fn read(text: &str) -> (Rules, Vec<Meld>, Line) {
    let line: Line = serde_json::from_str(text).expect("a position");
    let rules = rules(&line.variant);
    let table = rules.table(&line.table.join("/")).expect("a table");
    (rules, table, line)
}

fn search(criterion: &mut Criterion) {
    for style in ["eager", "hoarding", "dense"] {
        let lines: Vec<_> = data(&format!("positions/{style}.jsonl")).lines().map(read).collect();
        let positions = lines.iter().map(|(rules, table, line)| {
            let position = Position::new(rules, table, line.hand, line.loose, line.opened.unwrap_or(true));
            (position.expect("a position"), &rules.card_points)
        });
        let positions: Vec<_> = positions.collect();
        let mut group = criterion.benchmark_group(style);
        group.throughput(Throughput::Elements(positions.len() as u64));
        let mut time = |name, question: &dyn Fn(&Position, &Weights, &mut Budget) -> bool| {
            let ask = |(position, points): &&(Position, &Weights)| question(position, points, &mut Budget::default());
            group.bench_function(name, |bencher| bencher.iter(|| positions.iter().filter(ask).count()));
        };
        let none = &Constraints::NONE;
        time("most cards", &|position, _, budget| position.best_play(Weights::ones(), none, budget).unwrap().is_some());
        time("most points", &|position, points, budget| position.best_play(points, none, budget).unwrap().is_some());
        time("can play", &|position, _, budget| position.can_play(none, budget).unwrap());
    }
}

fn deals(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("greedy deals");
    group.throughput(Throughput::Elements(1));
    for variant in ["machiavelli", "carousel", "tahiti", "rummikub"] {
        let (rules, mut numbers) = (Arc::new(rules(variant)), 0..);
        let bots = vec![Bot::from(Strategy::Greedy); rules.players.into()];
        let mut play = || black_box(Deal::new(rules.clone(), 1, numbers.next().unwrap())?).play_out(&bots, |_, _| ());
        group.bench_function(variant, |bencher| bencher.iter(|| play().unwrap()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = search, deals
}
criterion_main!(benches);
