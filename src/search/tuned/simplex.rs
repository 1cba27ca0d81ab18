//! A dual simplex method for small covering programs whose demands keep changing.
//!
//! Its arithmetic is inexact, so callers check its results in integers.

/// The last row is in no program: it pads the columns.
pub const ROWS: usize = 64;
pub const NO_ROW: u8 = ROWS as u8 - 1;
pub type Vector = [f64; ROWS];

const TOLERANCE: f64 = 1e-6;
const NOISE: f64 = 1e-11;

/// A variable from 0 to `most`. Each unit of it adds one to the rows `plus`, and takes one from the row `minus`.
#[derive(Clone, Copy)]
pub struct Column {
    pub plus: [u8; 5],
    pub minus: u8,
    pub cost: f64,
    pub most: f64,
}

impl Column {
    fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        let entries = self.plus.into_iter().map(|row| (row, 1.0)).chain([(self.minus, -1.0)]);
        entries.filter(|entry| entry.0 != NO_ROW).map(|(row, sign)| (row.into(), sign))
    }
}

/// The result of one pivot.
pub enum Progress {
    Pivoted,
    Optimal,
    /// The demands cannot be met: at these prices their total is positive, and no column's is.
    Infeasible(Box<Vector>),
}

/// The cheapest way to meet each row's demand exactly. The first columns are the rows' slacks, which cost nothing.
pub struct Simplex {
    columns: Vec<Column>,
    /// The same by rows: the columns in which each has an entry, and that entry.
    rows: Vec<Vec<(usize, f64)>>,
    /// For each column: its reduced cost, and which way it can move (0 if it is basic).
    reduced: Vec<f64>,
    direction: Vec<f64>,
    /// Each column's entry in the row of the pivot, and those that could enter there.
    entries: Vec<f64>,
    candidates: Vec<usize>,
    /// The basic columns, their values and their limits.
    basis: Vec<usize>,
    values: Vector,
    limits: Vector,
    /// For each row, how the values change with its demand.
    inverse: Vec<Vector>,
    /// An estimate of the squared length of each row of the inverse.
    lengths: Vector,
    prices: Vector,
}

impl Simplex {
    /// A program of `rows` rows that demand nothing yet. No cost may be negative.
    pub fn new(rows: usize, columns: Vec<Column>) -> Simplex {
        let unit = |row| std::array::from_fn(|other| f64::from(u8::from(row == other)));
        let mut by_row: Vec<_> = (0..rows).map(|_| Vec::with_capacity(ROWS)).collect();
        for (at, column) in columns.iter().enumerate() {
            column.entries().for_each(|(row, entry)| by_row[row].push((at, entry)));
        }
        Simplex {
            rows: by_row,
            reduced: columns.iter().map(|column| column.cost).collect(),
            direction: (0..columns.len()).map(|at| f64::from(u8::from(at >= rows))).collect(),
            entries: vec![0.0; columns.len()],
            candidates: vec![0; columns.len()],
            basis: (0..rows).collect(),
            values: [0.0; ROWS],
            limits: std::array::from_fn(|row| if row < rows { columns[row].most } else { 0.0 }),
            inverse: (0..rows).map(unit).collect(),
            lengths: [1.0; ROWS],
            prices: [0.0; ROWS],
            columns,
        }
    }

    pub fn add_demand(&mut self, row: usize, amount: f64) {
        add_multiple(&mut self.values, amount, &self.inverse[row]);
    }

    /// What a unit of each row's demand costs at least.
    pub fn prices(&self) -> &Vector {
        &self.prices
    }

    /// The basic columns and their values.
    pub fn solution(&self) -> impl Iterator<Item = (usize, f64)> {
        self.basis.iter().copied().zip(self.values)
    }

    /// Brings the basic column that is furthest out of bounds to its bound.
    pub fn pivot(&mut self) -> Progress {
        let Some((place, excess)) = self.worst_place() else { return Progress::Optimal };
        let (sign, mut row, mut involved) = (excess.signum(), [0.0; ROWS], 0);
        for (at, (entry, column)) in row.iter_mut().zip(&self.inverse).enumerate() {
            *entry = sign * column[place];
            involved |= u64::from(entry.abs() > NOISE) << at;
        }
        let Some(entering) = self.entering(&row, involved) else { return Progress::Infeasible(Box::new(row)) };
        let step = self.reduced[entering] / self.entries[entering];
        add_multiple(&mut self.prices, step, &row);
        add_multiple(&mut self.reduced, -step, &self.entries);

        let (column, leaving) = (self.columns[entering], self.basis[place]);
        let mut change = [0.0; ROWS];
        column.entries().for_each(|(row, entry)| add_multiple(&mut change, entry, &self.inverse[row]));
        let (pivot, start) = (change[place], if self.direction[entering] < 0.0 { column.most } else { 0.0 });
        add_multiple(&mut self.values, -excess / pivot, &change);
        (self.values[place], self.limits[place], self.basis[place]) = (start + excess / pivot, column.most, entering);
        self.direction[leaving] = if self.columns[leaving].most > 0.0 { -sign } else { 0.0 };
        self.direction[entering] = 0.0;

        let length = ones(involved).map(|at| row[at] * row[at]).sum::<f64>() / (pivot * pivot);
        for (known, change) in self.lengths.iter_mut().zip(change) {
            let least = change * change * length;
            *known = if least > *known { least } else { *known };
        }
        self.lengths[place] = length;
        change[place] -= 1.0;
        ones(involved).for_each(|at| add_multiple(&mut self.inverse[at], -sign * row[at] / pivot, &change));
        Progress::Pivoted
    }

    /// The place in the basis whose value is furthest out of bounds for the length of its row, and how far.
    fn worst_place(&self) -> Option<(usize, f64)> {
        let (mut worst, mut score) = (None, 0.0);
        for place in 0..self.basis.len().min(ROWS) {
            let value = self.values[place];
            let excess = if value < 0.0 { -value } else { value - self.limits[place] };
            if (excess > TOLERANCE) & (excess * excess > score * self.lengths[place]) {
                (worst, score) = (Some((place, excess.copysign(value))), excess * excess / self.lengths[place]);
            }
        }
        worst
    }

    /// The ratio test: the column whose reduced cost first reaches zero as the prices move along `row`.
    fn entering(&mut self, row: &Vector, involved: u64) -> Option<usize> {
        let (entries, candidates, mut count) = (&mut self.entries[..], &mut self.candidates[..], 0);
        entries.fill(0.0);
        for at in ones(involved) {
            self.rows[at].iter().for_each(|&(column, entry)| entries[column] += entry * row[at]);
        }
        for (at, (entry, direction)) in entries.iter().zip(&self.direction).enumerate() {
            candidates[count] = at;
            count += usize::from(entry * direction > TOLERANCE);
        }
        let ratios = self.candidates[..count].iter().map(|&at| (at, self.reduced[at] / self.entries[at]));
        ratios.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(at, _)| at)
    }
}

fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[inline(always)]
fn add_multiple(sum: &mut [f64], factor: f64, other: &[f64]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += factor * other;
    }
}
