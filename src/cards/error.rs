//! What can go wrong. An error holds only cards, melds and plays, so that everything else can raise it.

use super::cardset::CardSet;
use super::error_kind::ErrorKind;
use super::meld::Meld;
use super::notation::{Notation, Written};
use super::place::Place;
use super::play::Play;
use super::refusal::{Breach, Refusal};
use super::rules_fault::RulesFault;
use super::unknown::{Unknown, quoted};

/// The most moves in one deal. Built-in rules cannot come near it; it stops a plugin's endless deal.
pub const MAX_MOVES: u32 = 10_000;

/// Any failure, with a case for each cause. Nothing is changed by a call that returns one.
///
/// Where a case holds cards as text, they are written as the user wrote them.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the message above each case says what it and its fields are")]
pub enum Error {
    // Arguments of any kind.
    #[error("expected {wanted}, not {given}")]
    WrongValue { wanted: String, given: String },
    #[error("{0:?} is missing")]
    MissingKey(String),
    #[error("unknown key {0}")]
    UnknownKey(Unknown),
    #[error("the key {} is given twice", quoted(.0))]
    RepeatedKey(String),
    #[error("{0:?} and {1:?} cannot be given together")]
    ConflictingKeys(&'static str, &'static str),
    #[error("cannot start threads: {0}")]
    NoThreads(String),

