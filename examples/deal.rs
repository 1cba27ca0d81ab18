//! Plays one deal of any variant with no Python: solves, judges and steps.
//!
//! ```sh
//! remeld rules carousel --json > carousel.json
//! cargo run --release --example deal -- carousel.json 7
//! ```

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs};

use remeld::{Action, Bot, Budget, Constraints, Deal, Event, Notation, Rules, Strategy, Weights, Written};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [path, seed] = &arguments[..] else { return Err("usage: deal RULES.json SEED".into()) };
    let json = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let seed = seed.parse().map_err(|_| format!("the seed must be a whole number, not {seed:?}"))?;
    let rules = Arc::new(Rules::from_json(&json)?);
    if rules.move_hooks {
        eprintln!("note: {} has per-move hooks, which are left out here", rules.variant);
    }

    let mut deal = Deal::new(rules.clone(), seed, 0)?;
    for (seat, hand) in deal.hands().iter().enumerate() {
        println!("seat {seat} is dealt {hand}");
    }

    // Solve the first hand, and let the judge look at the answer and at a table with no melds.
    let position = deal.view(0).position();
    match position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())? {
        Some(play) => println!("seat 0 could lay {}", position.check(play.table, Some(play.loose))?.cards),
        None => println!("seat 0 has no play"),
    }
    if let Err(remeld::Error::Illegal(refusal)) = position.check(Vec::new(), None) {
        println!("an empty table is refused ({}): {}", refusal.breach.code(), refusal.message(Notation::Cards));
    }

    let bot = Bot::from(Strategy::Greedy);
    while deal.public().end().is_none() {
        let action = bot.choose(&deal.view(deal.public().seat()))?;
        deal.apply(&action, &mut |event| match event {
            Event::Drew { seat, cards } => println!("seat {seat} draws {cards}"),
            Event::Played { seat, cards } => println!("seat {seat} lays {cards}"),
            Event::Ended { end, .. } => println!("the deal ends: {}", end.name()),
            _ => {}
        })?;
        if let Action::Play(play) = action {
            println!("  table: {}", play.table.text(Notation::Cards));
        }
    }

    for (seat, points) in deal.points().into_iter().enumerate() {
        println!("seat {seat} is left with {points} points");
    }
    if let Some(score) = deal.score() {
        println!("the scores are {:?}, and the winners {:?}", score.scores, score.winners);
    }
    Ok(())
}
