//! The solve loop: one step from the first family that has any, over and over.

use super::assessment::Assessment;
use super::chains::Chains;
use super::families::singles::HiddenSingles;
use super::finding::Finding;
use super::ladder::{LADDER, Paths, Search};
use super::pattern::Pattern;
use super::position::{Changes, Position};
use super::rating::Rating;
use super::sets::CandidateSet;
use super::sheet::Sheet;
use super::step::Step;
use super::technique::{Technique, TechniqueSet};
use crate::board::Grid;
use crate::solve::Interrupt;

/// A solve in progress.
pub(super) struct Path {
    pub sheet: Sheet,
    pub solution: Grid,
    /// The families that are tried are those of these paths.
    paths: Paths,
    /// A family whose step is one of these is passed over. They are no singles.
    pub barred: TechniqueSet,
    /// Lags behind the sheet until a family needs it; most puzzles never do.
    position: Option<Position>,
    /// For each family, what has changed since it last found nothing.
    unseen: [Changes; LADDER.len()],
    singles: HiddenSingles,
    pub chains: Chains,
    interrupt: Interrupt,
}

impl Path {
    pub fn new(interrupt: Interrupt) -> Self {
        Self {
            sheet: Sheet::default(),
            solution: Grid::EMPTY,
            paths: 0,
            barred: TechniqueSet::NONE,
            position: None,
            unseen: [Changes::default(); _],
            singles: HiddenSingles::default(),
            chains: Chains::new(interrupt.clone()),
            interrupt,
        }
    }

    /// Starts afresh from `sheet`, whose only solution is `solution`.
    pub fn start(&mut self, paths: Paths, sheet: Sheet, solution: &Grid) {
        (self.sheet, self.solution, self.position) = (sheet, *solution, None);
        (self.paths, self.barred) = (paths, TechniqueSet::NONE);
    }

    pub fn is_solved(&self) -> bool {
        self.sheet.empty.is_empty()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_raised()
    }

    /// The next step, unless it rates above `ceiling` or the search is interrupted. Families that could only give a
    /// step above the ceiling are not searched.
    pub fn find(&mut self, ceiling: Rating) -> Option<Finding<Pattern>> {
        let finding = self.singles.find(&self.sheet).map(Finding::widen).or_else(|| self.climb(ceiling));
        finding.filter(|finding| finding.rating <= ceiling && !self.is_interrupted())
    }

    /// Takes the hidden singles in boxes, and if `in_lines` those in lines, without a finding for each. Counts them.
    pub fn fill_singles(&mut self, in_lines: bool) -> usize {
        self.singles.fill_all(&mut self.sheet, in_lines)
    }

    /// Takes the next step, unless it rates above `ceiling`, and then the singles that can add nothing to the record.
    pub fn advance(&mut self, so_far: &mut Assessment, ceiling: Rating) -> bool {
        let Some(finding) = self.find(ceiling) else { return false };
        so_far.record(&finding);
        self.sheet.apply(&finding.effect);
        if so_far.techniques.contains(Technique::HiddenSingleBox) {
            let in_lines = so_far.techniques.contains(Technique::HiddenSingleLine);
            so_far.steps += self.fill_singles(in_lines);
            if self.is_solved() {
                so_far.techniques.insert(Technique::LastValue);
            }
        }
        true
    }

    /// The evidence and words for the step just found, before it is applied.
    pub fn explain(&mut self, finding: &Finding<Pattern>) -> Step {
        Step::new(finding, self.position.get_or_insert_with(|| blank_position(&self.solution)), &mut self.chains)
    }

    fn climb(&mut self, ceiling: Rating) -> Option<Finding<Pattern>> {
        if ceiling < LADDER[0].lowest {
            return None;
        }
        let position = self.position.get_or_insert_with(|| blank_position(&self.solution));
        let changes = position.follow(&self.sheet);
        self.unseen.iter_mut().for_each(|unseen| unseen.add(changes));
        let families = LADDER.iter().zip(&mut self.unseen).take_while(|(family, _)| family.lowest <= ceiling);
        families.filter(|(family, _)| family.paths & self.paths != 0).find_map(|(family, unseen)| {
            let finding = (family.find)(Search { position, changes: *unseen, ceiling, chains: &mut self.chains });
            if finding.is_none() {
                *unseen = Changes::default();
            }
            finding.filter(|finding| !self.barred.contains(finding.technique))
        })
    }
}

/// A position without candidates, so that everything counts as changed when it first follows a sheet.
fn blank_position(solution: &Grid) -> Position {
    Position { solution: Some(CandidateSet::from(solution)), ..Position::default() }
}
