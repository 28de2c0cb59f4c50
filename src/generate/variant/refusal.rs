//! Criteria that no puzzle meets, told apart before any work is done.

use super::theme::Theme;
use crate::board::Symmetry;
use crate::criteria::Criteria;
use crate::logic::{Grade, TechniqueSet};
use crate::variant::{LADDER, Rules, Variant};

/// Why no puzzle of `grade`, or of any grade, meets the criteria.
pub fn refusal(rules: Rules, theme: Option<Theme>, criteria: &Criteria, grade: Option<Grade>) -> Option<String> {
    if let Some(reason) = theme.and_then(|theme| wrong_for_theme(rules, theme, criteria, grade)) {
        return Some(reason);
    }
    let hardest = hardest_grade(rules);
    if let Some(grade) = grade.filter(|&grade| grade > hardest) {
        Some(format!("with these options, no {rules} puzzle is {grade}: the grades end at {hardest}"))
    } else {
        let wrong_technique = |&need: &TechniqueSet| wrong_technique(need, theme, grade.unwrap_or(hardest));
        criteria.techniques.iter().find_map(wrong_technique).or_else(|| wrong_clues(rules, theme, criteria, grade))
    }
}

fn wrong_for_theme(rules: Rules, theme: Theme, criteria: &Criteria, grade: Option<Grade>) -> Option<String> {
    let (side, least) = (rules.size.side(), criteria.clues.as_ref().map_or(0, |clues| *clues.start()));
    Some(if side != 6 && side != 9 {
        format!("{theme} puzzles are made at the sizes 6 and 9, not {side}")
    } else if least > 0 && theme.has_no_givens(criteria, grade) {
        "a killer above easy has no clues but its cages".into()
    } else if theme == Theme::Killer && criteria.minimal && grade == Some(Grade::Easy) {
        "an easy killer has clues that its cages could do without, and so is not minimal".into()
    } else if theme == Theme::AntiKnight && side == 6 && grade == Some(Grade::Expert) {
        "expert anti-knight puzzles of size 6 are too rare to find, if there are any".into()
    } else if least + 3 >= rules.size.cells() {
        format!("{least} clues or more settle a puzzle without its {theme} rule")
    } else {
        return None;
    })
}

/// Singles solve every 4x4 puzzle that has boxes, as trying them all shows.
fn hardest_grade(rules: Rules) -> Grade {
    match (rules.size.side(), rules.variant) {
        (4, Variant::Classic) => Grade::Easy,
        (4, Variant::Diagonal) => Grade::Medium,
        _ => Grade::Expert,
    }
}

fn wrong_technique(need: TechniqueSet, theme: Option<Theme>, ceiling: Grade) -> Option<String> {
    let (technique, grade) = LADDER.into_iter().find(|&(technique, _)| need.contains(technique))?;
    match theme {
        None if technique.needs_constraints() => {
            Some(format!("only a puzzle with constraints, such as a killer, uses {technique}"))
        }
        Some(theme) if !theme.may_use(technique) => Some(format!("no {theme} puzzle uses {technique}")),
        _ => (grade > ceiling).then(|| format!("a puzzle that uses {technique} is at least {grade}, not {ceiling}")),
    }
}

fn wrong_clues(rules: Rules, theme: Option<Theme>, criteria: &Criteria, grade: Option<Grade>) -> Option<String> {
    let (side, cells) = (rules.size.side(), rules.size.cells());
    let (least, most) = criteria.clues.clone()?.into_inner();
    // Two digits that are never given could trade places. The classic minima were found by exhaustive searches.
    let fewest = match (rules.variant, side) {
        _ if theme.is_some_and(|theme| theme.rule().is_none()) => 0,
        _ if theme.is_some() => side - 1,
        (Variant::Classic, 4) => 4,
        (Variant::Classic, 6) => 8,
        _ => side - 1,
    };
    let group = match criteria.symmetry {
        Symmetry::Rotate90 => 4,
        Symmetry::Rotate180 | Symmetry::Mirror | Symmetry::Flip if side.is_multiple_of(2) => 2,
        _ => 1,
    };
    Some(if least > cells {
        format!("a {rules} board has only {cells} cells")
    } else if least > most {
        "the range of clues is empty".into()
    } else if most < fewest {
        let rules = theme.map_or_else(|| rules.to_string(), |theme| format!("{theme} {}", rules.size));
        format!("no {rules} puzzle with fewer than {fewest} clues has exactly one solution")
    } else if !(least..=most).any(|clues| clues % group <= side % 2) {
        format!("{} places clues in groups of {group}, which gives no such number", criteria.symmetry)
    } else if least + 3 >= cells && (criteria.minimal || grade > Some(Grade::Medium)) {
        format!("{least} clues or more leave only singles, and clues to spare")
    } else {
        return None;
    })
}
