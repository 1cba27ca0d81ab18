//! A dual simplex method for small covering programs whose demands keep changing.
//!
//! Its arithmetic is inexact, so callers round its prices, and check what they prove in integers.

use crate::chance::Chance;

/// Prices are multiplied by this and rounded. That is exact for nearly every price.
pub const PRICE_SCALE: i64 = 5040;
const TOLERANCE: f64 = 1e-6;
const NOISE: f64 = 1e-11;
/// This is added to each reduced cost in the ratio test, so that a tie goes to the large entry, which rounds less.
const LEAST_COST: f64 = 1e-9;
/// The greatest random cost that is added to a column, to keep the method from cycling.
const PERTURBATION: f64 = 2e-6;

/// A row or a column, and the matrix's entry there.
type Entry = (u32, f32);

/// The columns of a program. Each is a variable from 0 to its limit. The first are the rows' slacks, which cost nothing.
pub struct Program {
    rows: usize,
    /// The entries of all the columns, and where each column's begin.
    entries: Vec<Entry>,
    starts: Vec<usize>,
    costs: Vec<f64>,
    limits: Vec<f64>,
    chance: Chance,
}

impl Program {
    /// A program with a row for each of the `slacks`, which say how much of its demand may go unmet.
    pub fn new(slacks: impl Iterator<Item = f64>) -> Program {
        let limits: Vec<f64> = slacks.collect();
        let rows = limits.len();
        let (entries, starts) = ((0..rows as u32).map(|row| (row, 1.0)).collect(), (0..=rows).collect());
        Program { rows, entries, starts, costs: vec![0.0; rows], limits, chance: Chance::new(&[]) }
    }

    /// Adds a column, each unit of which adds one to the rows `plus`, and takes one from the row `minus`.
    /// A row may be repeated. The cost may not be negative.
    pub fn add(&mut self, plus: impl IntoIterator<Item = usize>, minus: Option<usize>, cost: f64, limit: f64) {
        self.entries.extend(plus.into_iter().map(|row| (row as u32, 1.0)));
        self.entries.extend(minus.map(|row| (row as u32, -1.0)));
        self.starts.push(self.entries.len());
        self.costs.push(cost + PERTURBATION * (1024 + self.chance.below(1024)) as f64 / 2048.0);
        self.limits.push(limit);
    }

    pub fn columns(&self) -> usize {
        self.costs.len()
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    /// The rows in which a column has its entries.
    pub fn rows_of(&self, column: usize) -> impl Iterator<Item = usize> + Clone {
        self.column(column).iter().map(|&(row, _)| row as usize)
    }

    fn column(&self, column: usize) -> &[Entry] {
        &self.entries[self.starts[column]..self.starts[column + 1]]
    }
}

/// The result of one pivot.
pub enum Progress {
    Pivoted,
    Optimal,
    /// The demands cannot be met: at these prices their total is positive, and no column's is.
    Infeasible(Vec<f64>),
}

/// The cheapest way to meet each row's demand exactly.
pub struct Simplex {
    program: Program,
    /// The program's entries by rows.
    rows: Vec<Vec<Entry>>,
    demands: Vec<f64>,
    /// For each column: its reduced cost, and which way it can move (0 if it is basic).
    reduced: Vec<f64>,
    direction: Vec<f64>,
    /// The basic columns, their values and their limits.
    basis: Vec<usize>,
    values: Vec<f64>,
    limits: Vec<f64>,
    /// For each row in turn, how the values change with its demand.
    inverse: Vec<f64>,
    /// An estimate of the squared length of each row of the inverse.
    lengths: Vec<f64>,
    prices: Vec<f64>,
    /// The pivot's row of the inverse, where that is not zero.
    involved: Vec<(usize, f64)>,
    /// Each column's entry in the row of the pivot, and those that could enter there.
    entries: Vec<f64>,
    candidates: Vec<u32>,
    /// How the values change with the entering column.
    change: Vec<f64>,
}

impl Simplex {
    /// The rows demand nothing yet.
    pub fn new(program: Program) -> Simplex {
        let (rows, columns) = (program.rows, program.columns());
        let mut by_row: Vec<_> = (0..rows).map(|_| Vec::with_capacity(program.entries() / rows)).collect();
        for at in 0..columns {
            program.column(at).iter().for_each(|&(row, entry)| by_row[row as usize].push((at as u32, entry)));
        }
        let (entries, candidates) = (vec![0.0; columns], vec![0; columns]);
        let (demands, change) = (vec![0.0; rows], vec![0.0; rows]);
        let (reduced, direction, basis, values, limits, inverse, lengths, prices, involved) = Default::default();
        let mut simplex = Simplex {
            program,
            rows: by_row,
            demands,
            entries,
            candidates,
            change,
            reduced,
            direction,
            basis,
            values,
            limits,
            inverse,
            lengths,
            prices,
            involved,
        };
        simplex.restart();
        simplex
    }

