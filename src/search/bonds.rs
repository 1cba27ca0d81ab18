//! Splitting a task into cases: one for each way to release or keep the bound jokers, and for each opening run.

use super::allot::{self, Progress};
use super::general::{self, Listings};
use super::incumbent::{Done, Incumbent};
use super::task::{Case, Pin, Task};
use super::tuned;
use crate::cards::meld::{LONGEST, Places};
use crate::cards::{Card, CardSet, Cells, Meld, Place};
use crate::rules::{Bond, JokerRule, Release};
use crate::sorting::SmallSort;

pub struct Splitter<'a, 'b, 'c, 'd> {
    /// What every case has in common.
    pub base: Case<'a>,
    pub needs_run: bool,
    pub pins: Vec<Pin>,
    pub blocks: Vec<Meld>,
    pub incumbent: &'a mut Incumbent<'b, 'c>,
    pub listings: &'a mut Listings<'d>,
}

/// A choice for some of the pinned jokers.
#[derive(Clone, Copy)]
struct Branch<'a> {
    task: Task,
    /// Cards that release a joker, of which it has yet to be chosen whether they are from the hand or loose.
    to_meld: CardSet,
    /// The jokers that are still to be decided.
    bonds: &'a [Bond],
    /// How many of the splitter's pins it keeps, and the one that it adds.
    pins: usize,
    new_pin: Option<Pin>,
}

impl<'a> Branch<'a> {
    fn certain(&self, melded: &CardSet) -> CardSet {
        *melded | self.task.required | self.task.loose_required
    }

    /// Takes the next joker that is not released already.
    fn next_bond(&mut self, melded: &CardSet) -> Option<&'a Bond> {
        let at = self.bonds.iter().position(|bond| !bond.is_released_by(self.certain(melded)))?;
        self.bonds = &self.bonds[at..];
        self.bonds.split_off_first()
    }

    /// Adds the branches in which `card` is melded from the hand, and from the loose cards.
    fn meld(&self, card: Card, out: &mut Vec<Branch<'a>>) {
        let (task, to_meld) = (&self.task, self.to_meld.with(card, 0));
        if task.allowed.contains(card) {
            out.push(Branch { task: Task { required: task.required.with(card, 1), ..*task }, to_meld, ..*self });
        }
        if task.loose_allowed.contains(card) {
            let loose_required = task.loose_required.with(card, 1);
            out.push(Branch { task: Task { loose_required, ..*task }, to_meld, ..*self });
        }
    }

    /// Adds the branches in which the joker of `bond` is released, and then those in which it is pinned.
    fn release_or_pin(&mut self, bond: &Bond, base: &Case, out: &mut Vec<Branch<'a>>) {
        if bond.takes_all {
            out.push(Branch { to_meld: bond.faces.without_any(self.certain(base.melded)), ..*self });
        } else {
            bond.faces.distinct().for_each(|card| self.meld(card, out));
            self.task.allowed = self.task.allowed.without_any(bond.faces);
            self.task.loose_allowed = self.task.loose_allowed.without_any(bond.faces);
        }
        let in_group = (base.rules.joker_rule == JokerRule::Anchored).then_some(bond.in_group);
        for face in bond.faces.distinct().filter(|&face| face != bond.place.tile) {
            out.push(Branch { new_pin: Some(Pin { place: Place { face, ..bond.place }, in_group }), ..*self });
        }
    }
}

/// Not inlined, so that each level of `release_frozen` takes little stack.
#[inline(never)]
fn joined(first: &Meld, second: &Meld) -> Meld {
    Meld::of_places(&first.places().chain(second.places()).collect::<Places>())
}

impl Splitter<'_, '_, '_, '_> {
    /// Solves every case of the base's task.
    #[inline]
    pub fn split(&mut self) -> Result<(), Done> {
        let Case { rules, task, table, melded, .. } = self.base;
        let is_intact = |place: usize| place < 64 && task.intact >> place & 1 == 1;
        if task.intact != 0 {
            self.blocks.extend((0..table.len()).filter(|&place| is_intact(place)).map(|place| table[place]));
        }
        let bound = table.iter().enumerate().filter(|&(place, meld)| meld.has_stand_in() && !is_intact(place));
        match rules.joker_rule {
            JokerRule::Free => self.choose_run(task),
            _ if bound.clone().next().is_none() => self.choose_run(task),
            JokerRule::Frozen => {
                let frozen: Vec<_> = bound.map(|(_, meld)| rules.releases(meld, task.allowed)).collect();
                self.release_frozen(task, &frozen, CardSet::EMPTY, self.blocks.len())
            }
            JokerRule::Pinned | JokerRule::Anchored => {
                let mut bonds = Vec::new();
                for (_, meld) in bound {
                    match rules.only_bond(meld) {
                        Some(card) if melded.contains(card) => {}
                        Some(card) => bonds.push(Bond::declared(card, meld.is_group())),
                        None => bonds.extend(rules.bonds(meld).filter(|bond| !bond.is_released_by(*melded))),
                    }
                }
                bonds.small_sort_by_key(|bond| bond.place.face);
                self.release_pinned(task, &bonds)
            }
        }
    }

