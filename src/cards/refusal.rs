//! Why a meld or a move is illegal.

use super::cardset::CardSet;
use super::flaw::Flaw;
use super::notation::{Notation, Written};
use super::place::Place;

/// The rule that a meld or a move breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breach {
    /// The cards are no meld, for the reason given.
    InvalidMeld(Flaw),
    /// A meld has more jokers than this.
    TooManyJokers(usize),
    /// Cards have gone from the table's melds.
    CardsMissing,
    /// Cards of a draft would go to the hand, and did not come from it.
    NotFromHand,
    /// Cards of a draft would become loose, and were not.
    NotFromLoose,
    /// Cards came from neither the hand nor the table.
    NotInHand,
    /// Cards were named that the hand does not hold.
    NotHeld,
    /// No table can take exactly the cards that were named.
    NoArrangement,
    /// The play cannot lay these jokers as they were declared.
    NotAsDeclared(Vec<Place>),
    /// No card came from the hand.
    NothingLaid,
    /// Fewer cards were laid than this.
    TooFewCards(usize),
    /// More cards were laid than this.
    TooManyCards(usize),
    /// More cards were laid than the first number, and fewer than the second.
    BetweenCounts(usize, usize),
    /// More cards were laid than the turn has room for.
    TooManyInTurn {
        /// The cap on the turn.
        most: usize,
        /// What its earlier plays have left of that.
        left: usize,
    },
    /// A play that must be new melds from the hand alone used or changed the table.
    UsesTable,
    /// A player who must play tried this action.
    MustPlay(String),
    /// Cards that must be laid were not.
    RequiredCards,
    /// Cards that may not be laid were.
    BarredCards,
    /// A joker that stood for these cards was declared anew without being released.
    JokerRedeclared,
    /// A joker that stood for these cards moved between a run and a group without being released.
    JokerLifted,
    /// A meld with a frozen joker was broken up without releasing it.
    FrozenMeld,
    /// A first play used or changed the table.
    OpeningUsesTable,
    /// A first play is worth too little.
    OpeningPoints {
        /// What the play is worth.
        worth: i32,
        /// What it must be worth.
        needed: i32,
    },
    /// No new melds that could be made of the cards laid are worth this much.
    OpeningMelds(i32),
    /// A first play lacks its run.
    OpeningRun,
    /// The turn does not allow this action now.
    NotAllowed {
        /// The action that was tried.
        action: String,
        /// The actions that are allowed.
        allowed: Vec<String>,
    },
    /// A seat tried to move in another's turn.
    OutOfTurn {
        /// The seat that tried.
        seat: usize,
        /// The seat whose turn it is.
        to_move: usize,
    },
    /// The game has moved on since a draft was started.
    StaleDraft,
    /// This seat has dropped out of the match.
    DroppedOut(usize),
    /// The deal has ended.
    DealOver,
}

/// Why a meld or a move is illegal: the rule, and the cards at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The rule.
    pub breach: Breach,
    /// The cards at fault, if any are.
    pub cards: CardSet,
}

impl Breach {
    /// A name for programs, which never changes.
    pub fn code(&self) -> &'static str {
        match self {
            Breach::InvalidMeld(_) => "invalid_meld",
            Breach::TooManyJokers(_) => "too_many_jokers",
            Breach::CardsMissing | Breach::NotFromHand | Breach::NotFromLoose => "cards_missing",
            Breach::NotInHand | Breach::NotHeld => "not_in_hand",
            Breach::NoArrangement | Breach::NotAsDeclared(_) => "no_arrangement",
            Breach::NothingLaid => "nothing_laid",
            Breach::TooFewCards(_) | Breach::BetweenCounts(..) => "too_few_cards",
            Breach::TooManyCards(_) | Breach::TooManyInTurn { .. } => "too_many_cards",
            Breach::UsesTable => "uses_table",
            Breach::RequiredCards => "required_cards",
            Breach::BarredCards => "barred_cards",
            Breach::JokerRedeclared => "joker_redeclared",
            Breach::JokerLifted => "joker_lifted",
            Breach::FrozenMeld => "frozen_meld",
            Breach::OpeningUsesTable => "opening_uses_table",
            Breach::OpeningPoints { .. } => "opening_points",
            Breach::OpeningMelds(_) => "opening_melds",
            Breach::OpeningRun => "opening_run",
            Breach::NotAllowed { .. } | Breach::MustPlay(_) | Breach::DroppedOut(_) => "not_allowed",
            Breach::OutOfTurn { .. } => "out_of_turn",
            Breach::StaleDraft => "stale_draft",
            Breach::DealOver => "deal_over",
        }
    }
}

