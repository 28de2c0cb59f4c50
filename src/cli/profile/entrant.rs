//! One outside solver, from its first run to its last.

use super::bench::Bench;
use super::halves::{self, Culprit, Probe, Slowest};
use super::marking::mark;
use super::process::{Outside, PuzzleFile};
use crate::report::{Blame, Failure, Timed, Times, Trial, WrongAnswer};
use std::io::{self, BufReader};
use std::ops::Range;
use std::time::Duration;

/// How often its start-up is timed, on no puzzles. The least counts.
const START_UPS: usize = 3;
/// A run is long enough when solving takes this long, and three times as long as starting.
pub const LONG_ENOUGH: Duration = Duration::from_millis(100);
/// Below this, or below its start-up, a run that cannot be made longer is too short to time.
const TOO_SHORT: Duration = Duration::from_millis(20);
/// Puzzles are repeated up to this many.
const MOST_LINES: usize = 1_000_000;

pub struct Entrant<'a> {
    pub solver: &'a Outside,
    pub trial: Trial,
    bench: &'a Bench,
    timeout: Duration,
    file: PuzzleFile,
}

/// What a run on all the puzzles can go wrong with.
enum Mishap {
    Failed(Failure),
    Wrong(Trial),
}

impl<'a> Entrant<'a> {
    /// Tries the solver on the puzzles, which warms it up too, and finds how many copies of them make a run long enough.
    pub fn admit(solver: &'a Outside, bench: &'a Bench, timeout: Duration) -> io::Result<Self> {
        let (file, trial) = (PuzzleFile::new(&bench.puzzles, 1)?, Trial::Timed(Timed::default()));
        let mut entrant = Self { solver, trial, bench, timeout, file };
        let mut time = match entrant.run(&entrant.file, 1, timeout)? {
            Ok(times) => times.wall,
            Err(mishap) => return entrant.disqualify(mishap).map(|()| entrant),
        };
        let start_up = entrant.start_up(time)?;
        let (enough, mut copies) = (LONG_ENOUGH.max(start_up.wall * 3), 1);
        let (most, mut is_confirmed) = (MOST_LINES / bench.puzzles.len(), false);
        let work = loop {
            let work = time.saturating_sub(start_up.wall);
            let wanted = match work < enough {
                true => (copies * (1 + enough.div_duration_f64(work).min(15.0) as usize)).min(most).max(copies),
                false => copies,
            };
            // An interruption can make a short run look long enough, so that is tried once more.
            if wanted == copies && (is_confirmed || work > enough * 10) {
                break work;
            }
            // A solver may have room for only so many puzzles. That is no fault, since they are not the user's.
            let file = PuzzleFile::new(&bench.puzzles, wanted)?;
            let Ok(times) = entrant.run(&file, wanted, entrant.patience(wanted, start_up))? else { break work };
            is_confirmed = wanted == copies;
            time = if is_confirmed { time.min(times.wall) } else { times.wall };
            (entrant.file, copies) = (file, wanted);
        };
        let is_too_short = work < TOO_SHORT.max(start_up.wall);
        entrant.trial = Trial::Timed(Timed { copies, start_up, is_too_short, ..Timed::default() });
        Ok(entrant)
    }

    /// Takes the most copies that a rival of about its speed has, so that the two are timed on the same input.
    pub fn match_copies(&mut self, rivals: &[usize]) -> io::Result<()> {
        let Some(&Timed { copies: own, start_up, .. }) = self.trial.timed() else { return Ok(()) };
        let Some(&copies) = rivals.iter().filter(|&&copies| own < copies && copies <= own * 4).max() else {
            return Ok(());
        };
        let file = PuzzleFile::new(&self.bench.puzzles, copies)?;
        if self.run(&file, copies, self.patience(copies, start_up))?.is_ok()
            && let Trial::Timed(timed) = &mut self.trial
        {
            (self.file, timed.copies) = (file, copies);
        }
        Ok(())
    }

