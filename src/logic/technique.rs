//! The techniques that a step can use, and sets of them.

use super::rating::Rating;
use std::fmt;
use std::ops::RangeInclusive;

/// Declares [`Technique`] from rows of variant, name, ratings in tenths, and summary.
macro_rules! techniques {
    ($($variant:ident $name:literal $lowest:literal..=$highest:literal $summary:literal)*) => {
        /// A way to find a step. It parses from, and displays as, a name such as `x-wing`.
        ///
        /// ```
        /// use ninefold::Technique;
        ///
        /// let technique: Technique = "Naked Triple".parse()?;
        /// assert_eq!(technique.to_string(), "naked-triplet");
        /// assert_eq!(technique.ratings().start().to_string(), "3.6");
        /// # Ok::<(), ninefold::UnknownName>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        static TABLE: &[Row] = &[$(
            Row { technique: Technique::$variant, name: $name, tenths: [$lowest, $highest], summary: $summary },
        )*];
    };
}

struct Row {
    technique: Technique,
    name: &'static str,
    tenths: [u8; 2],
    summary: &'static str,
}

techniques! {
    LastValue "last-value" 10..=10 "A unit has one empty cell."
    HiddenSingleBox "hidden-single-box" 12..=12 "A box has one place left for a digit."
    HiddenSingleLine "hidden-single-line" 15..=15 "A row or column has one place left for a digit."
    DirectPointing "direct-pointing" 17..=17 "Pointing that leaves a hidden single."
    DirectClaiming "direct-claiming" 19..=19 "Claiming that leaves a hidden single. No path uses it: direct pointing always comes first."
    DirectHiddenPair "direct-hidden-pair" 20..=20 "A hidden pair that leaves a hidden single."
    NakedSingle "naked-single" 23..=23 "A cell has one candidate left."
    DirectHiddenTriplet "direct-hidden-triplet" 25..=25 "A hidden triplet that leaves a hidden single."
    Pointing "pointing" 26..=26 "A box holds a digit in one line only."
    Claiming "claiming" 28..=28 "A line holds a digit in one box only."
    NakedPair "naked-pair" 30..=30 "Two cells of a unit share two candidates."
    XWing "x-wing" 32..=32 "Two lines hold a digit in two crossing lines only."
    HiddenPair "hidden-pair" 34..=34 "Two digits share two cells of a unit."
    NakedTriplet "naked-triplet" 36..=36 "Three cells of a unit share three candidates."
    Swordfish "swordfish" 38..=38 "Three lines hold a digit in three crossing lines only."
    RemotePair "remote-pair" 39..=39 "A chain of cells with the same two candidates takes them in turns."
    HiddenTriplet "hidden-triplet" 40..=40 "Three digits share three cells of a unit."
    Skyscraper "skyscraper" 40..=40 "Two parallel lines have two places for a digit, and one end of each is level."
    TwoStringKite "two-string-kite" 41..=41 "A row and a column have two places for a digit, and meet in a box."
    XyWing "xy-wing" 42..=42 "Either digit of a cell forces the same digit into one of two wings."
    TurbotFish "turbot-fish" 42..=42 "Any two units have two places for a digit, and one end of each sees the other."
    EmptyRectangle "empty-rectangle" 43..=43 "A box holds a digit in one row and one column, and a line links them."
    XyzWing "xyz-wing" 44..=44 "An XY-wing whose middle cell may hold that digit too."
    WWing "w-wing" 44..=44 "Two cells share two candidates, and a unit keeps them from both taking one."
    FinnedXWing "finned-x-wing" 44..=44 "An X-wing, whole or sashimi, but for a fin in one box."
    UniqueRectangleType1 "unique-rectangle-type-1" 45..=45 "One corner keeps two digits from being swappable."
    UniqueRectangleType2 "unique-rectangle-type-2" 45..=45
        "One extra digit keeps two digits from being swappable."
    UniqueRectangleType3 "unique-rectangle-type-3" 45..=48 "A rectangle's extra digits complete a subset."
    UniqueRectangleType4 "unique-rectangle-type-4" 45..=45
        "One of a rectangle's digits is locked in two corners."
    UniqueLoopType1 "unique-loop-type-1" 46..=50 "As the rectangle of type 1, on six cells or more."
    UniqueLoopType2 "unique-loop-type-2" 46..=50 "As the rectangle of type 2, on six cells or more."
    UniqueLoopType3 "unique-loop-type-3" 46..=53 "As the rectangle of type 3, on six cells or more."
    UniqueLoopType4 "unique-loop-type-4" 46..=50 "As the rectangle of type 4, on six cells or more."
    HiddenRectangle "hidden-rectangle" 47..=47 "One of a rectangle's digits is locked in both lines of a corner."
    SimpleColouring "simple-colouring" 48..=48 "Units with two places for a digit split those places into two colours."
    FinnedSwordfish "finned-swordfish" 49..=49 "A swordfish, whole or sashimi, but for a fin in one box."
    NakedQuad "naked-quad" 50..=50 "Four cells of a unit share four candidates."
    Jellyfish "jellyfish" 52..=52 "Four lines hold a digit in four crossing lines only."
    HiddenQuad "hidden-quad" 54..=54 "Four digits share four cells of a unit."
    BugType1 "bug-type-1" 56..=56 "One cell keeps the board from a bivalue universal grave."
    BugType2 "bug-type-2" 57..=57 "One extra digit keeps the board from a grave."
    BugType3 "bug-type-3" 58..=62 "A grave's extra digits complete a subset."
    BugType4 "bug-type-4" 57..=57 "A digit is locked in a grave's two cells with extras."
    XyChain "xy-chain" 60..=60 "A chain of cells with two candidates has the same digit at one end or the other."
    AlsXz "als-xz" 62..=62 "Two sets of cells, each with one digit to spare, cannot both have a digit that they share."
    AlignedPairExclusion "aligned-pair-exclusion" 62..=62 "A candidate fits no way of filling two cells."
    XCycle "x-cycle" 65..=200 "A closed chain on one digit."
    YCycle "y-cycle" 65..=200 "A closed chain of cells with two candidates."
    ForcingXChain "forcing-x-chain" 66..=200 "An assumption refutes itself along a chain on one digit."
    MixedCycle "mixed-cycle" 70..=200 "A closed chain of any links."
    ForcingChain "forcing-chain" 70..=200 "An assumption refutes itself along a chain of any links."
    AlignedTripletExclusion "aligned-triplet-exclusion" 75..=75 "A candidate fits no way of filling three cells."
    Nishio "nishio" 75..=200 "An assumption leaves no way to place the rest of its digit."
    CellChains "cell-chains" 80..=200 "Every candidate of a cell leads to the same conclusion."
    RegionChains "region-chains" 80..=200 "Every place for a digit in a unit leads to the same conclusion."
    DynamicContradictionChains "dynamic-contradiction-chains" 85..=200
        "An assumption leads to a contradiction, by chains that build on their own results."
    DynamicDoubleChains "dynamic-double-chains" 85..=200
        "A candidate leads to the same conclusion whether true or false, by such chains."
    DynamicCellChains "dynamic-cell-chains" 85..=200 "Cell chains that build on their own results."
    DynamicRegionChains "dynamic-region-chains" 85..=200 "Region chains that build on their own results."
    DynamicContradictionChainsPlus "dynamic-contradiction-chains-plus" 90..=200
        "Dynamic contradiction chains that also use locked candidates, pairs and X-wings."
    DynamicDoubleChainsPlus "dynamic-double-chains-plus" 90..=200
        "Dynamic double chains that also use locked candidates, pairs and X-wings."
    DynamicCellChainsPlus "dynamic-cell-chains-plus" 90..=200
        "Dynamic cell chains that also use locked candidates, pairs and X-wings."
    DynamicRegionChainsPlus "dynamic-region-chains-plus" 90..=200
        "Dynamic region chains that also use locked candidates, pairs and X-wings."
    NestedContradictionChains "nested-contradiction-chains" 95..=200
        "Dynamic contradiction chains with chains inside them."
    NestedDoubleChains "nested-double-chains" 95..=200 "Dynamic double chains with chains inside them."
    NestedCellChains "nested-cell-chains" 95..=200 "Dynamic cell chains with chains inside them."
    NestedRegionChains "nested-region-chains" 95..=200 "Dynamic region chains with chains inside them."
    BruteForce "brute-force" 200..=200 "Nothing on the scale applies, and only a search finds the next digit."
    // The rest need constraints, and are off the scale.
    AllowedDigits "allowed-digits" 200..=200 "A constraint and the digits in it allow a cell only some digits."
    Combinations "combinations" 200..=200 "A candidate has no part in any way of filling a constraint."
    RequiredDigit "required-digit" 200..=200 "Every way of filling a constraint has the same digit."
    InniesOuties "innies-outies" 200..=200 "The cages of some units leave a sum for one or two cells."
    CommonPeer "common-peer" 200..=200 "A cell sees every place that a unit has for a digit."
    ConfinedDigit "confined-digit" 200..=200 "A unit holds a digit only in one cage or renban."
    LargeInniesOuties "large-innies-outies" 200..=200
        "The cages of some units leave a sum or a difference for up to four cells."
}

