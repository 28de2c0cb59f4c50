//! Keeping a row's labels true when another puzzle takes the place of its own.
//!
//! A label that was true of the old puzzle, by this rater, gets the new puzzle's value. Any other is on a scale of
//! someone else's: it stays with an equivalent puzzle, and is emptied beside any other.

use super::engines::{Engines, Search};
use super::minimize::Minimized;
use super::morph::Morphed;
use super::operation::{Answered, Answers, Cost, Operation};
use super::rate::{Rate, Rated};
use super::repair::Repaired;
use super::tally::Tally;
use crate::logic::{Grades, Rating};
use crate::pipeline::StopFlag;
use crate::record::{Board, BoardBuf, Boards, Field, Record, Records, Role, Row, Statuses, Value};
use std::ops::ControlFlow;

/// Words by which other programs' columns say how hard or how full a puzzle is, as in `num_clues`.
const LABEL_WORDS: [&str; 8] = ["difficulty", "rating", "grade", "level", "clues", "givens", "blanks", "missing"];

/// An answer that has a new puzzle.
pub trait Remade {
    const IS_EQUIVALENT: bool;

    fn puzzle(&self) -> Option<Board<'_>>;
}

/// Adds the labels that change to each answer of an operation.
pub struct Relabel<O> {
    pub operation: O,
    pub search: Search,
    /// Whether the output has any of the inputs' columns.
    pub is_wanted: bool,
}

/// New values, each with the place of its field in the record.
#[derive(Default)]
pub struct Labels {
    values: Vec<(usize, Value<'static>)>,
    /// How many of them are empty, because the label is on another scale.
    pub emptied: u64,
}

/// Whether a column of this name may be given other values.
pub fn is_label(name: &str) -> bool {
    let is_label_word = |word: &str| LABEL_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    rated_column(name).is_some() || name.split(['_', '-', ' ']).any(is_label_word)
}

/// Its place among the columns of `rate`.
fn rated_column(name: &str) -> Option<usize> {
    Rated::COLUMNS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name.trim()))
}

impl Labels {
    /// `fields` are all of the record's, or none.
    pub fn put_in(&self, fields: &mut [Field]) {
        for (place, value) in &self.values {
            if let Some(field) = fields.get_mut(*place) {
                (field.value, field.stored) = (value.clone(), None);
            }
        }
    }
}

impl<O: Operation<Answer: Remade>> Operation for Relabel<O> {
    type Answer = (O::Answer, Labels);
    type State = (O::State, Engines);
    const ACCEPTS: Statuses = O::ACCEPTS;

    fn cost(&self) -> Cost {
        self.operation.cost().max(if self.is_wanted { Cost::Milliseconds } else { Cost::Microseconds })
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        (self.operation.state(stop), self.search.engines(stop))
    }

    fn apply(
        &self,
        (state, engines): &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Self::Answer>,
    ) -> ControlFlow<()> {
        let rater = self.is_wanted.then_some(engines);
        self.operation.apply(state, records, &mut Labeller { answers, rater, latest: None })
    }
}

struct Labeller<'a, A> {
    answers: &'a mut A,
    rater: Option<&'a mut Engines>,
    /// A record's place and its claims, which serve all its answers.
    latest: Option<(usize, Claims)>,
}

impl<Answer: Remade, A: Answers<(Answer, Labels)>> Answers<Answer> for Labeller<'_, A> {
    fn push(&mut self, record: Record, answer: Answer) -> ControlFlow<()> {
        let mut labels = Labels::default();
        if let (Some(rater), Some(old), Some(new)) = (&mut self.rater, record.board(), answer.puzzle())
            && old != new
        {
            self.latest.take_if(|(place, _)| *place != record.place());
            let (_, claims) = self.latest.get_or_insert_with(|| (record.place(), Claims::of(record, old, rater)));
            labels = claims.for_other(new, Answer::IS_EQUIVALENT, rater);
        }
        self.answers.push(record, (answer, labels))
    }

    fn tally(&mut self) -> &mut Tally {
        self.answers.tally()
    }
}

/// The labels of a record.
struct Claims {
    true_ones: Vec<Claim>,
    /// The places of the others' fields.
    others: Vec<usize>,
    /// Where the rating stopped that they come from.
    cap: Rating,
}

struct Claim {
    /// Its place among the fields, and among the columns of `rate`.
    field: usize,
    column: usize,
    text: String,
    is_text: bool,
}