    // Cards and positions.
    #[error("{0}")]
    Unreadable(String),
    /// The text may be in the colours of another set of tiles.
    #[error("{0}")]
    OtherColours(String),
    #[error("the text of the cards is longer than {0} bytes")]
    TextTooLong(usize),
    #[error("the colours {given} {fault}")]
    BadColours { given: String, fault: String },
    #[error("the colours' names are too long: use at most {0} letters")]
    ColoursTooLong(usize),
    #[error("there are over {0} cards: more than any deck holds")]
    TooManyCards(usize),
    #[error("too many copies of {0}: more than any deck holds")]
    BeyondAnyDeck(String),
    #[error("the table has more copies of a {noun} than any deck holds")]
    TableBeyondAnyDeck { noun: &'static str },
    #[error("a CardSet holds at most {} copies of a card", CardSet::MAX_COPIES)]
    SetOverflow,
    /// Each card, with how many copies were given and how many the deck has.
    #[error("too many copies of {}", surplus(.0))]
    TooManyCopies(Vec<(String, usize, usize)>),
    #[error("the deck has no {0}: give counts the deck")]
    NotInCountedDeck(String),
    #[error("the weight of {card} is beyond ±{limit}")]
    WeightOutOfRange { card: String, limit: i32 },
    /// An undeclared joker could stand for several cards, where it matters. `choices` has each way to declare it.
    #[error("{}", ambiguity(meld, choices, Notation::default()))]
    Ambiguous { meld: Vec<Place>, choices: Vec<Meld> },
    #[error("the joker {0} is bound by its meld, so it cannot be in the heap; give that meld with the table's")]
    BoundJokerInHeap(String),
    #[error("the heap and the hand are too alike to tell whose melds are whose")]
    HeapLikeHand,

    // Rules.
    #[error("{0}")]
    Rules(RulesFault),

    // Setting up a deal.
    #[error("there is no seat {seat}: the seats are 0 to {}", players - 1)]
    NoSuchSeat { seat: usize, players: u8 },
    #[error("seat {0} is not in this deal")]
    SeatAbsent(usize),
    #[error("there are {count} {what} for {players} players")]
    NotOnePerSeat { what: &'static str, count: usize, players: usize },
    #[error("seat {seat} has no {noun}s")]
    EmptyHand { seat: usize, noun: &'static str },
    #[error("too many copies of {0}: the deck has fewer")]
    DealHasSurplus(String),
    #[error("the deal lacks {0}")]
    DealLacks(String),
    #[error("the turn has no phase '{}'; it has {known}", name.escape_debug())]
    NoSuchPhase { name: String, known: String },

    // Moves.
    /// A meld or a move breaks a rule.
    #[error("{}", .0.message(Notation::Cards))]
    Illegal(Box<Refusal>),
    #[error("the play names the {noun}s {named}, but its table lays {laid}")]
    PlayContradictsTable { noun: &'static str, named: String, laid: String },
    #[error("a play needs its table: give a Play, not the word \"play\"")]
    PlayAsWord,
    #[error("a play needs its cards or its table, and loose cards go with a table")]
    IncompletePlay,
    #[error("only a play has cards, a table or loose cards, and {} has none", quoted(.0))]
    CardsWithoutPlay(String),
    #[error("a {0} takes no arguments")]
    NeedlessArguments(String),
    #[error("{0} is not out of the game, so it cannot be recovered")]
    NotRetired(String),
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("the deal has not ended after {} moves", MAX_MOVES)]
    Endless,
    #[error("{cause} after {deals} deals")]
    EndlessMatch { cause: String, deals: u32 },

    // Drafts.
    #[error("there is no pile {number}: the piles are [{known}]")]
    NoSuchPile { number: u32, known: String },
    #[error("pile {number} does not hold {cards}")]
    NotInPile { number: u32, cards: String },
    #[error("the loose {noun}s do not include {cards}")]
    NotLoose { noun: &'static str, cards: String },
    #[error("what is picked does not lie at those places in the pile")]
    NotWherePicked,
    #[error("there is nothing to {0}")]
    NoChange(&'static str),

    // Records and saves.
    #[error("it is not {what}: {cause}")]
    WrongShape { what: &'static str, cause: String },
    #[error("it is in format {found}, and this Remeld reads formats 1 to {newest}{}", if found > newest { "; it needs a newer version" } else { "" })]
    UnknownFormat { found: u64, newest: u64 },
    #[error("it holds {0}, which needs Python's scoring")]
    NeedsScoring(&'static str),
    #[error("it is the turn of seat {to_move}, not of seat {seat}{}", after.as_ref().map_or(String::new(), |action| format!(", whose {action} ended the turn")))]
    RecordedOutOfTurn { to_move: usize, seat: usize, after: Option<String> },
    #[error("a play needs its cards and its table")]
    IncompleteRecordedPlay,
    #[error(
        "it was played with {member} {held}, but {variant} has {today}, so it cannot be scored here; \
         open it where it was saved, or with its plugin as that was then"
    )]
    OtherRules { variant: String, member: String, held: String, today: String },
    #[error("the record has {member} {said}, but {}", found.as_ref().map_or("the deal is not over".into(), |found| format!("the moves give {found}")))]
    OtherEnd { member: &'static str, said: String, found: Option<String> },
    #[error("the match ended with {said}, but today's {variant} gives {today}")]
    OtherResult { variant: String, said: String, today: String },
    #[error("{}", if *is_over { "the match is already over" } else { "the deal before is not over" })]
    DealNotDue { is_over: bool },
    #[error("its rules, seed or number are not those of the match")]
    DealOfAnotherMatch,

    // Bots and learners.
    #[error("unknown bot {0}")]
    UnknownBot(Unknown),
    #[error("the bot {bot}: {cause}")]
    BotSetting { bot: String, cause: Box<Error> },
    #[error("a bot cannot move: the deal is over")]
    BotAfterEnd,
    #[error("a bot cannot move: it is not the turn of seat {0}")]
    BotOutOfTurn(usize),
    #[error("phase {0:?} offers nothing that a native bot can do")]
    BotHasNoMove(String),
    #[error("only Python can play out the action {0}")]
    ActionNeedsPython(String),
    #[error("the episode is over")]
    EpisodeOver,
    #[error("action {0} is not allowed now")]
    ActionMasked(usize),

    // Advice.
    #[error("there is no move to advise on: the deal is over")]
    AdviceAfterEnd,
    #[error("there is no move to advise on: it is not the turn of seat {0}")]
    AdviceOutOfTurn(usize),
    #[error("the hand is empty, so there is no move to advise on")]
    AdviceWithoutHand,
    #[error("this hand has no move in the phase '{0}'")]
    NoMoveInPhase(String),
    #[error("the heap does not make melds, so the table cannot be played on")]
    HeapNotMelds,
    #[error("the deck has too few copies for {0} to be out of the game")]
    RetiredBeyondDeck(String),
    #[error("the other hands cannot hold {held} cards: only {unseen} are unseen")]
    HandsBeyondUnseen { held: usize, unseen: usize },
    #[error("the stock cannot have {stated}: of {unseen} unseen cards, the hands leave {left}")]
    WrongStock { stated: u64, unseen: usize, left: usize },
    #[error("passes count only once the stock is empty")]
    PassedWithStock,
    #[error("turns_left is for a last round, once the stock is empty")]
    NoLastRound,

    // Requests to an engine.
    #[error("{what} is not whole, valid JSON: {fault}")]
    NotJson { what: &'static str, fault: String },
    #[error("`{what}` is not UTF-8: {fault}")]
    NotUtf8 { what: &'static str, fault: std::str::Utf8Error },
    #[error("`{0}` is a null pointer")]
    NullPointer(&'static str),
    #[error("unknown method {0}")]
    UnknownMethod(Unknown),
    #[error("no game {0} is open")]
    UnknownGame(u64),
    #[error("{0} games are open; close one first")]
    TooManyGames(usize),
    #[error("game {0} is one deal, and only a match has a standing")]
    NoStanding(u64),
    /// What is wrong at one `place` in a save.
    #[error("{place}: {cause}")]
    BadSave { place: String, cause: Box<Error> },
    #[error("the engine panicked: {0}")]
    Panicked(String),

    // Searches.
    /// It carries the best play found, if any.
    #[error("the search spent its budget of steps, or the tiles make too many melds to list")]
    SearchLimit(Option<Box<Play>>),
    #[error("the search was interrupted")]
    Interrupted,
}

impl Error {
    /// The error of an argument that has the wrong type or range.
    pub(crate) fn expected(wanted: impl Into<String>, given: impl Into<String>) -> Error {
        Error::WrongValue { wanted: wanted.into(), given: given.into() }
    }

    /// `given` as an index, if it is at most `most`.
    pub(crate) fn unless_within(what: &str, given: u64, most: u64) -> Result<usize, Error> {
        let refusal = || Error::expected(format!("{what} to be a whole number from 0 to {most}"), given.to_string());
        if given <= most { Ok(given as usize) } else { Err(refusal()) }
    }

    /// A name for programs, such as `bad_card` or `invalid_meld`. Every binding gives the same.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Illegal(refusal) => refusal.breach.code(),
            Error::Ambiguous { .. } => "ambiguous_joker",
            other => other.kind().code(),
        }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        match self {
            Error::Illegal(_) | Error::Ambiguous { .. } => ErrorKind::Refused,
            Error::Unreadable(_) | Error::OtherColours(_) => ErrorKind::BadCard,
            Error::Rules(_) => ErrorKind::BadRules,
            Error::BadSave { .. } => ErrorKind::BadSave,
            Error::NotJson { .. } | Error::NotUtf8 { .. } => ErrorKind::NotJson,
            Error::UnknownMethod(_) => ErrorKind::UnknownMethod,
            Error::UnknownGame(_) => ErrorKind::UnknownGame,
            Error::TooManyGames(_) => ErrorKind::TooManyGames,
            Error::SearchLimit(_) => ErrorKind::SearchLimit,
            Error::Endless | Error::EndlessMatch { .. } => ErrorKind::EndlessDeal,
            Error::Interrupted => ErrorKind::Cancelled,
            Error::Panicked(_) => ErrorKind::Internal,
            _ => ErrorKind::BadParams,
        }
    }

    /// What a programmer could set to mend it. That is no part of the message, which a player may be shown.
    pub fn advice(&self) -> Option<&'static str> {
        match self {
            Error::OtherColours(_) => Some("name your own colours with --colours (\"colours\" in JSON and in Python)"),
            Error::TooManyCopies(cards) if cards.iter().any(|(card, ..)| card == "JK" || card == "j") => {
                Some("for more jokers, set the option jokers, as in -o jokers=4")
            }
            Error::Rules(RulesFault::TargetWithoutScores) => Some(
                "use match_deals for match_target, or in a plugin give a Scoring with a method, \
                 or with a scoring hook MatchRule(scored=True)",
            ),
            _ => None,
        }
    }

    /// The message, with any melds and cards at fault written in `notation`.
    pub fn message_in(&self, notation: Notation) -> String {
        match self {
            Error::Illegal(refusal) => refusal.message_in(notation),
            Error::Ambiguous { meld, choices } => ambiguity(meld, choices, notation),
            other => other.to_string(),
        }
    }
}

impl Breach {
    #[cold]
    pub(crate) fn by(self, cards: CardSet) -> Error {
        Error::Illegal(Box::new(Refusal { breach: self, cards }))
    }

    /// Refuses if there are any `cards` at fault.
    pub(crate) fn unless_empty(self, cards: CardSet) -> Result<(), Error> {
        if cards.is_empty() { Ok(()) } else { Err(self.by(cards)) }
    }
}

fn ambiguity(meld: &[Place], choices: &[Meld], notation: Notation) -> String {
    let meld: Vec<_> = meld.iter().map(|place| place.text(notation)).collect();
    let choices: Vec<_> = choices.iter().map(|choice| choice.text(notation)).collect();
    format!("the joker in {} could be several {}s; write {}", meld.join(" "), notation.noun(), choices.join(" or "))
}

fn surplus(cards: &[(String, usize, usize)]) -> String {
    let each = cards.iter().map(|(card, given, held)| format!("{card} ({given} given, the deck has {held})"));
    each.collect::<Vec<_>>().join(", ")
}
