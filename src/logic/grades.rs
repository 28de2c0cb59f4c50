//! The grades in use: the five built-in ones, or the user's own.

use super::assessment::Assessment;
use super::grade::Grade;
use super::rating::Rating;
use crate::board::{list_with, parse_range};
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_GRADES: usize = 20;
const MAX_NAME_CHARACTERS: usize = 40;

/// Named bands of ER, easiest first. They do not overlap, but may leave ratings out, which then have no grade.
///
/// It parses from `Gentle=..1.5,Tricky=1.6..3.4`. The default is the five of [`Grade`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grades(Vec<GradeBand>);

/// One of some [`Grades`]. It displays as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradeBand {
    pub name: Cow<'static, str>,
    pub ratings: RangeInclusive<Rating>,
    /// Its place, from 0 for the easiest, and how many grades there are.
    pub rank: usize,
    pub among: usize,
}

/// What a rating, which may have stopped at a ceiling, says of a puzzle's grade. It displays as `hard`, `hard+` or `-`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Graded {
    In(GradeBand),
    /// The ceiling leaves it open, and this is the lowest that it can be.
    AtLeast(GradeBand),
    /// No grade holds its rating.
    Outside,
}

impl Grades {
    /// The grades with these names and ratings, in any order. Fails with the reason.
    pub fn new(mut named: Vec<(&str, RangeInclusive<Rating>)>) -> Result<Self, String> {
        let among = named.len();
        if among == 0 {
            return Err("there must be at least one grade".to_owned());
        }
        if among > MAX_GRADES {
            return Err(format!("{among} grades, and the limit is {MAX_GRADES}"));
        }
        named.sort_by_key(|(_, ratings)| *ratings.start());
        let mut bands: Vec<GradeBand> = Vec::new();
        for (name, ratings) in named {
            let (name, lowest) = (grade_name(name)?, ratings.start());
            if bands.iter().any(|easier| easier.is_called(name)) {
                return Err(format!("two grades are called {name}"));
            }
            if let Some(easier) = bands.last().filter(|easier| easier.ratings.end() >= lowest) {
                return Err(format!("{easier} and {name} both hold {lowest}; a range includes its ends"));
            }
            bands.push(GradeBand { name: name.to_owned().into(), ratings, rank: bands.len(), among });
        }
        Ok(Self(bands))
    }

    /// The grades, easiest first.
    pub fn bands(&self) -> &[GradeBand] {
        &self.0
    }

    /// The grade with this name, in any letter case.
    ///
    /// # Errors
    /// There is none. The message lists those that there are.
    pub fn named(&self, name: &str) -> Result<&GradeBand, String> {
        if *self == Self::default() {
            return name.parse::<Grade>().map(|grade| &self.0[grade as usize]).map_err(|unknown| unknown.to_string());
        }
        let found = self.0.iter().find(|band| band.is_called(name));
        found.ok_or_else(|| format!("no grade is called {name:?}; did you mean {}?", list_with("or", &self.0)))
    }

    /// The grade of a puzzle with these ratings.
    pub fn of(&self, rated: &Assessment) -> Graded {
        let (least, most) = rated.possible_ers().into_inner();
        match self.0.iter().find(|band| *band.ratings.end() >= least && *band.ratings.start() <= most) {
            Some(band) if band.ratings.contains(&least) && band.ratings.contains(&most) => Graded::In(band.clone()),
            Some(band) => Graded::AtLeast(band.clone()),
            None => Graded::Outside,
        }
    }

    /// `rated 4.2 (hard)`, `rated above 7.9 (extreme)`, `rated 9.0 (no grade)`.
    pub(crate) fn describe(&self, rated: &Assessment) -> String {
        let (above, graded) = (if rated.capped { "above " } else { "" }, self.of(rated));
        let grade: &dyn Display = if graded == Graded::Outside { &"no grade" } else { &graded };
        format!("rated {above}{} ({grade})", rated.er)
    }

    /// The lowest ceiling that leaves no grade open: 7.9 for the built-in ones, as all above is `extreme`.
    pub fn deciding_ceiling(&self) -> Rating {
        self.0.last().map_or(Rating::MIN, GradeBand::deciding_ceiling)
    }
}

impl Default for Grades {
    fn default() -> Self {
        Self(Grade::ALL.map(GradeBand::from).into())
    }
}

impl FromStr for Grades {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text.split(',').map(parse_band).collect::<Result<_, _>>()?)
    }
}

/// Reads `NAME=A..B`.
fn parse_band(text: &str) -> Result<(&str, RangeInclusive<Rating>), String> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, range) = parts.ok_or_else(|| format!("{text:?} is not NAME=A..B, as in Tricky=1.6..3.4"))?;
    let name = grade_name(name)?;
    Ok((name, Rating::parse_range(range).map_err(|cause| format!("in {name}, {cause}"))?))
}

