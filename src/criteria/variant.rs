//! The criteria on boards of other sizes and rules, which have a grade but no rating.

use super::demands::Criteria;
use super::shortfall::{NO_PLAYER, Shortfall};
use crate::board::list_with;
use crate::logic::{Grade, Grades, Rating};
use crate::text::{Message, Setting};
use crate::variant::{self, Board, LADDER, Notation, Solver};

impl Criteria {
    /// Refuses the demands, and a ceiling, that mean nothing under these rules. Under the classic ones, all do.
    pub(crate) fn check_applies_to(&self, notation: Option<Notation>, ceiling: Rating) -> Result<(), Message> {
        let puzzle = match notation {
            None => return Ok(()),
            Some(Notation::CLASSIC) => "puzzle with constraints".into(),
            Some(Notation { rules, .. }) => format!("{rules} puzzle"),
        };
        let techniques = LADDER.map(|(technique, _)| technique);
        if self.needs_player() {
            Err(NO_PLAYER.into())
        } else if self.ratings.is_some() || ceiling < Rating::MAX || self.scale != Grades::default() {
            let options =
                Message::from(Setting::Rating).then(", ").then(Setting::MaxRating).then(" and ").then(Setting::Grades);
            Err(Message::from(format_args!("a {puzzle} has no rating, so ")).then(options).then(" do not apply"))
        } else if self.lacking(techniques.into_iter().collect()).next().is_some() {
            Err(format!("the techniques of a {puzzle} are {}", list_with("and", techniques)).into())
        } else if self.grades.iter().any(|grade| grade.rank > Grade::Expert as usize) {
            Err(format!("no {puzzle} is extreme: the grades end at expert").into())
        } else {
            Ok(())
        }
    }

    /// Every criterion that a board fails. `is_proper` says whether it has exactly one solution.
    pub(crate) fn variant_shortfalls(&self, board: &Board, is_proper: bool, solver: &mut Solver) -> Vec<Shortfall> {
        let mut found = Vec::new();
        let graded = (is_proper && self.needs_rating()).then(|| variant::grade(board));
        let is_wanted = |graded: variant::Graded| self.grades.iter().any(|grade| grade.rank == graded.grade as usize);
        // A board with constraints can turn up among classic ones, where nothing was refused beforehand.
        if self.ratings.is_some() {
            found.push(Shortfall::unrated("wrong-rating"));
        }
        if !self.grades.is_empty() && self.scale != Grades::default() {
            found.push(Shortfall::unrated("wrong-difficulty"));
        } else if !self.grades.is_empty() && !graded.is_some_and(is_wanted) {
            found.push(Shortfall::difficulty(graded.map(|graded| format!("graded {}", graded.grade)), &self.grades));
        }
        let used = graded.map(|graded| graded.techniques).unwrap_or_default();
        found.extend(self.lacking(used).map(|need| Shortfall::technique(is_proper, need)));
        found.extend(self.needs_player().then(Shortfall::no_player));
        if let Some(wanted) = self.clues.as_ref().filter(|_| self.clue_gap(board.clues()) > 0) {
            found.push(Shortfall::clues(board.clues(), wanted, board.values().len()));
        }
        if let Some(clue) = board.asymmetry(self.symmetry) {
            found.push(Shortfall::asymmetric(board.cell_name(clue), board.cell_name(board.image(self.symmetry, clue))));
        } else if let Some(cage) = board.asymmetric_cage(self.symmetry) {
            found.push(Shortfall::asymmetric_cage(cage.describe(board.rules().size)));
        }
        found.extend(match (self.minimal && is_proper).then(|| solver.spare_clue(board)) {
            None => self.minimal.then(|| Shortfall::not_minimal(None::<&str>)),
            Some(Ok(spare)) => spare.map(|cell| Shortfall::not_minimal(Some(board.cell_name(cell)))),
            Some(Err(_)) => Some(Shortfall::out_of_nodes()),
        });
        found
    }
}
