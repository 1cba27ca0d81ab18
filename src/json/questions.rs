//! The methods that need no open game: questions about a position, or about cards alone.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;

use super::answers::{Answer, Hinted};
use super::arranging::Arranged;
use super::documents::{PlayDocument, melds, words};
use super::failure::Failure;
use super::laying::Laid;
use super::params::{Melds, Params, required};
use super::{Allowance, if_in_time, text_of};
use crate::cards::read::Scanner;
use crate::cards::{CardSet, Error, Notation, Play, Style, Weights};
use crate::judge::Position;
use crate::rules::{Dialect, Rules};
use crate::search::{Constraints, Hint, Solution, Ties};

type Method = fn(&Question) -> Result<String, Failure>;

const METHODS: [(&str, Method); 9] = [
    ("read", read),
    ("solve", solve),
    ("check", check),
    ("hint", hint),
    ("can_play", can_play),
    ("can_go_out", can_go_out),
    ("playable_cards", playable_cards),
    ("plays", plays),
    ("arrange", arrange),
];
const USUAL_LIMIT: usize = 1000;
pub(crate) const GOALS: &str = "\"cards\" or \"points\"";
pub(crate) const TIES: &str = "\"all\", \"quick\", \"points\" or \"none\"";

pub(crate) fn goal_named<'a>(name: &str, rules: &'a Rules) -> Option<&'a Weights> {
    [("cards", Weights::ones()), ("points", &rules.card_points)].into_iter().find(|one| one.0 == name).map(|one| one.1)
}

pub(crate) fn ties_named(name: &str) -> Option<Ties> {
    let named = [("all", Ties::All), ("quick", Ties::Quick), ("points", Ties::Points), ("none", Ties::Ignored)];
    named.into_iter().find(|one| one.0 == name).map(|one| one.1)
}

pub(super) fn methods() -> impl Iterator<Item = &'static str> {
    METHODS.iter().map(|method| method.0)
}

/// What a binding brings to a question.
pub(crate) struct Asker<'a> {
    pub rules: &'a Rules,
    /// What must be said of any answer, if the variant has a veto.
    pub veto: Option<String>,
    /// The greatest `budget`.
    pub most_steps: u64,
    /// The greatest `limit` on a list.
    pub most_listed: u64,
    pub interrupt: &'a dyn Fn() -> bool,
}

impl Asker<'_> {
    /// The result of one of the [`methods`].
    pub fn ask(&self, name: &str, params: &Params) -> Result<String, Failure> {
        let (_, method) = METHODS.iter().find(|method| method.0 == name).ok_or(Failure::unknown_method(name))?;
        let (rules, dialect) = (self.rules, Dialect::Of(self.rules));
        let hand = if name == "arrange" { "cards" } else { "hand" };
        if name == "arrange" {
            params.only(&["variant", "cards", "players", "options", "limit", "budget", "colours"])?;
        }
        let hand = required(params.cards(hand)?, hand)?;
        let (loose, table, heap) = (params.cards("loose")?, params.melds("table")?, params.cards("heap")?);
        let (opened, mut scanner) = (params.flag("opened")?, dialect.scanner());
        let parts = scanner.together(params.colours()?.as_deref(), |scanner| {
            let (hand, loose) = (scanner.cards(&hand)?, some_cards(scanner, &loose)?);
            let table = match &table {
                Some(Melds::Text(text)) => scanner.copied_table(text, rules)?,
                Some(listed) => listed.read(scanner, dialect)?,
                None => Vec::new(),
            };
            let heap = heap.as_ref().map_or(Ok(CardSet::EMPTY), |heap| scanner.heap(heap, rules))?;
            Ok((table, [heap, hand, loose]))
        });
        let style = scanner.style();
        let misread = |error| {
            let advice = "If the table is not in melds, give it as \"heap\" (--heap)";
            Failure::of(error, style).advising(advice)
        };
        let (table, cards) = parts.map_err(misread)?;
        let position = Position::written_in(&style, rules, &table, cards, opened).map_err(misread)?;
        let warnings = self.veto.iter().cloned().collect();
        method(&Question { asker: self, params, position, style, warnings })
    }
}

