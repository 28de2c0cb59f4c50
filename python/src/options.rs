//! Options, as `ninefold._options` gives them, in the library's types. Only what the caller wrote as text is parsed.

use crate::errors::refusal;
use ninefold::internals::ops::demands::{Demands, seconds};
use ninefold::internals::{Grades, Notation, Pattern, parse_clues, parse_minutes, parse_ratings};
use ninefold::{Criteria, Minutes, Rating, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// A value, or the text that the command would take for it.
pub enum OrText<T> {
    Text(String),
    Value(T),
}

// A derived one would try each variant in turn, and making the first one's exception takes longer than a solve.
impl<'a, 'py, T: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for OrText<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyString>() {
            given.extract().map(Self::Text)
        } else {
            given.extract().map(Self::Value).map_err(Into::into)
        }
    }
}

pub type Number = OrText<f64>;
/// The least and the most. `None` leaves an end open.
pub type Span = OrText<(Option<Number>, Option<Number>)>;
pub type Bands = OrText<Vec<(String, Span)>>;
pub type Marks = OrText<Vec<bool>>;

/// What `ninefold._options.criteria` gives.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Asked {
    difficulty: Vec<String>,
    grades: Option<Bands>,
    rating: Option<Span>,
    clues: Option<Span>,
    technique: Vec<String>,
    without: Vec<String>,
    level: Vec<String>,
    minutes: Option<Span>,
    minimal: bool,
    symmetry: Option<String>,
}

impl Asked {
    pub fn criteria(&self, notation: Option<Notation>, ceiling: Rating) -> PyResult<Criteria> {
        let technique = |name: &String| name.parse().map_err(refusal);
        let demands = Demands {
            difficulty: &self.difficulty,
            grades: grades(self.grades.as_ref())?.unwrap_or_default(),
            ratings: option("rating", self.rating.as_ref(), ratings)?,
            clues: option("clues", self.clues.as_ref(), clue_counts)?,
            techniques: self.technique.iter().map(technique).collect::<PyResult<_>>()?,
            without: self.without.iter().map(technique).collect::<PyResult<_>>()?,
            levels: self.level.iter().map(|number| parsed(number).map_err(refusal)).collect::<PyResult<_>>()?,
            minutes: option("minutes", self.minutes.as_ref(), times)?,
            minimal: self.minimal,
            symmetry: symmetry(self.symmetry.as_deref())?,
        };
        demands.criteria(notation, ceiling).map_err(refusal)
    }
}

/// Converts the option of this name, if it is given.
pub fn option<Given, T, Cause: Display>(
    name: &str,
    given: Option<Given>,
    convert: impl FnOnce(Given) -> Result<T, Cause>,
) -> PyResult<Option<T>> {
    given.map(convert).transpose().map_err(|cause| refusal(format_args!("{name}: {cause}")))
}

pub fn symmetry(name: Option<&str>) -> PyResult<Symmetry> {
    Ok(option("symmetry", name, str::parse)?.unwrap_or_default())
}

pub fn ceiling(given: Option<&Number>) -> PyResult<Rating> {
    Ok(option("max_rating", given, rating)?.unwrap_or(Rating::MAX))
}

pub fn grades(given: Option<&Bands>) -> PyResult<Option<Grades>> {
    option("grades", given, |given| match given {
        OrText::Text(text) => text.parse(),
        OrText::Value(bands) => {
            let mut named = Vec::new();
            for (name, span) in bands {
                named.push((name.as_str(), ratings(span).map_err(|cause| format!("in {name:?}, {cause}"))?));
            }
            Grades::new(named)
        }
    })
}

pub fn pattern(given: Option<&Marks>) -> PyResult<Option<Pattern>> {
    option("pattern", given, |given| match given {
        OrText::Text(text) => text.parse(),
        OrText::Value(has_clue) => Pattern::new(has_clue),
    })
}

pub fn time_limit(given: Option<&Number>) -> PyResult<Option<Duration>> {
    option("time_limit", given, |given| match *given {
        OrText::Text(ref text) => seconds(text).map_err(str::to_owned),
        OrText::Value(value) => {
            Duration::try_from_secs_f64(value).map_err(|_| format!("{value} is no number of seconds"))
        }
    })
}

fn rating(given: &Number) -> Result<Rating, String> {
    match *given {
        OrText::Text(ref text) => parsed(text),
        OrText::Value(value) => {
            // Sums of tenths come out as 3.3000000000000003, and NumPy's float32 has 7.1999998.
            let nearest = Rating::from_tenths((value * 10.0).round() as u8);
            if (f64::from(nearest) - value).abs() < 1e-5 {
                Ok(nearest)
            } else {
                Err(format!("a rating is a number from 0 to 20 with at most one decimal, not {value}"))
            }
        }
    }
}

fn clue_count(given: &Number) -> Result<usize, String> {
    match *given {
        OrText::Text(ref text) => parsed(text),
        OrText::Value(value) if value >= 0.0 && value.fract() == 0.0 => Ok(value as usize),
        OrText::Value(value) => Err(format!("a number of clues is a whole number from 0, not {value}")),
    }
}

fn ratings(given: &Span) -> Result<RangeInclusive<Rating>, String> {
    match given {
        OrText::Text(text) => parse_ratings(text),
        OrText::Value(ends) => range(ends, Rating::MIN..=Rating::MAX, rating),
    }
}

fn times(given: &Span) -> Result<RangeInclusive<Minutes>, String> {
    match given {
        OrText::Text(text) => parse_minutes(text),
        OrText::Value(ends) => range(ends, Minutes::MIN..=Minutes::MAX, |end| match end {
            OrText::Text(text) => parsed(text),
            OrText::Value(value) => parsed(&value.to_string()),
        }),
    }
}

fn clue_counts(given: &Span) -> Result<RangeInclusive<usize>, String> {
    match given {
        OrText::Text(text) => parse_clues(text),
        OrText::Value(ends) => range(ends, 0..=usize::MAX, clue_count),
    }
}

/// An open end is that of `scale`.
fn range<T: Copy + PartialOrd>(
    (least, most): &(Option<Number>, Option<Number>),
    scale: RangeInclusive<T>,
    convert: fn(&Number) -> Result<T, String>,
) -> Result<RangeInclusive<T>, String> {
    let range =
        least.as_ref().map_or(Ok(*scale.start()), convert)?..=most.as_ref().map_or(Ok(*scale.end()), convert)?;
    if range.is_empty() { Err("the range starts above its end".to_owned()) } else { Ok(range) }
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|cause| format!("{cause}, in {text:?}"))
}
