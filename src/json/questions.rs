//! The body of each question about a position, or about cards alone.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::answers::{Answer, Hinted, Layout, PlayList};
use super::documents::{PlayDocument, cards, melds};
use super::failure::Failure;
use super::laying::Laid;
use super::methods::Question;
use super::params::Melds;
use super::requests::{Aim, Effort, GivenCards, GivenPosition, Limits, MOST_LISTED, Proposal};
use super::searcher::{Asked, Searcher};
use super::values::{CardsText, Colours, goal_named, ties_named};
use super::{Allowance, if_in_time, text_of};
use crate::cards::read::Scanner;
use crate::cards::{CardSet, Error, Notation, Play, Weights};
use crate::judge::Position;
use crate::rules::{Dialect, Rules};
use crate::search::{Constraints, Solution, Ties};

const NO_EFFORT: &Effort = &Effort { budget: None };

impl Question {
    /// The result, under the `rules` that its choice of variant gives.
    pub fn answer(&self, rules: &Rules, searcher: &dyn Searcher) -> Result<String, Failure> {
        let ask = |position, effort, body: Body| about_position(rules, searcher, position, effort, body);
        match self {
            Question::Read { position, writing, .. } => ask(position, NO_EFFORT, &|it| Ok(it.read(writing.tiles))),
            Question::Solve { position, aim, limits, effort, .. } => ask(position, effort, &|it| it.solve(aim, limits)),
            Question::Check { position, proposal, .. } => ask(position, NO_EFFORT, &|it| it.check(proposal)),
            Question::Hint { position, aim, limits, effort, chosen, .. } => {
                ask(position, effort, &|it| it.hint(aim, limits, chosen.cards.as_ref()))
            }
            Question::CanPlay { position, limits, effort, .. } => {
                ask(position, effort, &|it| it.can_play(&it.constraints(limits)?))
            }
            Question::CanGoOut { position, effort, .. } => ask(position, effort, &|it| {
                it.can_play(&Constraints { must_lay: it.asked.position.hand(), ..Constraints::NONE })
            }),
            Question::PlayableCards { position, limits, effort, .. } => {
                ask(position, effort, &|it| it.playable_cards(limits))
            }
            Question::Plays { position, limits, effort, listing, .. } => ask(position, effort, &|it| {
                it.plays(limits, listing.limit.map_or(MOST_LISTED, |limit| limit.0) as usize)
            }),
            Question::Arrange { cards, listing, effort, .. } => {
                let (cards, notation) = read_cards(rules, cards)?;
                let arranged =
                    Position::written_in(&notation, rules, &[], [CardSet::EMPTY, cards, CardSet::EMPTY], true)
                        .map(|position| Asked { position, notation, allowance: allowance(effort) })
                        .and_then(|asked| searcher.arranged(&asked, listing.limit.map(|limit| limit.0 as usize)));
                arranged.map_err(|error| Failure::of(error, notation))
            }
            Question::Points { cards, .. } => Ok(rules.card_points.sum(read_cards(rules, cards)?.0).to_string()),
        }
    }
}

type Body<'a> = &'a dyn Fn(&Answering) -> Result<String, Failure>;

fn allowance(effort: &Effort) -> Allowance {
    Allowance { steps: effort.budget.map(|budget| budget.0) }
}

fn names(colours: &Option<Colours>) -> Option<&str> {
    colours.as_ref().map(|colours| colours.0.as_str())
}

fn some_cards(scanner: &mut Scanner, text: &Option<CardsText>) -> Result<CardSet, Error> {
    text.as_ref().map_or(Ok(CardSet::EMPTY), |text| scanner.cards(&text.0))
}

fn read_cards(rules: &Rules, given: &GivenCards) -> Result<(CardSet, Notation), Error> {
    let mut scanner = Dialect::Of(rules).scanner();
    let cards = scanner.together(names(&given.colours), |scanner| scanner.cards(&given.cards.0))?;
    Ok((cards, scanner.notation()))
}

/// Reads the position, and gives it to the `body` of a question.
fn about_position(
    rules: &Rules,
    searcher: &dyn Searcher,
    given: &GivenPosition,
    effort: &Effort,
    body: Body,
) -> Result<String, Failure> {
    with_position(rules, given, &|position, notation| {
        body(&Answering { asked: Asked { position, notation, allowance: allowance(effort) }, given, searcher })
    })
}

