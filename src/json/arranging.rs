//! How some cards make melds: the object of `remeld arrange --json`.

use serde::Serialize;
use serde_json::Value;

use super::documents::{CardWord, MeldWord, cards as card_words, melds};
use super::{Allowance, if_in_time};
use crate::cards::{CardSet, Error, Notation};
use crate::rules::Rules;

/// The largest whole number that every reader of JSON holds exactly.
const SAFE: u128 = 1 << 53;

/// How some cards make melds.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Arranged {
    /// Whether all the cards split into melds.
    melds: bool,
    /// One way to meld all the cards but those to `remove`.
    table: Vec<MeldWord>,
    /// The fewest cards to take away so that the rest meld.
    remove: Vec<CardWord>,
    #[serde(flatten)]
    counted: Option<Counted>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Counted {
    /// Digits in a string if it is over 2^53.
    #[cfg_attr(test, schemars(extend("type" = ["integer", "string"])))]
    count: Value,
    /// Whether `count` is the number of arrangements, as opposed to the least that it can be.
    exact: bool,
    arrangements: Vec<Vec<MeldWord>>,
}

impl Arranged {
    /// With a `limit`, the arrangements are counted, and at most so many are listed.
    pub fn of(
        rules: &Rules,
        cards: CardSet,
        limit: Option<usize>,
        notation: Notation,
        allowance: Allowance,
    ) -> Result<Arranged, Error> {
        let (mut table, mut odd) = (rules.arrange(cards, &mut allowance.for_search())?, CardSet::EMPTY);
        if table.is_none() {
            odd = rules.leftovers(cards, &mut allowance.for_search())?;
            table = rules.arrange(cards - odd, &mut allowance.for_search())?;
        }
        let table = melds(&table.unwrap_or_default(), notation);
        let known = odd.is_empty().then_some(&table[..]);
        let counted = limit.map(|limit| Counted::of(rules, cards, known, limit, notation, allowance)).transpose()?;
        Ok(Arranged { melds: odd.is_empty(), table, remove: card_words(odd, notation), counted })
    }
}

impl Counted {
    /// One arrangement is `known`, if there is any.
    fn of(
        rules: &Rules,
        cards: CardSet,
        known: Option<&[MeldWord]>,
        limit: usize,
        notation: Notation,
        allowance: Allowance,
    ) -> Result<Counted, Error> {
        let mut arrangements = Vec::new();
        // One more than is wanted shows whether the list is whole, which saves counting.
        let mut list = || {
            let mut left = rules.arrangements(cards, &mut allowance.for_search())?;
            while arrangements.len() <= limit {
                let Some(table) = left.next(rules, &mut allowance.for_search())? else { return Ok(true) };
                arrangements.push(melds(&table, notation));
            }
            Ok(false)
        };
        let is_whole = if_in_time(list())? == Some(true);
        if arrangements.is_empty() {
            arrangements.extend(known.map(Vec::from));
        }
        let least = arrangements.len() as u128;
        arrangements.truncate(limit);
        let exact = match is_whole {
            true => Some(least),
            false => if_in_time(rules.count_arrangements(cards, &mut allowance.for_search()))?,
        };
        let count = exact.unwrap_or(least);
        let count = if count <= SAFE { (count as u64).into() } else { count.to_string().into() };
        Ok(Counted { count, exact: exact.is_some(), arrangements })
    }
}
