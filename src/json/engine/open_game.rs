//! One open deal or match, and the methods on it.

use std::sync::Arc;

use crate::bots::Bot;
use crate::cards::{Breach, CardSet, Error, Notation, Play, Weights};
use crate::deal::{Action, Deal, End, Event, EventParts, View};
use crate::draft::Draft;
use crate::game::{Game, Match, Ruleset};
use crate::json::answers::{Answer, Hinted};
use crate::json::documents::{EventDocument, ViewDocument, cards, melds, raw};
use crate::json::failure::Failure;
use crate::json::moves::Move;
use crate::json::requests::{AppData, Mover, Moving, Rewinding, Seated, Span, Watching, WhichDeal};
use crate::json::saves::{LoneDeal, checked_data, data_of};
use crate::json::statuses::{DealResult, Ending, GameResult, MatchResult, MoveMade, Standing, Status};
use crate::json::text_of;
use crate::rules::{Dialect, Verb};
use crate::search::{Budget, Constraints};
use crate::words::Happening;

#[expect(clippy::large_enum_variant, reason = "few games are open at once")]
pub(super) enum Played {
    Deal(LoneDeal),
    Match(Match),
}

pub(super) struct OpenGame {
    number: u64,
    /// Whether its cards are written as tiles.
    tiles: bool,
    played: Played,
    pub drafts: Vec<Draft>,
}

impl OpenGame {
    pub fn new(number: u64, played: Played, tiles: bool) -> OpenGame {
        OpenGame { number, tiles, played, drafts: Vec::new() }
    }

    pub fn ruleset(&self) -> &Arc<Ruleset> {
        match &self.played {
            Played::Deal(lone) => &lone.ruleset,
            Played::Match(series) => series.ruleset(),
        }
    }

    /// The deal in play, or the last one.
    pub fn game(&self) -> &Game {
        match &self.played {
            Played::Deal(lone) => &lone.game,
            Played::Match(series) => series.game(),
        }
    }

    /// Every deal so far. One deal is the whole of its match.
    pub fn games(&self) -> Vec<&Game> {
        self.series().map_or_else(|| vec![self.game()], |series| series.games().collect())
    }

    pub fn game_at(&self, WhichDeal { deal }: WhichDeal) -> Result<&Game, Error> {
        let Some(place) = deal else { return Ok(self.game()) };
        let games = self.games();
        Ok(games[Error::unless_within("the deal", place.0, games.len() as u64 - 1)?])
    }

    /// The place in its match of the deal in play.
    pub fn place(&self) -> u32 {
        self.games().len() as u32 - 1
    }

    fn series(&self) -> Option<&Match> {
        if let Played::Match(series) = &self.played { Some(series) } else { None }
    }

    pub fn move_count(&self) -> usize {
        self.series().map_or(self.game().move_count(), Match::move_count)
    }

    pub fn deal(&self) -> &Deal {
        self.game().deal()
    }

