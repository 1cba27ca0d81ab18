//! What happens in a deal.

use crate::cards::{Card, CardSet};

/// How a deal ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum End {
    /// A player's hand is empty.
    Out,
    /// A player knocked.
    Knock,
    /// The stock has run out, and any last round is over.
    Stock,
    /// Every player has passed since the last play.
    Blocked,
    /// A plugin ended it, for the reason named.
    Custom(std::sync::Arc<str>),
    /// A player resigned.
    Resigned,
}

impl End {
    /// The name used in records.
    pub fn name(&self) -> &str {
        match self {
            End::Out => "out",
            End::Knock => "knock",
            End::Stock => "stock",
            End::Blocked => "blocked",
            End::Custom(name) => name,
            End::Resigned => "resigned",
        }
    }
}

/// Something that happened. Everyone may know all of it, but for the cards of `Drew` and `Gave`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A player took cards from the stock.
    Drew {
        /// The player.
        seat: usize,
        /// The cards, which only that player sees.
        cards: CardSet,
    },
    /// A player made a play.
    Played {
        /// The player.
        seat: usize,
        /// The cards laid.
        cards: CardSet,
    },
    /// A player passed.
    Passed {
        /// The player.
        seat: usize,
    },
    /// A player knocked.
    Knocked {
        /// The player.
        seat: usize,
    },
    /// A player gave up a rearrangement.
    Forfeited {
        /// The player.
        seat: usize,
    },
    /// A player ended a turn with one card.
    OneCard {
        /// The player.
        seat: usize,
    },
    /// A player missed a turn.
    Missed {
        /// The player.
        seat: usize,
    },
    /// A card went from one hand to another.
    Gave {
        /// The player who had it.
        seat: usize,
        /// The player who has it now.
        to: usize,
        /// The card, which only those two see.
        card: Card,
    },
    /// A card left the game.
    Retired {
        /// The player who had it.
        seat: usize,
        /// The card.
        card: Card,
    },
    /// A card that had left the game went into a hand.
    Recovered {
        /// The player who has it now.
        seat: usize,
        /// The card.
        card: Card,
    },
    /// Each player has one more turn.
    LastRound {
        /// How the deal is going to end, and who has gone out or knocked. `None` if the stock is gone.
        closing: Option<(End, usize)>,
    },
    /// The deal is over.
    Ended {
        /// How.
        end: End,
        /// Who ended it, if anyone did.
        seat: Option<usize>,
    },
}

/// Where events go.
pub type Sink<'a> = &'a mut dyn FnMut(Event);

/// An event of any kind, in the one shape that the bindings give it.
pub(crate) struct EventParts<'a> {
    pub kind: &'a str,
    pub seat: Option<usize>,
    /// `None` where there are none, or they are hidden.
    pub cards: Option<CardSet>,
    pub count: usize,
    /// The seat that was given a card.
    pub to: Option<usize>,
    /// The way that the deal ended.
    pub detail: Option<&'a str>,
}

impl<'a> EventParts<'a> {
    pub fn of(event: &'a Event) -> EventParts<'a> {
        let bare = |kind, seat| EventParts { kind, seat, cards: None, count: 0, to: None, detail: None };
        let with_cards = |kind, seat, cards: CardSet| EventParts {
            cards: Some(cards),
            count: cards.len(),
            ..bare(kind, Some(seat))
        };
        match *event {
            Event::Drew { seat, cards } => with_cards("drew", seat, cards),
            Event::Played { seat, cards } => with_cards("played", seat, cards),
            Event::Gave { seat, to, card } => EventParts { to: Some(to), ..with_cards("gave", seat, card.into()) },
            Event::Recovered { seat, card } => with_cards("recovered", seat, card.into()),
            Event::Retired { seat, card } => with_cards("retired", seat, card.into()),
            Event::Passed { seat } => bare("passed", Some(seat)),
            Event::Knocked { seat } => bare("knocked", Some(seat)),
            Event::Forfeited { seat } => bare("forfeited", Some(seat)),
            Event::OneCard { seat } => bare("one_card", Some(seat)),
            Event::Missed { seat } => bare("missed", Some(seat)),
            Event::LastRound { ref closing } => {
                let (detail, seat) = closing.as_ref().map(|(end, seat)| (end.name(), *seat)).unzip();
                EventParts { detail, ..bare("last_round", seat) }
            }
            Event::Ended { ref end, seat } => EventParts { detail: Some(end.name()), ..bare("ended", seat) },
        }
    }

    /// Without the cards that `watcher` may not see. `None` is an onlooker.
    pub fn seen_by(self, watcher: Option<usize>) -> EventParts<'a> {
        EventParts { cards: self.cards.filter(|_| shows_cards(self.kind, [self.seat, self.to], watcher)), ..self }
    }
}

/// Whether `watcher` sees the cards of an event. Only the `parties` see a card that is drawn or given.
pub(crate) fn shows_cards(kind: &str, parties: [Option<usize>; 2], watcher: Option<usize>) -> bool {
    !matches!(kind, "drew" | "gave") || watcher.is_some() && parties.contains(&watcher)
}
