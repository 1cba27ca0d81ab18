//! The option `rank_points`, such as "A=15 K=10". It is text, so that it goes wherever other options do.

use std::collections::BTreeMap;

use crate::cards::read::quoted;
use crate::cards::{Error, RulesFault};

const MOST_POINTS: i32 = 1000;
const NAMED: [(&str, u8); 9] =
    [("a", 1), ("t", 10), ("j", 11), ("q", 12), ("k", 13), ("ace", 1), ("jack", 11), ("queen", 12), ("king", 13)];

/// The points of each rank that `text` names, in a deck of so many `ranks`.
pub(super) fn read(text: &str, ranks: u8) -> Result<BTreeMap<u8, i32>, Error> {
    let refuse = |fault: String| Error::Rules(RulesFault::RankPoints { fault });
    let joined = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let mut points = BTreeMap::new();
    for pair in joined.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|pair| !pair.is_empty()) {
        let (name, number) =
            pair.split_once('=').ok_or_else(|| refuse(format!("write them as in A=15 K=10, not {}", quoted(pair))))?;
        let named = NAMED.iter().find(|one| one.0.eq_ignore_ascii_case(name)).map(|one| one.1);
        let rank = named.or(name.parse().ok()).filter(|rank| (1..=ranks).contains(rank));
        let rank = rank.ok_or_else(|| refuse(format!("{} is none of this deck's {ranks} ranks", quoted(name))))?;
        let value = number.parse().ok().filter(|value| (0..=MOST_POINTS).contains(value)).ok_or_else(|| {
            refuse(format!("{name} must count a whole number from 0 to {MOST_POINTS}, not {}", quoted(number)))
        })?;
        if points.insert(rank, value).is_some() {
            return Err(refuse(format!("rank {rank} is given twice, the second time as {name}")));
        }
    }
    Ok(points)
}

/// The one spelling that files hold.
pub(super) fn text(points: &BTreeMap<u8, i32>) -> String {
    points.iter().map(|(rank, value)| format!("{rank}={value}")).collect::<Vec<_>>().join(" ")
}
