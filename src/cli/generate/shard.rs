//! One slice of a run that is spread over several machines.

use std::ops::Range;
use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: u64,
    shards: u64,
}

impl Shard {
    /// This shard's part of some places. Rounding up means that the first is empty only if all are.
    pub fn of(self, places: Range<u64>) -> Range<u64> {
        let total = places.end - places.start;
        let cut = |before: u64| (u128::from(total) * u128::from(before)).div_ceil(self.shards.into()) as u64;
        places.start + cut(self.number - 1)..places.start + cut(self.number)
    }

    pub fn is_first(self) -> bool {
        self.number == 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, shards)) if (1..=shards).contains(&number) => Ok(Self { number, shards }),
            _ => Err("expected K/N with K from 1 to N, such as 3/8"),
        }
    }
}
