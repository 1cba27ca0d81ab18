//! The search of a deal with two players and no stock, in which each knows the other's hand.
//!
//! Laying cards never brings a hand nearer to going out, since that depends only on the cards that the other keeps.
//! So each player holds on to a [block](super::blocks), and the rest of the hand is spare. Where passing is allowed, the
//! lower hand wins once the spare cards are laid. Where it is not, whoever first runs out of them has to break the block.
//! That reckoning values the leaves of an alpha-beta search, whose moves keep one block or another.

use super::blocks;
use super::heuristic::{after, smallest_play};
use super::playouts::worth;
use crate::bots::simple;
use crate::cards::{CardSet, Error, Play};
use crate::chance::Chance;
use crate::deal::{Action, Deal, End, View};
use crate::judge::Position;
use crate::rules::{MustPlay, Verb};
use crate::score::Ending;
use crate::search::{Budget, Constraints};

/// How many questions the tree may put to the exact search, for each unit of effort.
const QUESTIONS_AN_EFFORT: usize = 4;
/// The first round gets this many more, which is nearly always enough to finish it.
const QUESTIONS_AT_FIRST: usize = 2000;
/// Each this many units of effort pay for one more try at a block for each player.
const EFFORT_A_BLOCK: usize = 12;
/// Every play of a hand this small is searched.
const SMALL_HAND: usize = 8;
const DEEPEST: usize = 24;
/// A result that is only reckoned counts for this share of one that is reached.
const TRUST: f64 = 0.8;
/// What a card or a point of margin adds, which only orders equal results.
const A_MARGIN: f64 = 1e-5;

/// The best move that the effort finds, or `usual` if none is better.
pub fn best_move(
    view: &View,
    usual: &Action,
    effort: usize,
    for_score: bool,
    chance: &mut Chance,
) -> Result<Action, Error> {
    let deal = view.with_unseen(&view.unseen().iter().collect::<Vec<_>>());
    let mut search = Search::new(&deal, effort, for_score, chance)?;
    let mut moves = search.moves(&deal)?;
    moves.push(usual.clone());
    let mut moves = simple::distinct(moves);
    for depth in 0..if moves.len() > 1 { DEEPEST } else { 0 } {
        search.allowed = effort * QUESTIONS_AN_EFFORT + if depth == 0 { QUESTIONS_AT_FIRST } else { 0 };
        search.is_cut_off = false;
        let (mut best, mut value) = (0, f64::MIN);
        for (at, action) in moves.iter().enumerate() {
            match search.value_after(&deal, action, depth, [value, f64::MAX])? {
                Some(found) if found > value => (best, value) = (at, found),
                Some(_) => {}
                None => return Ok(if depth == 0 { usual.clone() } else { moves.swap_remove(0) }),
            }
        }
        // If every move is shown to lose, the one that looked best is the hardest to refute.
        let is_decided = !for_score && (value - 0.5).abs() > TRUST / 2.0 + 0.05;
        if depth == 0 || !is_decided || value > 0.5 {
            moves[..=best].rotate_right(1);
        }
        if is_decided || !search.is_cut_off {
            break;
        }
    }
    Ok(moves.swap_remove(0))
}

/// What each player is left with once both have laid all that their blocks allow. The searcher comes first.
#[derive(Clone, Copy)]
struct Standoff {
    hands: [CardSet; 2],
    /// Whether the hand then has no play at all, so that its block is never broken.
    is_stuck: [bool; 2],
}

struct Search {
    /// The searcher's seat, and the other.
    seats: [usize; 2],
    for_score: bool,
    must_play: bool,
    blocks: [Vec<CardSet>; 2],
    /// For each of the searcher's blocks, and each of the other's.
    standoffs: Vec<Vec<Standoff>>,
    questions: usize,
    allowed: usize,
    /// Whether a line has ended for want of depth.
    is_cut_off: bool,
}

