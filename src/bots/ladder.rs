//! Bots that play as people do. The levels differ in what they see, and in judgement.

use super::seeding::chance_for;
use super::simple;
use crate::cards::{CardSet, Error, Play};
use crate::deal::{Action, View};
use crate::rules::Verb;
use crate::search::{Budget, Constraints};

/// How many melds a player can take apart in one play, if there is a limit.
type Depth = Option<u8>;

/// How a player chooses among the plays that it sees.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Judgement {
    /// It lays all that it sees how to.
    None,
    /// It saves its jokers, but sheds points as the end nears.
    SavesJokers,
    /// It also keeps the cards that may soon make a meld.
    KeepsPairs,
    /// It weighs what a play would give the others, and holds back when that matters most.
    Guards,
}

#[derive(Clone, Copy)]
struct Skill {
    usual: Depth,
    /// What it sees in its best turns, and the percentage of turns that those are.
    best: (Depth, u8),
    /// The percentage of its cards that it overlooks in a turn.
    overlooks: u8,
    judgement: Judgement,
}

const LEVELS: [Skill; 8] = [
    Skill { usual: Some(0), best: (Some(0), 0), overlooks: 10, judgement: Judgement::None },
    Skill { usual: Some(0), best: (Some(1), 9), overlooks: 10, judgement: Judgement::None },
    Skill { usual: Some(0), best: (Some(1), 25), overlooks: 9, judgement: Judgement::None },
    Skill { usual: Some(1), best: (Some(1), 0), overlooks: 8, judgement: Judgement::None },
    Skill { usual: Some(2), best: (Some(2), 0), overlooks: 4, judgement: Judgement::None },
    Skill { usual: Some(2), best: (None, 15), overlooks: 2, judgement: Judgement::SavesJokers },
    Skill { usual: None, best: (None, 0), overlooks: 0, judgement: Judgement::KeepsPairs },
    Skill { usual: None, best: (None, 0), overlooks: 0, judgement: Judgement::Guards },
];

/// An opponent with this few cards may soon go out.
const FEW_CARDS: usize = 3;
/// A player with this many cards that cannot be laid is unlikely to go out before such an opponent.
const HOPELESS: usize = 6;
const CAUTION_TO_SAVE_JOKERS: i32 = 10;
/// In Rummikub this declines a little under a fifth of its plays. Less would win more, and be duller to play against.
const CAUTION_TO_HOLD: i32 = 52;

/// What a player notices in one turn.
#[derive(Clone, Copy)]
struct Sight {
    depth: Depth,
    overlooked: CardSet,
    /// Picks the meld that it takes apart when none helps by itself.
    whim: usize,
}

impl Sight {
    const WHOLE: Sight = Sight { depth: None, overlooked: CardSet::EMPTY, whim: 0 };

    fn of(skill: Skill, view: &View, seed: u64) -> Sight {
        if skill.usual.is_none() {
            return Sight::WHOLE;
        }
        let (mut chance, (best, percent)) = (chance_for(seed, view), skill.best);
        let mut happens = |percent: u8| chance.below(100) < percent.into();
        let depth = if happens(percent) { best } else { skill.usual };
        let overlooked = view.hand.iter().filter(|_| happens(skill.overlooks)).collect();
        Sight { depth, overlooked, whim: chance.word() as u32 as usize }
    }

    /// The best play that it sees, of those that leave `kept` in the hand.
    fn play(&self, view: &View, kept: CardSet) -> Result<Option<Play>, Error> {
        let constraints = Constraints { must_keep: kept | self.overlooked, ..Constraints::NONE };
        let Some(depth) = self.depth else { return simple::best_play(view, &view.rules.card_points, &constraints) };
        if view.open(&Verb::Play)?.is_none() || view.known_can_play() == Some(false) {
            return Ok(None);
        }
        view.position().play_with_few_breaks(depth.into(), self.whim, &constraints, &mut Budget::default())
    }

    fn ending_play(&self, view: &View) -> Result<Option<Play>, Error> {
        if self.depth.is_none() && self.overlooked.is_empty() {
            return simple::ending_play(view);
        }
        // Without a joker to save, its usual play goes out if it can.
        if view.rules.wild_among(view.hand).is_empty() {
            return Ok(None);
        }
        Ok(self.play(view, CardSet::EMPTY)?.filter(|play| play.cards == view.hand))
    }
}