    /// Times one more run, unless an earlier one went wrong.
    pub fn take_turn(&mut self, is_gated: bool) -> io::Result<()> {
        let Some(&Timed { copies, start_up, .. }) = self.trial.timed() else { return Ok(()) };
        let mut own_start_up = None;
        if is_gated && !start_up.wall.is_zero() {
            let outcome = self.solver.run(&PuzzleFile::new(&[], 1)?, self.timeout)?;
            own_start_up = Some(outcome.map_or(start_up, |finished| finished.times));
        }
        match (self.run(&self.file, copies, self.patience(copies, start_up))?, &mut self.trial) {
            (Ok(times), Trial::Timed(timed)) => {
                timed.runs.push(times);
                timed.start_ups.extend(own_start_up);
            }
            (Ok(_), _) => {}
            (Err(mishap), _) => self.disqualify(mishap)?,
        }
        Ok(())
    }

    pub fn find_slowest(&mut self) -> io::Result<()> {
        let Some(timed) = self.trial.timed() else { return Ok(()) };
        let (start_up, bench) = (timed.start_up, self.bench);
        let whole = timed.runs.iter().map(|run| run.less(start_up).shared_by(timed.copies).wall).min();
        let search = Slowest { probe: probe(self.solver, bench), start_up, timeout: self.timeout };
        let found = search.find(bench.puzzles.len(), whole.unwrap_or_default())?;
        if let Trial::Timed(timed) = &mut self.trial {
            timed.slowest = Some(found.into_iter().map(|(index, time)| (bench.locate(index), time)).collect());
        }
        Ok(())
    }

    fn run(&self, file: &PuzzleFile, copies: usize, patience: Duration) -> io::Result<Result<Times, Mishap>> {
        let finished = match self.solver.run(file, patience)? {
            Ok(finished) => finished,
            Err(failure) => return Ok(Err(Mishap::Failed(failure))),
        };
        let marks = mark(&self.bench.puzzles, copies, BufReader::new(finished.answers))?;
        if marks.wrong == 0 {
            return Ok(Ok(finished.times));
        }
        let example = |(index, board): (usize, Option<Vec<u8>>)| WrongAnswer {
            at: self.bench.locate(index),
            answer: board.map(|values| values.iter().map(|&value| char::from(b'0' + value)).collect()),
        };
        let examples = marks.examples.into_iter().map(example).collect();
        Ok(Err(Mishap::Wrong(Trial::Wrong { wrong: marks.wrong, right: marks.right, examples })))
    }

    /// The user's timeout is for the user's puzzles, so copies get more.
    fn patience(&self, copies: usize, start_up: Times) -> Duration {
        let more = if copies > 1 { (start_up.wall * 60).as_secs() + 10 } else { 0 };
        self.timeout.saturating_add(Duration::from_secs(more))
    }

    /// Some solvers refuse an empty input, or wait for more. Then it is zero.
    fn start_up(&self, whole: Duration) -> io::Result<Times> {
        let (nothing, patience) = (PuzzleFile::new(&[], 1)?, self.timeout.min(whole * 2 + Duration::from_secs(1)));
        let mut times = Vec::new();
        while times.len() < START_UPS
            && let Ok(finished) = self.solver.run(&nothing, patience)?
        {
            times.push(finished.times);
        }
        Ok(times.into_iter().reduce(Times::least).unwrap_or_default())
    }

    fn disqualify(&mut self, mishap: Mishap) -> io::Result<()> {
        let bench = self.bench;
        self.trial = match mishap {
            Mishap::Wrong(trial) => trial,
            Mishap::Failed(whole) => {
                match halves::culprit(bench.puzzles.len(), self.timeout, probe(self.solver, bench))? {
                    Culprit::Puzzle(index, alone) => Trial::Failed(alone, Blame::Puzzle(Box::new(bench.locate(index)))),
                    Culprit::AnyInput => Trial::Failed(whole, Blame::AnyInput),
                    Culprit::NotAmongFirst { count, slow } => {
                        let slow = slow.map(|(index, time)| (Box::new(bench.locate(index)), time));
                        Trial::Failed(whole, Blame::NotAmongFirst(count as u64, slow))
                    }
                }
            }
        };
        Ok(())
    }
}

fn probe<'a>(solver: &'a Outside, bench: &'a Bench) -> impl Probe + 'a {
    |range: Range<usize>, copies: usize, patience: Duration| {
        let outcome = solver.run(&PuzzleFile::new(&bench.puzzles[range], copies)?, patience)?;
        Ok(outcome.map(|finished| finished.times))
    }
}
