//! Numbers for people: units, and logarithmic axes.

use crate::text::words::grouped;

const TIME_UNITS: [&str; 4] = ["ns", "µs", "ms", "s"];

/// To three figures: `850 ns`, `1.25 ms`.
pub(super) fn time(nanos: f64) -> String {
    let (value, unit) = in_thousands(nanos, &TIME_UNITS);
    format!("{value:.*} {unit}", if unit == TIME_UNITS[0] { 0 } else { decimals(value) })
}

/// `12,345`, or `1.25` where a fraction matters.
pub(super) fn number(value: f64) -> String {
    if value.fract() == 0.0 || decimals(value) == 0 {
        grouped(value.round() as u64)
    } else {
        format!("{value:.*}", decimals(value))
    }
}

/// `20 µs`.
pub(super) fn round_time(nanos: f64) -> String {
    let (value, unit) = in_thousands(nanos, &TIME_UNITS);
    format!("{value:.0} {unit}")
}

/// `0.1`, `500`, `20k`.
pub(super) fn round_number(value: f64) -> String {
    let (value, unit) = in_thousands(value, &["", "k", "M", "G", "T"]);
    if value < 1.0 { format!("{}", value as f32) } else { format!("{value:.0}{unit}") }
}

/// For a solver that takes `slowdown` times as long as another.
pub(super) fn comparison(slowdown: f64) -> String {
    if slowdown < 1.0 {
        format!("{}× faster", number(1.0 / slowdown))
    } else {
        format!("{}× slower", number(slowdown))
    }
}

/// `1,200 to 1,350`.
pub(super) fn range([least, greatest]: [f64; 2]) -> String {
    format!("{} to {}", number(least), number(greatest))
}

fn in_thousands(mut value: f64, units: &[&'static str]) -> (f64, &'static str) {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    (value, units[unit])
}

fn decimals(value: f64) -> usize {
    usize::from(value < 99.95) + usize::from(value < 9.995)
}

/// A logarithmic axis over whole powers of ten.
#[derive(Clone, Copy, Debug)]
pub(super) struct LogAxis {
    low: i32,
    high: i32,
}

impl LogAxis {
    /// Steps that give [`edges`](Self::edges) which are easy to read.
    pub(super) const ROUND_STEPS: [f64; 3] = [1.0, 2.0, 5.0];

    /// The shortest axis that starts at or below `min` and ends above `max`. Zero counts as one.
    pub(super) fn covering((min, max): (u64, u64)) -> Self {
        Self { low: min.max(1).ilog10() as i32, high: max.max(1).ilog10() as i32 + 1 }
    }

    /// The same, for positive values that may be fractions.
    pub(super) fn around(min: f64, max: f64) -> Self {
        Self { low: min.log10().floor() as i32, high: max.log10().floor() as i32 + 1 }
    }

    pub(super) fn decades(self) -> usize {
        (self.high - self.low) as usize
    }

    pub(super) fn ticks(self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|power| 10f64.powi(power))
    }

    /// How far along the axis `value` lies, in percent.
    pub(super) fn place(self, value: f64) -> f64 {
        (100.0 * (value.log10() - f64::from(self.low)) / self.decades() as f64).clamp(0.0, 100.0)
    }

    /// The edges of a histogram's bins: each power of ten times each of the `steps`, which rise from 1 to below 10.
    pub(super) fn edges(self, steps: &[f64]) -> Vec<u64> {
        let all = self.ticks().flat_map(|power| steps.iter().map(move |step| (power * step).round() as u64));
        let mut edges: Vec<_> = all.take(self.decades() * steps.len() + 1).collect();
        edges.dedup();
        edges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        let times = [0.0, 999.4, 999.6, 9_996.0, 99_960.0, 1.254e6, 4e12].map(time);
        assert_eq!(times, ["0 ns", "999 ns", "1.00 µs", "10.0 µs", "100 µs", "1.25 ms", "4000 s"]);
        assert_eq!([3.0, 1.254, 12_345.6].map(number), ["3", "1.25", "12,346"]);
    }

    #[test]
    fn an_axis_covers_its_values() {
        assert_eq!(LogAxis::covering((0, 10)).edges(&LogAxis::ROUND_STEPS), [1, 2, 5, 10, 20, 50, 100]);
        assert_eq!(LogAxis::covering((1, 1)).edges(&[1.0, 1.2, 3.0]), [1, 3, 10]);
        assert_eq!(LogAxis::covering((150, 9_999)).place(1_000.0), 50.0);
    }
}
