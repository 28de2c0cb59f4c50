//! Holding what a file says of its puzzles against what is true.

use super::engines::{Difficulty, Engines};
use super::solved::Solved;
use crate::criteria::Shortfall;
use crate::logic::{Grade, Graded, Grades, Playtime, Rating, Technique, TechniqueSet};
use crate::record::{Record, Role, Value};
use crate::text::words::joined;
use crate::text::{Choice, Named, escape};
use std::borrow::Cow;

/// The most columns that may be named, which leaves each a bit of its own.
const MAX_NAMED: usize = 32;

/// The labels as they stand side by side in the tables of `generate` and `rate`.
const OUR_COLUMNS: [Label; 6] = [Label::Clues, Label::Difficulty, Label::Er, Label::Ep, Label::Ed, Label::Technique];

/// What a label speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Difficulty,
    Er,
    Ep,
    Ed,
    Clues,
    Technique,
    Minutes,
    Level,
}

impl Named for Label {
    fn choices() -> Vec<Choice<Self>> {
        let labels =
            [Self::Difficulty, Self::Er, Self::Ep, Self::Ed, Self::Clues, Self::Technique, Self::Minutes, Self::Level];
        let names = ["difficulty", "er", "ep", "ed", "clues", "technique", "minutes", "level"];
        labels.into_iter().zip(names).map(|(label, name)| Choice::new(label, name, "")).collect()
    }
}

/// The columns that hold labels: those that the user named, and then those with a label's own name.
pub struct Labels {
    columns: Vec<(String, Label)>,
    named: usize,
    grades: Grades,
}

/// One label of a record.
struct Claim {
    label: Label,
    /// Its column, or the label's name.
    name: String,
    text: String,
    /// Whether it comes from a rating that stopped at a ceiling, and so says only "above this", or "this or harder".
    is_bound: bool,
}

impl Labels {
    /// Fails with the reason.
    pub fn new(named: &[(String, Label)], grades: Grades) -> Result<Self, String> {
        if named.len() > MAX_NAMED {
            return Err(format!("at most {MAX_NAMED} columns can be named as labels"));
        }
        let own = Label::choices().into_iter().map(|choice| (choice.name.to_owned(), choice.value));
        Ok(Self { columns: named.iter().cloned().chain(own).collect(), named: named.len(), grades })
    }

