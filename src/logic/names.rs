//! Reading the names of techniques and grades as people type them.

use super::technique::{Technique, TechniqueSet};
use crate::board::{UnknownName, look_up};
use std::str::FromStr;

/// What else solvers call a technique.
const SYNONYMS: [(&str, Technique); 11] = [
    ("full-house", Technique::LastValue),
    ("direct-hidden-triple", Technique::DirectHiddenTriplet),
    ("pointing-pair", Technique::Pointing),
    ("box-line-reduction", Technique::Claiming),
    ("naked-triple", Technique::NakedTriplet),
    ("hidden-triple", Technique::HiddenTriplet),
    ("y-wing", Technique::XyWing),
    ("x-chain", Technique::ForcingXChain),
    ("aic", Technique::ForcingChain),
    ("ape", Technique::AlignedPairExclusion),
    ("aligned-triple-exclusion", Technique::AlignedTripletExclusion),
];

/// Names for several techniques: those whose own names start in one of these ways.
const GROUPS: [(&str, &[&str]); 13] = [
    ("hidden-single", &["hidden-single"]),
    ("locked-candidates", &["pointing", "claiming"]),
    ("naked-subset", &["naked-pair", "naked-triplet", "naked-quad"]),
    ("hidden-subset", &["hidden-pair", "hidden-triplet", "hidden-quad"]),
    ("fish", &["x-wing", "swordfish", "jellyfish"]),
    ("unique-rectangle", &["unique-rectangle"]),
    ("unique-loop", &["unique-loop"]),
    ("bug", &["bug"]),
    ("aligned-exclusion", &["aligned"]),
    ("cycle", &["x-cycle", "y-cycle", "mixed-cycle"]),
    ("multiple-chains", &["cell-chains", "region-chains"]),
    ("dynamic-chains", &["dynamic"]),
    ("nested-chains", &["nested"]),
];

/// How many names are offered in place of an unknown technique.
const SUGGESTIONS: usize = 3;

fn technique_names() -> impl Iterator<Item = (&'static str, Technique)> {
    Technique::all().map(|technique| (technique.name(), technique)).chain(SYNONYMS)
}

impl TechniqueSet {
    /// Every name that parses: the techniques, their synonyms, then the groups.
    pub(crate) fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let group = |starts: &[&str]| {
            Technique::all()
                .filter(|technique| starts.iter().any(|start| technique.name().starts_with(start)))
                .collect()
        };
        let singly = technique_names().map(|(name, technique)| (name, technique.into()));
        singly.chain(GROUPS.map(|(name, starts)| (name, group(starts))))
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up("technique", text, technique_names(), SUGGESTIONS)
    }
}

impl FromStr for TechniqueSet {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up("technique", text, Self::names(), SUGGESTIONS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_finds_its_own_techniques() {
        for (name, techniques) in TechniqueSet::names() {
            assert_ne!(techniques.iter().count(), 0, "{name}");
            assert_eq!(name.parse(), Ok(techniques), "{name}");
        }
    }

    #[test]
    fn case_spacing_and_number_do_not_matter() {
        for text in ["XWing", "x wing", "X_WINGS"] {
            assert_eq!(text.parse(), Ok(Technique::XWing));
        }
    }

    #[test]
    fn an_unknown_name_gets_the_nearest() {
        let nearest = |text: &str| text.parse::<TechniqueSet>().unwrap_err().nearest[0];
        assert_eq!(nearest("sordfish"), "swordfish");
        assert_eq!(nearest("rectangle"), "unique-rectangle");
        assert_eq!(nearest("naked-tripel"), "naked-triple");
    }

    #[test]
    fn the_manual_lists_every_name() {
        let manual = concat!(include_str!("../../docs/rating.md"), include_str!("../../docs/variants.md"));
        for (name, _) in TechniqueSet::names() {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