impl Search {
    fn new(deal: &Deal, effort: usize, for_score: bool, chance: &mut Chance) -> Result<Search, Error> {
        let view = deal.view(deal.public().seat());
        let seats = [view.seat, view.others().next().unwrap_or(view.seat)];
        let mut blocks = [Vec::new(), Vec::new()];
        for side in 0..2 {
            let (mine, theirs) = (deal.hands()[seats[side]], deal.view(seats[1 - side]).position());
            blocks[side] = blocks::find(mine, theirs, 1 + effort / EFFORT_A_BLOCK, chance)?;
            if blocks[side].is_empty() {
                blocks[side].push(CardSet::EMPTY);
            }
        }
        let mut standoffs = Vec::new();
        for &mine in &blocks[0] {
            let row = blocks[1].iter().map(|&theirs| standoff(deal, seats, [mine, theirs]));
            standoffs.push(row.collect::<Result<_, _>>()?);
        }
        let must_play = view.rules.turn.must_play != MustPlay::Never || simple::without_playing(&view)?.is_none();
        Ok(Search { seats, for_score, must_play, blocks, standoffs, questions: 0, allowed: 0, is_cut_off: false })
    }

    /// The searcher's value of `deal` after `action`, which is exact only within `window`. None if the effort is spent.
    fn value_after(
        &mut self,
        deal: &Deal,
        action: &Action,
        depth: usize,
        mut window: [f64; 2],
    ) -> Result<Option<f64>, Error> {
        let mut deal = deal.clone();
        deal.apply_trusted(|_| Ok(action.clone()))?;
        if let Some(score) = deal.score_by_data() {
            let points = deal.points();
            let margin = points[self.seats[1]] - points[self.seats[0]];
            return Ok(Some(worth(deal.rules(), &score, self.seats[0], self.for_score) + A_MARGIN * margin as f64));
        }
        self.questions += 1;
        if self.questions > self.allowed {
            return Ok(None);
        }
        let view = deal.view(deal.public().seat());
        let (side, mut best) = (usize::from(view.seat != self.seats[0]), None);
        let moves = match simple::ending_play(&view)? {
            Some(play) if play.cards == view.hand => vec![Action::Play(play)],
            _ if depth > 0 || view.public.last_round() => self.moves(&deal)?,
            _ => {
                (best, self.is_cut_off) = (Some(self.reckoned(&deal, side)), true);
                let ends_deal = view.public.has_passed(self.seats[1 - side]) && view.open(&Verb::Pass)?.is_some();
                ends_deal.then_some(Action::Pass).into_iter().collect()
            }
        };
        let better = if side == 0 { f64::max } else { f64::min };
        for action in &moves {
            window[side] = better(window[side], best.unwrap_or(window[side]));
            if window[0] >= window[1] {
                break;
            }
            let Some(value) = self.value_after(&deal, action, depth.saturating_sub(1), window)? else {
                return Ok(None);
            };
            best = Some(better(value, best.unwrap_or(value)));
        }
        best.map(Some).ok_or_else(|| simple::stuck(&view))
    }

    /// The moves worth searching, those that commit the player least first.
    fn moves(&mut self, deal: &Deal) -> Result<Vec<Action>, Error> {
        let view = deal.view(deal.public().seat());
        let mut moves = simple::ways_not_to_play(&view)?;
        if view.open(&Verb::Play)?.is_none() {
            return Ok(moves);
        }
        let side = usize::from(view.seat != self.seats[0]);
        let mut keeps: Vec<_> = self.blocks[side].iter().copied().filter(|block| block.is_subset(view.hand)).collect();
        if keeps.len() > 1 {
            keeps.insert(0, keeps.iter().fold(CardSet::EMPTY, |all, &block| all | block));
        }
        keeps.push(CardSet::EMPTY);
        // Far behind in a deal that may end blocked, a small play would only put off a large one.
        let points = deal.points();
        let is_far_behind = points[view.seat] > 2 * points[self.seats[1 - side]];
        let in_order = if is_far_behind && !self.must_play { [true, false] } else { [false, true] };
        for is_largest in in_order {
            for &must_keep in &keeps {
                let play =
                    if is_largest { largest_play(view.position(), must_keep) } else { smallest_play(&view, must_keep) };
                moves.extend(play?.map(Action::Play));
                self.questions += 1;
            }
        }
        if view.hand.len() <= SMALL_HAND {
            let (position, budget) = (view.position(), &mut Budget::default());
            let mut plays = position.plays(&Constraints::NONE, budget)?;
            while let Some(play) = plays.next(&position, budget)? {
                moves.push(Action::Play(play));
                self.questions += 1;
            }
        }
        Ok(simple::distinct(moves))
    }

