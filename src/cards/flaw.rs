//! Why cards are no meld.

use super::notation::Notation;

/// Why cards are no meld.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A card is not in the deck.
    NotInDeck,
    /// A card that is no joker stands for another.
    NotAJoker,
    /// Every meld has at least this many cards.
    ShortMeld(usize),
    /// A run has at least this many cards.
    ShortRun(usize),
    /// A group has at least this many cards.
    ShortGroup(usize),
    /// No meld has more cards than this.
    LongMeld(usize),
    /// No group has more cards than this.
    LongGroup(usize),
    /// The cards make none of the kinds of meld that have these names.
    NoKind(Vec<String>),
    /// The cards are a group, and the rules have none.
    NoGroups,
    /// The cards are no group, and the rules have no runs.
    NoRuns,
    /// A group has a suit twice.
    RepeatedSuit,
    /// A run has a rank twice.
    RepeatedRank,
    /// The cards have neither one suit nor one rank.
    Mixed,
    /// The cards have several suits, and the rules have only runs.
    MixedRun,
    /// A run lacks a card.
    Gap,
    /// A low ace follows the king.
    AceIsLow,
    /// A high ace comes before the two.
    AceIsHigh,
    /// A run goes from the king through the ace to the two.
    TurnsCorner,
    /// The meld was made under another rule for the ace.
    MisplacedAce,
}

impl Flaw {
    /// The reason, in the words of cards or of tiles.
    pub fn message(&self, notation: Notation) -> String {
        let [noun, deck, suit, rank, ace, two, king] = notation.word(
            ["card", "deck", "suit", "rank", "ace", "two", "king"],
            ["tile", "set", "colour", "number", "1", "2", "highest number"],
        );
        match self {
            Flaw::NotInDeck => format!("the {deck} has no such {noun}"),
            Flaw::NotAJoker => format!("only a joker can stand for another {noun}"),
            Flaw::ShortMeld(fewest) => format!("a meld has at least {fewest} {noun}s"),
            Flaw::ShortRun(fewest) => format!("a run has at least {fewest} {noun}s"),
            Flaw::ShortGroup(fewest) => format!("a group has at least {fewest} {noun}s"),
            Flaw::LongMeld(most) => format!("a meld has at most {most} {noun}s"),
            Flaw::LongGroup(most) => format!("a group has at most {most} {noun}s"),
            Flaw::NoKind(kinds) => format!("as it is laid, it is none of these: {}", kinds.join(", ")),
            Flaw::NoGroups => "only runs are melds".into(),
            Flaw::NoRuns => "only groups are melds".into(),
            Flaw::RepeatedSuit => format!("a group has each {suit} only once"),
            Flaw::RepeatedRank => format!("a run has each {rank} only once"),
            Flaw::Mixed => format!("a run is of one {suit}, and a group of one {rank}"),
            Flaw::MixedRun => format!("a run is of one {suit}"),
            Flaw::Gap => "a run has no gaps".into(),
            Flaw::AceIsLow => format!("the {ace} is low, so it cannot follow the {king}"),
            Flaw::AceIsHigh => format!("the {ace} is high, so it cannot come before the {two}"),
            Flaw::TurnsCorner => {
                format!(
                    "a run cannot turn the corner from {} through {ace} to {two}",
                    notation.word(king, "the highest number")
                )
            }
            Flaw::MisplacedAce => format!("the {ace} may not stand there"),
        }
    }
}
