//! One open deal, and the methods on it.

use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use super::bundle::{Bundle, Chosen};
use super::saves;
use crate::cards::{Breach, CardSet, Error, Style, Weights};
use crate::deal::{Action, Deal, Event, EventParts, View};
use crate::json::answers::{Answer, Hinted};
use crate::json::documents::{EventDocument, ViewDocument, melds, words};
use crate::json::failure::Failure;
use crate::json::moves::Move;
use crate::json::params::{Params, required};
use crate::json::{Allowance, text_of};
use crate::rules::{Dialect, Verb};
use crate::search::{Budget, Constraints};

type Method = fn(&mut Sitting, &Params, &Bundle) -> Result<String, Failure>;

/// Each method with its params.
pub(super) const METHODS: [(&str, &[&str], Method); 11] = [
    ("status", &["game"], |sitting, _, _| Ok(text_of(&sitting.status()))),
    ("result", &["game"], |sitting, _, _| Ok(text_of(&sitting.ending()))),
    ("view", &["game", "seat"], |sitting, params, _| sitting.view(params)),
    ("events", &["game", "seat", "since"], |sitting, params, _| sitting.events(params)),
    ("actions", &["game", "seat"], |sitting, params, _| sitting.actions(params)),
    ("hint_move", &["game", "seat"], |sitting, params, _| sitting.hint_move(params)),
    ("check_move", &["game", "move", "seat"], |sitting, params, _| {
        Ok(text_of(&sitting.written(&sitting.tried(params)?)))
    }),
    ("apply", &["game", "move", "seat"], |sitting, params, _| Ok(sitting.make(sitting.tried(params)?))),
    ("bot_move", &["game", "bot", "seat", "tidy"], Sitting::bot_move),
    ("undo", &["game"], |sitting, _, _| sitting.undo()),
    ("save", &["game"], |sitting, _, _| Ok(saves::save(sitting))),
];

pub(super) struct Sitting {
    pub number: u64,
    /// Whether its cards are written as tiles.
    pub tiles: bool,
    pub chosen: Arc<Chosen>,
    /// The seed, and the deal's number in its series.
    pub series: [u64; 2],
    pub start: Deal,
    pub moves: Vec<Made>,
    /// An app's own part of the save that it came from.
    pub data: Option<Box<RawValue>>,
}

pub(super) struct Made {
    pub seat: usize,
    pub action: Action,
    events: Vec<Event>,
    after: Deal,
}

/// What every seat may know.
#[derive(Serialize)]
pub(super) struct Status<'a> {
    game: u64,
    variant: &'a str,
    players: u8,
    r#match: bool,
    deal: u8,
    moves: u32,
    to_move: Option<usize>,
    is_over: bool,
    result: Option<Ending<'a>>,
}

/// All that an app needs to score a finished deal.
#[derive(Serialize)]
struct Ending<'a> {
    end: &'a str,
    /// Who ended it, if anyone did.
    seat: Option<usize>,
    turns: u32,
    hands: Vec<Vec<String>>,
    points: Vec<i32>,
    opened: Vec<bool>,
    last_play: Option<LastPlay>,
}

#[derive(Serialize)]
struct LastPlay {
    seat: usize,
    cards: Vec<String>,
    is_first: bool,
}

impl Sitting {
    pub fn new(chosen: Arc<Chosen>, start: Deal, series: [u64; 2]) -> Sitting {
        Sitting { number: 0, tiles: false, chosen, series, start, moves: Vec::new(), data: None }
    }

    pub fn deal(&self) -> &Deal {
        self.moves.last().map_or(&self.start, |last| &last.after)
    }

