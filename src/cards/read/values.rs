//! Tiles that are given as data: `[7, "red"]` or `{"colour": "red", "number": 7}`.

use serde_json::{Map, Value};

use super::gaps::Gap;
use super::vocabulary::folded;
use crate::cards::error::Error;
use crate::cards::unknown::Unknown;

/// More items than any deck has cards.
pub const MOST_ITEMS: usize = 1000;
const COLOUR: [&str; 3] = ["colour", "color", "suit"];
const NUMBER: [&str; 4] = ["number", "value", "rank", "num"];
const JOKER: [&str; 4] = ["joker", "is_joker", "wild", "is_wild"];
const MELD: [&str; 2] = ["tiles", "cards"];

/// The text of cards that are given as text, pairs, objects or lists of those. Lists within a list are melds.
pub fn text_of_cards(value: &Value) -> Result<String, Error> {
    let wrong =
        || Error::expected("cards, such as \"r7\", [7, \"red\"] or {\"colour\": \"red\", \"number\": 7}", shown(value));
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Object(members) => match member(members, &MELD)? {
            Some(cards) => only(members, &[&MELD, &["id", "type"]]).and_then(|()| text_of_cards(cards)),
            None => tile(members)?.ok_or_else(wrong),
        },
        Value::Array(items) if items.len() > MOST_ITEMS => Err(Error::expected("cards", "a list of over 1,000")),
        Value::Array(items) => match pair(value) {
            Some((colour, number)) => word(colour, number).ok_or_else(wrong),
            // Numbers alone could be anything. Among tiles, a zero is a joker.
            None if !items.is_empty() && items.iter().all(Value::is_number) => Err(wrong()),
            None if items.iter().filter_map(Value::as_array).flatten().any(is_list_of_cards) => Err(wrong()),
            None => {
                let texts = items.iter().map(|item| if item == 0 { Ok("j".into()) } else { text_of_cards(item) });
                let has_melds = items.iter().any(|item| !item.is_string() && !is_one_card(item));
                Ok(texts.collect::<Result<Vec<_>, _>>()?.join(if has_melds { " / " } else { " " }))
            }
        },
        _ => Err(wrong()),
    }
}

fn is_list_of_cards(value: &Value) -> bool {
    value.is_array() && pair(value).is_none()
}

/// Whether `value` is a pair or an object for one card, as opposed to text or a meld.
pub fn is_one_card(value: &Value) -> bool {
    value == 0
        || pair(value).is_some()
        || value.as_object().is_some_and(|members| matches!(member(members, &MELD), Ok(None)))
}

/// The plain text of a `text` that is JSON, or that Python printed, if it has pairs or objects.
pub(super) fn text_of_json(text: &str) -> Result<Option<String>, Error> {
    if !text.trim_start_matches(['\u{FEFF}', ' ', '\n', '\r', '\t']).starts_with(['[', '{']) {
        return Ok(None);
    }
    let printed = [("'", "\""), ("True", "true"), ("False", "false"), ("None", "null"), ("\u{FEFF}", "")];
    let json = printed.into_iter().fold(format!("[{text}]"), |json, (from, to)| json.replace(from, to));
    match serde_json::from_str::<Value>(&json) {
        Ok(value) if json.contains('{') || json.contains(|mark: char| mark.is_ascii_digit()) && has_pair(&value) => {
            text_of_cards(if value[1].is_null() { &value[0] } else { &value }).map(Some)
        }
        Err(error) if json.contains("\":") => {
            Err(Error::Unreadable(format!("the cards are not whole, valid JSON: {error}")))
        }
        _ => Ok(None),
    }
}

fn has_pair(value: &Value) -> bool {
    pair(value).is_some() || value.as_array().is_some_and(|items| items.iter().any(has_pair))
}

/// A colour and a number, which may come in either order.
fn pair(value: &Value) -> Option<(&Value, &Value)> {
    let is_colour =
        |value: &Value| value.as_str().is_some_and(|text| !text.contains(|mark: char| mark.is_ascii_digit()));
    match &value.as_array()?[..] {
        [number @ Value::Number(_), colour] | [colour, number @ Value::Number(_)] if is_colour(colour) => {
            Some((colour, number))
        }
        _ => None,
    }
}

/// The two as one word, if each is one.
fn word(colour: &Value, number: &Value) -> Option<String> {
    let is_word = |text: &&str| !text.is_empty() && text.chars().all(|mark| Gap::of_mark(mark).is_none());
    let colour = colour
        .as_str()
        .map(str::trim)
        .filter(is_word)
        .filter(|text| !text.contains(|mark: char| mark.is_ascii_digit()))?;
    match whole(number) {
        Some(number) => (number < 100).then(|| format!("{colour}_{number}")),
        None => Some(format!("{colour}_{}", number.as_str().map(str::trim).filter(is_word)?)),
    }
}

fn whole(number: &Value) -> Option<u64> {
    let number = number.as_f64().or_else(|| number.as_str()?.trim().parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

fn tile(members: &Map<String, Value>) -> Result<Option<String>, Error> {
    only(members, &[&COLOUR, &NUMBER, &JOKER, &["id", "type"]])?;
    let (colour, number) = (member(members, &COLOUR)?, member(members, &NUMBER)?);
    let says_joker = |value: Option<&Value>| value.and_then(Value::as_str).is_some_and(|text| folded(text) == "joker");
    let kind = member(members, &["type"])?;
    let is_joker = match member(members, &JOKER)? {
        Some(flag) if flag == true || flag == 1 => true,
        Some(flag) if flag != false && flag != 0 => return Ok(None),
        _ => [kind, colour, number].into_iter().any(says_joker) || number.and_then(whole) == Some(0),
    };
    let is_plain = |kind: &str| ["joker", "number", "numbered", "normal", "regular", "tile"].contains(&&*folded(kind));
    let face = colour.zip(number).filter(|_| !says_joker(colour)).and_then(|(colour, number)| word(colour, number));
    Ok(match face {
        _ if kind.is_some_and(|kind| !kind.as_str().is_some_and(is_plain)) => None,
        Some(face) if is_joker && matches!(number.and_then(whole), Some(1..=13)) => Some(format!("joker={face}")),
        _ if is_joker => Some("joker".into()),
        face => face,
    })
}

fn is_key(key: &str, name: &str) -> bool {
    folded(key).replace('_', "") == name.replace('_', "")
}

/// The member that has one of several `names`. Null stands for none.
fn member<'a>(members: &'a Map<String, Value>, names: &[&str]) -> Result<Option<&'a Value>, Error> {
    let mut found =
        members.iter().filter(|(key, value)| !value.is_null() && names.iter().any(|name| is_key(key, name)));
    match (found.next(), found.next()) {
        (Some((one, first)), Some((other, second))) if first != second => {
            Err(Error::expected(format!("one of {one:?} and {other:?}"), shown(&members.clone().into())))
        }
        (first, _) => Ok(first.map(|member| member.1)),
    }
}

fn only(members: &Map<String, Value>, known: &[&[&str]]) -> Result<(), Error> {
    let known = known.concat();
    let stranger = members.keys().find(|key| !known.iter().any(|name| is_key(key, name)));
    stranger.map_or(Ok(()), |key| Err(Error::UnknownKey(Unknown::new(key, known))))
}

fn shown(value: &Value) -> String {
    value.to_string().chars().take(60).map(|mark| if mark.is_control() { ' ' } else { mark }).collect()
}
