//! Finding every problem in a set of puzzles.
//!
//! [`Check`] tells all that can be told from one record alone. [`WholeSet`] then takes its findings in order, and adds
//! what only the whole set shows.

use super::dedupe::class_of;
use super::engines::{Engines, Search};
use super::labels::Labels;
use super::operation::{Answered, Answers, Cost, Operation};
use super::solved::Solved;
use crate::canonical::{Class, Originals};
use crate::criteria::{Criteria, Examiner};
use crate::logic::Rating;
use crate::pipeline::StopFlag;
use crate::record::{Board, BoardBuf, Kind, Record, RecordError, Records, Row, Status, Statuses, Values};
use crate::text::words::{counted, grouped};
use crate::text::{Message, Spelling, escape};
use crate::variant::Notation;
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::Arc;

/// What is demanded, besides one solution for each puzzle and that a stored one is right.
pub struct Check<'a> {
    pub search: Search,
    pub criteria: &'a Criteria,
    /// A criterion that only a harder step could settle is a problem.
    pub ceiling: Rating,
    /// Every grid is full.
    pub solved: bool,
    /// No two are equivalent.
    pub distinct: bool,
    /// Every puzzle has a stored solution.
    pub requires_solutions: bool,
    /// These labels are true.
    pub labels: Option<Labels>,
    /// The number of records in all.
    pub expected: Option<u64>,
    /// For the options that a problem's detail names.
    pub spelling: Spelling,
}

/// Something wrong, under the name that scripts know it by.
pub struct Problem {
    pub name: &'static str,
    pub detail: String,
}

/// What a record showed. One that showed nothing new has no answer.
pub struct Findings {
    problems: Vec<Problem>,
    /// If the puzzles must be distinct; one with a conflict has none.
    class: Option<Class>,
    /// See [`Labels::check`].
    labels_found: u64,
}

impl<'a> Operation for Check<'a> {
    type Answer = Findings;
    type State = (Examiner<'a>, Engines);
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        let effort = if self.labels.is_some() { Rating::MAX } else { self.criteria.effort() };
        Cost::of_rating(effort.min(self.ceiling))
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.criteria.check_applies_to(Some(notation), self.ceiling)
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        (Examiner::new(self.criteria).ceiling(self.ceiling).interrupted_by(stop), self.search.engines(stop))
    }