/// Reads further cards as those of a position in `notation` were read.
pub(super) fn scanner_like(notation: Notation, rules: &Rules) -> Scanner {
    Scanner::new(notation).for_deck(rules.deck.suits, rules.deck.ranks)
}

/// Reads a position, and hands it on with the notation that it was written in.
pub(super) fn with_position(
    rules: &Rules,
    given: &GivenPosition,
    body: &dyn Fn(Position, Notation) -> Result<String, Failure>,
) -> Result<String, Failure> {
    let dialect = Dialect::Of(rules);
    let mut scanner = dialect.scanner();
    let parts = scanner.together(names(&given.colours), |scanner| {
        let (hand, loose) = (scanner.cards(&given.hand.0)?, some_cards(scanner, &given.loose)?);
        let table = match given.table.as_ref().map(|table| &table.0) {
            Some(Melds::Text(text)) => scanner.copied_table(text, rules)?,
            Some(listed) => listed.read(scanner, dialect)?,
            None => Vec::new(),
        };
        let heap = given.heap.as_ref().map_or(Ok(CardSet::EMPTY), |heap| scanner.heap(&heap.0, rules))?;
        Ok((table, [heap, hand, loose]))
    });
    let notation = scanner.notation();
    let misread = |error| Failure::of(error, notation).advising("if the table is not in melds, give it as \"heap\"");
    let (table, cards) = parts.map_err(misread)?;
    let position = Position::written_in(&notation, rules, &table, cards, given.opened).map_err(misread)?;
    body(position, notation)
}

/// A question whose position has been read.
struct Answering<'a> {
    asked: Asked<'a>,
    given: &'a GivenPosition,
    searcher: &'a dyn Searcher,
}

