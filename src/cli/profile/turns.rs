//! Timing solvers in turns, so that the runs which are compared meet the same conditions.

use super::bench::Bench;
use super::clock::{Whose, processor_time};
use super::entrant::{Entrant, LONG_ENOUGH};
use super::process::Outside;
use crate::report::{Gate, Report, Stopwatch, Timed, Times, Trial};
use std::io;
use std::time::{Duration, Instant};

/// A gate that cannot tell yet asks for more turns, up to this many.
const MOST_TURNS: u32 = 40;
/// How many puzzles an engine is given at once.
const CHUNK: usize = 4096;

pub struct Contest<'a> {
    pub solvers: &'a [Outside],
    pub runs: u32,
    pub timeout: Duration,
    pub finds_slowest: bool,
    /// The baseline's name, and the most that another solver's time may be over its time.
    pub limit: Option<(&'a str, f64)>,
    /// The baseline, if there is a limit and that is an engine. It then takes turns too.
    pub engine: Option<Stopwatch>,
}

impl Contest<'_> {
    pub fn hold(mut self, bench: &Bench, report: &mut Report) -> io::Result<()> {
        let admit = |solver| Entrant::admit(solver, bench, self.timeout);
        let mut entrants = self.solvers.iter().map(admit).collect::<io::Result<Vec<_>>>()?;
        let copies: Vec<_> = entrants.iter().filter_map(|entrant| Some(entrant.trial.timed()?.copies)).collect();
        for entrant in &mut entrants {
            entrant.match_copies(&copies)?;
        }

        let mut engine_turns = Timed { copies: 1, ..Timed::default() };
        for turn in 0..self.runs.max(MOST_TURNS) {
            let Some(mut order) = self.order(turn, &entrants, &engine_turns) else { break };
            // Whatever it gains or loses to go first falls to each alike.
            if turn % 2 == 1 {
                order.reverse();
            }
            for player in order {
                match (player, &mut self.engine) {
                    (Player::Outside(place), _) => entrants[place].take_turn(self.limit.is_some())?,
                    (Player::Engine, Some(stopwatch)) => engine_turns.runs.push(one_pass(stopwatch, bench)),
                    (Player::Engine, None) => {}
                }
            }
        }

        let gates: Vec<_> = entrants.iter().map(|entrant| self.gate(entrant, &entrants, &engine_turns)).collect();
        for (mut entrant, gate) in entrants.into_iter().zip(gates) {
            if self.finds_slowest {
                entrant.find_slowest()?;
            }
            if let Trial::Timed(timed) = &mut entrant.trial {
                timed.gate = gate;
            }
            report.add_outside(&entrant.solver.name, entrant.trial);
        }
        Ok(())
    }

    /// Who runs in this turn: at first everybody, and then the baseline and those whom the gate cannot judge yet.
    fn order(&self, turn: u32, entrants: &[Entrant], engine_turns: &Timed) -> Option<Vec<Player>> {
        let is_due = |entrant: &Entrant| {
            (turn < self.runs && entrant.trial.timed().is_some())
                || self.gate(entrant, entrants, engine_turns).is_some_and(|gate| gate.is_unsure())
        };
        let places =
            (0..entrants.len()).filter(|&place| is_due(&entrants[place]) || self.is_baseline(&entrants[place]));
        entrants.iter().any(is_due).then(|| places.map(Player::Outside).chain([Player::Engine]).collect())
    }

    fn is_baseline(&self, entrant: &Entrant) -> bool {
        self.limit.is_some_and(|(baseline, _)| entrant.solver.name == baseline)
    }

    fn gate(&self, entrant: &Entrant, entrants: &[Entrant], engine_turns: &Timed) -> Option<Gate> {
        let (_, limit) = self.limit.filter(|_| !self.is_baseline(entrant))?;
        let baseline = match entrants.iter().find(|other| self.is_baseline(other)) {
            Some(other) => other.trial.timed()?,
            None => engine_turns,
        };
        Some(entrant.trial.timed()?.against(baseline, limit))
    }
}

enum Player {
    Outside(usize),
    Engine,
}

/// The mean of as many passes over the puzzles as can be timed well.
fn one_pass(stopwatch: &mut Stopwatch, bench: &Bench) -> Times {
    let (used_before, start, mut passes) = (processor_time(Whose::Own), Instant::now(), 0);
    while passes == 0 || start.elapsed() < LONG_ENOUGH {
        for puzzles in bench.puzzles.chunks(CHUNK) {
            stopwatch.solve(puzzles);
        }
        passes += 1;
    }
    let processor = processor_time(Whose::Own).saturating_sub(used_before);
    Times { wall: start.elapsed(), processor }.shared_by(passes)
}
