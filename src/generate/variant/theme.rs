//! The kinds of puzzle with constraints that can be made.

use crate::board::{UnknownName, look_up};
use crate::criteria::Criteria;
use crate::logic::{Grade, Technique};
use crate::variant::{Kind, Notation, Size, Variant};
use std::fmt;
use std::str::FromStr;

/// Constraints that a new puzzle gets, on top of the classic rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Killer,
    Thermo,
    Arrow,
    Kropki,
    AntiKnight,
    AntiKing,
}

impl Theme {
    /// The rule of the whole board that it is, if it is one.
    pub(super) fn rule(self) -> Option<Kind> {
        match self {
            Self::AntiKnight => Some(Kind::AntiKnight),
            Self::AntiKing => Some(Kind::AntiKing),
            Self::Killer | Self::Thermo | Self::Arrow | Self::Kropki => None,
        }
    }

    pub(super) fn may_use(self, technique: Technique) -> bool {
        use Technique::*;
        match self {
            _ if !technique.needs_constraints() => true,
            Self::Killer => true,
            Self::Thermo | Self::Arrow | Self::Kropki => {
                matches!(technique, AllowedDigits | Combinations | RequiredDigit)
            }
            Self::AntiKnight | Self::AntiKing => technique == CommonPeer,
        }
    }

    /// A killer has givens only if it is easy, or if they are asked for and a grade is not.
    pub(super) fn has_no_givens(self, criteria: &Criteria, grade: Option<Grade>) -> bool {
        self == Self::Killer && grade.map_or(criteria.clue_gap(0) == 0, |grade| grade > Grade::Easy)
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Genre::Themed(*self).name())
    }
}

/// What may be asked for as a bank's variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Plain(Variant),
    Themed(Theme),
}

impl Genre {
    pub const ALL: [Self; 10] = {
        use {Genre::*, Theme::*, Variant::*};
        [
            Plain(Classic),
            Plain(Diagonal),
            Plain(Windoku),
            Plain(Jigsaw),
            Themed(Killer),
            Themed(Thermo),
            Themed(Arrow),
            Themed(Kropki),
            Themed(AntiKnight),
            Themed(AntiKing),
        ]
    };

    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain(variant) => variant.name(),
            Self::Themed(theme) => ["killer", "thermo", "arrow", "kropki", "anti-knight", "anti-king"][theme as usize],
        }
    }

    pub fn theme(self) -> Option<Theme> {
        if let Self::Themed(theme) = self { Some(theme) } else { None }
    }

    /// As [`Notation::new`]. A themed 9×9 is none of the classic engines' business, and so has one.
    pub fn notation(self, size: Size, symbols: Option<&str>) -> Result<Option<Notation>, String> {
        match self {
            Self::Plain(variant) => Notation::new(size, variant, symbols),
            Self::Themed(_) => Ok(Some(Notation::new(size, Variant::Classic, symbols)?.unwrap_or_default())),
        }
    }

    /// Refuses a theme, with the reason.
    pub fn for_reading(self) -> Result<Self, String> {
        match self {
            Self::Plain(_) => Ok(self),
            Self::Themed(theme) => Err(format!(
                "the variant {theme} is only for making puzzles: one that is read states its own constraints"
            )),
        }
    }
}

impl Default for Genre {
    fn default() -> Self {
        Self::Plain(Variant::Classic)
    }
}

impl FromStr for Genre {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up("variant", text, Self::ALL.into_iter().map(|one| (one.name(), one)), Self::ALL.len())
    }
}
