//! The ways to write cards.

use arrayvec::ArrayString;

/// Blue, orange, red, black, green, purple, white and magenta, in the order of the suits that they stand for.
pub(crate) const COLOUR_LETTERS: &str = "borkgpwm";

/// How cards are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `7H`, `TC`, `JK`. What no pack of cards has is written as a tile.
    #[default]
    Cards,
    /// Rummikub tiles: `r7`, `b10`, `j`.
    Tiles,
    /// Tiles, with a user's own names for the colours.
    OwnColours(Colours),
}

impl Notation {
    /// Whether it writes tiles, in any letters.
    #[inline]
    pub fn is_tiles(&self) -> bool {
        !matches!(self, Notation::Cards)
    }

    /// The same, but tiles in place of cards if they are `wanted`.
    pub(crate) fn or_tiles(self, wanted: bool) -> Notation {
        if wanted && !self.is_tiles() { Notation::Tiles } else { self }
    }

    /// The same, but with the usual letters for the colours, which any reader knows.
    #[cfg(feature = "python")]
    pub(crate) fn usual(self) -> Notation {
        Notation::Cards.or_tiles(self.is_tiles())
    }

    /// The user's own names for the colours, if any, in the order of the suits.
    pub(crate) fn own_colours(&self) -> impl Iterator<Item = &str> + Clone {
        let names = if let Notation::OwnColours(Colours(names)) = self { names.as_str() } else { "" };
        names.split_terminator(',')
    }

    /// What a tile of this suit is called.
    pub(crate) fn colour(&self, suit: u8) -> &str {
        self.own_colours().nth(suit.into()).unwrap_or(&COLOUR_LETTERS[suit.into()..=suit.into()])
    }

    /// Whichever fits of the words for cards and for tiles.
    pub(crate) fn word<T>(&self, cards: T, tiles: T) -> T {
        if self.is_tiles() { tiles } else { cards }
    }

    pub(crate) fn noun(&self) -> &'static str {
        self.word("card", "tile")
    }
}

/// A user's names for the colours, in the order of the suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours(ArrayString<{ Colours::ROOM }>);

impl Colours {
    /// How many bytes the names may take, with a comma between each two.
    pub(crate) const ROOM: usize = 60;

    pub(crate) fn new(names: &[&str]) -> Option<Colours> {
        ArrayString::from(&names.join(",")).ok().map(Colours)
    }
}

/// Something made of cards, which can be written in any [`Notation`].
pub trait Written {
    /// Appends the text to `out`.
    fn write(&self, notation: &Notation, out: &mut String);

    /// The text.
    fn text(&self, notation: Notation) -> String {
        let mut out = String::new();
        self.write(&notation, &mut out);
        out
    }
}

pub(crate) fn write_joined<T: Written>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    notation: &Notation,
    out: &mut String,
) {
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            out.push_str(separator);
        }
        item.write(notation, out);
    }
}

/// Gives a [`Written`] type `Display` and `Debug` in card notation.
macro_rules! display_as_cards {
    ($name:ty) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.text(Notation::Cards))
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "<{self}>")
            }
        }
    };
}
pub(crate) use display_as_cards;