impl Answering<'_> {
    fn read(&self, tiles: Option<bool>) -> String {
        let position = &self.asked.position;
        let notation = match tiles {
            Some(tiles) => Notation::Cards.or_tiles(tiles),
            None if names(&self.given.colours).is_some_and(|names| !names.is_empty()) => self.asked.notation,
            None => position.rules.notation(),
        };
        let [hand, loose, heap] =
            [position.hand(), position.loose(), position.heap()].map(|part| cards(part, notation));
        text_of(&Layout { table: melds(position.table(), notation), hand, loose, heap })
    }

    fn solve(&self, aim: &Aim, limits: &Limits) -> Result<String, Failure> {
        let best = self.best(aim, limits)?;
        let answer = self.answer(best.as_ref().map(|best| &best.play), self.asked.notation)?;
        Ok(text_of(&Answer { exact: best.is_none_or(|best| best.exact), ..answer }))
    }

    fn check(&self, Proposal { new_table, new_loose }: &Proposal) -> Result<String, Failure> {
        let mut scanner = self.scanner();
        let loose = new_loose.as_ref().map(|loose| scanner.cards(&loose.0)).transpose()?;
        let table = new_table.0.read(&mut scanner, Dialect::Of(self.asked.position.rules));
        let asked = Asked { notation: scanner.notation(), ..self.asked };
        let play = table.and_then(|table| self.searcher.check(&asked, table, loose));
        let play = play.map_err(|error| Failure::of(error, asked.notation))?;
        Ok(text_of(&self.answer(Some(&play), asked.notation)?))
    }

    fn hint(&self, aim: &Aim, limits: &Limits, chosen: Option<&CardsText>) -> Result<String, Failure> {
        let Asked { position, notation, .. } = &self.asked;
        let solution = match chosen {
            None => self.best(aim, limits)?,
            Some(chosen) => {
                require_no_wishes(aim, limits)?;
                let laid = Laid::read(&chosen.0, &mut self.scanner(), position.rules)?;
                Some(self.written(self.searcher.lay(&self.asked, &laid))?)
            }
        };
        let hint = solution.map(|solution| position.explain(solution));
        let answer = self.answer(hint.as_ref().map(|hint| &hint.play), *notation)?;
        Ok(text_of(&Hinted::of(answer, hint.as_ref(), *notation)))
    }

    fn can_play(&self, constraints: &Constraints) -> Result<String, Failure> {
        Ok(self.written(self.searcher.can_play(&self.asked, constraints))?.to_string())
    }

    fn playable_cards(&self, limits: &Limits) -> Result<String, Failure> {
        let playable = self.written(self.searcher.playable_cards(&self.asked, &self.constraints(limits)?))?;
        Ok(text_of(&cards(playable, self.asked.notation)))
    }

    fn plays(&self, limits: &Limits, limit: usize) -> Result<String, Failure> {
        let (mut left, mut plays) =
            (self.written(self.searcher.plays(&self.asked, &self.constraints(limits)?))?, Vec::new());
        loop {
            match self.written(if_in_time(left.next().transpose()))? {
                Some(Some(play)) if plays.len() < limit => plays.push(PlayDocument::of(&play, self.asked.notation)),
                None if plays.is_empty() => return Err(Error::SearchLimit(None).into()),
                next => return Ok(text_of(&PlayList { plays, exact: next == Some(None) })),
            }
        }
    }

    /// The best play, and whether it is proved to win its ties.
    fn best(&self, aim: &Aim, limits: &Limits) -> Result<Option<Solution>, Failure> {
        let ties = aim.ties.as_ref().and_then(|ties| ties_named(&ties.0)).unwrap_or(Ties::All);
        match self.searcher.solve(&self.asked, &*self.weights(aim)?, &self.constraints(limits)?, ties) {
            Err(Error::SearchLimit(play)) => {
                let best = play.map(|play| self.answer(Some(&play), self.asked.notation)).transpose()?;
                Err(Failure::from(Error::SearchLimit(None)).with_best(best))
            }
            outcome => self.written(outcome),
        }
    }

    fn answer(&self, play: Option<&Play>, notation: Notation) -> Result<Answer, Error> {
        let id = self.given.id.as_ref().map_or(RawValue::NULL, |id| &id.0.0).to_owned();
        Ok(Answer { id: Some(id), ..Answer::of(&self.asked.position, play, notation)? })
    }

    fn constraints(&self, limits: &Limits) -> Result<Constraints, Error> {
        let mut scanner = self.scanner();
        Ok(Constraints {
            must_lay: some_cards(&mut scanner, &limits.must_lay)?,
            must_keep: some_cards(&mut scanner, &limits.must_keep)?,
            fewest: limits.fewest.map_or(Constraints::NONE.fewest, |count| count.0 as usize),
            most: limits.most.map_or(Constraints::NONE.most, |count| count.0 as usize),
        })
    }

    /// The weights of the goal, with any that are given in their place.
    fn weights(&self, aim: &Aim) -> Result<Cow<'_, Weights>, Error> {
        let goal = aim.goal.as_ref().and_then(|goal| goal_named(&goal.0, self.asked.position.rules));
        let (goal, mut scanner) = (goal.unwrap_or(Weights::ones()), self.scanner());
        let Some(given) = &aim.weights else { return Ok(Cow::Borrowed(goal)) };
        let changes = given.0.iter().map(|(card, weight)| Ok((scanner.card(card)?, *weight)));
        Ok(Cow::Owned(goal.with(changes.collect::<Result<Vec<_>, Error>>()?)?))
    }

    fn scanner(&self) -> Scanner {
        scanner_like(self.asked.notation, self.asked.position.rules)
    }

    /// The outcome, with an error's cards written as the position's are.
    fn written<T>(&self, outcome: Result<T, Error>) -> Result<T, Failure> {
        outcome.map_err(|error| Failure::of(error, self.asked.notation))
    }
}

/// Chosen cards leave nothing for a goal or a constraint to decide.
fn require_no_wishes(aim: &Aim, limits: &Limits) -> Result<(), Error> {
    let given = [
        ("goal", aim.goal.is_some()),
        ("weights", aim.weights.is_some()),
        ("must_lay", limits.must_lay.is_some()),
        ("must_keep", limits.must_keep.is_some()),
        ("fewest", limits.fewest.is_some()),
        ("most", limits.most.is_some()),
    ];
    given.iter().find(|key| key.1).map_or(Ok(()), |key| Err(Error::ConflictingKeys("cards", key.0)))
}
