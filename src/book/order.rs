//! The grade that each puzzle is printed with, their order, and the sections.

use super::manuscript::{Entry, Section, capitalised};
use super::rules::{self, CLASSIC};
use super::style::PrintedGrade;
use super::wording::Wording;
use crate::logic::{Grade, GradeBand, Minutes, Technique};
use crate::picture::Diagram;
use std::collections::HashMap;

/// A puzzle with one solution, as it came in.
pub(crate) struct Submission {
    pub(crate) puzzle: Diagram,
    pub(crate) solution: Vec<u8>,
    /// The grade that it was found to have.
    pub(crate) band: GradeBand,
    pub(crate) effort: Effort,
    /// A grade that came with it, and is printed instead.
    pub(crate) stored_grade: Option<Wording>,
    pub(crate) label: Option<Wording>,
    /// Its text in the column of sections.
    pub(crate) section: Option<Wording>,
}

/// It orders puzzles of one kind. Only classic ones have minutes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    pub(crate) minutes: Option<Minutes>,
    pub(crate) rank: usize,
    pub(crate) technique: Option<Technique>,
    pub(crate) steps: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Sections<'a> {
    None,
    /// One for each grade of the classic puzzles, or of the only kind, and one for each other kind.
    ByGrade,
    /// One for each text in this column, and one for each kind of the puzzles that have none.
    ByColumn(&'a str),
}

pub(crate) struct Order<'a> {
    pub(crate) sections: Sections<'a>,
    pub(crate) by_grade: bool,
    pub(crate) by_effort: bool,
}

/// What a section is of. Those of a series stand together, where the first of them came in, and rise.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Series {
    Grades,
    Numbers,
    Alone(String),
}

/// The section of an entry.
struct Heading {
    series: Series,
    /// Its place in the series.
    step: f64,
    name: String,
}

impl Order<'_> {
    pub(crate) fn arrange(&self, submissions: Vec<Submission>) -> (Vec<Entry>, Vec<Section>) {
        let grades = printed_grades(&submissions);
        let kinds: Vec<_> = submissions.iter().map(|it| rules::kind_of(it.puzzle.givens())).collect();
        let is_mixed = kinds.iter().any(|kind| *kind != kinds[0]);
        let heading = |place: usize| self.heading(&submissions[place], &grades[place], &kinds[place], is_mixed);
        let headings: Vec<_> = (0..submissions.len()).map(heading).collect();

        let series_places = first_places(headings.iter().map(|heading| heading.as_ref().map(|it| &it.series)));
        let kind_places = first_places(kinds.iter());
        let by_grade = self.by_grade || (matches!(self.sections, Sections::ByGrade) && !self.by_effort);
        let within = |place: usize| {
            let kind = (by_grade || self.by_effort).then_some(kind_places[place]);
            (kind, by_grade.then_some(grades[place].rank), self.by_effort.then_some(submissions[place].effort))
        };
        let step = |place: usize| headings[place].as_ref().map_or(0.0, |heading| heading.step);
        let mut order: Vec<_> = (0..submissions.len()).collect();
        order.sort_unstable_by(|&one, &other| {
            let section = series_places[one].cmp(&series_places[other]).then(step(one).total_cmp(&step(other)));
            section.then_with(|| within(one).cmp(&within(other))).then(one.cmp(&other))
        });

        let (mut sections, mut first) = (Vec::new(), 0);
        for run in order.chunk_by(|&one, &next| (series_places[one], step(one)) == (series_places[next], step(next))) {
            if let Some(Heading { series, name, .. }) = &headings[run[0]] {
                let grade = (*series == Series::Grades).then(|| grades[run[0]].clone());
                sections.push(Section { name: name.clone(), grade, entries: first..first + run.len() });
            }
            first += run.len();
        }
        let entry = |place: usize| {
            let Submission { puzzle, solution, band, label, .. } = &submissions[place];
            Entry {
                place,
                puzzle: puzzle.clone(),
                solution: puzzle.units_only().solved(solution),
                kind: kinds[place].clone(),
                grade: grades[place].clone(),
                needs: Grade::of(band.deciding_ceiling().max(*band.ratings.start())),
                label: label.clone(),
            }
        };
        (order.into_iter().map(entry).collect(), sections)
    }

    fn heading(&self, submission: &Submission, grade: &PrintedGrade, kind: &str, is_mixed: bool) -> Option<Heading> {
        let alone = |name: String| Heading { series: Series::Alone(name.clone()), step: 0.0, name };
        let of_grade = || {
            let is_built_in = Grade::ALL.iter().any(|own| own.name() == grade.name);
            let name = if is_built_in { capitalised(&grade.name) } else { grade.name.clone() };
            Heading { series: Series::Grades, step: grade.rank as f64, name }
        };
        Some(match (self.sections, submission.section.as_deref()) {
            (Sections::None, _) => return None,
            (Sections::ByGrade, _) if !is_mixed || kind == CLASSIC => of_grade(),
            (Sections::ByColumn(column), Some(text)) => match text.parse::<f64>().ok().filter(|it| it.is_finite()) {
                Some(step) => {
                    Heading { series: Series::Numbers, step, name: format!("{} {step}", capitalised(column)) }
                }
                None if text == grade.name => of_grade(),
                None => alone(text.into()),
            },
            _ => alone(rules::title_of(kind)),
        })
    }
}

/// For each item, the place of the first that equals it.
fn first_places<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    items.enumerate().map(|(place, item)| *firsts.entry(item).or_insert(place)).collect()
}

/// Stored words that are none of the built-in grades make a scale of the book's own, in the order of how hard their
/// puzzles are found to be. Built-in names keep their order within it.
fn printed_grades(submissions: &[Submission]) -> Vec<PrintedGrade> {
    let name = |it: &Submission| it.stored_grade.as_deref().unwrap_or(&it.band.name).to_owned();
    let built_in = |word: &str| Grade::ALL.iter().position(|grade| grade.name().eq_ignore_ascii_case(word));
    if submissions.iter().all(|it| it.stored_grade.as_deref().is_none_or(|word| built_in(word).is_some())) {
        let grade = |it: &Submission| {
            let rank = it.stored_grade.as_deref().and_then(built_in).unwrap_or(it.band.rank);
            PrintedGrade { name: name(it), rank, among: it.band.among }
        };
        return submissions.iter().map(grade).collect();
    }
    let words: Vec<_> = submissions.iter().map(|it| name(it).to_lowercase()).collect();
    let (mut scale, mut efforts) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for (word, Submission { effort, .. }) in words.iter().zip(submissions) {
        if !efforts.contains_key(word) {
            scale.push(word);
        }
        efforts.entry(word).or_default().push(Effort { minutes: None, ..*effort });
    }
    scale.sort_by_cached_key(|word| {
        let mut efforts = efforts[word].clone();
        efforts.sort_unstable();
        efforts[efforts.len() / 2]
    });
    let word_of = |rank| scale.iter().copied().find(|word| built_in(word) == Some(rank));
    let known: Vec<_> = (0..Grade::ALL.len()).filter_map(word_of).collect();
    for (slot, word) in scale.iter_mut().filter(|word| built_in(word).is_some()).zip(known) {
        *slot = word;
    }
    let ranks: HashMap<_, _> = scale.into_iter().zip(0..).collect();
    let grade = |(it, word)| PrintedGrade { name: name(it), rank: ranks[word], among: ranks.len() };
    submissions.iter().zip(&words).map(grade).collect()
}