/// Names are written as they are, to terminals too.
fn grade_name(name: &str) -> Result<&str, String> {
    let is_hidden =
        |found: char| found.is_control() || matches!(found, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match name.trim() {
        "" => Err("a grade needs a name".to_owned()),
        name if name.chars().count() > MAX_NAME_CHARACTERS || name.contains(is_hidden) => {
            Err(format!("a grade's name has at most {MAX_NAME_CHARACTERS} characters, all of them visible"))
        }
        name => Ok(name),
    }
}

impl Rating {
    /// Reads `5..6.5`, `9..`, `..2.3` or `7.2`.
    pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<Self>, String> {
        parse_range(text, Self::MIN..=Self::MAX, str::parse)
    }
}

impl GradeBand {
    /// Whether this is its name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.chars().flat_map(char::to_lowercase).eq(name.trim().chars().flat_map(char::to_lowercase))
    }

    /// The lowest ceiling that tells whether a puzzle has this grade.
    pub fn deciding_ceiling(&self) -> Rating {
        match *self.ratings.end() {
            Rating::MAX => Rating::from_tenths(self.ratings.start().tenths().saturating_sub(1)),
            end => end,
        }
    }
}

impl From<Grade> for GradeBand {
    fn from(grade: Grade) -> Self {
        Self { name: grade.name().into(), ratings: grade.ratings(), rank: grade as usize, among: Grade::ALL.len() }
    }
}

impl Display for GradeBand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Graded {
    /// The name of the grade, or of the lowest that it can be.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::In(band) | Self::AtLeast(band) => Some(&band.name),
            Self::Outside => None,
        }
    }

    /// Where puzzles that are graded so stand in a report, and under what name.
    pub(crate) fn as_group(&self) -> (usize, String) {
        match self {
            Self::In(band) => (2 * band.rank, self.to_string()),
            Self::AtLeast(band) => (2 * band.rank + 1, self.to_string()),
            Self::Outside => (usize::MAX, "ungraded".into()),
        }
    }
}

impl Display for Graded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::In(band) => write!(f, "{band}"),
            Self::AtLeast(band) => write!(f, "{band}+"),
            Self::Outside => f.write_str("-"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(tenths: u8, capped: bool) -> Assessment {
        Assessment { er: Rating::from_tenths(tenths), capped, ..Assessment::default() }
    }

    #[test]
    fn the_default_is_the_built_in_five() {
        let spelled = "easy=..1.4, medium=1.5..2.4,hard=2.5..4.9,extreme=8..,expert=5..7.9";
        assert_eq!(spelled.parse(), Ok(Grades::default()));
        for rated in (0..=200).flat_map(|tenths| [rated(tenths, false), rated(tenths, true)]) {
            assert_eq!(Grades::default().of(&rated).name(), Some(rated.grade().name()));
        }
        assert_eq!(Grades::default().deciding_ceiling().tenths(), 79);
    }

    #[test]
    fn gaps_and_ceilings_are_never_guessed_over() {
        let grades: Grades = "Gentle=..1.5,Très dur=3.5..4.5".parse().unwrap();
        let cases =
            [(15, false), (16, false), (45, false), (46, false), (12, true), (15, true), (44, true), (45, true)];
        let found = cases.map(|(tenths, capped)| grades.of(&rated(tenths, capped)).to_string());
        assert_eq!(found, ["Gentle", "-", "Très dur", "-", "Gentle+", "Très dur+", "Très dur+", "-"]);
        assert_eq!(grades.named("TRÈS DUR").map(|band| band.rank), Ok(1));
        assert_eq!(grades.named("easy").unwrap_err(), "no grade is called \"easy\"; did you mean Gentle or Très dur?");
    }

    #[test]
    fn wrong_bands_are_refused_with_the_cause() {
        let many = (0..21).map(|tenths| format!("g{tenths}={}", Rating::from_tenths(tenths))).collect::<Vec<_>>();
        for (text, cause) in [
            ("", "is not NAME=A..B"),
            ("=1..2", "is not NAME=A..B"),
            ("a=..2,b=2..", "a and b both hold 2.0"),
            ("a=..2,A=3..", "two grades are called A"),
            ("a=3..2", "in a, the range starts above its end"),
            ("a=", "in a, a rating is"),
            ("a\u{1b}b=1", "visible"),
            (&many.join(","), "the limit is 20"),
        ] {
            assert!(text.parse::<Grades>().unwrap_err().contains(cause), "{text}");
        }
    }
}
