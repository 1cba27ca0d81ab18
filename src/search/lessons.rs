//! What failures teach, so that the search does not fail twice for one reason.

use super::puzzle::{IMPOSSIBLE, State};
use crate::counts::Counts;

/// Why a state cannot be solved within a slack. The reason holds for every state that has no more of the
/// `scarce` cards and no fewer of the `awkward` ones, whatever its other cards.
#[derive(Clone, Copy)]
pub struct Failure {
    /// Every solution loses at least this much.
    pub bound: i32,
    /// The cells of which another copy might help.
    pub scarce: u64,
    /// The cells that cannot all be dealt with.
    pub awkward: u64,
}

impl Failure {
    /// What a search that has to stop fails with. It unwinds at once, since no move can be to blame.
    pub const STOPPED: Failure = Failure { bound: IMPOSSIBLE, scarce: 0, awkward: 0 };

    /// Whether this failure, which came of using the cells `used`, would also come of using `instead`.
    pub fn repeats(&self, used: u64, instead: u64) -> bool {
        used & !instead & self.scarce | instead & !used & self.awkward == 0
    }
}

struct Lesson {
    state: State,
    failure: Failure,
}

/// The latest failures of branching on one cell.
#[derive(Default)]
struct Shelf {
    /// For each lesson, the cells that must be present, and those that must be as they were, present or not.
    /// Most lessons are ruled out by these two words.
    keys: Vec<(u64, u64)>,
    lessons: Vec<Lesson>,
    written: usize,
}

/// The failures of one puzzle. It starts each puzzle empty, so no answer depends on an earlier one.
pub struct Lessons {
    shelves: [Shelf; 52],
    in_use: u64,
    /// How much trouble each card has caused, the older the less.
    trouble: Counts<TROUBLE_BITS>,
}

const TROUBLE_BITS: usize = 5;
const SHELF_SIZE: usize = 128;

impl Default for Lessons {
    fn default() -> Lessons {
        Lessons { shelves: std::array::from_fn(|_| Shelf::default()), in_use: 0, trouble: Counts::default() }
    }
}

impl Lessons {
    pub fn clear(&mut self) {
        (self.in_use, self.trouble) = (0, Counts::default());
    }

    #[inline]
    pub fn learn(&mut self, cell: u64, state: &State, failure: Failure) {
        let shelf = &mut self.shelves[cell.trailing_zeros() as usize];
        if self.in_use & cell == 0 {
            self.in_use |= cell;
            shelf.keys.clear();
            shelf.lessons.clear();
            shelf.written = 0;
        }
        let present = state.cards.present();
        let key = (present, failure.awkward & present | failure.scarce & !present);
        let (lesson, place) = (Lesson { state: *state, failure }, shelf.written % SHELF_SIZE);
        if place < shelf.keys.len() {
            (shelf.keys[place], shelf.lessons[place]) = (key, lesson);
        } else {
            shelf.keys.push(key);
            shelf.lessons.push(lesson);
        }
        shelf.written += 1;
    }

    /// An earlier failure at `cell` that rules out `state` too. `no_better` compares all but the cards.
    #[inline(always)]
    pub fn recall(&self, cell: u64, state: &State, slack: i32, no_better: impl Fn(&State) -> bool) -> Option<Failure> {
        if self.in_use & cell == 0 {
            return None;
        }
        let (shelf, present) = (&self.shelves[cell.trailing_zeros() as usize], state.cards.present());
        let likely =
            shelf.keys.iter().zip(&shelf.lessons).rev().filter(|((was, fixed), _)| (was ^ present) & fixed == 0);
        let holds = |Lesson { state: old, failure }: &&Lesson| {
            state.cards.exceeds(old.cards) & failure.scarce | old.cards.exceeds(state.cards) & failure.awkward == 0
                && failure.bound > slack
                && no_better(old)
        };
        likely.map(|(_, lesson)| lesson).find(holds).map(|lesson| lesson.failure)
    }

    #[inline(always)]
    pub fn note_trouble(&mut self, cells: u64) {
        let overflow = self.trouble.increment(cells);
        if overflow != 0 {
            let planes = self.trouble.0;
            self.trouble.0 = std::array::from_fn(|k| planes.get(k + 1).copied().unwrap_or(overflow));
        }
    }

    /// Those of `cells` that have caused the most trouble.
    #[inline(always)]
    pub fn most_troublesome(&self, cells: u64) -> u64 {
        self.trouble.0.iter().rev().fold(cells, |cells, &plane| crate::grid::prefer(cells, plane))
    }
}
