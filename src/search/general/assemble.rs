//! Turning a solution's moves into a play, and finding a place for the jokers that are left over.

use super::layers::Layers;
use super::puzzle::{Counters, Move, Puzzle, held};
use crate::cards::meld::Places;
use crate::cards::{Card, CardSet, Meld, Place, Play};
use crate::rules::{OpeningJokers, Symbols};
use crate::sorting::SmallSort;

impl<const W: usize> Puzzle<'_, W> {
    /// Melds of all the jokers that are left and nothing else, if some meet the `counters`.
    pub fn joker_melds(&self, counters: Counters) -> Option<Vec<Move<W>>> {
        let counts =
            self.case.threshold.is_some_and(|opening| !opening.uses_table && opening.jokers == OpeningJokers::Count);
        let source = self.sources.first().filter(|source| source.takes.present().is_empty());
        let patterns = source.map_or(&[][..], |source| &source.section.patterns);
        let longest = usize::from(counters.jokers.min(source.map_or(0, |source| source.room)));
        // The best melds for each number of jokers, and their worth.
        let mut best: Vec<Option<(i32, Vec<Move<W>>)>> = vec![Some((0, Vec::new()))];
        for jokers in 1..=usize::from(counters.jokers) {
            let fitting =
                patterns.iter().enumerate().take_while(|(_, pattern)| pattern.word.len() <= longest.min(jokers));
            let totals = fitting.filter_map(|(at, pattern)| {
                let (worth, others) = best[jokers - pattern.word.len()].as_ref()?;
                Some((worth + pattern.worth * i32::from(counts), at, others))
            });
            let chosen = totals.max_by_key(|&(worth, ..)| worth).zip(source).map(|((worth, at, others), source)| {
                let last =
                    Move { source: 0, pattern: at as u32, used: source.takes, jokers: patterns[at].word.len() as u8 };
                (worth, others.iter().copied().chain([last]).collect())
            });
            best.push(chosen);
        }
        let (worth, moves) = best.pop()??;
        (counters.need == 0 && worth >= counters.short.into()).then_some(moves)
    }

    /// Makes one of `moves` a place longer, if a joker is all that it takes.
    fn lengthen(&self, moves: &mut [Move<W>]) -> Option<()> {
        let longer = |made: &Move<W>| {
            let (source, own) = (&self.sources[usize::from(made.source)], self.pattern(made));
            let has_pin = self.pins().any(|pin| made.used.present().has(pin.0));
            let section = Some(source.section).filter(|_| made.jokers < source.room && !has_pin)?;
            let is_longer = |&at: &usize| {
                let (mut others, other) = (section.patterns[at].naturals.iter(), &section.patterns[at]);
                other.naturals.len() == own.naturals.len() + 1
                    && own.naturals.iter().all(|one| others.any(|it| it == one))
            };
            let item = own.naturals.first().map(|&symbol| symbol.into()).or(source.takes.present().first())?;
            let at = self
                .candidates(source, item)
                .iter()
                .flat_map(|batch| batch.each(batch.all()))
                .filter(is_longer)
                .max_by_key(|&at| section.patterns[at].worth)?;
            Some(Move { pattern: at as u32, jokers: made.jokers + 1, ..*made })
        };
        let (at, made) = moves.iter().enumerate().find_map(|(at, made)| Some((at, longer(made)?)))?;
        moves[at] = made;
        Some(())
    }

    /// Adds the `specials` that `moves` leave over to their melds, or names one that has no place there.
    pub fn place_specials(&self, moves: &mut [Move<W>], specials: Symbols<W>) -> Result<(), usize> {
        let mut left =
            moves.iter().fold(self.root.items.within(specials), |left, made| left.minus(&made.used.within(specials)));
        while let Some(special) = (left.exceeds(&self.optional) | left.exceeds(&self.loose) & self.positive).first() {
            let one = Symbols::one(special);
            let with_special = |made: &Move<W>| {
                let takes = self.sources[usize::from(made.source)].takes.plus(one);
                let wild = made.jokers + self.pins().filter(|pin| made.used.present().has(pin.0)).count() as u8;
                let source = self.sources.iter().position(|source| source.takes == takes && source.room >= wild)?;
                let pattern = self.sources[source].section.with_naturals(&self.pattern(made).naturals)?;
                Some(Move { source: source as u16, pattern: pattern as u32, used: made.used.plus(one), ..*made })
            };
            let (at, made) =
                moves.iter().enumerate().find_map(|(at, made)| Some((at, with_special(made)?))).ok_or(special)?;
            (moves[at], left) = (made, left.minus(&Layers::once(one)));
        }
        Ok(())
    }

    /// The play that `moves` make, if it meets the conditions that the puzzle ignored.
    pub fn play(&self, mut moves: Vec<Move<W>>) -> Option<Play> {
        let (case, task) = (self.case, self.case.task);
        let forced = *case.melded + self.certain + task.loose_required;
        let is_joker = |card| self.grammar.is_joker(card);
        let mut jokers: Vec<Card> = (forced - held(case)).only(is_joker).iter().collect();
        self.keep_blocks(&mut moves);
        let used: usize = moves.iter().map(|made| usize::from(made.jokers)).sum();
        let spare = (task.loose_allowed - task.loose_required).only(is_joker);
        jokers.extend(spare.iter().take(used.saturating_sub(jokers.len())));
        (used..jokers.len()).try_for_each(|_| self.lengthen(&mut moves))?;

        let mut melds: Vec<Places> = moves.iter().map(|made| self.places(made)).collect();
        // A card of a wild rank is best placed as itself.
        for as_itself in [true, false] {
            for place in melds.iter_mut().flatten().filter(|place| place.tile == VACANT) {
                if let Some(at) = jokers.iter().position(|&joker| !as_itself || joker == place.face) {
                    place.tile = jokers.remove(at);
                }
            }
        }
        let chosen = melds.iter().flatten().map(|place| place.tile).collect::<CardSet>() - forced;
        let in_hand = task.allowed - self.certain;
        let cards = self.certain + (chosen & in_hand);
        let as_before = |meld: Meld| {
            case.blocks.iter().copied().find(|&block| block == meld && self.is_as_laid(block)).unwrap_or(meld)
        };
        let mut table: Vec<Meld> = melds.iter().map(|places| as_before(Meld::of_places(places))).collect();
        if !self.opens(cards, &moves) || !(task.fewest..=task.most).contains(&cards.len()) {
            return None;
        }
        table.extend_from_slice(case.untouched);
        table.small_sort_by_cached_key(Meld::lowest);
        Some(Play { cards, table, loose: *case.loose - task.loose_required - (chosen - in_hand) })
    }

    /// Adds a move for each block that `moves` leave as it is.
    fn keep_blocks(&self, moves: &mut Vec<Move<W>>) {
        for (place, source) in self.sources.iter().enumerate().filter(|(_, source)| source.block.is_some()) {
            let is_bare = source.section.specials.is_empty() && source.section.patterns[0].naturals.is_empty();
            if is_bare && moves.iter().all(|made| !made.used.present().meets(source.takes.present())) {
                moves.push(Move { source: place as u16, pattern: 0, used: source.takes, jokers: 0 });
            }
        }
    }

    /// Whether a block is a meld in the order in which it has its cards.
    fn is_as_laid(&self, block: Meld) -> bool {
        block.classic().is_some() || self.grammar.accepts_as_laid(&block.listed())
    }

    /// The places of a move, with those of its free jokers vacant.
    fn places(&self, made: &Move<W>) -> Places {
        let block = self.sources[usize::from(made.source)].block;
        let mut given: Vec<Place> = block.into_iter().flat_map(|at| self.case.blocks[at].places()).collect();
        let pins = self.pins().zip(self.case.pins).filter(|(pin, _)| made.used.present().has(pin.0));
        given.extend(pins.map(|(_, pin)| pin.place));
        let mut left = made.used;
        let mut fill = |&symbol: &u8| {
            let (face, item) = (self.grammar.cards()[usize::from(symbol)], Symbols::one(symbol.into()));
            match given.iter().position(|place| place.face == face) {
                Some(at) => given.remove(at),
                None if !left.present().meets(item) => Place { tile: VACANT, face },
                None => {
                    left = left.minus(&Layers::once(item));
                    Place::of(face)
                }
            }
        };
        self.pattern(made).word.iter().map(&mut fill).collect()
    }

    fn opens(&self, cards: CardSet, moves: &[Move<W>]) -> bool {
        let (rules, Some(opening)) = (self.case.rules, self.case.threshold) else { return true };
        let worth = match opening.uses_table {
            true => cards.iter().map(|card| rules.card_worth(opening, card)).sum::<i32>(),
            false => moves.iter().map(|made| self.meld_worth(opening, made)).sum(),
        };
        worth >= opening.points
    }
}

/// A placeholder for a joker that is not chosen yet. No card has its number.
const VACANT: Card = Card::at(255);