    fn apply(
        &self,
        (examiner, engines): &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Findings>,
    ) -> ControlFlow<()> {
        let verdicts = examiner.solve(records.boards().puzzles());
        let shortfalls = examiner.shortfalls(records.boards().puzzles(), &verdicts);
        let variants = records.boards().variants().iter().map(|board| {
            let solved = Solved::from(engines.variant.solve(board));
            let found =
                self.criteria.variant_shortfalls(board, solved.status() == Status::Unique, &mut engines.variant);
            (solved, found)
        });
        let examined = verdicts.into_iter().map(Solved::Classic).zip(shortfalls).chain(variants.collect::<Vec<_>>());
        let mut labels_told = 0;
        for (record, examined) in records.beside(examined) {
            let (solved, shortfalls) = examined.unwrap_or((Solved::Malformed, Vec::new()));
            let (is_acceptable, mut problems) = (answers.tally().count(solved.status()), Vec::new());
            if !is_acceptable {
                problems.push(self.problem(solved.status().name(), &solved.detail(record)));
            }
            if let Some(board) = record.board() {
                match record.solution().map(|stored| fault_in(stored, board, &solved)) {
                    Some(Some(fault)) => problems.push(self.problem("wrong-solution", &fault)),
                    Some(None) => answers.tally().passed += 1,
                    None if self.requires_solutions => {
                        problems.push(Problem::new("missing-solution", "none is stored"))
                    }
                    None => {}
                }
                if let Some(gaps) = self.solved.then(|| gaps_in(board)).flatten() {
                    problems.push(Problem::new("incomplete", gaps));
                }
            }
            // A board that has failed for its status need not fail again for having no rating.
            let shortfalls = shortfalls.into_iter().filter(|found| is_acceptable || !found.is_for_status);
            problems.extend(shortfalls.map(|shortfall| self.problem(shortfall.name, &shortfall.detail)));
            let labels_found = self.labels.as_ref().map_or(0, |labels| {
                labels.check(record, (&solved, is_acceptable), engines, self.ceiling, &mut |name, detail| {
                    problems.push(Problem { name, detail });
                })
            });
            let class = record.board().filter(|_| self.distinct).and_then(class_of);
            if class.is_some() || !problems.is_empty() || labels_found & !labels_told != 0 {
                labels_told |= labels_found;
                answers.push(record, Findings { problems, class, labels_found })?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Check<'_> {
    fn problem(&self, name: &'static str, detail: &Message) -> Problem {
        Problem { name, detail: detail.worded(self.spelling) }
    }

    /// The problem of an input with this many records, if it has one.
    pub fn input_problem(&self, name: &str, records: u64, whole_set: &WholeSet) -> Option<Problem> {
        if records == 0 {
            return Some(Problem::new("no-puzzles", "there is no puzzle in it"));
        }
        let found = whole_set.labels_found.get(name).copied().unwrap_or(0);
        self.labels.as_ref()?.absent(found).map(|detail| Problem::new("wrong-label", detail))
    }

    /// The problem of all inputs together, with this many records, if they have one.
    pub fn count_problem(&self, records: u64) -> Option<Problem> {
        let expected = self.expected.filter(|&expected| expected != records)?;
        Some(Problem::new(
            "wrong-count",
            format_args!("{}, expected {}", counted(records, "puzzle"), grouped(expected)),
        ))
    }
}

/// The part of a check that goes in order.
pub struct WholeSet {
    originals: Originals,
    /// For each input.
    labels_found: HashMap<Arc<str>, u64>,
}

impl Default for WholeSet {
    fn default() -> Self {
        Self { originals: Originals::new(), labels_found: HashMap::new() }
    }
}

impl WholeSet {
    /// The problems of the next batch, with its duplicates in their places.
    pub fn problems<'a>(&mut self, batch: &'a mut Answered<Findings>) -> impl Iterator<Item = (Record<'a>, Problem)> {
        self.originals.expect(batch.answers().filter_map(|findings| findings.class.as_ref()));
        let found = self.labels_found.entry(batch.records.source().clone()).or_default();
        batch.answers().for_each(|findings| *found |= findings.labels_found);
        batch.drain().flat_map(|(record, Findings { problems, class, .. })| {
            let twin = class.and_then(|class| self.originals.twin(class, record.source(), record.line()));
            let duplicate = twin.map(|(source, line)| {
                Problem::new("duplicate", format_args!("equivalent to {}:{line}", escape::terminal(source)))
            });
            problems.into_iter().chain(duplicate).map(move |problem| (record, problem))
        })
    }
}

impl Problem {
    fn new(name: &'static str, detail: impl Display) -> Self {
        Self { name, detail: detail.to_string() }
    }
}

impl Row for Problem {
    const COLUMNS: &'static [(&'static str, Kind)] = &[("problem", Kind::Text), ("detail", Kind::Text)];

    fn values(&self) -> impl Values<'_> {
        [self.name.into(), self.detail.as_str().into()]
    }
}

/// What is wrong with the solution stored beside a puzzle. Of several solutions, any will do.
fn fault_in(stored: Result<BoardBuf, RecordError>, puzzle: Board, solved: &Solved) -> Option<Message> {
    let stored = match &stored {
        Ok(stored) if Some(stored.view()) == solved.solution() => return None,
        Ok(stored) => stored.view(),
        Err(damage) => return Some(damage.message()),
    };
    let (allowed, values) = (solved.only_solution().unwrap_or(puzzle), stored.values());
    let misplaced = (0..values.len()).find(|&cell| values[cell] != 0 && !allowed.allows(cell, values[cell]));
    let misplaced =
        misplaced.map(|cell| match (stored.cell_name(cell), stored.symbol(values[cell]), allowed.values()[cell]) {
            (name, digit, 0) => format!("{name} is {digit}, which is no candidate there"),
            (name, digit, right) => format!("{name} is {digit}, but must be {}", stored.symbol(right)),
        });
    misplaced.or_else(|| gaps_in(stored)).or_else(|| stored.conflict()).map(Message::from)
}

fn gaps_in(board: Board) -> Option<String> {
    let values = board.values();
    let first = board.cell_name(values.iter().position(|&value| value == 0)?);
    Some(format!("{}, starting at {first}", counted((values.len() - board.clues()) as u64, "empty cell")))
}
