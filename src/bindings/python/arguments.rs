//! Python values as the core's, with a `RemeldError` for anything else.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyIterator, PyList, PyMapping, PyString, PyTuple};
use serde_json::Value;

use super::errors::{convert, expected};
use super::values::{PyCard, PyCardSet};
use super::values::{PyMeld, Table};
use crate::cards::read::{Scanner, is_one_card, text_of_cards};
use crate::json::params::MOST_ITEMS;
use crate::json::values::{GOALS, TIES, goal_named, ties_named};
use crate::rules::Dialect;
use crate::{Card, CardSet, Constraints, Error, Meld, Notation, Place, Rules, Ties, Weights, Written};

pub type Arg<'a, 'py> = &'a Bound<'py, PyAny>;

fn text<'a>(string: &'a Bound<'_, PyString>) -> Cow<'a, str> {
    string.to_str().map_or_else(|_| string.to_string_lossy(), Cow::Borrowed)
}

fn each<'py>(value: Arg<'_, 'py>, what: &str, mut visit: impl FnMut(Arg<'_, 'py>) -> PyResult<()>) -> PyResult<()> {
    if let Some(list) = value.cast::<PyList>().ok().filter(|list| list.len() <= MOST_ITEMS) {
        return list.iter().try_for_each(|item| visit(&item));
    }
    let is_misleading = value.is_instance_of::<pyo3::types::PyBytes>() || value.is_instance_of::<PyDict>();
    let items = value.try_iter().ok().filter(|_| !is_misleading).ok_or_else(|| expected(what, value))?;
    for (count, item) in items.enumerate() {
        if count == MOST_ITEMS {
            return Err(Error::expected(what, format!("more than {MOST_ITEMS} items")).into());
        }
        visit(&item?)?;
    }
    Ok(())
}

/// A pair or an object for a tile, or lists of those, as JSON. `depth` is how many more lists may lie within it.
fn data(value: Arg, depth: usize) -> PyResult<Value> {
    if let Ok(string) = value.cast::<PyString>() {
        return Ok(text(string).into());
    }
    if let (Ok(mapping), 1..) = (value.cast::<PyMapping>(), depth) {
        let member = |item: Bound<PyAny>| {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            Ok((key.to_string(), if key.eq("id")? { Value::Null } else { data(&value, depth - 1)? }))
        };
        return mapping.items()?.iter().map(member).collect::<PyResult<_>>().map(Value::Object);
    }
    if depth > 0 && (value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()) {
        let mut items = Vec::new();
        each(value, "cards", |item| data(item, depth - 1).map(|item| items.push(item)))?;
        return Ok(items.into());
    }
    let flag = value.cast::<PyBool>().ok().map(|flag| flag.is_true().into());
    let number = || value.extract::<i64>().map(Value::from).or_else(|_| value.extract::<f64>().map(Value::from)).ok();
    flag.or_else(number).or(value.is_none().then_some(Value::Null)).ok_or_else(|| expected("a card", value))
}

/// The text of a table that is one text, or one list of tiles with nothing between its melds.
fn table_text<'a>(value: Arg<'a, '_>) -> PyResult<Option<Cow<'a, str>>> {
    if let Ok(string) = value.cast::<PyString>() {
        return Ok(Some(text(string)));
    }
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let first = is_list.then(|| value.get_item(0).ok()).flatten();
    let may_be_tile = |item: &Bound<PyAny>| item.is_instance_of::<PyDict>() || item.len().is_ok_and(|size| size == 2);
    match first.filter(may_be_tile).is_some_and(|item| data(&item, 1).is_ok_and(|item| is_one_card(&item))) {
        true => Ok(Some(text_of_cards(&data(value, 2)?)?.into())),
        false => Ok(None),
    }
}

impl Scanner {
    pub(super) fn py_card(&mut self, value: Arg) -> PyResult<Card> {
        match value.cast::<PyCard>() {
            Ok(card) => Ok(card.get().card),
            Err(_) => Ok(self.py_place(value)?.tile),
        }
    }

    /// One card that is given as text, a pair or an object.
    pub(super) fn py_place(&mut self, value: Arg) -> PyResult<Place> {
        match data(value, 1)? {
            Value::String(text) => Ok(self.place(&text)?),
            tile if is_one_card(&tile) && !tile.is_number() => Ok(self.place(&text_of_cards(&tile)?)?),
            _ => Err(expected("a card", value)),
        }
    }

