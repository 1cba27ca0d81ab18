//! Small pieces of English.

use std::borrow::Borrow;

/// A number with its noun, as in "1 card" and "2 cards".
pub(super) fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items as a list in prose: "a, b and c".
pub(super) fn joined<S: Borrow<str>>(items: &[S]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {}", first.join(", "), last.borrow()),
        _ => items.concat(),
    }
}

pub(super) fn spelled(number: u8) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.get(usize::from(number)).map_or_else(|| number.to_string(), |&word| word.into())
}

pub(super) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A variant's or an option's name as a player reads it.
pub(crate) fn title(name: &str) -> String {
    capitalised(&name.replace(['-', '_'], " ").replace('+', " with "))
}

/// `text` if it is `wanted`, and else nothing.
pub(super) fn when(wanted: bool, text: &str) -> &str {
    if wanted { text } else { "" }
}
