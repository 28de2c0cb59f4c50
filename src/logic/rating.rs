//! A number on the scale.

use std::fmt;
use std::str::FromStr;

/// A difficulty on the Sudoku Explainer scale, in whole tenths from 0.0 to 20.0.
///
/// ```
/// use ninefold::Rating;
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!(rating.tenths(), 72);
/// assert_eq!("9".parse::<Rating>()?.to_string(), "9.0");
/// # Ok::<(), ninefold::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// 0.0, the rating of a grid that is already full.
    pub const MIN: Self = Self(0);
    /// 20.0, the rating of a puzzle that no technique on the scale can finish.
    pub const MAX: Self = Self(200);

    /// The rating of this many tenths, or [`Rating::MAX`] if that is lower.
    pub const fn from_tenths(tenths: u8) -> Self {
        if tenths < Self::MAX.0 { Self(tenths) } else { Self::MAX }
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(crate) const fn plus(self, tenths: u8) -> Self {
        Self::from_tenths(self.0.saturating_add(tenths))
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = [b'0' + self.0 / 100, b'0' + self.0 / 10 % 10, b'.', b'0' + self.0 % 10];
        f.pad(&String::from_utf8_lossy(&text[usize::from(self.0 < 100)..]))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A text is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRatingError;

impl fmt::Display for ParseRatingError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a rating is a number from 0 to 20 with at most one decimal, such as 7.2")
    }
}

impl std::error::Error for ParseRatingError {}

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
        let tenth = match decimals.trim_end_matches('0').as_bytes() {
            [] => 0,
            [digit @ b'1'..=b'9'] => digit - b'0',
            _ => return Err(ParseRatingError),
        };
        let tenths = whole.parse::<u8>().ok().and_then(|whole| whole.checked_mul(10)?.checked_add(tenth));
        tenths.map(Self).filter(|&rating| rating <= Self::MAX).ok_or(ParseRatingError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rating_survives_being_written_and_read() {
        for rating in (0..=200).map(Rating::from_tenths) {
            assert_eq!(rating.to_string(), format!("{:.1}", f64::from(rating)));
            assert_eq!(rating.to_string().parse(), Ok(rating));
        }
    }

    #[test]
    fn only_whole_tenths_on_the_scale_are_read() {
        assert_eq!(" 7.20 ".parse(), Ok(Rating(72)));
        for text in ["", ".", "7.25", "7,2", "-1", "20.1", "26", "999", "1e1", "7.x", "7.2.0", "NaN"] {
            assert_eq!(text.parse::<Rating>(), Err(ParseRatingError), "{text}");
        }
    }
}
