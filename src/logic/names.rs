//! Reading the names of techniques and grades as people type them.

use super::technique::{Technique, TechniqueSet};
use crate::board::{UnknownName, look_up};
use std::str::FromStr;

/// What else solvers call a technique.
const SYNONYMS: [(&str, Technique); 27] = [
    ("full-house", Technique::LastValue),
    ("direct-hidden-triple", Technique::DirectHiddenTriplet),
    ("pointing-pair", Technique::Pointing),
    ("box-line-reduction", Technique::Claiming),
    ("naked-triple", Technique::NakedTriplet),
    ("hidden-triple", Technique::HiddenTriplet),
    ("y-wing", Technique::XyWing),
    ("kite", Technique::TwoStringKite),
    ("2-string-kite", Technique::TwoStringKite),
    ("turbot", Technique::TurbotFish),
    ("turbot-crane", Technique::TurbotFish),
    ("crane", Technique::TurbotFish),
    ("rectangle-elimination", Technique::EmptyRectangle),
    ("sashimi-x-wing", Technique::FinnedXWing),
    ("sashimi-swordfish", Technique::FinnedSwordfish),
    ("hidden-unique-rectangle", Technique::HiddenRectangle),
    ("simple-coloring", Technique::SimpleColouring),
    ("simple-colors", Technique::SimpleColouring),
    ("colouring", Technique::SimpleColouring),
    ("coloring", Technique::SimpleColouring),
    ("singles-chain", Technique::SimpleColouring),
    ("als", Technique::AlsXz),
    ("bug+1", Technique::BugType1),
    ("x-chain", Technique::ForcingXChain),
    ("aic", Technique::ForcingChain),
    ("ape", Technique::AlignedPairExclusion),
    ("aligned-triple-exclusion", Technique::AlignedTripletExclusion),
];

/// Names for several techniques: those whose own names start in one of these ways.
const GROUPS: [(&str, &[&str]); 16] = [
    ("hidden-single", &["hidden-single"]),
    ("locked-candidates", &["pointing", "claiming"]),
    ("naked-subset", &["naked-pair", "naked-triplet", "naked-quad"]),
    ("hidden-subset", &["hidden-pair", "hidden-triplet", "hidden-quad"]),
    ("fish", &["x-wing", "swordfish", "jellyfish"]),
    ("finned-fish", &["finned"]),
    ("unique-rectangle", &["unique-rectangle"]),
    ("unique-loop", &["unique-loop"]),
    ("bug", &["bug"]),
    ("uniqueness", &["unique", "hidden-rectangle", "bug"]),
    ("aligned-exclusion", &["aligned"]),
    ("cycle", &["x-cycle", "y-cycle", "mixed-cycle"]),
    ("multiple-chains", &["cell-chains", "region-chains"]),
    ("dynamic-chains", &["dynamic"]),
    ("nested-chains", &["nested"]),
    (
        "chains",
        &["xy-chain", "x-cycle", "y-cycle", "mixed", "forcing", "nishio", "cell", "region", "dynamic", "nested"],
    ),
];

/// Techniques that players know, and neither path does. To offer a name that merely looks like one would mislead.
const ABSENT: &str = "3d-medusa medusa aligned-quad-exclusion als-chain als-xy-chain als-xy-wing almost-locked-candidates \
    avoidable-rectangle bowmans-bingo broken-wing bug-lite chute-remote-pair death-blossom exocet extended-rectangle \
    extended-unique-rectangle finned-jellyfish firework forcing-net franken-fish franken-swordfish grouped-aic \
    grouped-x-cycle guardians junior-exocet kraken-fish leviathan m-wing msls multi-coloring multi-colors \
    multi-colouring mutant-fish nice-loop pattern-overlay s-wing sashimi-jellyfish sk-loop squirmbag sue-de-coq template \
    tridagon unique-rectangle-type-5 unique-rectangle-type-6 vwxyz-wing whale wxyz-wing x-colors";

/// How many names are offered in place of an unknown technique.
const SUGGESTIONS: usize = 4;

fn technique_names() -> impl Iterator<Item = (&'static str, Technique)> {
    Technique::all().map(|technique| (technique.name(), technique)).chain(SYNONYMS)
}

fn look_up_technique<T>(text: &str, known: impl Iterator<Item = (&'static str, T)>) -> Result<T, UnknownName> {
    look_up("technique", text, known, SUGGESTIONS).map_err(|mut unknown| {
        if look_up("technique", text, ABSENT.split(' ').map(|name| (name, ())), 0).is_ok() {
            unknown.nearest.clear();
        }
        unknown
    })
}

impl TechniqueSet {
    /// Its name, or else those of its techniques.
    pub(crate) fn name(self) -> String {
        let name = Self::names().find(|&(_, set)| set == self).map(|(name, _)| name.to_owned());
        name.unwrap_or_else(|| self.iter().map(Technique::name).collect::<Vec<_>>().join(" or "))
    }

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
        look_up_technique(text, technique_names())
    }
}

impl FromStr for TechniqueSet {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up_technique(text, Self::names())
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
        assert!("rectangle".parse::<TechniqueSet>().unwrap_err().nearest.contains(&"unique-rectangle"));
        assert_eq!(nearest("naked-tripel"), "naked-triple");
    }

    #[test]
    fn a_technique_that_no_path_knows_is_not_taken_for_a_slip() {
        for name in ABSENT.split(' ').chain(["Sue de Coq", "WXYZ-Wings"]) {
            let refusal = name.parse::<TechniqueSet>().unwrap_err().to_string();
            assert_eq!(refusal, format!("ninefold does not look for the technique {name:?}"));
        }
    }

    #[test]
    fn the_manual_lists_every_name() {
        let manual = concat!(include_str!("../../docs/techniques.md"), include_str!("../../docs/variants.md"));
        for (name, _) in TechniqueSet::names() {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
