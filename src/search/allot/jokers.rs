//! Deciding which cards the free jokers stand for.
//!
//! A joker is an extra copy of some card. Each is given a *zone* of cells in which a better solution needs one, and
//! counts as a copy of all of them. If even that fails, so does every choice; otherwise a zone is halved.

use super::allotter::Allotter;
use super::bounds::Bounds;
use super::layers::Layers;
use super::shares::Shares;
use super::word::{ROWS, Word};

/// The most jokers that rules may have.
pub const MOST_JOKERS: usize = 6;
/// With a wider zone than this, the bounds rule out almost nothing.
const WIDEST_ZONE: u32 = 24;

#[derive(Clone, Copy)]
struct Jokers<W> {
    zones: [W; MOST_JOKERS],
    /// How many have no zone yet. The zones of the others follow theirs, which are empty.
    left: usize,
    /// Where those may be. Every choice that has one elsewhere has been tried.
    allowed: W,
    /// Cards of the hand that those need not help, since every choice that does has been tried.
    tried: W,
}

impl<W: Word> Jokers<W> {
    /// The same, with one more joker in `zone`.
    fn with(mut self, zone: W) -> Self {
        self.left -= 1;
        self.zones[self.left] = zone;
        self
    }

    /// The size and the place of the widest zone, unless every joker has one cell.
    #[inline(always)]
    fn widest(&self) -> Option<(u32, usize)> {
        (self.left..MOST_JOKERS).filter(|&at| self.zones[at].several()).map(|at| (self.zones[at].count(), at)).max()
    }

    /// Its place, and its two halves.
    #[inline(always)]
    fn halves(&self) -> Option<(usize, [W; 2])> {
        let (size, at) = self.widest()?;
        let upper = (0..size / 2).fold(self.zones[at], |rest, _| rest.without_lowest());
        Some((at, [self.zones[at] & !upper, upper]))
    }
}

/// Where jokers could let one more copy of a card be melded: one by itself, and else only two or more together.
#[derive(Clone, Copy)]
struct Help<W> {
    alone: W,
    together: W,
}

impl<W: Word, const N: usize, const C: usize> Allotter<'_, '_, W, N, C> {
    /// Improves the solution over every choice for the jokers.
    pub fn place_jokers(&mut self) {
        let jokers = Jokers {
            zones: [W::EMPTY; MOST_JOKERS],
            left: self.puzzle.jokers,
            allowed: self.puzzle.board.homes,
            tried: W::EMPTY,
        };
        self.place(jokers);
    }

    #[inline]
    fn copies(&self, jokers: &Jokers<W>) -> Layers<W, C> {
        let zones = &jokers.zones[jokers.left..self.puzzle.jokers];
        zones.iter().fold(Layers::EMPTY, |copies, &zone| copies + Layers([self.puzzle.board.both(zone)]))
    }

    /// Gives the next joker a zone, in each way that there is need of.
    fn place(&mut self, mut jokers: Jokers<W>) {
        if jokers.left == 0 {
            return self.bisect(jokers, self.bounds(self.copies(&jokers)), false);
        }
        let mut is_tried = false;
        while self.step() {
            let copies = self.copies(&jokers);
            let mut bounds = self.bounds(copies);
            let (cards, live) = (bounds.cards.resized(), self.live(&bounds));
            let homes = self.puzzle.board.homes;
            let (stranded, excess) = (self.must.exceeds(live) & homes, self.loss(live | self.must) - self.slack);
            if jokers.left == 1 && (stranded.any() || excess > 0) {
                let zone = self.last_zone(jokers.allowed, cards, live, excess);
                return self.place_in(jokers, zone);
            }
            if stranded.any() {
                let helps = stranded.each().map(|cell| self.help(cell, cards, live, jokers.allowed));
                let Some(help) = helps.min_by_key(|help| help.alone.count()) else { return };
                return self.place_helping(jokers, help);
            }
            // What the table needs is dealt with before what the hand would like.
            if excess > 0 && self.narrow(&mut bounds.clone(), i32::MAX).is_none() {
                let zone = self.conflict(&jokers, copies, i32::MAX);
                return self.place_in(jokers, zone);
            }
            if excess > 0 {
                // A card of the hand gets jokers, or else it stays there.
                let Some((cell, help)) = self.help_for_hand(&jokers, cards, live) else { return };
                self.place_helping(jokers, help);
                (jokers.allowed, jokers.tried) = (jokers.allowed & !help.alone, jokers.tried | cell);
            } else if is_tried || self.narrow(&mut bounds, self.slack).is_none() {
                let zone = match jokers.left {
                    1 => jokers.allowed & self.useful(cards.present()),
                    _ => self.conflict(&jokers, copies, self.slack),
                };
                return self.place_in(jokers, zone);
            } else if let Some((at, [lower, upper])) = jokers.halves() {
                (jokers.zones[at], jokers.tried) = (lower, W::EMPTY);
                self.place(jokers);
                (jokers.zones[at], jokers.allowed) = (upper, jokers.allowed & !lower);
            } else {
                self.improve(bounds, copies);
                is_tried = true;
            }
        }
    }