/// The move of the bot at `level`. One beyond the ladder's ends counts as the nearest.
pub fn choose(view: &View, level: u8, seed: u64) -> Result<Action, Error> {
    let skill = LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1];
    let sight = Sight::of(skill, view, seed);
    let play = match skill.judgement {
        Judgement::None => sight.play(view, CardSet::EMPTY)?,
        Judgement::Guards => guarded_play(view)?,
        judgement => careful_play(view, &sight, judgement)?,
    };
    if let Some(play) = play {
        return Ok(Action::Play(play));
    }
    if let Some(action) = simple::without_playing(view)? {
        return Ok(action);
    }
    // A plugin's own action, such as a discard, may be a way not to play. Python chooses among those.
    if view.open_verbs()?.iter().any(|verb| matches!(verb, Verb::Custom(_))) {
        return Err(simple::stuck(view));
    }
    // A player who has to play looks again without overlooking anything, and at last searches in full.
    let second_look = Sight { depth: Some(2), overlooked: CardSet::EMPTY, ..sight };
    let play = if skill.usual.is_some() { second_look.play(view, CardSet::EMPTY)? } else { None };
    play.map_or_else(|| simple::least_move(view), |play| Ok(Action::Play(play)))
}

fn careful_play(view: &View, sight: &Sight, judgement: Judgement) -> Result<Option<Play>, Error> {
    if let Some(play) = sight.ending_play(view)? {
        return Ok(Some(play));
    }
    if is_stock_low(view) || smallest_hand(view) <= FEW_CARDS {
        return sight.play(view, CardSet::EMPTY);
    }
    let (jokers, is_shut_out) = (view.rules.wild_among(view.hand), simple::is_shut_out(view));
    match sight.play(view, jokers)? {
        None if is_shut_out && !jokers.is_empty() => sight.play(view, CardSet::EMPTY),
        // Under a cap, cards that are kept back would take too many turns to lay.
        Some(play) if judgement == Judgement::KeepsPairs && simple::excess(view) == 0 && !is_shut_out => {
            let useful = simple::partnered(play.cards, view.hand - play.cards);
            if useful.is_empty() { Ok(Some(play)) } else { sight.play(view, jokers + useful) }
        }
        play => Ok(play),
    }
}

/// The table helps everyone, and a hand only its holder. So the top level lays freely at first, then saves its jokers,
/// and holds everything back for the last few turns.
fn guarded_play(view: &View) -> Result<Option<Play>, Error> {
    let Some(most) = Sight::WHOLE.play(view, CardSet::EMPTY)? else { return Ok(None) };
    if let Some(play) = simple::ending_play(view)? {
        return Ok(Some(play));
    }
    let (stuck, rival) = (view.hand.len() - most.cards.len(), smallest_hand(view));
    if is_stock_low(view) || rival <= FEW_CARDS && stuck >= HOPELESS {
        return Ok(Some(most));
    }
    let (caution, is_shut_out) = (caution(view, most.cards.len(), stuck, rival), simple::is_shut_out(view));
    if caution >= CAUTION_TO_HOLD && !is_shut_out && simple::excess(view) == 0 {
        return Ok(None);
    }
    let jokers = view.rules.wild_among(view.hand);
    if !most.cards.meets(&jokers) {
        return Ok(Some(most));
    }
    let may_spend_joker = is_shut_out || caution < CAUTION_TO_SAVE_JOKERS;
    Ok(Sight::WHOLE.play(view, jokers)?.or(may_spend_joker.then_some(most)))
}

/// How much there is to gain by not playing. It grows with the table and with what the play would give away, and is
/// greatest when both players are nearly out. The weights were fitted in two-player Rummikub against `club`.
fn caution(view: &View, playable: usize, stuck: usize, rival: usize) -> i32 {
    let percent_on_table = 100 * view.public.melded.len() / view.rules.cards().len();
    (percent_on_table + 7 * playable.min(9)) as i32 - 3 * (stuck.min(12) + rival.min(16)) as i32
}

fn is_stock_low(view: &View) -> bool {
    view.public.last_round() || view.public.stock() < view.rules.present().into()
}

/// The size of the smallest of the other hands.
fn smallest_hand(view: &View) -> usize {
    view.others().map(|seat| view.public.hand_size(seat)).min().unwrap_or(0)
}