impl Refusal {
    /// The reason in words.
    pub fn message(&self, notation: Notation) -> String {
        self.message_in(notation)
    }

    /// As [`Refusal::message`], with the user's own names for the colours.
    pub fn message_in(&self, notation: Notation) -> String {
        let (cards, count, noun) = (self.cards.text(notation), self.cards.len(), notation.noun());
        match &self.breach {
            Breach::InvalidMeld(flaw) if count == 0 => format!("a meld is empty: {}", flaw.message(notation)),
            Breach::InvalidMeld(flaw) => format!("{cards} is not a meld: {}", flaw.message(notation)),
            Breach::TooManyJokers(1) => format!("{cards} is not a meld: a meld has at most one joker"),
            Breach::TooManyJokers(most) => format!("{cards} is not a meld: a meld has at most {most} jokers"),
            Breach::CardsMissing => format!("{cards} must stay on the table, and a melded {noun} in a meld"),
            Breach::NotFromHand => format!("{cards} did not come from the hand, so it cannot go there"),
            Breach::NotFromLoose => format!("{cards} did not come from the loose {noun}s, so it cannot go there"),
            Breach::NotInHand => format!("the hand has no {cards} to lay"),
            Breach::NotHeld => format!("the hand does not hold {cards}"),
            Breach::NoArrangement => format!("no arrangement of the table lays exactly {cards}"),
            Breach::NotAsDeclared(jokers) => {
                let jokers: Vec<_> = jokers.iter().map(|joker| joker.text(notation)).collect();
                format!("this play of {cards} cannot lay {} as declared", jokers.join(" and "))
            }
            Breach::NothingLaid => format!("a play must lay at least one {noun} from the hand"),
            Breach::TooFewCards(fewest) => format!("this play must lay at least {fewest} {noun}s, not {count}"),
            Breach::TooManyCards(most) => format!("a play may lay at most {most} {noun}s, not {count}"),
            Breach::BetweenCounts(most, fewest) => {
                format!("this play must lay at most {most} or at least {fewest} {noun}s, not {count}")
            }
            Breach::TooManyInTurn { most, left } => {
                format!("a turn may lay at most {most} {noun}s, so this play may lay {left}, not {count}")
            }
            Breach::UsesTable => format!("this play is made from the hand alone, so {cards} must stay untouched"),
            Breach::MustPlay(action) => format!("{action} is not allowed now: a player who can play must"),
            Breach::RequiredCards => format!("a play must include {cards}"),
            Breach::BarredCards => format!("{cards} may not be laid"),
            Breach::JokerRedeclared => {
                format!("the joker must go on standing for {cards} until that {noun} is melded")
            }
            Breach::JokerLifted => {
                format!("the joker that stands for {cards} may not leave its meld until that {noun} is melded")
            }
            Breach::FrozenMeld => {
                format!("{cards} must stay together until the joker's {noun} is laid from the hand")
            }
            Breach::OpeningUsesTable => {
                format!("a first play is made from the hand alone, so {cards} must stay untouched")
            }
            Breach::OpeningPoints { worth, needed } => {
                format!("a first play must be worth {needed}, and {cards} is worth {worth}")
            }
            Breach::OpeningMelds(needed) => {
                format!("a first play must include melds from the hand alone worth {needed}, and {cards} has none")
            }
            Breach::OpeningRun => "a first play must lay a run from the hand, without a joker".into(),
            Breach::NotAllowed { action, allowed } => {
                format!("{action} is not allowed now; choose from: {}", allowed.join(", "))
            }
            Breach::OutOfTurn { seat, to_move } => format!("it is the turn of seat {to_move}, not of seat {seat}"),
            Breach::StaleDraft => "the game has moved on since this draft was started; reset it".into(),
            Breach::DroppedOut(seat) => format!("seat {seat} has dropped out of the match already"),
            Breach::DealOver => "the deal is over".into(),
        }
    }
}
