//! The methods on drafts. An open game keeps one for each seat, until it moves on.

use super::open_game::OpenGame;
use crate::cards::{Error, Place};
use crate::deal::Action;
use crate::draft::{CardMove, Draft};
use crate::json::documents::cards;
use crate::json::drafts::{DraftDocument, DraftHistory, PileDocument, PublicDraft, StoredDraft};
use crate::json::failure::{Failure, refusal_json};
use crate::json::params::Melds;
use crate::json::requests::{Declaration, KeptDraft, Mover, Seated, Shift, Unfinished};
use crate::json::text_of;
use crate::rules::Dialect;

impl OpenGame {
    pub fn review(&self, unfinished: &Unfinished, Mover { seat }: Mover) -> Result<String, Failure> {
        let seat = self.seat(seat.map(|seat| seat.0))?.unwrap_or(self.deal().public().seat());
        let mut draft = Draft::new(&self.deal().view(seat));
        arrange(&mut draft, unfinished).and_then(|()| self.draft_json(&draft)).map_err(|error| self.failure(error))
    }

    pub fn show_draft(&self, seated: Seated, is_public: bool) -> Result<String, Failure> {
        let (draft, notation) = (self.draft(seated)?, self.notation());
        if !is_public {
            return Ok(self.draft_json(&draft)?);
        }
        let (piles, loose) = (PileDocument::all_of(&draft, notation), cards(draft.loose(), notation));
        Ok(text_of(&PublicDraft { seat: draft.seat(), piles, loose, hand_size: draft.hand().len() }))
    }

    pub fn draft_history(&self, seated: Seated) -> Result<String, Failure> {
        let draft = self.draft(seated)?;
        Ok(text_of(&DraftHistory { can_undo: draft.can_undo(), can_redo: draft.can_redo() }))
    }

    pub fn change_draft(
        &mut self,
        seated: Seated,
        change: &dyn Fn(&mut Draft) -> Result<(), Error>,
    ) -> Result<String, Failure> {
        let mut draft = self.draft(seated)?;
        change(&mut draft).map_err(|error| self.failure(error))?;
        self.keep(draft)
    }

    pub fn reset_draft(&mut self, seated: Seated) -> Result<String, Failure> {
        let mut draft = self.draft(seated)?;
        draft.reset(&self.deal().view(draft.seat()));
        self.keep(draft)
    }

    pub fn load_draft(&mut self, KeptDraft { draft, moves }: KeptDraft) -> Result<String, Failure> {
        let stored = StoredDraft::read(&draft.0.0)?;
        let seat = self.seat(Some(stored.seat as u64))?.unwrap_or_default();
        let (games, last) = (self.games(), self.move_count() as u64);
        let mut moves = Error::unless_within("the number of moves", moves.map_or(last, |moves| moves.0), last)?;
        let mut deal = 0;
        while deal + 1 < games.len() && moves >= games[deal].move_count() {
            (moves, deal) = (moves - games[deal].move_count(), deal + 1);
        }
        let mut then = games[deal].clone();
        then.rewind(moves)?;
        let mut draft = stored.restored(&then.deal().view(seat)).map_err(|error| self.failure(error))?;
        draft.catch_up(&self.deal().view(seat));
        self.keep(draft)
    }

    pub fn commit_draft(&mut self, seated: Seated) -> Result<String, Failure> {
        let draft = self.draft(seated)?;
        self.make(Action::Play(draft.play(&self.deal().view(draft.seat())).map_err(|error| self.failure(error))?))
    }

    fn draft(&self, Seated { seat }: Seated) -> Result<Draft, Error> {
        let seat = self.seat(Some(seat.0))?.unwrap_or_default();
        let kept = self.drafts.iter().find(|draft| draft.seat() == seat);
        Ok(kept.cloned().unwrap_or_else(|| Draft::new(&self.deal().view(seat))))
    }

    fn keep(&mut self, draft: Draft) -> Result<String, Failure> {
        let json = self.draft_json(&draft)?;
        self.drafts.retain(|kept| kept.seat() != draft.seat());
        self.drafts.push(draft);
        Ok(json)
    }

    fn draft_json(&self, draft: &Draft) -> Result<String, Error> {
        let problems = draft.problems(&self.deal().view(draft.seat()))?;
        let problems = problems.iter().map(|problem| refusal_json(problem, self.notation())).collect();
        Ok(text_of(&DraftDocument::of(draft, problems, self.notation())?))
    }
}

pub(super) fn move_cards(draft: &mut Draft, shift: &Shift) -> Result<(), Error> {
    let Shift { cards, source, target, at, picked, split } = shift;
    // A place past any pile stays so on 32 bits.
    let place = |&number: &u64| usize::try_from(number).unwrap_or(usize::MAX);
    let moving = CardMove {
        at: at.map(|at| place(&at.0)),
        picked: picked.as_ref().map(|picked| picked.0.iter().map(place).collect()),
        split: *split == Some(true),
        ..CardMove::new(draft.rules().places(&cards.0)?, source.0, target.as_ref().map(|target| target.0))
    };
    draft.move_cards(&moving).map(drop)
}

pub(super) fn declare(draft: &mut Draft, Declaration { pile, cards }: &Declaration) -> Result<(), Error> {
    draft.declare(pile.0 as u32, &draft.rules().places(&cards.0)?)
}

pub(super) fn arrange(draft: &mut Draft, Unfinished { table, loose }: &Unfinished) -> Result<(), Error> {
    let dialect = Dialect::Of(draft.rules());
    let texts = match &table.0 {
        Melds::Text(text) => std::slice::from_ref(text),
        Melds::Listed(texts) => texts,
    };
    let mut piles: Vec<Vec<Place>> = Vec::new();
    for text in texts {
        piles.extend(dialect.scanner().piles(text, dialect.smallest())?.into_iter().map(|pile| pile.places));
    }
    let loose = loose.as_ref().map(|loose| dialect.scanner().cards(&loose.0)).transpose()?;
    draft.arrange(&piles, loose)
}
