//! Tests of whole solve paths.

mod named;
mod playtime;
mod promises;
pub(super) mod sketches;
mod techniques;
mod threads;

use super::chains::Chains;
use super::families::singles::HiddenSingles;
use super::finding::Finding;
use super::ladder::{LADDER, Search, SolvePath};
use super::position::Position;
use super::rating::Rating;
use super::sheet::Sheet;
use super::{Assessment, Link, Rater, Step};
use crate::board::{Candidates, Cell, Digit, Grid, Puzzle, Unit};
use crate::solve::{Solver, Verdict};

fn only_solution(puzzle: &Puzzle) -> Option<Grid> {
    match Solver::default().solve(puzzle) {
        Verdict::Unique(solution) => Some(solution),
        _ => None,
    }
}

/// Walks a puzzle's path, and checks every step against the solution and every chain against the rules.
fn checked_path(rater: &mut Rater, puzzle: &Puzzle) -> (Vec<Step>, Assessment) {
    let solution = only_solution(puzzle).unwrap();
    let (mut steps, mut taken) = (rater.steps(puzzle).unwrap(), Vec::new());
    while let (before, Some(step)) = (steps.candidates(), steps.next()) {
        check_step(&step, &before, &solution);
        taken.push(step);
    }
    assert!(steps.assessment().capped || steps.grid() == solution);
    (taken, steps.assessment())
}

fn check_step(step: &Step, before: &Candidates, solution: &Grid) {
    let context = format!("{before}: {step}");
    assert!(step.placement.is_some() == step.removals.is_empty(), "{context}");
    assert!(step.placement.is_none_or(|(cell, digit)| solution.get(cell) == Some(digit)), "{context}");
    assert!(step.removals.iter().all(|&(cell, digit)| solution.get(cell) != Some(digit)), "{context}");
    assert!(!step.candidates.is_empty(), "{context}");
    let mut named = step.removals.iter().chain(&step.candidates).chain(&step.placement);
    assert!(named.all(|&(cell, digit)| before[cell].contains(digit)), "{context}");
    assert!(step.technique.ratings().contains(&step.rating), "{context}");
    for chain in &step.chains {
        assert!(chain[0].premises.is_empty(), "{context}");
        for (index, link) in chain.iter().enumerate().skip(1) {
            let premises: Vec<_> = link.premises.iter().map(|&premise| &chain[..index][premise]).collect();
            assert!(follows(link, &premises, before), "{context}: {link}");
        }
    }
}

/// The rater knows the solution and would not even try to remove its digits, which could hide a faulty technique.
/// Here the families search blind, and afresh at every step.
fn assert_same_without_shortcuts(path: SolvePath, puzzle: &Puzzle, steps: &[Step]) {
    let mut sheet = Sheet::new(puzzle);
    for step in steps {
        let (mut position, mut chains) = (Position::default(), Chains::default());
        let changes = position.follow(&sheet);
        let mut families = LADDER.iter().filter(|family| family.paths & path.alone() != 0);
        let finding = HiddenSingles::default().find(&sheet).map(Finding::widen).or_else(|| {
            families.find_map(|family| {
                (family.find)(Search { position: &position, changes, ceiling: Rating::MAX, chains: &mut chains })
            })
        });
        let finding = finding.unwrap();
        assert_eq!(Step::new(&finding, &position, &mut chains), *step, "{puzzle}");
        sheet.apply(&finding.effect);
    }
}

/// Whether a link follows from its premises. One that rests on a pattern or an inner chain is only checked for form.
fn follows(link: &Link, premises: &[&Link], candidates: &Candidates) -> bool {
    let is_out = |cell: Cell, digit: Digit| {
        (cell, digit) == (link.cell, link.digit)
            || !candidates[cell].contains(digit)
            || premises.iter().any(|premise| (premise.cell, premise.digit, premise.holds) == (cell, digit, false))
    };
    match premises {
        _ if link.holds => {
            let fills = |unit: Unit| unit.cells().all(|cell| is_out(cell, link.digit));
            Digit::all().all(|digit| is_out(link.cell, digit)) || link.cell.units().into_iter().any(fills)
        }
        [on] if on.holds && on.digit == link.digit => on.cell.sees(link.cell),
        [on] if on.holds => on.cell == link.cell,
        _ => {
            !premises.is_empty() && premises.iter().all(|premise| !premise.holds) && link.to_string().contains(", by ")
        }
    }
}