    /// The value if the searcher picks a block, the other answers with one, and both hold on to them.
    fn reckoned(&self, deal: &Deal, mover: usize) -> f64 {
        let hands = self.seats.map(|seat| deal.hands()[seat]);
        // A player whose known blocks are all broken is taken to need every card.
        let choices = |side: usize| {
            let is_whole = |at: &usize| self.blocks[side][*at].is_subset(hands[side]);
            let whole: Vec<_> = (0..self.blocks[side].len()).filter(is_whole).map(Some).collect();
            if whole.is_empty() { vec![None] } else { whole }
        };
        let (answers, mut best) = (choices(1), f64::MIN);
        for mine in choices(0) {
            let value = |&theirs: &Option<usize>| {
                let mut standoff = self.standoffs[mine.unwrap_or(0)][theirs.unwrap_or(0)];
                for (side, block) in [mine, theirs].into_iter().enumerate() {
                    standoff.hands[side] =
                        if block.is_some() { standoff.hands[side] & hands[side] } else { hands[side] };
                    standoff.is_stuck[side] &= block.is_some();
                }
                self.value_of(deal, standoff, mover)
            };
            best = best.max(answers.iter().map(value).fold(f64::MAX, f64::min));
        }
        best
    }

    fn value_of(&self, deal: &Deal, Standoff { hands, is_stuck }: Standoff, mover: usize) -> f64 {
        let (rules, seats) = (deal.rules(), self.seats);
        let left = hands.map(|hand| i64::from(rules.card_points.sum(hand)));
        let (mut out, mut margin) = (hands.iter().position(|hand| hand.is_empty()), left[1] - left[0]);
        if out.is_none() && self.must_play && is_stuck != [true; 2] {
            let spare_turns = |side: usize| {
                let view = deal.view(seats[side]);
                // An opening takes three cards or more.
                let turns =
                    (view.hand.len() - hands[side].len()) as i64 - 2 * i64::from(simple::must_open_first(&view));
                2 * turns + i64::from(side != mover) + 1000 * i64::from(is_stuck[side])
            };
            margin = spare_turns(0) - spare_turns(1);
            out = Some(usize::from(margin < 0));
        }
        let (mut points, mut is_empty) = (vec![0; deal.hands().len()], vec![false; deal.hands().len()]);
        for (side, seat) in seats.into_iter().enumerate() {
            (points[seat], is_empty[seat]) = if out == Some(side) { (0, true) } else { (left[side], false) };
        }
        let end = if out.is_some() { End::Out } else { End::Blocked };
        let score = Ending { end: end.name(), seat: out.map(|side| seats[side]), points, is_empty }.score(rules);
        let value = worth(rules, &score, seats[0], self.for_score);
        (if self.for_score { value } else { 0.5 + (value - 0.5) * TRUST }) + A_MARGIN * margin as f64
    }
}

/// Lets the players lay in turn all that they can beside their `blocks`, until neither has anything left.
fn standoff(deal: &Deal, seats: [usize; 2], blocks: [CardSet; 2]) -> Result<Standoff, Error> {
    let (view, mut hands) = (deal.view(seats[0]), seats.map(|seat| deal.hands()[seat]));
    let mut opened = seats.map(|seat| deal.public().has_opened(seat));
    // All that has been laid, as one play.
    let mut laid = Play { cards: CardSet::EMPTY, table: view.public.table().to_vec(), loose: view.public.loose() };
    let (mut side, mut passes) = (0, 0);
    while passes < 2 && !hands[1 - side].is_empty() {
        // Whoever is not blocked has no need to block.
        let must_keep = if blocks[1 - side].is_empty() { CardSet::EMPTY } else { blocks[side] };
        match largest_play(Position { hand: hands[side], opened: opened[side], ..after(&view, &laid) }, must_keep)? {
            Some(play) => {
                (hands[side], opened[side], passes) = (hands[side] - play.cards, true, 0);
                laid = Play { cards: laid.cards + play.cards, ..play };
            }
            None => passes += 1,
        }
        side = 1 - side;
    }
    let can_play = |hand| Position { hand, ..after(&view, &laid) }.can_play(&Constraints::NONE, &mut Budget::default());
    Ok(Standoff { hands, is_stuck: [!can_play(hands[0])?, !can_play(hands[1])?] })
}

fn largest_play(position: Position, must_keep: CardSet) -> Result<Option<Play>, Error> {
    let keeping = Constraints { must_keep, ..Constraints::NONE };
    position.best_play(&position.rules.card_points, &keeping, &mut Budget::default())
}
