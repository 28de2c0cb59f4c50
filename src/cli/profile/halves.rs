//! Finding single puzzles by running a solver on parts of its input, so that nothing is asked of the solver.

use crate::report::{Failure, SLOWEST, Times};
use std::cmp::Reverse;
use std::io;
use std::ops::Range;
use std::time::Duration;

/// Runs the solver on some of the puzzles, repeated so many times, and ends it after so long.
pub trait Probe: FnMut(Range<usize>, usize, Duration) -> io::Result<Result<Times, Failure>> {}
impl<F: FnMut(Range<usize>, usize, Duration) -> io::Result<Result<Times, Failure>>> Probe for F {}

/// The most runs that the search for a culprit makes. One among a billion puzzles takes 60.
const MOST_PROBES: usize = 200;
/// The time that a search gets however quick the solver is.
const ALLOWANCE: Duration = Duration::from_secs(8);

#[derive(Debug)]
pub enum Culprit {
    /// The first puzzle on which it fails alone.
    Puzzle(usize, Failure),
    /// It fails on the first puzzle, on the last, and on none.
    AnyInput,
    /// It got through this many puzzles, a part at a time. `slow` is the slowest that took a good share of the timeout.
    NotAmongFirst { count: usize, slow: Option<(usize, Duration)> },
}

/// Goes through the puzzles in parts that double while all is well, and are halved where it is not.
///
/// Only a single puzzle gets the whole `timeout`. A larger part is ended once it is far behind the pace so far, so a
/// hang costs one timeout and not one for each halving. Ending a part that was merely slow only divides it.
pub fn culprit(count: usize, timeout: Duration, mut probe: impl Probe) -> io::Result<Culprit> {
    let (mut done, mut step, mut suspect_end) = (0, 1, None::<usize>);
    let (mut spent, mut start_up, mut slow) = (Duration::ZERO, timeout, None);
    for _ in 0..MOST_PROBES {
        if done == count || spent > timeout.saturating_mul(2).saturating_add(ALLOWANCE) {
            break;
        }
        let length = suspect_end.map_or(step.min(count - done), |end| (end - done).div_ceil(2));
        let patience = match length {
            1 => timeout,
            _ => timeout.min((spent.mul_f64(length as f64 / done as f64) + start_up) * 3 + Duration::from_millis(250)),
        };
        match probe(done..done + length, 1, patience)? {
            Ok(times) => {
                if length == 1 && times.wall > slow.map_or(timeout / 5, |(_, time)| time) {
                    slow = Some((done, times.wall));
                }
                (done, step) = (done + length, length * 2);
                (spent, start_up) = (spent + times.wall, start_up.min(times.wall));
                suspect_end = suspect_end.filter(|&end| end > done);
            }
            Err(_) if length > 1 => suspect_end = Some(done + length),
            Err(failure) => {
                let patience = timeout.min(ALLOWANCE);
                let always_fails =
                    done == 0 && probe(0..0, 1, patience)?.is_err() && probe(count - 1..count, 1, patience)?.is_err();
                return Ok(if always_fails { Culprit::AnyInput } else { Culprit::Puzzle(done, failure) });
            }
        }
    }
    Ok(Culprit::NotAmongFirst { count: done, slow })
}

/// Some puzzles, and what one pass over them costs.
struct Part {
    range: Range<usize>,
    copies: usize,
    /// The least of its timings, since noise only adds.
    cost: Times,
    timings: usize,
}

fn sort_slowest_first(parts: &mut [Part], clock: fn(Times) -> Duration) {
    parts.sort_by_key(|part| Reverse(clock(part.cost)));
}

/// The search for a solver's slowest puzzles. The input is cut into parts, and the slowest of them are halved again
/// and again. A puzzle stays hidden if the others in its part make up for it.
pub struct Slowest<P> {
    pub probe: P,
    pub start_up: Times,
    pub timeout: Duration,
}

impl<P: Probe> Slowest<P> {
    /// Indexes and times, slowest first, given that all `count` puzzles take `whole`.
    pub fn find(mut self, count: usize, whole: Duration) -> io::Result<Vec<(usize, Duration)>> {
        // The first cut spends about as long on starting as on solving. A solver that is slow to start gets fewer runs.
        let start_up = self.start_up.wall.max(Duration::from_millis(1));
        let runs = ALLOWANCE.max(whole * 3).div_duration_f64(start_up) as usize;
        let width = (runs / (4 * (count.ilog2() as usize + 1))).clamp(1, SLOWEST + 2);
        let pieces = (whole.div_duration_f64(start_up) as usize).clamp(2 * width, 256).min(count);
        let ranges = (0..pieces).map(|piece| piece * count / pieces..(piece + 1) * count / pieces);
        let mut parts = ranges.map(|range| self.part(range, 1)).collect::<io::Result<Vec<_>>>()?;
        loop {
            parts = self.slowest(parts, width)?;
            if parts.iter().all(|part| part.range.len() == 1) {
                break;
            }
            for part in std::mem::take(&mut parts) {
                let (Range { start, end }, copies) = (part.range.clone(), self.copies_after(&part));
                if end - start == 1 {
                    parts.push(part);
                } else {
                    let middle = start.midpoint(end);
                    parts.extend([self.part(start..middle, copies)?, self.part(middle..end, copies)?]);
                }
            }
        }
        for part in &mut parts {
            let mut alone = self.part(part.range.clone(), self.copies_after(part))?;
            self.time(&mut alone)?;
            part.cost = part.cost.least(alone.cost);
        }
        // Where none stands out, the search has followed noise to puzzles that are no slower than the rest.
        parts.retain(|part| count <= SLOWEST || part.cost.wall >= whole.div_f64(count as f64));
        sort_slowest_first(&mut parts, |cost| cost.wall);
        Ok(parts.iter().take(SLOWEST).map(|part| (part.range.start, part.cost.wall)).collect())
    }