impl Claims {
    fn of(record: Record, board: Board, rater: &mut Engines) -> Self {
        let (mut claims, mut others) = (Vec::new(), Vec::new());
        for (field, Field { name, value, role, .. }) in record.fields().into_iter().enumerate() {
            let is_text = matches!(value, Value::Text(_));
            let text = (role == Role::Other && is_label(&name)).then(|| value.into_text()).flatten();
            match (text.filter(|text| !text.trim().is_empty()), rated_column(&name)) {
                (Some(text), Some(column)) => claims.push(Claim { field, column, text: text.trim().into(), is_text }),
                (Some(_), None) => others.push(field),
                (None, _) => {}
            }
        }
        let said = |name: &str| claims.iter().find(|claim| claim.name() == name).map(|claim| claim.text.as_str());
        let is_capped = said("capped").is_some_and(|text| text.eq_ignore_ascii_case("true"));
        let cap = said("er").filter(|_| is_capped).and_then(|text| text.parse().ok()).unwrap_or(Rating::MAX);
        let truths = truths(board, &claims, cap, rater);
        let (true_ones, false_ones): (Vec<_>, Vec<_>) =
            claims.into_iter().partition(|claim| claim.is(&truths[claim.column]));
        // Someone else's `status`, such as `reviewed`, says nothing of how hard the puzzle is.
        others.extend(false_ones.iter().filter(|claim| claim.name() != "status").map(|claim| claim.field));
        Self { true_ones, others, cap }
    }

    fn for_other(&self, board: Board, is_equivalent: bool, rater: &mut Engines) -> Labels {
        if is_equivalent && self.true_ones.iter().all(|claim| claim.depth().is_none()) {
            return Labels::default();
        }
        let truths = truths(board, &self.true_ones, self.cap, rater);
        let outdated = self.true_ones.iter().filter(|claim| !claim.is(&truths[claim.column]));
        let renewed = outdated.map(|claim| (claim.field, claim.respelt(truths[claim.column].clone())));
        let emptied = if is_equivalent { &[] } else { &self.others[..] };
        let values = renewed.chain(emptied.iter().map(|&field| (field, Value::Null))).collect();
        Labels { values, emptied: emptied.len() as u64 }
    }
}

/// The row that `rate` gives a board, which is rated as far as the claims need. Without any, it is empty.
fn truths(board: Board, claims: &[Claim], cap: Rating, rater: &mut Engines) -> Vec<Value<'static>> {
    let Some(depth) = claims.iter().map(Claim::depth).max() else { return Vec::new() };
    let ceiling = depth.unwrap_or(Rating::from_tenths(0)).min(cap);
    let is_timed = claims.iter().any(|claim| matches!(claim.name(), "minutes" | "level"));
    let rate = Rate { search: Search::default(), ceiling, grades: Grades::default(), is_chosen: false, is_timed };
    let records = Records::of_boards(Boards::from_iter([Ok(board.into_buf())]), 0);
    let rated = Answered::new(&rate, rater, records, &mut Tally::new(Statuses::READABLE));
    rated.answers().flat_map(|rated| rated.values().into_iter().map(Value::into_owned)).collect()
}

impl Claim {
    fn name(&self) -> &'static str {
        Rated::COLUMNS[self.column].0
    }

    /// How far a puzzle has to be rated to tell, if at all.
    fn depth(&self) -> Option<Rating> {
        match self.name() {
            "status" | "clues" | "minutes" | "level" => None,
            "difficulty" => Some(Grades::default().deciding_ceiling()),
            _ => Some(Rating::MAX),
        }
    }

    /// A table may hold 7.2 as `7.20`, or as the nearest 32-bit number.
    fn is(&self, truth: &Value) -> bool {
        let truth = truth.clone().into_text().unwrap_or_default();
        match (self.text.parse::<f64>(), truth.parse::<f64>()) {
            (Ok(claimed), Ok(truth)) => (claimed - truth).abs() < 0.001,
            _ => self.text.eq_ignore_ascii_case(&truth),
        }
    }

    /// A column of text stays one.
    fn respelt(&self, value: Value<'static>) -> Value<'static> {
        if self.is_text { value.into_text().map(String::from).into() } else { value }
    }
}

impl Remade for Morphed {
    const IS_EQUIVALENT: bool = true;

    fn puzzle(&self) -> Option<Board<'_>> {
        Some(self.puzzle.view())
    }
}

impl Remade for Minimized {
    const IS_EQUIVALENT: bool = false;

    fn puzzle(&self) -> Option<Board<'_>> {
        self.puzzle.as_ref().map(BoardBuf::view)
    }
}

impl Remade for Repaired {
    const IS_EQUIVALENT: bool = false;

    fn puzzle(&self) -> Option<Board<'_>> {
        self.puzzle.as_ref().map(BoardBuf::view)
    }
}
