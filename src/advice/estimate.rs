//! Means with 95% intervals. They use only arithmetic and square roots, which give the same bits on every platform.

use serde::Serialize;

const Z: f64 = 1.959963984540054;

/// A mean, and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// Student's t interval, for two values or more.
    pub(super) fn of_values(values: &[f64]) -> Estimate {
        let (mean, freedom) = (mean(values), values.len() - 1);
        let half = student(freedom) * (covariance(values, values) / freedom as f64).sqrt();
        Estimate { mean, low: mean - half, high: mean + half }
    }

    /// Wilson's interval, for values that are 0 or 1.
    pub(super) fn of_share(values: &[f64]) -> Estimate {
        let (mean, pull) = (mean(values), Z * Z / values.len() as f64);
        let half = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        let end = |side: f64| (mean + pull / 2.0 + side * half) / (1.0 + pull);
        Estimate {
            mean,
            low: if mean == 0.0 { 0.0 } else { end(-1.0) },
            high: if mean == 1.0 { 1.0 } else { end(1.0) },
        }
    }

    /// Newcombe's interval for the difference of paired shares: their Wilson intervals, joined with their correlation.
    pub(super) fn of_lead(ours: &[f64], theirs: &[f64]) -> Estimate {
        let spread = (covariance(ours, ours) * covariance(theirs, theirs)).sqrt();
        // A share that has not varied shows no correlation, so the worst is assumed.
        let correlation = if spread > 0.0 { covariance(ours, theirs) / spread } else { -1.0 };
        let joined = |one: f64, two: f64| (one * one + two * two - 2.0 * correlation * one * two).max(0.0).sqrt();
        let (ours, theirs) = (Estimate::of_share(ours), Estimate::of_share(theirs));
        let mean = ours.mean - theirs.mean;
        let below = joined(ours.mean - ours.low, theirs.high - theirs.mean);
        let above = joined(ours.high - ours.mean, theirs.mean - theirs.low);
        Estimate { mean, low: (mean - below).max(-1.0), high: (mean + above).min(1.0) }
    }

    /// The same interval around another mean, widened if it does not hold that.
    pub(super) fn moved_to(self, mean: f64) -> Estimate {
        Estimate { mean, low: self.low.min(mean), high: self.high.max(mean) }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len() as f64
}

fn covariance(one: &[f64], other: &[f64]) -> f64 {
    let means = (mean(one), mean(other));
    one.iter().zip(other).map(|(a, b)| (a - means.0) * (b - means.1)).sum::<f64>() / one.len() as f64
}

/// The 97.5th percentile of Student's t, to five figures: Fisher's series, where that is close enough.
fn student(freedom: usize) -> f64 {
    const FOR_FEW: [f64; 6] = [12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119];
    const SQUARE: f64 = Z * Z;
    const TERMS: [f64; 4] = [
        (SQUARE + 1.0) / 4.0,
        ((5.0 * SQUARE + 16.0) * SQUARE + 3.0) / 96.0,
        (((3.0 * SQUARE + 19.0) * SQUARE + 17.0) * SQUARE - 15.0) / 384.0,
        ((((79.0 * SQUARE + 776.0) * SQUARE + 1482.0) * SQUARE - 1920.0) * SQUARE - 945.0) / 92160.0,
    ];
    let series = || Z * (1.0 + TERMS.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom as f64));
    FOR_FEW.get(freedom.saturating_sub(1)).copied().unwrap_or_else(series)
}
