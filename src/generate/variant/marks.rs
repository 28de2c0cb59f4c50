//! Thermometers, arrows and dots for a full grid.

use crate::random::Random;
use crate::variant::{Board, CellSet, Constraint, Kind, Relation};

/// The walks that are tried for each line that is wanted.
const WALKS: usize = 60;

/// Thermometers that reach a third of the way across the board, or further.
pub fn random_thermos(solution: &Board, random: &mut Random) -> Vec<Constraint> {
    let (values, side) = (solution.values(), solution.side());
    // Small steps leave room for a long line.
    let may_follow =
        |line: &[usize], next: usize| (1..=3).contains(&values[next].wrapping_sub(values[line[line.len() - 1]]));
    let is_whole = |line: &[usize]| line.len() > side / 3;
    random_lines(solution, Kind::Thermo, 2 * side / 3, may_follow, is_whole, random)
}

/// Arrows with two to four cells besides the circle.
pub fn random_arrows(solution: &Board, random: &mut Random) -> Vec<Constraint> {
    let values = solution.values();
    let missing = |line: &[usize]| values[line[0]] - line[1..].iter().map(|&cell| values[cell]).sum::<u8>();
    let may_follow = |line: &[usize], next: usize| values[next] <= missing(line);
    let is_whole = |line: &[usize]| line.len() > 2 && missing(line) == 0;
    random_lines(solution, Kind::Arrow, 5, may_follow, is_whole, random)
}

/// Lines that neither share a cell nor cross, nor turn back on themselves. Each is a king's walk that goes on for as
/// long as it may.
fn random_lines(
    solution: &Board,
    kind: Kind,
    longest: usize,
    may_follow: impl Fn(&[usize], usize) -> bool,
    is_whole: impl Fn(&[usize]) -> bool,
    random: &mut Random,
) -> Vec<Constraint> {
    let size = solution.rules().size;
    let (wanted, mut lines, mut taken) = (size.cells() / 10 + random.below(2), Vec::new(), CellSet::NONE);
    let mut moves = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    for _ in 0..WALKS * wanted {
        let (mut line, mut heading) = (vec![random.below(size.cells())], (0, 0));
        let mut used = taken | CellSet::of(line[0]);
        while line.len() < longest {
            let last = line[line.len() - 1];
            let is_used = |down, right| size.step(last, down, right).is_some_and(|cell| used.contains(cell));
            random.shuffle(&mut moves);
            let next = moves.iter().find_map(|&(down, right)| {
                let crosses = down * right != 0 && is_used(down, 0) && is_used(0, right);
                let is_open = !is_used(down, right) && !crosses && down * heading.0 + right * heading.1 >= 0;
                Some((size.step(last, down, right).filter(|&next| is_open && may_follow(&line, next))?, (down, right)))
            });
            let Some((next, step)) = next else { break };
            line.push(next);
            (used, heading) = (used | CellSet::of(next), step);
        }
        if !taken.contains(line[0]) && is_whole(&line) {
            lines.push(Constraint::new(kind, 0, line));
            taken = used;
        }
        if lines.len() == wanted {
            break;
        }
    }
    lines.sort_unstable();
    lines
}

/// Every dot that the grid has, and the rule that says so. Unless it `is_strict`: then about half of them.
pub fn random_dots(solution: &Board, is_strict: bool, random: &mut Random) -> Vec<Constraint> {
    let (size, values) = (solution.rules().size, solution.values());
    let mut dots = Vec::new();
    for cell in 0..size.cells() {
        for other in [(0, 1), (1, 0)].into_iter().filter_map(|(down, right)| size.step(cell, down, right)) {
            // 1 and 2 may have either. Always the same would tell more than the rules do.
            let mut kinds = [(Kind::WhiteDot, Relation::Consecutive), (Kind::BlackDot, Relation::Double)];
            random.shuffle(&mut kinds);
            let dot = kinds.into_iter().find(|(_, relation)| relation.holds(values[cell], values[other]));
            if let Some((kind, _)) = dot.filter(|_| is_strict || random.below(2) == 0) {
                dots.push(Constraint::new(kind, 0, [cell, other]));
            }
        }
    }
    dots.extend(is_strict.then(|| Constraint::bare(Kind::StrictKropki)));
    dots
}