    /// The view of the seat to move.
    pub fn mover(&self) -> View<'_> {
        self.deal().view(self.deal().public().seat())
    }

    /// The move of the seat to move, if it is legal. It has yet to be made.
    pub fn after(&self, action: Action) -> Result<Made, Error> {
        let (mut after, mut events) = (self.deal().clone(), Vec::new());
        after.apply(&action, &mut |event| events.push(event))?;
        Ok(Made { seat: self.deal().public().seat(), action, events, after })
    }

    pub fn status(&self) -> Status<'_> {
        let (rules, public, result) = (&self.chosen.rules, self.deal().public(), self.ending());
        Status {
            game: self.number,
            variant: &rules.variant,
            players: rules.players,
            r#match: false,
            deal: 0,
            moves: public.moves(),
            to_move: result.is_none().then(|| public.seat()),
            is_over: result.is_some(),
            result,
        }
    }

    fn ending(&self) -> Option<Ending<'_>> {
        let (deal, style) = (self.deal(), self.style());
        let ((end, seat), hands) = (deal.public().end()?, deal.hands());
        Some(Ending {
            end: end.name(),
            seat,
            turns: deal.public().turns(),
            hands: hands.iter().map(|hand| words(hand.iter(), style)).collect(),
            points: hands.iter().map(|&hand| deal.rules().card_points.sum(hand)).collect(),
            opened: (0..hands.len()).map(|seat| deal.public().has_opened(seat)).collect(),
            last_play: deal.last_play().map(|play| LastPlay {
                seat: play.seat,
                cards: words(play.cards.iter(), style),
                is_first: play.is_first,
            }),
        })
    }

    fn style(&self) -> Style {
        self.chosen.rules.style().or_tiles(self.tiles)
    }

    fn failure(&self, error: Error) -> Failure {
        Failure::in_game(error, self.chosen.rules.style(), self.tiles)
    }

    fn seat(&self, params: &Params) -> Result<Option<usize>, Error> {
        Ok(params.whole("seat", 0..=u64::from(self.chosen.rules.players) - 1)?.map(|seat| seat as usize))
    }

    /// The seat that looks on, which must be given, if only as the null of an onlooker.
    fn watcher(&self, params: &Params) -> Result<Option<usize>, Error> {
        required(params.has("seat").then_some(()), "seat").and_then(|()| self.seat(params))
    }

    /// Refuses any seat but the one to move.
    fn require_turn(&self, params: &Params) -> Result<(), Failure> {
        let public = self.deal().public();
        match self.seat(params)?.filter(|&seat| seat != public.seat() && public.end().is_none()) {
            None => Ok(()),
            Some(seat) => Err(Breach::OutOfTurn { seat, to_move: public.seat() }.by(CardSet::EMPTY).into()),
        }
    }

    fn view(&self, params: &Params) -> Result<String, Failure> {
        let seat = self.watcher(params)?;
        let view = seat.map_or_else(|| self.mover(), |seat| self.deal().view(seat));
        Ok(text_of(&ViewDocument::of(&view, seat.is_some(), "{}", self.style())?))
    }

    fn events(&self, params: &Params) -> Result<String, Failure> {
        let (watcher, style) = (self.watcher(params)?, self.style());
        let (since, mut seen) = (params.whole("since", 0..=u64::MAX)?.unwrap_or(0), Vec::new());
        for Made { events, after, .. } in self.moves.iter().filter(|one| u64::from(one.after.public().moves()) >= since)
        {
            for event in events {
                let EventParts { kind, seat, cards, count, to, detail } = EventParts::of(event).seen_by(watcher);
                let played = matches!(event, Event::Played { .. }).then(|| after.public());
                seen.push(EventDocument {
                    kind,
                    r#move: after.public().moves(),
                    seat,
                    cards: cards.map(|cards| words(cards.iter(), style)),
                    count,
                    to,
                    detail,
                    table: played.map(|public| melds(public.table(), style)),
                    loose: played.map(|public| words(public.loose().iter(), style)),
                    deal: None,
                });
            }
        }
        Ok(text_of(&seen))
    }

    fn actions(&self, params: &Params) -> Result<String, Failure> {
        let actions = self.seat(params)?.map_or_else(|| self.mover(), |seat| self.deal().view(seat)).legal_actions()?;
        Ok(text_of(&actions.iter().map(|action| Move::of(action, self.style())).collect::<Vec<_>>()))
    }

    fn hint_move(&self, params: &Params) -> Result<String, Failure> {
        self.require_turn(params)?;
        let (view, style) = (self.mover(), self.style());
        let (position, mut best) = (view.position(), None);
        if view.open(&Verb::Play)?.is_some() {
            best = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
        }
        let hint = best.map(|play| position.hint(&play, &mut Budget::new(Budget::HINT))).transpose()?;
        let answer = Answer::of(&position, hint.as_ref().map(|hint| &hint.play), style, Allowance::USUAL)?;
        Ok(text_of(&Hinted::of(answer, hint.as_ref(), style)))
    }

    fn tried(&self, params: &Params) -> Result<Made, Failure> {
        let given = required(params.raw("move"), "move")?;
        self.require_turn(params)?;
        let mut scanner = Dialect::Of(&self.chosen.rules).scanner();
        let action = Move::read(given.get()).and_then(|given| given.action(&self.mover(), &mut scanner));
        let action = action.map_err(|error| Failure::in_game(error, scanner.style(), self.tiles))?;
        self.after(action).map_err(|error| self.failure(error))
    }

    fn bot_move(&mut self, params: &Params, bundle: &Bundle) -> Result<String, Failure> {
        let bot = bundle.bot(params.text("bot")?.as_deref().unwrap_or("greedy"))?;
        let is_tidy = params.flag("tidy")?.unwrap_or(true);
        self.require_turn(params)?;
        let choose = || {
            self.deal().require_running()?;
            let view = self.mover();
            self.after(match bot.choose(&view)? {
                Action::Play(play) if is_tidy => {
                    Action::Play(view.position().hint(&play, &mut Budget::new(Budget::HINT))?.play)
                }
                action => action,
            })
        };
        let chosen = choose().map_err(|error| self.failure(error))?;
        Ok(self.make(chosen))
    }

    fn written(&self, made: &Made) -> Move {
        Move::of(&made.action, self.style())
    }

    fn make(&mut self, made: Made) -> String {
        #[derive(Serialize)]
        struct Reply<'a> {
            seat: usize,
            r#move: Move,
            status: Status<'a>,
        }
        let (seat, written) = (made.seat, self.written(&made));
        self.moves.push(made);
        text_of(&Reply { seat, r#move: written, status: self.status() })
    }

    fn undo(&mut self) -> Result<String, Failure> {
        self.moves.pop().ok_or(Error::NothingToUndo)?;
        Ok(text_of(&self.status()))
    }
}