    pub(super) fn py_cards(&mut self, value: Option<Arg>) -> PyResult<CardSet> {
        let Some(value) = value else { return Ok(CardSet::EMPTY) };
        if let Ok(string) = value.cast::<PyString>() {
            return Ok(self.cards(&text(string))?);
        }
        if let Ok(set) = value.cast::<PyCardSet>() {
            self.note_notation(&set.get().notation);
            return Ok(set.get().cards);
        }
        let places = self.listed(value, false, |card| Place::of(card.card))?;
        self.require_jokers(&places, |_| false)?;
        Ok(self.set_of(&places)?)
    }

    pub(super) fn py_heap(&mut self, value: Option<Arg>, rules: &Rules) -> PyResult<CardSet> {
        let Some(value) = value.filter(|value| !value.is_instance_of::<PyCardSet>()) else {
            return self.py_cards(value);
        };
        let places = self.listed(value, false, |card| Place::of(card.card))?;
        Ok(self.heap_of(&places, rules)?)
    }

    /// Cards in the order given, with their declarations.
    pub(super) fn py_places(&mut self, value: Arg, is_meld: bool) -> PyResult<Vec<Place>> {
        self.listed(value, is_meld, |card| Place { tile: card.card, face: card.stands_for.unwrap_or(card.card) })
    }

    /// Cards in the order given. What lies between the `Card`s of a list is read as one text.
    fn listed(&mut self, value: Arg, is_meld: bool, place_of: fn(&PyCard) -> Place) -> PyResult<Vec<Place>> {
        let (mut places, mut unread) = (Vec::new(), Vec::new());
        let read = |scanner: &mut Scanner, unread: Vec<Value>| scanner.places(&text_of_cards(&unread.into())?, is_meld);
        let mut add = |item: Arg| {
            let Ok(card) = item.cast::<PyCard>() else { return data(item, 3).map(|item| unread.push(item)) };
            if !unread.is_empty() {
                places.extend(read(self, std::mem::take(&mut unread))?);
            }
            self.note_notation(&card.get().notation);
            places.push(place_of(card.get()));
            Ok(())
        };
        if value.is_instance_of::<PyCard>() || value.is_instance_of::<PyString>() || value.is_instance_of::<PyDict>() {
            add(value)?;
        } else {
            each(value, if is_meld { "a meld" } else { "cards" }, add)?;
        }
        places.extend(read(self, unread)?);
        Ok(places)
    }

    pub(super) fn py_meld(&mut self, value: Arg, dialect: Dialect) -> PyResult<Meld> {
        if let Ok(meld) = value.cast::<PyMeld>() {
            self.note_notation(&meld.get().notation);
            return Ok(meld.get().meld);
        }
        let places = self.py_places(value, true)?;
        self.declare(&places, dialect).map_err(|error| self.raised(error))
    }

    pub(super) fn py_table(&mut self, value: Option<Arg>, dialect: Dialect) -> PyResult<Vec<Meld>> {
        let Some(value) = value else { return Ok(Vec::new()) };
        if let Ok(table) = value.cast::<Table>() {
            self.note_notation(&table.get().notation);
            return Ok(table.get().melds.to_vec());
        }
        if let Some(text) = table_text(value)? {
            return self.table(&text, dialect).map_err(|error| self.raised(error));
        }
        let mut table = Vec::with_capacity(24);
        each(value, "melds", |item| match item.cast::<PyString>() {
            Ok(string) => self.listed_meld(&text(string), dialect, &mut table).map_err(|error| self.raised(error)),
            Err(_) => self.py_meld(item, dialect).map(|meld| table.push(meld)),
        })?;
        Ok(table)
    }

    /// As `py_table`, where one text may have nothing between its melds.
    pub(super) fn py_copied_table(&mut self, value: Option<Arg>, rules: &Rules) -> PyResult<Vec<Meld>> {
        match value.map(table_text).transpose()?.flatten() {
            Some(text) => self.copied_table(&text, rules).map_err(|error| self.raised(error)),
            None => self.py_table(value, Dialect::Of(rules)),
        }
    }

    /// As [`Scanner::together`], for the parts of one question, each of which may have to be read again.
    #[inline]
    pub(super) fn py_together<'py, T, const PARTS: usize>(
        &mut self,
        parts: [Option<Arg<'_, 'py>>; PARTS],
        colours: Option<Arg>,
        mut read: impl FnMut(&mut Scanner, [Option<Arg<'_, 'py>>; PARTS]) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut lists = [const { None }; PARTS];
        for (list, part) in lists.iter_mut().zip(parts) {
            let is_plain = |part: Arg| part.is_exact_instance_of::<PyString>() || part.is_exact_instance_of::<PyList>();
            if let Some(items) = part.filter(|part| !is_plain(part)).and_then(|part| part.cast::<PyIterator>().ok()) {
                let py = items.py();
                let items = items.clone().take(MOST_ITEMS + 1).collect::<PyResult<Vec<_>>>()?;
                *list = Some(PyList::new(py, items)?.into_any());
            }
        }
        let parts = std::array::from_fn(|at| lists[at].as_ref().or(parts[at]));
        let names = colours.map(names_of_colours).transpose()?;
        self.together(names.as_deref(), |scanner| read(scanner, parts))
    }

    pub(super) fn raised(&self, error: Error) -> PyErr {
        convert(error, self.notation())
    }
}