    #[inline(always)]
    fn place_in(&mut self, jokers: Jokers<W>, zone: W) {
        if zone.any() {
            self.place(jokers.with(zone));
        }
    }

    fn place_helping(&mut self, jokers: Jokers<W>, Help { alone, together }: Help<W>) {
        self.place_in(jokers, alone);
        if together.several() && self.puzzle.case.rules.most_jokers() > 1 {
            self.place_in(Jokers { allowed: jokers.allowed & !alone, ..jokers }.with(together), together);
        }
    }

    /// Halves the zones, which every joker has, until each is one cell. `is_narrow` if none is too wide to test.
    fn bisect(&mut self, mut jokers: Jokers<W>, mut bounds: Bounds<W, N, C>, mut is_narrow: bool) {
        loop {
            let copies = self.copies(&jokers);
            bounds.cards = copies + self.natural;
            if !jokers.zones.iter().any(|zone| zone.several()) {
                return self.improve(bounds, copies);
            }
            is_narrow = is_narrow || jokers.widest().is_none_or(|(size, _)| size <= WIDEST_ZONE);
            if is_narrow
                && !(self.step() && self.narrow(&mut bounds, self.slack).is_some() && self.trim(&mut jokers, &bounds))
            {
                return;
            }
            if let Some((at, [lower, upper])) = jokers.halves() {
                jokers.zones[at] = lower;
                self.bisect(jokers, bounds, is_narrow);
                jokers.zones[at] = upper;
            }
        }
    }

    /// Leaves in each zone only the cells that have use for a joker, or the one that needs this very joker.
    /// False if too many cells need one.
    #[inline(always)]
    fn trim(&self, jokers: &mut Jokers<W>, bounds: &Bounds<W, N, C>) -> bool {
        let (board, zones) = (&self.puzzle.board, &mut jokers.zones[..self.puzzle.jokers]);
        let beyond = |shares: Shares<W, N>| (shares.total::<C>(board) - self.natural).present() & board.homes;
        let (usable, needy) = (beyond(bounds.most), beyond(bounds.least));
        let shared = zones.iter().fold(Layers::<W, 2>::EMPTY, |count, &zone| count + Layers([zone])).0[1];
        zones.iter_mut().all(|zone| {
            let own = *zone & needy & !shared;
            *zone = zone.prefer(own) & usable;
            !own.several()
        })
    }

    /// The copies that have a meld among their neighbours, whatever those are needed for.
    #[inline(never)]
    fn live(&self, bounds: &Bounds<W, N, C>) -> Layers<W, N> {
        let (capacity, most) = (&self.capacity, bounds.most);
        let most = Shares { runs: capacity.in_runs(most.runs), groups: capacity.in_groups(most.groups) };
        bounds.cards.resized() & most.total(&capacity.board)
    }