    /// Tells `report` the name and the detail of each problem. Returns a bit for each column that had a label.
    pub(super) fn check(
        &self,
        record: Record,
        (solved, is_acceptable): (&Solved, bool),
        engines: &mut Engines,
        ceiling: Rating,
        report: &mut dyn FnMut(&'static str, String),
    ) -> u64 {
        let (claims, found) = self.claims(record);
        let Some(board) = record.board() else { return found };
        let depth = claims.iter().filter_map(|claim| claim.depth(&self.grades)).max();
        let known = depth.and_then(|depth| engines.rate(record, solved, depth.min(ceiling), &self.grades));
        let is_timed = claims.iter().any(|claim| matches!(claim.label, Label::Minutes | Label::Level));
        let playtime = is_timed.then(|| engines.playtime(record, solved)).flatten();
        for claim in claims {
            let (is_true, truth) = match (claim.label, &known) {
                (Label::Clues, _) => {
                    (Some(claim.text.parse() == Ok(board.clues() as f64)), format!("has {}", board.clues()))
                }
                (Label::Minutes | Label::Level, _) if solved.only_solution().is_some() => {
                    claim.judge_playtime(playtime)
                }
                (_, Some(known)) => claim.judge(known, &self.grades),
                // A board that has failed for its status need not fail again for having no rating.
                (_, None) => (Some(!is_acceptable), "does not have exactly one solution".to_owned()),
            };
            let said = format!("{} is {:.60}", escape::terminal(&claim.name), escape::terminal(&claim.text));
            match is_true {
                Some(true) => {}
                Some(false) => report("wrong-label", format!("{said}, but the puzzle {truth}")),
                None => report(
                    Shortfall::UNDECIDED,
                    format!("{said}, and rating no further than {ceiling} leaves that open"),
                ),
            }
        }
        found
    }

    /// What an input lacks, whose records had labels in the columns of these bits.
    pub(super) fn absent(&self, found: u64) -> Option<String> {
        if let Some(place) = (0..self.named).find(|place| found >> place & 1 == 0) {
            return Some(format!("no record has a label in the column {}", escape::terminal(&self.columns[place].0)));
        }
        let names = joined(", ", self.columns[self.named..].iter().map(|(name, _)| name));
        (found == 0).then(|| format!("there is no label to check: no {names}, or rating beside a puzzle"))
    }

    fn claims(&self, record: Record) -> (Vec<Claim>, u64) {
        if let Some(line) = record.free_text() {
            let claims = self.unnamed_claims(record, &String::from_utf8_lossy(line));
            if !claims.is_empty() {
                return (claims, 1 << self.columns.len());
            }
        }
        let (fields, mut claims, mut found) = (record.fields(), Vec::new(), 0);
        let is_true = |value: &Value| value.clone().into_text().is_some_and(|text| text.eq_ignore_ascii_case("true"));
        let is_capped = fields.iter().any(|field| field.name == "capped" && is_true(&field.value));
        for field in fields {
            let place = self.columns.iter().position(|(name, _)| name.eq_ignore_ascii_case(field.name.trim()));
            let text = field.value.into_text().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
            if let Some((place, text)) = place.zip(text) {
                let label = self.columns[place].1;
                let is_bound = is_capped && matches!(label, Label::Difficulty | Label::Er);
                claims.push(Claim { is_bound, ..Claim::new(label, &field.name, &text) });
                found |= 1 << place;
            }
        }
        (claims, found)
    }

    fn is_grade(&self, text: &str) -> bool {
        self.grades.bands().iter().any(|band| band.is_called(text.trim_end_matches('+')))
    }

    /// The labels of a line, or of a table's row under no header.
    fn unnamed_claims(&self, record: Record, line: &str) -> Vec<Claim> {
        let others = record.fields().into_iter().filter(|field| field.role == Role::Other);
        let mut texts: Vec<_> = others.map(|field| field.value.into_text().unwrap_or_default()).collect();
        // A line's last field is left out if it is empty.
        texts.push("".into());
        let is_technique = |text: &str| text.contains('-') && text.parse::<Technique>().is_ok();
        let is_ours = |fields: &&[Cow<str>]| {
            let is_rating = |text: &&Cow<str>| text.is_empty() || text.parse::<f64>().is_ok();
            let ratings = fields[2..5].iter().filter(is_rating).count();
            fields[0].parse::<u16>().is_ok() && ratings >= 2 && (self.is_grade(&fields[1]) || is_technique(&fields[5]))
        };
        if let Some(fields) = texts.windows(OUR_COLUMNS.len()).find(is_ours) {
            let is_capped = texts.iter().any(|text| text == "true");
            let claim = |(label, text): (Label, &Cow<str>)| Claim {
                is_bound: is_capped && label == Label::Er,
                ..Claim::new(label, label.name_of(), text)
            };
            return OUR_COLUMNS.into_iter().zip(fields).filter(|(_, text)| !text.is_empty()).map(claim).collect();
        }
        let mut claims = self.claims_in_line(line);
        for text in &texts {
            let label = if self.is_grade(text) { Label::Difficulty } else { Label::Technique };
            if (self.is_grade(text) || is_technique(text)) && claims.iter().all(|claim| claim.label != label) {
                claims.push(Claim::new(label, label.name_of(), text));
            }
        }
        claims
    }

    /// The first word such as `7.2` or `7.2/1.2/1.2`, and the grade and the technique that `rate` writes after it.
    fn claims_in_line(&self, line: &str) -> Vec<Claim> {
        let is_rating = |text: &str| {
            let digits = text.trim_end_matches('+').split_once('.');
            digits.is_some_and(|(whole, tenths)| {
                [whole, tenths].iter().all(|part| (1..=2).contains(&part.len()) && part.parse::<u8>().is_ok())
            })
        };
        let words = line.split(|found: char| found.is_whitespace() || ",;:#=|()[]\"".contains(found));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        // A spreadsheet saves 9.0 as 9. With no other number in the line, that is the rating.
        let numbers: Vec<_> = (0..words.len()).filter(|&place| words[place].parse::<u32>().is_ok()).collect();
        let is_whole_rating = |&place: &usize| self.named == 0 && matches!(words[place].parse(), Ok(1..=12_u8));
        let whole = numbers.first().copied().filter(|place| numbers.len() == 1 && is_whole_rating(place));
        // Other sizes and rules have `-` for their ratings.
        let unrated = words.windows(2).position(|pair| pair[0] == "-" && self.is_grade(pair[1]));
        let Some(first) = words.iter().position(|word| word.split('/').all(is_rating)).or(whole).or(unrated) else {
            return Vec::new();
        };
        let ratings = words[first].split('/').filter(|&text| text != "-").zip([Label::Er, Label::Ep, Label::Ed]);
        let mut claims: Vec<_> = ratings.map(|(text, label)| Claim::new(label, label.name_of(), text)).collect();
        let rest = &words[first + 1..];
        if let (0 | 3, [grade @ .., last]) = (claims.len(), rest) {
            let (grade, all) = (grade.join(" "), rest.join(" "));
            let is_technique =
                last.parse::<Technique>().is_ok() || (self.is_grade(&grade) && last.len() > 1 && last.contains('-'));
            if self.is_grade(&all) {
                claims.push(Claim::new(Label::Difficulty, "difficulty", &all));
            } else if self.is_grade(&grade) || (!["", "-"].contains(&&*grade) && (is_technique || *last == "-")) {
                claims.push(Claim::new(Label::Difficulty, "difficulty", &grade));
            }
            claims.extend(is_technique.then(|| Claim::new(Label::Technique, "technique", last)));
        }
        claims
    }
}

impl Claim {
    fn new(label: Label, name: &str, text: &str) -> Self {
        Self { label, name: name.to_owned(), text: text.to_owned(), is_bound: false }
    }