    /// The view of the seat to move.
    pub fn mover(&self) -> View<'_> {
        self.game().mover()
    }

    pub fn notation(&self) -> Notation {
        self.deal().rules().notation().or_tiles(self.tiles)
    }

    pub fn failure(&self, error: Error) -> Failure {
        Failure::of(error, self.notation())
    }

    pub fn seat(&self, given: Option<u64>) -> Result<Option<usize>, Error> {
        let last = u64::from(self.deal().rules().players) - 1;
        given.map(|seat| Error::unless_within("the seat", seat, last)).transpose()
    }

    /// Refuses any seat but the one to move.
    pub fn require_turn(&self, Mover { seat }: Mover) -> Result<(), Failure> {
        let public = self.deal().public();
        match self.seat(seat.map(|seat| seat.0))?.filter(|&seat| seat != public.seat() && public.end().is_none()) {
            None => Ok(()),
            Some(seat) => Err(Breach::OutOfTurn { seat, to_move: public.seat() }.by(CardSet::EMPTY).into()),
        }
    }

    pub fn status(&self) -> Status<'_> {
        let (rules, public, series) = (self.deal().rules(), self.deal().public(), self.series());
        let alone = || self.deal().score().map_or_else(|| vec![0; rules.players.into()], |score| score.scores);
        Status {
            game: self.number,
            variant: &rules.variant,
            players: rules.players,
            r#match: series.is_some(),
            deal: series.map_or(0, |series| series.games().len() - 1),
            moves: public.moves(),
            move_count: self.move_count(),
            to_move: public.end().is_none().then(|| public.seat()),
            is_over: public.end().is_some(),
            totals: series.map_or_else(alone, |series| series.standing().totals.clone()),
            result: self.result(),
        }
    }

    pub fn result(&self) -> Option<GameResult<'_>> {
        let Some(series) = self.series() else {
            return Ending::of(self.deal(), self.notation()).map(GameResult::Deal);
        };
        let score = series.result()?.clone();
        Some(GameResult::Match(MatchResult { scores: score.scores, winners: score.winners, deals: self.results() }))
    }

    fn results(&self) -> Vec<DealResult<'_>> {
        self.games().iter().filter_map(|game| DealResult::of(game.deal(), self.notation())).collect()
    }

    pub fn standing(&self) -> Result<String, Failure> {
        let standing = self.series().ok_or(Error::NoStanding(self.number))?.standing();
        let rules = self.deal().rules();
        Ok(text_of(&Standing {
            deal: standing.deal,
            playing: &standing.playing,
            totals: &standing.totals,
            wins: &standing.wins,
            results: self.results(),
            teams: &rules.match_rule.teams,
            state: raw("{}")?,
            rules: raw(&self.ruleset().json_of(rules))?,
        }))
    }

    pub fn view(&self, watching: Watching, deal: WhichDeal) -> Result<String, Failure> {
        let (game, seat) = (self.game_at(deal)?, self.seat(watching.seat.0)?);
        let view = seat.map_or_else(|| game.mover(), |seat| game.deal().view(seat));
        Ok(text_of(&ViewDocument::of(&view, seat.is_some(), "{}", self.notation())?))
    }

    pub fn events(&self, watching: Watching, span: Span, deal: WhichDeal) -> Result<String, Failure> {
        let (notation, mut documents) = (self.notation(), Vec::new());
        for (Happening { event, r#move, deal }, play) in self.seen(watching, span, deal)? {
            let EventParts { kind, seat, cards: shown, count, to, detail } = event;
            let (table, loose) = play.map(|play| (melds(&play.table, notation), cards(play.loose, notation))).unzip();
            let cards = shown.map(|shown| cards(shown, notation));
            documents.push(EventDocument { kind, r#move, seat, cards, count, to, detail, table, loose, deal });
        }
        Ok(text_of(&documents))
    }

    /// Each event that a seat saw, and for one of laying cards, the play.
    pub fn seen(
        &self,
        watching: Watching,
        span: Span,
        deal: WhichDeal,
    ) -> Result<Vec<(Happening<'_>, Option<&Play>)>, Error> {
        let is_whole = span.whole_match == Some(true) && deal.deal.is_none() && self.series().is_some();
        let games = if is_whole { self.games() } else { vec![self.game_at(deal)?] };
        let (watcher, since) = (self.seat(watching.seat.0)?, span.since.unwrap_or_default().0);
        let (mut number, mut seen) = (0, Vec::new());
        for (place, game) in (0..).zip(games) {
            let deal = is_whole.then_some(place);
            for made in game.moves() {
                number += 1;
                for event in made.events.iter().filter(|_| u64::from(number) >= since) {
                    let play = match (event, &made.action) {
                        (Event::Played { .. }, Action::Play(play)) => Some(play),
                        _ => None,
                    };
                    seen.push((
                        Happening { event: EventParts::of(event).seen_by(watcher), r#move: number, deal },
                        play,
                    ));
                }
            }
            if let Some(seat) = game.resigned() {
                number += 1;
                let event =
                    EventParts { seat: Some(seat), ..EventParts::of(&Event::Ended { end: End::Resigned, seat: None }) };
                seen.extend((u64::from(number) >= since).then_some((Happening { event, r#move: number, deal }, None)));
            }
        }
        Ok(seen)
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
        let action = self.asked(moving, mover)?;
        self.deal().clone().apply(&action, &mut |_| ()).map_err(|error| self.failure(error))?;
        Ok(text_of(&Move::of(&action, self.notation())))
    }

    pub fn apply(&mut self, moving: Moving, mover: Mover) -> Result<String, Failure> {
        self.make(self.asked(moving, mover)?)
    }

    fn asked(&self, moving: Moving, mover: Mover) -> Result<Action, Failure> {
        self.require_turn(mover)?;
        let mut scanner = Dialect::Of(self.deal().rules()).scanner();
        let action = Move::read(moving.r#move.0.0.get())?.action(&self.mover(), &mut scanner);
        action.map_err(|error| Failure::of(error, scanner.notation().or_tiles(self.tiles)))
    }

    pub fn bot_move(&mut self, bot: Bot, is_tidy: bool, mover: Mover) -> Result<String, Failure> {
        self.require_turn(mover)?;
        let choose = || {
            self.deal().require_running()?;
            let view = self.mover();
            Ok(match bot.choose(&view)? {
                Action::Play(play) if is_tidy => {
                    Action::Play(view.position().hint(&play, &mut Budget::new(Budget::HINT))?.play)
                }
                action => action,
            })
        };
        self.make(choose().map_err(|error| self.failure(error))?)
    }

    pub fn default_move(&mut self, mover: Mover) -> Result<String, Failure> {
        self.require_turn(mover)?;
        self.make(self.mover().default_action().map_err(|error| self.failure(error))?)
    }

    /// Makes a move for the seat to move, and gives the JSON of a [`MoveMade`].
    pub fn make(&mut self, action: Action) -> Result<String, Failure> {
        let (seat, written) = (self.deal().public().seat(), Move::of(&action, self.notation()));
        let outcome = match &mut self.played {
            Played::Deal(lone) => lone.game.apply(action),
            Played::Match(series) => series.apply(action),
        };
        Ok(text_of(&MoveMade { seat, r#move: written, status: self.changed(outcome)? }))
    }

    pub fn resign(&mut self, Seated { seat }: Seated) -> Result<String, Failure> {
        let seat = self.seat(Some(seat.0))?.unwrap_or_default();
        let outcome = match &mut self.played {
            Played::Deal(lone) => lone.game.resign(seat),
            Played::Match(series) => series.resign(seat),
        };
        Ok(text_of(&self.changed(outcome)?))
    }

    pub fn undo(&mut self) -> Result<String, Failure> {
        self.keep_moves(self.move_count().checked_sub(1).ok_or(Error::NothingToUndo)?)
    }

    pub fn rewind(&mut self, Rewinding { moves }: Rewinding, deal: WhichDeal) -> Result<String, Failure> {
        let Some(place) = deal.deal else { return self.keep_moves(moves.0 as usize) };
        let moves = Error::unless_within("the number of moves", moves.0, self.game_at(deal)?.move_count() as u64)?;
        self.keep_moves(self.games()[..place.0 as usize].iter().map(|game| game.move_count()).sum::<usize>() + moves)
    }

    fn keep_moves(&mut self, moves: usize) -> Result<String, Failure> {
        let outcome = match &mut self.played {
            Played::Deal(lone) => lone.game.rewind(moves),
            Played::Match(series) => series.rewind(moves),
        };
        Ok(text_of(&self.changed(outcome)?))
    }

    /// The status after a change that had this `outcome`. Every change to the game ends here.
    fn changed(&mut self, outcome: Result<(), Error>) -> Result<Status<'_>, Failure> {
        outcome.map_err(|error| self.failure(error))?;
        self.drafts.clear();
        Ok(self.status())
    }

    pub fn data(&mut self, AppData { data }: AppData) -> Result<String, Failure> {
        let kept = match &mut self.played {
            Played::Deal(lone) => &mut lone.data,
            Played::Match(series) => &mut series.extras[2],
        };
        if let Some(data) = data {
            *kept = checked_data(data.0.0.get())?;
        }
        Ok(data_of(kept).into())
    }

    pub fn save(&self) -> String {
        match &self.played {
            Played::Deal(lone) => lone.to_json(),
            Played::Match(series) => series.to_json(),
        }
    }
}
