//! What stands between the words of a text.

use super::vocabulary::{Meaning, meanings};

pub const OPENERS: [char; 4] = ['[', '(', '{', '<'];
pub const CLOSERS: [char; 4] = [']', ')', '}', '>'];
const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
const QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '`'];

/// From the closest join to the widest parting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Joint,
    /// The widest gap within one word.
    Dash,
    Colon,
    /// What comes before stands for what comes after.
    Equals,
    /// "And all those between."
    Through,
    Space,
    /// This and wider ones may part melds as well as cards.
    SpacedDash,
    Comma,
    Semicolon,
    Quote,
    Bracket,
    /// It always ends a meld.
    Wall,
}

impl Gap {
    pub fn of(text: &str) -> Gap {
        match text.trim_matches(' ') {
            "" if text.is_empty() => Gap::Nothing,
            "" => Gap::Space,
            ":" => Gap::Colon,
            "=" | "->" | "=>" | "→" | "@" => Gap::Equals,
            ".." | "..." | "…" | "~" => Gap::Through,
            mark if mark.strip_prefix(DASHES) == Some("") && mark == text => Gap::Dash,
            mark if mark.strip_prefix(DASHES) == Some("") => Gap::SpacedDash,
            word if meanings(word) == [Meaning::Through] => Gap::Through,
            _ => text.chars().map(|mark| Gap::of_mark(mark).unwrap_or(Gap::Space)).fold(Gap::Joint, Gap::max),
        }
    }

    /// `None` for what is no separator.
    pub fn of_mark(mark: char) -> Option<Gap> {
        Some(match mark {
            '/' | '|' | '\n' => Gap::Wall,
            ';' => Gap::Semicolon,
            ',' | '、' => Gap::Comma,
            _ if OPENERS.contains(&mark) || CLOSERS.contains(&mark) => Gap::Bracket,
            _ if QUOTES.contains(&mark) => Gap::Quote,
            _ if mark.is_whitespace() || "\u{FEFF}\u{200B}。".contains(mark) => Gap::Space,
            _ if DASHES.contains(&mark) || "=@→+_:.…~#&·•".contains(mark) => Gap::Joint,
            _ => return None,
        })
    }

    pub fn is_dash(self) -> bool {
        matches!(self, Gap::Dash | Gap::SpacedDash)
    }
}

/// Whether `mark` ends what a person would call one word.
pub fn parts_words(mark: char) -> bool {
    Gap::of_mark(mark) >= Some(Gap::Space)
}

/// Whether the text `before` a card ends in a minus sign, which some programs take to mean that it is removed.
pub fn ends_in_minus(before: &str) -> bool {
    before.strip_suffix(DASHES).is_some_and(|rest| rest.is_empty() || rest.ends_with(parts_words))
}