    /// What it says, and whether that is only a lower bound, as `4.9+` is.
    fn value(&self) -> (&str, bool) {
        self.text.strip_suffix('+').map_or((&self.text, self.is_bound), |value| (value, true))
    }

    /// A table may hold 7.2 as `7.20`, `7,2`, or the nearest 32-bit number.
    fn rating(&self) -> Option<Rating> {
        let tenths = self.value().0.replace(',', ".").parse::<f64>().ok()? * 10.0;
        ((0.0..=200.0).contains(&tenths) && (tenths - tenths.round()).abs() < 0.001)
            .then(|| Rating::from_tenths(tenths.round() as u8))
    }

    /// How far a puzzle has to be rated to tell, if at all.
    fn depth(&self, grades: &Grades) -> Option<Rating> {
        match (self.label, self.value().1) {
            (Label::Clues | Label::Minutes | Label::Level, _) => None,
            (Label::Difficulty, _) => Some(grades.deciding_ceiling()),
            (Label::Er, false) | (Label::Technique, _) => Some(Rating::MAX),
            (Label::Er | Label::Ep | Label::Ed, _) => Some(self.rating().unwrap_or(*Grade::Expert.ratings().end())),
        }
    }

    /// As [`Claim::judge`], for minutes or a level. A table may hold level 3 as `3.0`.
    fn judge_playtime(&self, playtime: Option<Playtime>) -> (Option<bool>, String) {
        let Some(playtime) = playtime else { return (Some(false), "has none, as it is not classic 9x9".to_owned()) };
        let claimed = self.text.replace(',', ".");
        match self.label {
            Label::Level => {
                (Some(claimed.parse() == Ok(f64::from(playtime.level.get()))), format!("has {}", playtime.level))
            }
            _ => (Some(claimed.parse() == Ok(playtime.minutes)), format!("takes {}", playtime.minutes)),
        }
    }

    /// Whether it is true, unless a ceiling leaves that open; and what is known of the puzzle.
    fn judge(&self, known: &Difficulty, grades: &Grades) -> (Option<bool>, String) {
        let (text, is_bound) = self.value();
        match (self.label, known.ratings) {
            (Label::Difficulty, _) => {
                let claimed = grades.bands().iter().find(|band| band.is_called(text)).or(grades.named(text).ok());
                let is_true = match (claimed, &known.grade) {
                    (Some(claimed), Graded::Outside) if is_bound => {
                        Some(known.ratings.is_some_and(|rated| rated.er >= *claimed.ratings.start()))
                    }
                    (None, _) | (_, Graded::Outside) => Some(false),
                    (Some(claimed), Graded::In(band)) => {
                        Some(band.rank == claimed.rank || (is_bound && band.rank > claimed.rank))
                    }
                    (Some(claimed), Graded::AtLeast(band)) if is_bound => (band.rank >= claimed.rank).then_some(true),
                    (Some(claimed), Graded::AtLeast(band)) => (claimed.rank < band.rank).then_some(false),
                };
                let truth = known.ratings.map_or_else(|| known.grade.to_string(), |rated| grades.describe(&rated));
                (is_true, format!("is {truth}"))
            }
            (Label::Technique, _) => {
                let is_it = |technique| text.parse().is_ok_and(|claimed: TechniqueSet| claimed.contains(technique));
                let truth = known.technique.map_or("none that has a name", Technique::name);
                ((!known.is_capped()).then(|| known.technique.is_some_and(is_it)), format!("needs {truth}"))
            }
            (label, Some(rated)) => {
                let found = match label {
                    Label::Ep => rated.ep,
                    Label::Ed => rated.ed,
                    _ => Some(rated.er).filter(|_| !rated.capped),
                };
                let is_true = match (self.rating(), found) {
                    (None, _) => Some(false),
                    (Some(claimed), Some(found)) => Some(if is_bound { found > claimed } else { found == claimed }),
                    (Some(claimed), None) => (claimed <= rated.er).then_some(is_bound),
                };
                (is_true, found.map_or_else(|| format!("has more than {}", rated.er), |found| format!("has {found}")))
            }
            (_, None) => (Some(false), "has no rating, only a grade".to_owned()),
        }
    }
}
