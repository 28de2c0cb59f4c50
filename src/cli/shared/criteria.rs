//! The options that state criteria, for `generate`, `filter` and `check`.

use super::args::{BatchArgs, RulesArgs};
use super::format::choice;
use crate::board::Symmetry;
use crate::criteria::Criteria;
use crate::logic::{Grades, Level, Minutes, Rating, TechniqueSet};
use crate::ops::demands::Demands;
use crate::ops::rate::Rate;
use crate::run::{Error, Result};
use std::ops::RangeInclusive;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Criteria")]
pub struct CriteriaArgs {
    /// The grade: easy, medium, hard, expert or extreme, or one of --grades
    #[arg(short, long, value_name = "GRADE,...", value_delimiter = ',')]
    difficulty: Vec<String>,
    #[command(flatten)]
    grades: GradesArgs,
    /// The level, from 1 to 10, by the time that a player takes
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    level: Vec<Level>,
    /// The minutes that a typical player takes: 5..7.5, ..4 or 20..
    #[arg(long, value_name = "A..B", value_parser = Minutes::parse_range)]
    minutes: Option<RangeInclusive<Minutes>>,
    /// The rating on the Sudoku Explainer scale: 7.2, 5..6.5, ..2.3 or 9..
    #[arg(long, value_name = "A..B", value_parser = Rating::parse_range)]
    rating: Option<RangeInclusive<Rating>>,
    /// The number of clues: 17, 24..28, ..21 or 30..
    #[arg(long, value_name = "A..B", value_parser = Criteria::parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// A technique that the path uses, such as x-wing or skyscraper; repeat it to demand several
    #[arg(long, value_name = "NAME")]
    technique: Vec<TechniqueSet>,
    /// A technique or group that can be avoided with no harder step; may be repeated
    #[arg(long, value_name = "NAME")]
    without: Vec<TechniqueSet>,
    /// No single clue can go
    #[arg(long)]
    minimal: bool,
    /// The symmetry of the clues' positions
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice(&Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,
}

impl CriteriaArgs {
    pub fn criteria(&self, rules: &RulesArgs, ceiling: Rating) -> Result<Criteria> {
        self.with_clues(self.clues.clone(), rules, ceiling)
    }

    /// The same for records, which may state a larger size than the options do.
    pub fn for_records(&self, rules: &RulesArgs, ceiling: Rating) -> Result<Criteria> {
        if rules.size.is_some() {
            return self.criteria(rules, ceiling);
        }
        Ok(Criteria { clues: self.clues.clone(), ..self.with_clues(None, rules, ceiling)? })
    }

    fn with_clues(&self, clues: Option<RangeInclusive<usize>>, rules: &RulesArgs, ceiling: Rating) -> Result<Criteria> {
        let demands = Demands {
            difficulty: &self.difficulty,
            grades: self.grades.grades(),
            ratings: self.rating.clone(),
            clues,
            techniques: self.technique.clone(),
            without: self.without.clone(),
            levels: self.level.clone(),
            minutes: self.minutes.clone(),
            minimal: self.minimal,
            symmetry: self.symmetry.unwrap_or_default(),
        };
        demands.criteria(rules.notation()?, ceiling).map_err(Error::new)
    }
}

// For every command that rates.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct CeilingArgs {
    /// Stop rating a puzzle at X; a record that this leaves undecided is reported
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
}

impl CeilingArgs {
    pub fn ceiling(self) -> Rating {
        self.max_rating.unwrap_or(Rating::MAX)
    }
}

// For every command that speaks of grades.
#[derive(Debug, clap::Args)]
pub struct GradesArgs {
    /// Your own grades in place of the five, as bands of ER: 'Gentle=..1.5,Tricky=1.6..3.4,Tough=3.5..'
    #[arg(long, value_name = "NAME=A..B,...")]
    grades: Option<Grades>,
}

impl GradesArgs {
    pub fn are_given(&self) -> bool {
        self.grades.is_some()
    }

    pub fn grades(&self) -> Grades {
        self.grades.clone().unwrap_or_default()
    }

    /// The rating of a run's records in these grades.
    pub fn rate(&self, batch: &BatchArgs, ceiling: Rating) -> Result<Rate> {
        Rate::new(batch.search(), batch.rules.notation()?, ceiling, self.grades.clone()).map_err(Error::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_may_be_open() {
        let read =
            ["17", "24..28", "24..=28", "..21", "30..", " 20 .. 22 "].map(|text| Criteria::parse_clues(text).unwrap());
        assert_eq!(read, [17..=17, 24..=28, 24..=28, 0..=21, 30..=256, 20..=22]);
        let read = ["7.2", "5..6.5", "..2.3", "9.0.."].map(|text| Rating::parse_range(text).unwrap().into_inner());
        assert_eq!(read.map(|(start, end)| (start.tenths(), end.tenths())), [(72, 72), (50, 65), (0, 23), (90, 200)]);
    }

    #[test]
    fn a_wrong_range_is_refused() {
        for text in ["", "28..24", "257", "24-28", "1...3", "1..2..3", "x"] {
            assert!(Criteria::parse_clues(text).is_err() && Rating::parse_range(text).is_err(), "{text}");
        }
    }
}
