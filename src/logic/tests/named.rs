//! The player's path, and the patterns that only it knows.

use super::promises::{random_boards, random_puzzle};
use super::{SolvePath, assert_same_without_shortcuts, checked_path};
use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::criteria::Criteria;
use crate::generate::Generator;
use crate::logic::chains::Chains;
use crate::logic::families::singles::HiddenSingles;
use crate::logic::families::*;
use crate::logic::finding::{Effect, Finding};
use crate::logic::ladder::{Family, LADDER, Search};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::sheet::Sheet;
use crate::logic::{Rater, Rating, Technique, TechniqueSet};

fn player() -> Rater {
    Rater::new().path(SolvePath::Player).ceiling(Rating::from_tenths(74))
}

#[test]
fn every_named_pattern_is_sound_and_is_found_alike_without_shortcuts() {
    let (mut rater, mut used) = (player(), TechniqueSet::NONE);
    for puzzle in random_boards() {
        let (steps, told) = checked_path(&mut rater, &puzzle);
        assert_same_without_shortcuts(SolvePath::Player, &puzzle, &steps);
        used = used.with(told.techniques);
    }
    assert!(TechniqueSet::ONLY_PLAYER.iter().all(|technique| used.contains(technique)), "{used:?}");
    assert!(!used.intersects(TechniqueSet::ONLY_RATED));
}

#[test]
fn no_pattern_comes_while_a_cell_has_one_candidate() {
    let mut rater = player();
    for (puzzle, _) in (0..30).map(random_puzzle) {
        let mut steps = rater.steps(&puzzle).unwrap();
        while let (grid, marks, Some(step)) = (steps.grid(), steps.candidates(), steps.next()) {
            let has_single = Cell::all().any(|cell| grid.get(cell).is_none() && marks[cell].len() == 1);
            assert!(!has_single || TechniqueSet::SINGLES.contains(step.technique), "{marks}: {step}");
        }
    }
}

/// The families search blind, as in `assert_same_without_shortcuts`. The chains after them are the rated path's own.
#[test]
#[ignore = "takes minutes"]
fn no_step_on_100_000_puzzles_removes_a_digit_of_the_solution() {
    let is_named = |family: &&Family| family.lowest <= Technique::AlsXz.base();
    let families = LADDER.iter().filter(is_named).filter(|family| family.paths & SolvePath::Player.alone() != 0);
    let (mut chains, mut used) = (Chains::default(), TechniqueSet::NONE);
    for made in Generator::new(&Criteria::new(), 1).unwrap().generate(0..100_000) {
        let (mut sheet, right) = (Sheet::from_grid(&made.puzzle), CandidateSet::from(&made.solution));
        loop {
            HiddenSingles::default().fill_all(&mut sheet, true);
            let mut position = Position::default();
            let (changes, ceiling) = (position.follow(&sheet), Rating::MAX);
            let mut find =
                |family: &Family| (family.find)(Search { position: &position, changes, ceiling, chains: &mut chains });
            let Some(finding) = families.clone().find_map(&mut find) else { break };
            let is_sound = match finding.effect {
                Effect::Place(placed) => right.contains(placed),
                Effect::Remove(removals) => !removals.is_empty() && (removals & right).is_empty(),
            };
            assert!(is_sound, "{}: {}", made.puzzle, finding.technique);
            used.insert(finding.technique);
            sheet.apply(&finding.effect);
        }
    }
    assert!(TechniqueSet::ONLY_PLAYER.iter().all(|technique| used.contains(technique)), "{used:?}");
}

/// What each step of a technique would remove, for its code in HoDoKu's library.
fn all_removals(code: &str, position: &Position) -> Option<Vec<CandidateSet>> {
    fn keep<Pattern>(all: &mut Vec<CandidateSet>, found: Finding<Pattern>) -> Option<()> {
        if let Effect::Remove(removals) = found.effect {
            all.push(removals);
        }
        None
    }
    let (mut all, digits) = (Vec::new(), DigitSet::ALL);
    match code {
        "0310" | "0320" => finned::scan(position, digits, 2, |found| keep(&mut all, found)),
        "0311" | "0321" => finned::scan(position, digits, 3, |found| keep(&mut all, found)),
        "0400" => turbots::scan(position, digits, Technique::Skyscraper, |found| keep(&mut all, found)),
        "0401" => turbots::scan(position, digits, Technique::TwoStringKite, |found| keep(&mut all, found)),
        "0402" | "0402-1" => empty_rectangle::scan(position, digits, |found| keep(&mut all, found)),
        "0403" => turbots::scan(position, digits, Technique::TurbotFish, |found| keep(&mut all, found)),
        "0500" | "0501" => colouring::scan(position, digits, |found| keep(&mut all, found)),
        "0606-1" | "0606-x" => hidden_rectangle::scan(position, |found| keep(&mut all, found)),
        "0803" => xy_chains::scan_w_wings(position, |found| keep(&mut all, found)),
        "0702" | "0703" => {
            let technique = if code == "0702" { Technique::XyChain } else { Technique::RemotePair };
            xy_chains::for_each(position, technique, |found| keep(&mut all, found).map_or(usize::MAX, |()| 0));
            None
        }
        "0901-1" | "0901-2" => {
            almost_locked::for_each(position, |found| keep(&mut all, found).map_or(usize::MAX, |()| 0));
            None
        }
        _ => return None,
    };
    Some(all)
}

/// A line is `:code:digits:grid:deleted:removals:`, and a candidate is its digit, row and column. A code that ends in
/// `x` marks removals that must not be found.
#[test]
#[ignore = "needs the public data"]
fn the_cases_of_hodoku_s_library_are_found() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/rated/hodoku-techniques.txt");
    let candidates = |field: &str| -> CandidateSet {
        let candidate = |word: &str| {
            let [digit, row, column] = [0, 1, 2].map(|nth| usize::from(word.as_bytes()[nth] - b'1'));
            Candidate::new(Cell::at(row, column), Digit::from_index(digit))
        };
        field.split_whitespace().map(candidate).collect()
    };
    let (library, mut cases, mut missed) = (std::fs::read_to_string(path).unwrap(), 0, Vec::new());
    for line in library.lines().filter(|line| line.starts_with(':')) {
        let fields: Vec<_> = line.split(':').collect();
        let mut sheet = Sheet::from_grid(&fields[3].replace('+', "").parse::<Grid>().unwrap());
        sheet.apply(&Effect::Remove(candidates(fields[4])));
        let mut position = Position::default();
        position.follow(&sheet);
        let Some(all) = all_removals(fields[1], &position) else { continue };
        cases += 1;
        if all.iter().any(|&removals| (candidates(fields[5]) - removals).is_empty()) == fields[1].ends_with('x') {
            missed.push(line);
        }
    }
    assert!(cases > 150 && missed.is_empty(), "{} of {cases} missed: {missed:#?}", missed.len());
}
