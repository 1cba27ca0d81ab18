//! A name that is not known, with the nearest one that is.

use std::fmt;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;

/// A name that is none of the known ones. It displays as the name, the nearest known one, and all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// The name as it was given.
    pub name: String,
    /// The names that would have done.
    pub known: Vec<String>,
}

impl Unknown {
    pub(crate) fn new(name: &str, known: impl IntoIterator<Item = impl Into<String>>) -> Unknown {
        Unknown { name: name.into(), known: known.into_iter().map(Into::into).collect() }
    }

    /// The known name that was most likely meant, if any is alike. Case and underscores do not count.
    pub fn nearest(&self) -> Option<&str> {
        let bare =
            |name: &str| name.chars().take(100).filter(|&letter| letter != '_').collect::<String>().to_lowercase();
        let given = bare(&self.name);
        let scored = self.known.iter().map(|name| (strsim::normalized_damerau_levenshtein(&given, &bare(name)), name));
        let (likeness, name) = scored.rev().max_by(|one, other| one.0.total_cmp(&other.0))?;
        (likeness >= LEAST_LIKENESS).then_some(name)
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&quoted(&self.name))?;
        match self.nearest() {
            Some(nearest) => write!(out, "; did you mean {nearest:?}?")?,
            None => out.write_str(".")?,
        }
        match self.known.is_empty() {
            true => out.write_str(" There is none"),
            false => write!(out, " Choose from: {}", self.known.join(", ")),
        }
    }
}

/// Users' text in a message: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}