fn some_cards(scanner: &mut Scanner, text: &Option<String>) -> Result<CardSet, Error> {
    text.as_ref().map_or(Ok(CardSet::EMPTY), |text| scanner.cards(text))
}

/// A request whose position has been read.
struct Question<'a> {
    asker: &'a Asker<'a>,
    params: &'a Params<'a>,
    position: Position<'a>,
    style: Style,
    warnings: Vec<String>,
}

impl Question<'_> {
    fn failure(&self, error: Error) -> Failure {
        Failure::of(error, self.style)
    }

    /// Reads further cards as the position's were read.
    fn scanner(&self) -> Scanner {
        let deck = &self.position.rules.deck;
        Scanner::new(self.style).for_deck(deck.suits, deck.ranks)
    }

    fn allowance(&self) -> Result<Allowance<'_>, Error> {
        Ok(Allowance {
            steps: self.params.whole("budget", 1..=self.asker.most_steps)?,
            interrupt: self.asker.interrupt,
        })
    }

    fn limit(&self) -> Result<Option<usize>, Error> {
        Ok(self.params.whole("limit", 0..=self.asker.most_listed)?.map(|limit| limit as usize))
    }

    fn constraints(&self) -> Result<Constraints, Error> {
        let (params, mut scanner) = (self.params, self.scanner());
        let count =
            |name, default| Ok(params.whole(name, 0..=u32::MAX.into())?.map_or(default, |count| count as usize));
        Ok(Constraints {
            must_lay: some_cards(&mut scanner, &params.cards("must_lay")?)?,
            must_keep: some_cards(&mut scanner, &params.cards("must_keep")?)?,
            fewest: count("fewest", Constraints::NONE.fewest)?,
            most: count("most", Constraints::NONE.most)?,
        })
    }

    /// The weights of the goal, with any that are given in their place.
    fn weights(&self) -> Result<Cow<'_, Weights>, Error> {
        let goal = self.params.get("goal", GOALS, |goal| goal_named(goal.as_str()?, self.position.rules))?;
        let goal = goal.unwrap_or(Weights::ones());
        let Some(given) = self.params.raw("weights") else { return Ok(Cow::Borrowed(goal)) };
        let (given, mut scanner) = (Params::within(given, "\"weights\"")?, self.scanner());
        let wanted = format!("a whole number within ±{}", Weights::LIMIT);
        let change = |card: &str| {
            let weight = given.get(card, &wanted, |weight| weight.as_i64()?.try_into().ok())?;
            Ok((scanner.card(card)?, required(weight, "a weight")?))
        };
        Ok(Cow::Owned(goal.with(given.names().map(change).collect::<Result<Vec<_>, Error>>()?)?))
    }

    fn answer(&self, play: Option<&Play>, style: Style) -> Result<Answer, Error> {
        let allowance = Allowance { steps: None, interrupt: self.asker.interrupt };
        Ok(Answer {
            id: Some(self.params.raw("id").unwrap_or(RawValue::NULL).to_owned()),
            exact: play.is_none() || self.asker.veto.is_none(),
            warnings: self.warnings.clone(),
            ..Answer::of(&self.position, play, style, allowance)?
        })
    }

    /// The best play, and whether it is proved to win its ties.
    fn best(&self) -> Result<Option<Solution>, Failure> {
        let ties = self.params.get("ties", TIES, |ties| ties_named(ties.as_str()?))?.unwrap_or(Ties::All);
        let (mut budget, weights) = (self.allowance()?.for_search(), self.weights()?);
        match self.position.solve(&weights, &self.constraints()?, ties, &mut budget) {
            Err(Error::SearchLimit(play)) => {
                let best = play.map(|play| self.answer(Some(&play), self.style)).transpose()?;
                let best = best.map(|best| Answer { warnings: Vec::new(), ..best });
                Err(self.failure(Error::SearchLimit(None)).with_best(best))
            }
            outcome => outcome.map_err(|error| self.failure(error)),
        }
    }

    /// The result of a search that takes constraints.
    fn searched<T: Serialize>(
        &self,
        search: impl FnOnce(&Constraints, Allowance) -> Result<T, Error>,
    ) -> Result<String, Failure> {
        let found = search(&self.constraints()?, self.allowance()?);
        Ok(text_of(&found.map_err(|error| self.failure(error))?))
    }
}