    /// Each joker is released by cards that get melded, or is declared as one of its faces. There may be a hundred
    /// jokers, so the branches are kept on the heap.
    fn release_pinned(&mut self, task: &Task, bonds: &[Bond]) -> Result<(), Done> {
        let mut pending =
            vec![Branch { task: *task, to_meld: CardSet::EMPTY, bonds, pins: self.pins.len(), new_pin: None }];
        while let Some(mut branch) = pending.pop() {
            self.pins.truncate(branch.pins);
            self.pins.extend(branch.new_pin.take());
            branch.pins = self.pins.len();
            let first_new = pending.len();
            if let Some(card) = branch.to_meld.distinct().next() {
                branch.meld(card, &mut pending);
            } else if let Some(bond) = branch.next_bond(self.base.melded) {
                branch.release_or_pin(bond, &self.base, &mut pending);
            } else {
                self.choose_run(&branch.task)?;
            }
            pending[first_new..].reverse();
        }
        Ok(())
    }

    /// Tries each way to release, or keep, the jokers of each frozen meld. The blocks kept start at `first_block`.
    fn release_frozen(
        &mut self,
        task: &Task,
        frozen: &[Vec<Release>],
        releasing: CardSet,
        first_block: usize,
    ) -> Result<(), Done> {
        let Some((releases, others)) = frozen.split_first() else {
            return self.solve_releasing(task, &releasing);
        };
        for release in releases {
            let releasing = releasing + release.releasing;
            if !releasing.is_subset(task.allowed) {
                continue;
            }
            let Some(block) = release.block else {
                self.release_frozen(task, others, releasing, first_block)?;
                continue;
            };
            self.blocks.push(block);
            self.release_frozen(task, others, releasing, first_block)?;
            self.blocks.pop();
            // A run or a group that holds two blocks can be split between them, but a plugin's meld perhaps cannot.
            for at in first_block..self.blocks.len() {
                let (alone, rules) = (self.blocks[at], self.base.rules);
                if rules.has_own_melds() && rules.most_jokers() > 1 && alone.size() + block.size() <= LONGEST {
                    self.blocks[at] = joined(&alone, &block);
                    self.release_frozen(task, others, releasing, first_block)?;
                    self.blocks[at] = alone;
                }
            }
        }
        Ok(())
    }

    /// Not inlined, so that each level of `release_frozen` takes little stack.
    #[inline(never)]
    fn solve_releasing(&mut self, task: &Task, releasing: &CardSet) -> Result<(), Done> {
        self.choose_run(&Task { required: task.required | *releasing, ..*task })
    }

    #[inline]
    fn choose_run(&mut self, task: &Task) -> Result<(), Done> {
        let rules = self.base.rules;
        if !self.needs_run || !task.required.is_empty() && rules.shortest_runs(task.required).next().is_some() {
            return self.solve(task);
        }
        rules
            .shortest_runs(task.allowed)
            .try_for_each(|run| self.solve(&Task { required: task.required | run, ..*task }))
    }

    fn solve(&mut self, task: &Task) -> Result<(), Done> {
        let case = Case { task, pins: &self.pins, blocks: &self.blocks, ..self.base };
        let is_tuned = tuned::fits(&case);
        if is_tuned && tuned::is_short_of_points(&case) {
            return self.incumbent.step();
        }
        let progress = allot::solve(&case, is_tuned, self.incumbent)?;
        if progress == Progress::Solved {
            return Ok(());
        }
        if is_tuned {
            return tuned::solve(&case, progress == Progress::NeedsCounters, self.incumbent);
        }
        self.incumbent.blame.scarce = Cells::ALL;
        general::solve(&case, self.incumbent, self.listings)
    }
}