fn names_of_colours(value: Arg) -> PyResult<String> {
    let names = value.extract().or_else(|_| value.extract::<Vec<String>>().map(|names| names.join(",")));
    names.map_err(|_| expected("the colours as letters, such as \"r,b,h,o\"", value))
}

pub fn whole(value: Arg, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    let number = value.extract().ok().filter(|number| range.contains(number) && !value.is_instance_of::<PyBool>());
    number.ok_or_else(|| {
        expected(&format!("{name} to be a whole number from {} to {}", range.start(), range.end()), value)
    })
}

pub fn seed(value: Option<Arg>) -> PyResult<u64> {
    value.map_or(Ok(0), |value| whole(value, "the seed", 0..=u64::MAX))
}

pub fn seat(value: Arg, rules: &Rules) -> PyResult<usize> {
    Ok(whole(value, "the seat", 0..=u64::from(rules.players) - 1)? as usize)
}

const _: () = assert!(crate::Budget::DEFAULT == 20_000_000, "each text_signature and the stub show this number");

pub fn budget(value: Option<Arg>) -> PyResult<u64> {
    value.map_or(Ok(crate::Budget::DEFAULT), |value| whole(value, "the budget", 1..=u64::MAX))
}

pub fn ties(value: Option<Arg>) -> PyResult<Ties> {
    let Some(value) = value else { return Ok(Ties::All) };
    value.extract().ok().and_then(ties_named).ok_or_else(|| expected(&format!("ties to be {TIES}"), value))
}

pub fn flag(value: Option<Arg>, name: &str, default: bool) -> PyResult<bool> {
    value.map_or(Ok(default), |value| {
        value.extract().map_err(|_| expected(&format!("{name} to be true or false"), value))
    })
}

pub fn constraints(
    [must_lay, must_keep, fewest, most]: [Option<Arg>; 4],
    mut scanner: Scanner,
) -> PyResult<Constraints> {
    let count = |value: Option<Arg>, name, default| {
        value.map_or(Ok(default), |value| whole(value, name, 0..=u32::MAX.into()).map(|count| count as usize))
    };
    Ok(Constraints {
        must_lay: scanner.py_cards(must_lay)?,
        must_keep: scanner.py_cards(must_keep)?,
        fewest: count(fewest, "fewest", Constraints::NONE.fewest)?,
        most: count(most, "most", Constraints::NONE.most)?,
    })
}

/// The weights of a goal, with those of `overrides` in their place.
pub fn weights<'a>(
    rules: &'a Rules,
    goal: Option<Arg>,
    overrides: Option<(Arg, Scanner)>,
) -> PyResult<Cow<'a, Weights>> {
    let base = goal.map_or(Ok(Weights::ones()), |goal| {
        let named = goal.extract().ok().and_then(|name| goal_named(name, rules));
        named.ok_or_else(|| expected(&format!("the goal {GOALS}"), goal))
    })?;
    let Some((overrides, mut scanner)) = overrides else { return Ok(Cow::Borrowed(base)) };
    let mapping =
        overrides.cast::<PyMapping>().map_err(|_| expected("weights that map cards to numbers", overrides))?;
    let mut changes = Vec::new();
    for item in mapping.items()? {
        let (card, weight): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let card = scanner.py_card(&card)?;
        let wanted = || format!("the weight of {card} to be a whole number within ±{}", Weights::LIMIT);
        changes.push((card, weight.extract().map_err(|_| expected(&wanted(), &weight))?));
    }
    Ok(Cow::Owned(base.with(changes)?))
}

/// `format(value, spec)`, where the specification is `cards`, `tiles`, or one for a string.
pub fn formatted<'py>(
    py: Python<'py>,
    value: &(impl Written + ?Sized),
    own: Notation,
    spec: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let (notation, spec) = match spec {
        "cards" => (Notation::Cards, ""),
        "tiles" => (Notation::Tiles, ""),
        _ => (own, spec),
    };
    PyString::new(py, &value.text(notation)).call_method1("__format__", (spec,))
}