    /// The help for a `cell` that has more `cards` than are `live`.
    #[inline(never)]
    fn help(&self, cell: W, cards: Layers<W, N>, live: Layers<W, N>, allowed: W) -> Help<W> {
        let board = &self.puzzle.board;
        let (copies, places) = (live.within(cell).depth(), board.both(cell) & board.in_runs);
        let (scarce, rank) = (!cards.0[copies], cell.whole_rows() & board.in_groups);
        let (mut alone, mut together) = (W::EMPTY, W::EMPTY);
        if copies > 0 || self.capacity.has_blocks() {
            alone = (places.spread(board.min_run - 1) & board.in_runs | rank) & scarce;
        } else {
            let shortest = W::FIRSTS & W::first_rows(board.min_run);
            for place in places.each() {
                let starts = (0..board.min_run).map_while(|lower| place.index().checked_sub(W::ROW * lower));
                for start in starts.filter(|start| start / W::ROW + board.min_run <= ROWS) {
                    let run = shortest << start;
                    let lacking = (run & scarce).only_if(!run.meets(!board.in_runs));
                    (alone, together) = (alone | lacking.only_if(!lacking.several()), together | lacking);
                }
            }
            alone |= rank & scarce & (!scarce).row_counts().rows_with(board.min_group - 1);
            together |= rank & scarce;
        }
        let alone = board.home(alone);
        Help { alone: alone & allowed, together: board.home(together) & allowed & !alone }
    }

    /// A costly card that jokers could help, and how. `None` if those beyond help already lose too much.
    fn help_for_hand(&self, jokers: &Jokers<W>, cards: Layers<W, N>, live: Layers<W, N>) -> Option<(W, Help<W>)> {
        let (mut hopeless, mut chosen) = (jokers.tried, None::<(u32, W, Help<W>)>);
        for cell in (self.owed.exceeds(live) & self.puzzle.board.homes & !jokers.tried).each() {
            let help = self.help(cell, cards, live, jokers.allowed);
            let width = help.alone.count();
            if width == 0 && !help.together.several() {
                hopeless |= cell;
            } else if chosen.is_none_or(|(widest, ..)| width > widest) {
                chosen = Some((width, cell, help));
            }
        }
        chosen
            .filter(|_| self.loss(self.owed.choosing(live, hopeless)) <= self.slack)
            .map(|(_, cell, help)| (cell, help))
    }

    /// Where the last joker helps every card that must be melded, and enough others to lose `excess` less.
    fn last_zone(&self, mut zone: W, cards: Layers<W, N>, live: Layers<W, N>, excess: i32) -> W {
        let homes = self.puzzle.board.homes;
        for cell in (self.must.exceeds(live) & homes).each() {
            zone = self.help(cell, cards, live, zone).alone;
            if !zone.any() {
                return zone;
            }
        }
        if excess <= 0 {
            return zone;
        }
        let costly = (self.owed.exceeds(live | self.must) & homes).each();
        let helped = costly
            .fold(Layers::<W, 4>::EMPTY, |helped, cell| helped + Layers([self.help(cell, cards, live, zone).alone]));
        helped.0[((excess - 1) / self.puzzle.heaviest).min(3) as usize]
    }

    /// The cells at which one joker could be in a meld with `present` cards.
    fn useful(&self, present: W) -> W {
        let board = &self.puzzle.board;
        if self.capacity.has_blocks() {
            return board.homes;
        }
        // The first cells of the runs that lack no card, and of those that lack at most one.
        let in_runs = board.in_runs;
        let (_, starts) = (1..board.min_run).fold((in_runs & present, in_runs), |(whole, nearly), _| {
            (whole.down() & in_runs & present, (whole.down() | nearly.down() & present) & in_runs)
        });
        let runs = (1..board.min_run).fold(starts, |cells, _| cells | cells.up());
        board.home(runs | present.row_counts().rows_with(board.min_group - 1) & board.in_groups)
    }

    /// A few ranks in which a solution needs another joker, since it fails even with jokers at all other cells.
    #[inline(never)]
    fn conflict(&mut self, jokers: &Jokers<W>, copies: Layers<W, C>, slack: i32) -> W {
        let mut zone = jokers.allowed;
        for width in [4, 2] {
            for first in (0..ROWS).step_by(width as usize) {
                let rest = zone & !(W::first_rows(width) << (W::ROW * first));
                if rest != zone && self.step() {
                    let elsewhere = Layers([self.puzzle.board.both(jokers.allowed & !rest); C]);
                    if self.narrow(&mut self.bounds(copies | elsewhere), slack).is_none() {
                        zone = rest;
                    }
                }
            }
        }
        zone
    }
}