impl Technique {
    /// Every technique, in the order in which their families are tried.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.technique)
    }

    /// The name, in lower case with hyphens.
    pub const fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// What the technique looks for, in one sentence.
    pub const fn summary(self) -> &'static str {
        TABLE[self as usize].summary
    }

    /// Bounds on the rating of a step. A chain's rating grows with its length, so its bound is [`Rating::MAX`].
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        self.base()..=Rating::from_tenths(TABLE[self as usize].tenths[1])
    }

    /// Whether only a board with constraints, such as cages, can use it.
    pub(crate) fn needs_constraints(self) -> bool {
        (Self::AllowedDigits..=Self::LargeInniesOuties).contains(&self)
    }

    /// The rating of the technique's simplest form.
    pub(crate) const fn base(self) -> Rating {
        Rating::from_tenths(TABLE[self as usize].tenths[0])
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of techniques. It parses from the name of one, or of a group such as `unique-rectangle`.
///
/// ```
/// use ninefold::{Technique, TechniqueSet};
///
/// let fish: TechniqueSet = "fish".parse()?;
/// assert!(fish.iter().eq([Technique::XWing, Technique::Swordfish, Technique::Jellyfish]));
/// # Ok::<(), ninefold::UnknownName>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TechniqueSet(u128);

const _: () = assert!(TABLE.len() <= u128::BITS as usize);

impl TechniqueSet {
    /// The patterns that apps and tutorials teach, and that the scale does not know.
    pub(crate) const ONLY_PLAYER: Self = {
        use Technique::*;
        let on_one_digit =
            [Skyscraper, TwoStringKite, TurbotFish, EmptyRectangle, FinnedXWing, FinnedSwordfish, SimpleColouring];
        Self::of(&on_one_digit).with(Self::of(&[RemotePair, WWing, HiddenRectangle, XyChain, AlsXz]))
    };

    /// The scale's own steps, which a player takes as something else.
    pub(crate) const ONLY_RATED: Self = {
        use Technique::*;
        let direct = [DirectPointing, DirectClaiming, DirectHiddenPair, DirectHiddenTriplet];
        Self::of(&direct).with(Self::of(&[AlignedPairExclusion, AlignedTripletExclusion]))
    };

    pub(crate) const SINGLES: Self = {
        use Technique::*;
        Self::of(&[LastValue, HiddenSingleBox, HiddenSingleLine, NakedSingle])
    };

    pub(crate) const NONE: Self = Self(0);

    const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    /// The techniques of both sets.
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The one that is tried last.
    pub(crate) fn hardest(self) -> Option<Technique> {
        self.0.checked_ilog2().map(|place| TABLE[place as usize].technique)
    }

    /// Whether `technique` is in the set.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    /// Whether the two sets share a technique.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The techniques, in the order of [`Technique::all`].
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        Technique::all().filter(move |&technique| self.contains(technique))
    }

    /// The lowest rating that a path using one of these techniques can have.
    pub(crate) fn lowest_rating(self) -> Rating {
        self.iter().map(Technique::base).min().unwrap_or(Rating::MAX)
    }

    pub(crate) const fn insert(&mut self, technique: Technique) {
        self.0 |= 1 << technique as u32;
    }
}

impl From<Technique> for TechniqueSet {
    fn from(technique: Technique) -> Self {
        Self(1 << technique as u32)
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | Self::from(technique).0))
    }
}

impl fmt::Debug for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
