//! Why rules cannot be used.

use super::unknown::{Unknown, quoted};

/// Why rules cannot be made, or cannot make a game. A `fault` says what is wrong with the part that its case names.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the message above each case says what it and its fields are")]
pub enum RulesFault {
    // Reading them.
    #[error("unreadable rules: {0}")]
    Unreadable(String),
    #[error("the rules are in format {found:.20}; this version reads 1 to {newest}")]
    UnknownFormat { found: String, newest: u64 },
    #[error("unreadable bundle: {0}; `remeld bundle` prints one")]
    UnreadableBundle(String),
    #[error("that is a file of variants, not rules: load it with load_variants (loadVariants), and give a name")]
    BundleAsRules,

    // Choosing them.
    #[error("unknown variant {0}")]
    UnknownVariant(Unknown),
    #[error("unknown option {0}")]
    UnknownOption(Unknown),
    #[error("the option {name} must be {wanted}, not {given}")]
    WrongOption { name: String, wanted: String, given: String },
    #[error("{variant} is for {seating} players, not {players}")]
    WrongPlayers { variant: String, seating: String, players: i64 },
    #[error("these rules are for {resolved} players, not {players}")]
    PlayersResolved { resolved: u8, players: i64 },
    #[error("rules are already resolved; print them anew with the option {}", quoted(.0))]
    OptionResolved(String),
    #[error("{variant}: {cause}")]
    InVariant { variant: String, cause: String },

    // What needs Python.
    #[error("the variant {} has per-move hooks, which only Python can run", quoted(.0))]
    HooksNeedPython(String),
    #[error("a match of {} needs its hook {hook}, which only Python can run", quoted(variant))]
    MatchNeedsHook { variant: String, hook: String },
    #[error("the rules of {} change by deal, and these are only one deal's; load the file that `remeld bundle` makes of it", quoted(.0))]
    RulesOfOneDeal(String),
    #[error("{0}")]
    NeedsPython(String),
    #[error("only Python can change the option {option}, since {hook} depends on it; bundle house rules that set it")]
    OptionNeedsPython { option: String, hook: String },
    #[error("its file has the rules of {known} deals, and only Python can ask {hooks} for more")]
    DealNeedsPython { known: usize, hooks: String },
    #[error("its hooks gave no rules for these players and options")]
    NotDescribed,
    #[error("a game of {variant} in format {format} was played by rules that only Python can make")]
    OldRulesNeedPython { variant: String, format: u64 },

    // Rules that make no game.
    #[error("{name} must be from {low} to {high}, not {value}")]
    OutOfRange { name: String, value: i32, low: i32, high: i32 },
    #[error("{fault}")]
    Dealing { fault: String },
    #[error("{fault}")]
    Melds { fault: String },
    #[error("impossible turn: {fault}")]
    Turn { fault: String },
    #[error("in the points by rank, {fault}")]
    RankPoints { fault: String },
    #[error("the kind of meld {name} {fault}")]
    KindOfMeld { name: String, fault: String },
    #[error("the kinds of meld ({0}) are too large: too many of their melds do not split into smaller ones")]
    KindsTooLarge(String),
    #[error("the name of the wild tile {} {fault}", quoted(name))]
    WildName { name: String, fault: String },
    #[error("two wild tiles are named {0}")]
    RepeatedWild(String),
    #[error("the wild tile {0} fills no place, and no kind of meld calls for it")]
    IdleWild(String),
    #[error("the wild tile {0} is limited to some cards, and stands for none")]
    WildStandsForNone(String),
    #[error("{0} is both required and barred")]
    RequiredAndBarred(String),
    #[error("an opening's values cannot be negative")]
    NegativeOpening,
    #[error("opening_points {points} is out of reach{}: no play is worth over {most}", with_cap(cap))]
    OpeningOutOfReach { points: i32, cap: Option<(&'static str, usize)>, most: i32 },
    #[error("it is not scored, so no total can end a match")]
    TargetWithoutScores,
}

fn with_cap(cap: &Option<(&str, usize)>) -> String {
    cap.map_or(String::new(), |(name, most)| format!(" with {name} {most}"))
}