    /// The slowest by either clock: processor time sees through a busy machine, and the other sees a solver wait.
    fn slowest(&mut self, mut parts: Vec<Part>, width: usize) -> io::Result<Vec<Part>> {
        let width = width.min(parts.len());
        loop {
            sort_slowest_first(&mut parts, |cost| cost.wall);
            sort_slowest_first(&mut parts[width.div_ceil(2)..], |cost| cost.processor);
            // One that owes its place to an interruption loses it when it is timed again.
            match parts[..width.div_ceil(2)].iter_mut().find(|part| part.timings < 2) {
                Some(part) => self.time(part)?,
                None => break,
            }
        }
        parts.truncate(width);
        Ok(parts)
    }

    /// Quick puzzles are repeated, ever more often, until their time shows beside the start-up.
    fn copies_after(&self, part: &Part) -> usize {
        let enough = self.start_up.wall.clamp(Duration::from_millis(5), Duration::from_millis(20));
        let wanted = (2 * enough).div_duration_f64(part.cost.wall.max(Duration::from_nanos(1))) as usize;
        wanted.clamp(1, part.copies * 3).min((20_000 / part.range.len()).max(1))
    }

    fn part(&mut self, range: Range<usize>, copies: usize) -> io::Result<Part> {
        let mut part = Part { range, copies, cost: Times::default(), timings: 0 };
        self.time(&mut part)?;
        Ok(part)
    }

    /// The solver has passed on the whole input, so a part that it refuses is only left out of the search.
    fn time(&mut self, part: &mut Part) -> io::Result<()> {
        let times = (self.probe)(part.range.clone(), part.copies, self.timeout)?.unwrap_or_default();
        let cost = times.less(self.start_up).shared_by(part.copies);
        part.cost = if part.timings == 0 { cost } else { cost.least(part.cost) };
        part.timings += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);
    const START_UP: Duration = Duration::from_millis(10);

    /// A solver whose puzzles take these times.
    fn run(times: &[Duration], copies: usize, patience: Duration) -> Result<Times, Failure> {
        let wall = START_UP + times.iter().sum::<Duration>() * copies as u32;
        if wall > patience { Err(Failure::default()) } else { Ok(Times { wall, processor: wall }) }
    }

    #[test]
    fn a_hang_is_found_anywhere_for_little_more_than_one_timeout() {
        for planted in [0, 1, 2, 4_095, 7_001, 9_999] {
            let mut times = vec![Duration::from_micros(100); 10_000];
            // One that is merely slow is passed over.
            (times[5], times[planted]) = (Duration::from_millis(900), MINUTE * 100);
            let mut waited = Duration::ZERO;
            let found = culprit(times.len(), MINUTE, |range: Range<usize>, copies, patience| {
                let outcome = run(&times[range], copies, patience);
                waited += outcome.as_ref().map_or(patience, |times| times.wall);
                Ok(outcome)
            });
            assert!(matches!(found, Ok(Culprit::Puzzle(index, _)) if index == planted), "{planted}: {found:?}");
            assert!(waited < MINUTE * 3 / 2, "{planted}: {waited:?}");
        }
    }

    #[test]
    fn no_puzzle_is_blamed_for_what_all_do_together() {
        let mut times = vec![Duration::from_millis(100); 10_000];
        times[30] = MINUTE / 2;
        let found = culprit(times.len(), MINUTE, |range: Range<usize>, copies, patience| {
            Ok(run(&times[range], copies, patience))
        });
        assert!(matches!(found, Ok(Culprit::NotAmongFirst { count: 31..10_000, slow: Some((30, _)) })), "{found:?}");
    }

    #[test]
    fn the_slowest_are_found_in_order_through_interruptions() {
        let planted = [(9_999, 400), (0, 300), (5_000, 200), (5_001, 100), (77, 50), (3_333, 20)];
        let planted = planted.map(|(index, millis)| (index, Duration::from_millis(millis)));
        let mut times = vec![Duration::from_micros(50); 10_000];
        for (index, time) in planted {
            times[index] = time;
        }
        let mut runs = 0;
        let probe = |range: Range<usize>, copies, patience| {
            runs += 1;
            let delay = if runs % 7 == 0 { Duration::from_millis(500) } else { Duration::ZERO };
            Ok(run(&times[range], copies, patience).map(|times| Times { wall: times.wall + delay, ..times }))
        };
        let search = Slowest { probe, start_up: Times { wall: START_UP, processor: START_UP }, timeout: MINUTE };
        assert_eq!(search.find(times.len(), times.iter().sum()).unwrap(), planted);
        assert!(runs < 400, "{runs}");
    }
}
