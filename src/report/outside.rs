//! How an outside solver did, and the sentences that say so.

use super::gate::{Gate, Outcome, Ratio};
use super::scale;
use super::times::Times;
use crate::board::Puzzle;
use crate::text::words::{counted, grouped};
use std::fmt;
use std::time::Duration;

/// A puzzle, and where it stands in the input.
#[derive(Debug)]
pub(crate) struct Located {
    pub(crate) source: String,
    pub(crate) line: u64,
    pub(crate) puzzle: Puzzle,
}

impl fmt::Display for Located {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.source, self.line)
    }
}

/// Only a solver whose every answer is right gets a time, because one that skips the work would be the fastest.
#[derive(Debug)]
pub(crate) enum Trial {
    Timed(Timed),
    Wrong { wrong: u64, right: u64, examples: Vec<WrongAnswer> },
    Failed(Failure, Blame),
}

#[derive(Debug)]
pub(crate) struct WrongAnswer {
    pub(crate) at: Located,
    /// `None` if it gave no board.
    pub(crate) answer: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Failure {
    /// To follow the solver's name.
    pub(crate) why: String,
    pub(crate) stderr: String,
}

/// What a failure comes from.
#[derive(Debug)]
pub(crate) enum Blame {
    Puzzle(Box<Located>),
    AnyInput,
    /// With a puzzle that took much of the time allowed, if there is one.
    NotAmongFirst(u64, Option<(Box<Located>, Duration)>),
}

#[derive(Debug, Default)]
pub(crate) struct Timed {
    /// How many times over each run had the puzzles.
    pub(crate) copies: usize,
    pub(crate) start_up: Times,
    /// True if the work cannot be told from the start-up, which is then left in.
    pub(crate) is_too_short: bool,
    /// Of the whole process, one for each turn.
    pub(crate) runs: Vec<Times>,
    /// For a gate, a start-up that was timed beside each run. An error in one figure for all would tilt every pair the
    /// same way, and pass for a steady slowdown.
    pub(crate) start_ups: Vec<Times>,
    /// Slowest first, if they were looked for.
    pub(crate) slowest: Option<Vec<(Located, Duration)>>,
    pub(crate) gate: Option<Gate>,
}

impl Timed {
    /// For each run, the seconds that one pass over the puzzles took.
    pub(super) fn seconds(&self) -> Vec<f64> {
        let start_up = if self.is_too_short { Times::default() } else { self.start_up };
        self.runs.iter().map(|run| run.less(start_up).shared_by(self.copies).wall.as_secs_f64()).collect()
    }

    pub(crate) fn against(&self, baseline: &Self, limit: f64) -> Gate {
        let with_start_up = self.is_too_short || baseline.is_too_short;
        let pass = |timed: &Self, turn: usize| {
            let start_up = timed.start_ups.get(turn).filter(|_| !with_start_up).copied().unwrap_or_default();
            timed.runs[turn].less(start_up).shared_by(timed.copies)
        };
        let turns = 0..self.runs.len().min(baseline.runs.len());
        let pairs: Vec<_> = turns.map(|turn| [pass(self, turn), pass(baseline, turn)]).collect();
        Gate::judge(&pairs, limit)
    }

    /// How it was timed.
    pub(super) fn remark(&self, name: &str) -> String {
        let (runs, start_up) =
            (counted(self.runs.len() as u64, "run"), scale::time(self.start_up.wall.as_nanos() as f64));
        let input = match self.copies {
            1 => String::new(),
            copies => format!(" on {} copies of the puzzles", grouped(copies as u64)),
        };
        let method = match self.is_too_short {
            true => format!(". That is too short to time, so its figures include {start_up} for starting"),
            false => format!(", each a whole process less {start_up} for starting"),
        };
        let slowest =
            if self.slowest.as_ref().is_some_and(Vec::is_empty) { " No puzzle stands out as slow." } else { "" };
        format!("{name} had {runs}{input}{method}. Every answer is right.{slowest}")
    }
}

impl Trial {
    pub(crate) fn timed(&self) -> Option<&Timed> {
        if let Self::Timed(timed) = self { Some(timed) } else { None }
    }

    /// A sentence on what went wrong, and then lines of detail. Empty if nothing did.
    pub(super) fn fault(&self, name: &str, baseline: &str) -> Vec<String> {
        match self {
            Self::Timed(timed) => {
                let failed = timed.gate.filter(|gate| gate.outcome == Outcome::Slower);
                failed.map(|gate| verdict(&gate, name, baseline)).into_iter().collect()
            }
            Self::Wrong { right: 0, wrong, examples } if examples.iter().all(|wrong| wrong.answer.is_none()) => {
                let (wrong, first) = (counted(*wrong, "wrong answer"), &examples[0].at);
                vec![format!("{name} gave {wrong}: from {first} on, it wrote no line with a full board.")]
            }
            Self::Wrong { wrong, examples, .. } => {
                let mut lines = vec![format!("{name} gave {}, so it has no time.", counted(*wrong, "wrong answer"))];
                for WrongAnswer { at, answer } in examples {
                    let answer = answer.as_ref().map_or("no answer".into(), |board| format!("answered {board}"));
                    lines.extend([format!("{at}: {}", at.puzzle), format!("  {answer}")]);
                }
                if let more @ 1.. = wrong - examples.len() as u64 {
                    lines.push(format!("and {} more", grouped(more)));
                }
                lines
            }
            Self::Failed(Failure { why, stderr }, blame) => {
                let mut lines = match blame {
                    Blame::Puzzle(at) => {
                        vec![format!("{name} {why}. This puzzle alone causes it:"), format!("{at}: {}", at.puzzle)]
                    }
                    Blame::AnyInput => vec![format!("{name} {why}. It fails even on no puzzles.")],
                    Blame::NotAmongFirst(count, slow) => {
                        let passed = format!("given in parts, the first {} passed", counted(*count, "puzzle"));
                        let mut lines = vec![format!("{name} {why}. No one puzzle was found to cause it: {passed}.")];
                        if let Some((at, time)) = slow {
                            lines.push(format!("{at}: {} takes {}", at.puzzle, scale::time(time.as_nanos() as f64)));
                        }
                        lines
                    }
                };
                lines.extend(stderr.lines().map(|line| format!("| {}", line.replace('\t', "    "))));
                lines
            }
        }
    }
}

/// What the gate found.
pub(super) fn verdict(gate: &Gate, name: &str, baseline: &str) -> String {
    let shown = |Ratio { median, bounds }| match bounds.map(|bounds| bounds.map(scale::number)) {
        Some([low, high]) => format!("{}× ({low} to {high})", scale::number(median)),
        None => format!("{}×", scale::number(median)),
    };
    let (limit, turns, slowdown) = (gate.limit, counted(gate.turns as u64, "turn"), shown(gate.slowdown));
    let outcome = match gate.outcome {
        Outcome::Within => format!("{name} is within the limit of {limit}×"),
        Outcome::Slower => format!("{name} is slower than the limit of {limit}× allows"),
        Outcome::Unsure => format!("{name} passes, but the noise hides whether it is within the limit of {limit}×"),
    };
    let processor = gate.processor_slowdown.map(|ratio| format!(", and {} its processor time", shown(ratio)));
    format!("{outcome}: in {turns} it took {slowdown} the time of {baseline}{}.", processor.unwrap_or_default())
}