fn read(question: &Question) -> Result<String, Failure> {
    #[derive(Serialize)]
    struct Read<'a> {
        table: Vec<String>,
        hand: Vec<String>,
        loose: Vec<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        heap: Vec<String>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        warnings: &'a [String],
    }
    let Question { position, style, warnings, .. } = question;
    let has_colours = question.params.colours()?.is_some_and(|names| !names.is_empty());
    let style = match question.params.flag("tiles")? {
        None if has_colours => *style,
        None => position.rules.style(),
        Some(tiles) => Notation::Cards.or_tiles(tiles),
    };
    let [hand, loose, heap] =
        [position.hand(), position.loose(), position.heap()].map(|part| words(part.iter(), style));
    Ok(text_of(&Read { table: melds(position.table(), style), hand, loose, heap, warnings }))
}

fn solve(question: &Question) -> Result<String, Failure> {
    let best = question.best()?;
    let mut answer = question.answer(best.as_ref().map(|best| &best.play), question.style)?;
    answer.exact &= best.is_none_or(|best| best.exact);
    Ok(text_of(&answer))
}

fn check(question: &Question) -> Result<String, Failure> {
    let (Question { params, position, .. }, mut scanner) = (question, question.scanner());
    let table = required(params.melds("new_table")?, "new_table")?;
    let loose = params.cards("new_loose")?.map(|loose| scanner.cards(&loose)).transpose()?;
    let play = table.read(&mut scanner, Dialect::Of(position.rules)).and_then(|table| position.check(table, loose));
    let play = play.map_err(|error| Failure::of(error, scanner.style()))?;
    Ok(text_of(&question.answer(Some(&play), scanner.style())?))
}

fn hint(question: &Question) -> Result<String, Failure> {
    let Question { params, position, style, .. } = question;
    let hint: Option<Hint> = match params.cards("cards")? {
        None => question.best()?.map(|best| position.explain(best)),
        Some(cards) => {
            let (laid, allowance) =
                (Laid::read(&cards, &mut question.scanner(), position.rules)?, question.allowance()?);
            Some(position.explain(laid.tidiest(position, allowance).map_err(|error| question.failure(error))?))
        }
    };
    // The hint has the last word on whether it is exact.
    let answer = Answer { exact: true, ..question.answer(hint.as_ref().map(|hint| &hint.play), *style)? };
    Ok(text_of(&Hinted::of(answer, hint.as_ref(), *style)))
}

fn can_play(question: &Question) -> Result<String, Failure> {
    question.searched(|given, allowance| question.position.can_play(given, &mut allowance.for_search()))
}

fn can_go_out(question: &Question) -> Result<String, Failure> {
    question.searched(|_, allowance| Ok(question.position.going_out(&mut allowance.for_search())?.is_some()))
}

fn playable_cards(question: &Question) -> Result<String, Failure> {
    question.searched(|given, allowance| {
        Ok(words(question.position.playable_cards(given, &mut allowance.for_search())?.iter(), question.style))
    })
}

fn plays(question: &Question) -> Result<String, Failure> {
    #[derive(Serialize)]
    struct Listed {
        plays: Vec<PlayDocument>,
        /// Whether those are all.
        exact: bool,
    }
    let (position, limit) = (&question.position, question.limit()?.unwrap_or(USUAL_LIMIT));
    question.searched(|given, allowance| {
        let (mut left, mut plays) = (position.plays(given, &mut allowance.for_search())?, Vec::new());
        loop {
            match if_in_time(left.next(position, &mut allowance.for_search()))? {
                Some(Some(play)) if plays.len() < limit => plays.push(PlayDocument::of(&play, question.style)),
                None if plays.is_empty() => return Err(Error::SearchLimit(None)),
                next => return Ok(Listed { plays, exact: next == Some(None) }),
            }
        }
    })
}

fn arrange(question: &Question) -> Result<String, Failure> {
    let Question { position, style, warnings, .. } = question;
    let mut found = Arranged::of(position.rules, position.hand(), question.limit()?, *style, question.allowance()?)?;
    found.warnings.clone_from(warnings);
    Ok(text_of(&found))
}
