//! The moves of one turn, compared on the same sampled deals.
//!
//! The worse half of the moves is dropped in each round, so that hundreds cost little more than a few. The move that is
//! left was partly lucky, so all figures come from fresh samples.

use std::ops::Range;

use super::estimate::Estimate;

/// A first look takes at most one in this many of the samples.
const FIRST_LOOK: u32 = 5;
/// The number of the first fresh sample.
pub(super) const FRESH: u64 = 1 << 32;

/// How a playout ended for the seat that is advised.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject, pyo3::IntoPyObject))]
pub(crate) struct Outcome(
    /// Whether it won.
    pub bool,
    /// Its score.
    pub i64,
    /// Whether the deal ended with the move that was tried.
    pub bool,
);

/// What moves are ranked by, and on how many samples.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub for_score: bool,
    pub high_wins: bool,
    pub samples: u32,
}

impl Aim {
    /// The goal, and then what breaks its ties. More is better.
    fn worth(self, Outcome(won, score, at_once): Outcome) -> [i64; 3] {
        let (score, outright) = (if self.high_wins { score } else { -score }, (won && at_once).into());
        if self.for_score { [score, won.into(), outright] } else { [won.into(), outright, score] }
    }
}

/// A move, by its place in the turn's list, with its measured `win`, `score` and `behind`.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub(crate) struct Figures {
    pub place: usize,
    pub win: Estimate,
    pub score: Estimate,
    pub behind: Estimate,
}

pub(super) struct Contest {
    aim: Aim,
    /// Each move's place and its total worth, best first.
    ranking: Vec<(usize, [i64; 3])>,
    /// How many are still in the running, and the samples that each of those has had.
    running: usize,
    played: u32,
}

impl Contest {
    pub fn new(aim: Aim, moves: usize) -> Contest {
        Contest { aim, ranking: (0..moves).map(|place| (place, [0; 3])).collect(), running: moves, played: 0 }
    }

    /// The best `count` moves so far.
    pub fn leaders(&self, count: usize) -> Vec<usize> {
        self.ranking.iter().take(count).map(|one| one.0).collect()
    }

    /// The moves and the samples of the next round, until one move is chosen. The first round is only a first look.
    pub fn round(&self) -> Option<(Vec<usize>, Range<u64>)> {
        (self.running > 1).then(|| (self.leaders(self.running), self.played.into()..self.round_end().into()))
    }

    /// The last two moves get all the samples.
    fn round_end(&self) -> u32 {
        let due = 2 * self.aim.samples / self.running as u32;
        (if self.played == 0 { due.min(self.aim.samples / FIRST_LOOK) } else { due }).max(self.played + 2)
    }

    /// Takes the `outcomes` of the round: for each sample, one for each move.
    pub fn record(&mut self, outcomes: &[Outcome]) {
        for (at, &outcome) in outcomes.iter().enumerate() {
            let total = &mut self.ranking[at % self.running].1;
            total.iter_mut().zip(self.aim.worth(outcome)).for_each(|(total, worth)| *total += worth);
        }
        sort_down(&mut self.ranking[..self.running], |one| one.1);
        let was_first_look = self.played == 0;
        self.played = self.round_end();
        self.running = if was_first_look { self.running } else { self.running.div_ceil(2) };
    }

    /// After the first look: by how much the first move of the list trails, in one sample.
    pub fn loss_of_first(&self) -> f64 {
        let own = self.ranking.iter().find(|one| one.0 == 0).map_or(0, |one| one.1[0]);
        (self.ranking[0].1[0] - own) as f64 / f64::from(self.played)
    }
}

pub(super) fn fresh_samples(aim: Aim) -> Range<u64> {
    FRESH..FRESH + u64::from(aim.samples)
}

/// The figures of `moves`, from the `outcomes` of the fresh samples. The first is the chosen one, and stays first.
pub(super) fn figures(aim: Aim, moves: &[usize], outcomes: &[Outcome]) -> Vec<Figures> {
    let column = |at: usize, value: &dyn Fn(Outcome) -> i64| -> Vec<f64> {
        outcomes.iter().skip(at).step_by(moves.len()).map(|&outcome| value(outcome) as f64).collect()
    };
    let worth = |at| column(at, &|outcome| aim.worth(outcome)[0]);
    let mut all: Vec<Figures> = Vec::new();
    for (at, &place) in moves.iter().enumerate() {
        let win = Estimate::of_share(&column(at, &|outcome| outcome.0.into()));
        let score = Estimate::of_values(&column(at, &|outcome| outcome.1));
        let (best, own) = (worth(0), worth(at));
        let behind = match at {
            0 => Estimate::default(),
            _ if aim.for_score => Estimate::of_values(&best.iter().zip(&own).map(|(a, b)| a - b).collect::<Vec<_>>()),
            _ => Estimate::of_lead(&best, &own),
        };
        all.push(Figures { place, win, score, behind });
    }
    sort_down(&mut all[1..], |one| if aim.for_score { -one.behind.mean } else { one.win.mean });
    // To promote a move that the fresh samples favour would bring its luck back in, so it is shown level with the first.
    let first = all[0];
    for one in all.iter_mut().filter(|one| one.behind.mean < 0.0) {
        one.behind = one.behind.moved_to(0.0);
        match aim.for_score {
            true => one.score = one.score.moved_to(first.score.mean),
            false => one.win = one.win.moved_to(first.win.mean),
        }
    }
    all
}

/// A stable sort, greatest first. It adds far less to the WebAssembly than the library's.
pub(super) fn sort_down<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        for at in (1..=end).rev() {
            if key(&items[at]) > key(&items[at - 1]) { items.swap(at, at - 1) } else { break }
        }
    }
}
