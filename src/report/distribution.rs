//! The spread of one measure, in bounded memory.

use hdrhistogram::Histogram;

/// The mean, least and greatest value are exact. Percentiles are exact below 2,048, and within 0.1% above.
#[derive(Debug)]
pub(super) struct Distribution {
    histogram: Histogram<u64>,
    sum: u128,
    min: u64,
    max: u64,
}

impl Default for Distribution {
    fn default() -> Self {
        Self::with_figures(3)
    }
}

impl Distribution {
    /// The names of the [`summary`](Self::summary)'s figures.
    pub(super) const SUMMARY: [&str; 5] = ["mean", "median", "p90", "p99", "max"];

    /// Within 1%, in an eighth of the memory.
    pub(super) fn coarse() -> Self {
        Self::with_figures(2)
    }

    fn with_figures(figures: u8) -> Self {
        Self { histogram: Histogram::new(figures).expect("up to five figures"), sum: 0, min: u64::MAX, max: 0 }
    }

    pub(super) fn add(&mut self, value: u64) {
        // The histogram grows to fit, as far as 2^63.
        self.histogram.record(value).unwrap_or_else(|_| self.histogram.saturating_record(value));
        self.sum += u128::from(value);
        (self.min, self.max) = (self.min.min(value), self.max.max(value));
    }

    pub(super) fn len(&self) -> u64 {
        self.histogram.len()
    }

    pub(super) fn min(&self) -> u64 {
        self.min
    }

    pub(super) fn max(&self) -> u64 {
        self.max
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum as f64 / self.len().max(1) as f64
    }

    /// The least value that `percent` of the values do not exceed.
    pub(super) fn percentile(&self, percent: u8) -> u64 {
        self.histogram.value_at_percentile(percent.into()).min(self.max)
    }

    pub(super) fn summary(&self) -> [f64; 5] {
        let [median, p90, p99] = [50, 90, 99].map(|percent| self.percentile(percent) as f64);
        [self.mean(), median, p90, p99, self.max as f64]
    }

    /// How many values lie from each of the rising `edges` up to the next. The bins at the ends take what lies beyond.
    pub(super) fn bins(&self, edges: &[u64]) -> Vec<u64> {
        let mut counts = vec![0; edges.len() - 1];
        for step in self.histogram.iter_recorded() {
            let value = step.value_iterated_to().min(self.max);
            counts[edges[1..edges.len() - 1].partition_point(|&edge| edge <= value)] += step.count_at_value();
        }
        counts
    }
}
