//! One open deal, and the methods on it.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::bundle::Chosen;
use crate::bots::Bot;
use crate::cards::{Breach, CardSet, Error, Notation, Weights};
use crate::deal::{Action, Deal, Event, EventParts, View};
use crate::json::answers::{Answer, Hinted};
use crate::json::documents::{EventDocument, ViewDocument, cards, melds};
use crate::json::failure::Failure;
use crate::json::moves::Move;
use crate::json::requests::{Mover, Moving, Span, Watching, WhichDeal};
use crate::json::statuses::{Ending, LastPlay, MoveMade, Status};
use crate::json::text_of;
use crate::rules::{Dialect, Verb};
use crate::search::{Budget, Constraints};

pub(super) struct OpenDeal {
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

impl OpenDeal {
    pub fn new(chosen: Arc<Chosen>, start: Deal, series: [u64; 2]) -> OpenDeal {
        OpenDeal { number: 0, tiles: false, chosen, series, start, moves: Vec::new(), data: None }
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

    pub fn ending(&self) -> Option<Ending<'_>> {
        let (deal, notation) = (self.deal(), self.notation());
        let ((end, seat), hands) = (deal.public().end()?, deal.hands());
        let (scores, winners) = deal.score().map(|score| (score.scores, score.winners)).unzip();
        Some(Ending {
            end: end.name(),
            seat,
            turns: deal.public().turns(),
            hands: hands.iter().map(|hand| cards(*hand, notation)).collect(),
            points: deal.points(),
            scores,
            winners,
            opened: (0..hands.len()).map(|seat| deal.public().has_opened(seat)).collect(),
            last_play: deal.last_play().map(|play| LastPlay {
                seat: play.seat,
                cards: cards(play.cards, notation),
                is_first: play.is_first,
            }),
        })
    }

    fn notation(&self) -> Notation {
        self.chosen.rules.notation().or_tiles(self.tiles)
    }

    fn failure(&self, error: Error) -> Failure {
        Failure::of(error, self.notation())
    }

    fn seat(&self, given: Option<u64>) -> Result<Option<usize>, Error> {
        let last = u64::from(self.chosen.rules.players) - 1;
        match given.filter(|&seat| seat > last) {
            None => Ok(given.map(|seat| seat as usize)),
            Some(seat) => {
                Err(Error::expected(format!("the seat to be a whole number from 0 to {last}"), seat.to_string()))
            }
        }
    }

    /// The seat that looks on. One deal is deal 0 of its match.
    fn watcher(&self, watching: Watching, WhichDeal { deal }: WhichDeal) -> Result<Option<usize>, Error> {
        match deal.filter(|deal| deal.0 > 0) {
            None => self.seat(watching.seat.0),
            Some(deal) => Err(Error::expected("the deal to be a whole number from 0 to 0", deal.0.to_string())),
        }
    }

    /// Refuses any seat but the one to move.
    fn require_turn(&self, Mover { seat }: Mover) -> Result<(), Failure> {
        let public = self.deal().public();
        match self.seat(seat.map(|seat| seat.0))?.filter(|&seat| seat != public.seat() && public.end().is_none()) {
            None => Ok(()),
            Some(seat) => Err(Breach::OutOfTurn { seat, to_move: public.seat() }.by(CardSet::EMPTY).into()),
        }
    }

    pub fn view(&self, watching: Watching, deal: WhichDeal) -> Result<String, Failure> {
        let seat = self.watcher(watching, deal)?;
        let view = seat.map_or_else(|| self.mover(), |seat| self.deal().view(seat));
        Ok(text_of(&ViewDocument::of(&view, seat.is_some(), "{}", self.notation())?))
    }

    pub fn events(&self, watching: Watching, span: Span, deal: WhichDeal) -> Result<String, Failure> {
        // One deal is the whole of its match.
        let Span { since, whole_match: _whole_match } = span;
        let (watcher, notation) = (self.watcher(watching, deal)?, self.notation());
        let (since, mut seen) = (since.unwrap_or_default().0, Vec::new());
        for Made { events, after, .. } in self.moves.iter().filter(|one| u64::from(one.after.public().moves()) >= since)
        {
            for event in events {
                let EventParts { kind, seat, cards: shown, count, to, detail } = EventParts::of(event).seen_by(watcher);
                let played = matches!(event, Event::Played { .. }).then(|| after.public());
                seen.push(EventDocument {
                    kind,
                    r#move: after.public().moves(),
                    seat,
                    cards: shown.map(|shown| cards(shown, notation)),
                    count,
                    to,
                    detail,
                    table: played.map(|public| melds(public.table(), notation)),
                    loose: played.map(|public| cards(public.loose(), notation)),
                    deal: None,
                });
            }
        }
        Ok(text_of(&seen))
    }

    pub fn actions(&self, Mover { seat }: Mover) -> Result<String, Failure> {
        let actions = self
            .seat(seat.map(|seat| seat.0))?
            .map_or_else(|| self.mover(), |seat| self.deal().view(seat))
            .legal_actions()?;
        Ok(text_of(&actions.iter().map(|action| Move::of(action, self.notation())).collect::<Vec<_>>()))
    }

    pub fn hint_move(&self, mover: Mover) -> Result<String, Failure> {
        self.require_turn(mover)?;
        let (view, notation) = (self.mover(), self.notation());
        let (position, mut best) = (view.position(), None);
        if view.open(&Verb::Play)?.is_some() {
            best = position.best_play(Weights::ones(), &Constraints::NONE, &mut Budget::default())?;
        }
        let hint = best.map(|play| position.hint(&play, &mut Budget::new(Budget::HINT))).transpose()?;
        let answer = Answer::of(&position, hint.as_ref().map(|hint| &hint.play), notation)?;
        Ok(text_of(&Hinted::of(answer, hint.as_ref(), notation)))
    }

    pub fn check_move(&self, moving: Moving, mover: Mover) -> Result<String, Failure> {
        Ok(text_of(&self.written(&self.tried(moving, mover)?)))
    }

    pub fn apply(&mut self, moving: Moving, mover: Mover) -> Result<String, Failure> {
        Ok(self.make(self.tried(moving, mover)?))
    }

    fn tried(&self, moving: Moving, mover: Mover) -> Result<Made, Failure> {
        self.require_turn(mover)?;
        let mut scanner = Dialect::Of(&self.chosen.rules).scanner();
        let action = Move::read(moving.r#move.0.0.get())?.action(&self.mover(), &mut scanner);
        let action = action.map_err(|error| Failure::of(error, scanner.notation().or_tiles(self.tiles)))?;
        self.after(action).map_err(|error| self.failure(error))
    }

    pub fn bot_move(&mut self, bot: Bot, is_tidy: bool, mover: Mover) -> Result<String, Failure> {
        self.require_turn(mover)?;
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
        Move::of(&made.action, self.notation())
    }

    fn make(&mut self, made: Made) -> String {
        let (seat, written) = (made.seat, self.written(&made));
        self.moves.push(made);
        text_of(&MoveMade { seat, r#move: written, status: self.status() })
    }

    pub fn undo(&mut self) -> Result<String, Failure> {
        self.moves.pop().ok_or(Error::NothingToUndo)?;
        Ok(text_of(&self.status()))
    }
}