    /// Goes back to the basis of slacks, which has no rounding errors.
    fn restart(&mut self) {
        let Program { rows, ref costs, ref limits, .. } = self.program;
        self.reduced.clone_from(costs);
        self.direction = (0..costs.len()).map(|at| f64::from(u8::from(at >= rows))).collect();
        (self.basis, self.values, self.limits) = ((0..rows).collect(), self.demands.clone(), limits[..rows].to_vec());
        (self.inverse, self.lengths, self.prices) = (vec![0.0; rows * rows], vec![1.0; rows], vec![0.0; rows]);
        self.inverse.iter_mut().step_by(rows + 1).for_each(|entry| *entry = 1.0);
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Adds a column that costs nothing. If it is worth making at the present prices, it starts at its `limit`.
    pub fn add(&mut self, plus: impl IntoIterator<Item = usize>, limit: f64) {
        let (at, rows) = (self.program.columns(), self.program.rows);
        self.program.add(plus, None, 0.0, limit);
        let reduced = self.program.costs[at] - self.program.rows_of(at).map(|row| self.prices[row]).sum::<f64>();
        for row in self.program.rows_of(at) {
            self.rows[row].push((at as u32, 1.0));
            if reduced < 0.0 {
                add_multiple(&mut self.values, -limit, &self.inverse[row * rows..]);
            }
        }
        self.reduced.push(reduced);
        self.direction.push(if reduced < 0.0 { -1.0 } else { 1.0 });
        self.entries.push(0.0);
        self.candidates.push(0);
    }

    pub fn add_demand(&mut self, row: usize, amount: f64) {
        self.demands[row] += amount;
        add_multiple(&mut self.values, amount, &self.inverse[row * self.program.rows..]);
    }

    /// What a unit of each row's demand costs at least.
    pub fn prices(&self) -> &[f64] {
        &self.prices
    }

    /// The basic columns and their values.
    pub fn solution(&self) -> impl Iterator<Item = (usize, f64)> {
        self.basis.iter().copied().zip(self.values.iter().copied())
    }

    /// Brings the basic column that is furthest out of bounds to its bound.
    pub fn pivot(&mut self) -> Progress {
        let Some((place, excess)) = self.worst_place() else { return Progress::Optimal };
        let (sign, rows) = (excess.signum(), self.program.rows);
        let row = self.inverse[place..].iter().step_by(rows).map(|entry| sign * entry);
        self.involved.clear();
        self.involved.extend(row.clone().enumerate().filter(|(_, entry)| entry.abs() > NOISE));
        let entering = self.entering();
        // This entry would be exact but for rounding errors, which add up over thousands of pivots.
        if (self.entries[self.basis[place]] - sign).abs() > TOLERANCE {
            self.restart();
            return Progress::Pivoted;
        }
        let Some(entering) = entering else {
            return Progress::Infeasible(self.inverse[place..].iter().step_by(rows).map(|one| sign * one).collect());
        };
        let step = self.reduced[entering] / self.entries[entering];
        self.involved.iter().for_each(|&(at, entry)| self.prices[at] += step * entry);
        add_multiple(&mut self.reduced, -step, &self.entries);

        let (limit, leaving, change) = (self.program.limits[entering], self.basis[place], &mut self.change[..]);
        change.fill(0.0);
        for &(row, entry) in self.program.column(entering) {
            add_multiple(change, entry.into(), &self.inverse[row as usize * rows..]);
        }
        let (pivot, start) = (change[place], if self.direction[entering] < 0.0 { limit } else { 0.0 });
        add_multiple(&mut self.values, -excess / pivot, change);
        (self.values[place], self.limits[place], self.basis[place]) = (start + excess / pivot, limit, entering);
        self.direction[leaving] = if self.program.limits[leaving] > 0.0 { -sign } else { 0.0 };
        self.direction[entering] = 0.0;

        let length = self.involved.iter().map(|(_, entry)| entry * entry).sum::<f64>() / (pivot * pivot);
        for (known, change) in self.lengths.iter_mut().zip(&*change) {
            let least = change * change * length;
            *known = if least > *known { least } else { *known };
        }
        self.lengths[place] = length;
        change[place] -= 1.0;
        for &(at, entry) in &self.involved {
            add_multiple(&mut self.inverse[at * rows..], -sign * entry / pivot, change);
        }
        Progress::Pivoted
    }

    /// The place in the basis whose value is furthest out of bounds for the length of its row, and how far.
    fn worst_place(&self) -> Option<(usize, f64)> {
        let (mut worst, mut score) = (None, 0.0);
        for (place, ((&value, limit), length)) in self.values.iter().zip(&self.limits).zip(&self.lengths).enumerate() {
            let excess = if value < 0.0 { -value } else { value - limit };
            if (excess > TOLERANCE) & (excess * excess > score * length) {
                (worst, score) = (Some((place, excess.copysign(value))), excess * excess / length);
            }
        }
        worst
    }

    /// The ratio test: the column whose reduced cost first reaches zero as the prices move along the pivot's row.
    fn entering(&mut self) -> Option<usize> {
        let (entries, candidates, mut count) = (&mut self.entries[..], &mut self.candidates[..], 0);
        entries.fill(0.0);
        for &(at, factor) in &self.involved {
            self.rows[at].iter().for_each(|&(column, entry)| entries[column as usize] += f64::from(entry) * factor);
        }
        for (at, (entry, direction)) in entries.iter().zip(&self.direction).enumerate() {
            candidates[count] = at as u32;
            count += usize::from(entry * direction > TOLERANCE);
        }
        let ratio = |at: usize| ((self.reduced[at] * self.direction[at]).max(0.0) + LEAST_COST) / entries[at].abs();
        let ratios = candidates[..count].iter().map(|&at| at as usize).map(|at| (at, ratio(at)));
        ratios.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(at, _)| at)
    }
}

/// A price as a whole number of parts of [`PRICE_SCALE`].
pub fn scaled(price: f64) -> i64 {
    // The limit keeps every sum far from overflow.
    ((price * PRICE_SCALE as f64 + 0.5f64.copysign(price)) as i64).clamp(-1 << 48, 1 << 48)
}

/// Whether a column's value is not a whole number.
pub fn is_split(amount: f64) -> bool {
    (amount + 0.01) - f64::from((amount + 0.01) as i32) > 0.02
}

/// The longer of the two is cut to the other's length.
#[inline(always)]
fn add_multiple(sum: &mut [f64], factor: f64, other: &[f64]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += factor * other;
    }
}
