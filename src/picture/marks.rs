//! Every constraint that is drawn, but for cages and units. Lines differ by their form, so they can be told apart in grey.

use super::pen::{CLUE_HEIGHT, Pen, beside, between, dashes, distance};
use super::surface::{BLACK, Point, WHITE};
use crate::variant::{Arguments, Board, Constraint, Kind, Size};

/// Black digits can be read on both.
const PALE: f32 = 0.8;
const GREY: f32 = 0.6;
const CIRCLE: f32 = 0.39;
/// How far little killers reach beyond the grid.
pub const MARGIN: f32 = 0.7;

/// What lies under the grid's lines, the broadest first.
pub fn draw_below(pen: &mut Pen, board: &Board) {
    use Kind::*;
    for kind in [Renban, Candidates, Thermo, RegionSumLine, Palindrome, Whisper, Arrow] {
        for item in board.constraints().iter().filter(|item| item.kind == kind) {
            let points: Vec<_> = item.cells.iter().map(|&cell| pen.centre(cell)).collect();
            let steps = points.windows(2).map(|step| [step[0], step[1]]);
            match kind {
                Renban => {
                    pen.stroke(&points, 0.56, GREY);
                    pen.stroke(&points, 0.56 - 2.0 * pen.fine.max(0.035), WHITE);
                }
                Candidates => candidates(pen, item, board),
                Thermo => {
                    pen.disc(points[0], CIRCLE, PALE);
                    pen.stroke(&points, 0.3, PALE);
                }
                RegionSumLine => {
                    pen.lines(&steps.flat_map(|step| dashes(step, 0.5, 0.3)).collect::<Vec<_>>(), 0.19, 0.74)
                }
                Palindrome => {
                    for [bead, _] in steps.flat_map(|step| dashes(step, 0.25, 0.0)) {
                        pen.disc(bead, 0.085, 0.72);
                    }
                }
                Whisper => pen.stroke(&zigzag(&points), 0.06, 0.68),
                _ => arrow(pen, points),
            }
        }
    }
}

/// What lies over the grid's lines, or outside them.
pub fn draw_above(pen: &mut Pen, board: &Board) {
    let size = board.rules().size;
    // Each with its two cells, its kind, its number, and the cell that it starts from.
    let mut marks = Vec::new();
    for item in board.constraints() {
        let pairs = match (item.kind.arguments(), &item.cells[..]) {
            (Arguments::Neighbours, _) => item.neighbours(size).collect(),
            (Arguments::NumberAndLine(usual), &[first, second, ..]) if item.number != usual => vec![[first, second]],
            _ => Vec::new(),
        };
        for [first, second] in pairs {
            let (lower, higher) = (first.min(second), first.max(second));
            let start = if item.kind == Kind::GreaterThan { first } else { lower };
            marks.push(([lower, higher], item.kind, item.number, start));
        }
        if item.kind == Kind::LittleKiller {
            little_killer(pen, item, size);
        }
    }
    marks.sort_unstable();
    marks.dedup();
    for marks in marks.chunk_by(|one, next| one.0 == next.0) {
        let [lower, higher] = marks[0].0;
        let (from, to) = (pen.centre(lower), pen.centre(higher));
        for (nth, &(_, kind, number, start)) in marks.iter().enumerate() {
            let aside = (nth as f32 - (marks.len() - 1) as f32 / 2.0) * 0.3;
            let at = |ahead: f32| {
                beside(from, to, distance(from, to) / 2.0 + if start == lower { ahead } else { -ahead }, aside)
            };
            mark(pen, kind, number, at);
        }
    }
}

/// `at` gives the point that lies so far beyond the middle between its cells.
fn mark(pen: &mut Pen, kind: Kind, number: i32, at: impl Fn(f32) -> Point) {
    match kind {
        Kind::WhiteDot => {
            pen.disc(at(0.0), 0.11, WHITE);
            pen.ring(at(0.0), 0.11, pen.fine.max(0.025), BLACK);
        }
        Kind::BlackDot => pen.disc(at(0.0), 0.12, BLACK),
        Kind::GreaterThan => {
            pen.disc(at(0.0), 0.17, WHITE);
            pen.barbs(at(-1.0), at(0.08), [0.16, 0.11], pen.fine.max(0.035), BLACK);
        }
        _ => {
            pen.disc(at(0.0), 0.18, WHITE);
            pen.clue(
                &if number == 0 { kind.name().into() } else { number.to_string() },
                at(0.0),
                pen.clue_height.max(0.24),
            );
        }
    }
}

fn candidates(pen: &mut Pen, item: &Constraint, board: &Board) {
    let (centre, is_odd) = (pen.centre(item.cells[0]), item.parity(board.rules().size));
    if is_odd == Some(true) {
        pen.disc(centre, 0.36, PALE);
    } else if is_odd == Some(false) {
        pen.square(centre, 0.68, PALE);
    } else if board.values()[item.cells[0]] == 0 {
        for index in (0..9).filter(|index| item.number >> index & 1 == 1) {
            let at = (centre.0 + (index % 3 - 1) as f32 * 0.28, centre.1 + (index / 3 - 1) as f32 * 0.28);
            pen.clue(&board.symbols().symbol(index as u8 + 1).to_string(), at, CLUE_HEIGHT);
        }
    }
}

fn zigzag(points: &[Point]) -> Vec<Point> {
    let mut corners = vec![points[0]];
    for step in points.windows(2) {
        let length = distance(step[0], step[1]);
        let count = 2 * (length * 3.0).round() as usize;
        for nth in 0..count {
            let aside = if nth % 2 == 0 { 0.07 } else { -0.07 };
            corners.push(beside(step[0], step[1], length * (nth as f32 + 0.5) / count as f32, aside));
        }
        corners.push(step[1]);
    }
    corners
}

fn arrow(pen: &mut Pen, mut points: Vec<Point>) {
    let (weight, last) = (pen.fine.max(0.045), points.len() - 1);
    let before = points[last - 1];
    pen.ring(points[0], CIRCLE, weight, GREY);
    points[0] = beside(points[0], points[1], CIRCLE, 0.0);
    points[last] = beside(points[last], before, -0.1, 0.0);
    pen.stroke(&points, weight, GREY);
    pen.barbs(before, points[last], [0.2, 0.15], weight, GREY);
}

fn little_killer(pen: &mut Pen, item: &Constraint, size: Size) {
    let [first, second, ..] = item.diagonal(size)[..] else { return };
    let (first, second) = (pen.centre(first), pen.centre(second));
    let outside = |steps: f32| between(first, second, -steps);
    pen.pointer(outside(0.75), outside(0.58));
    pen.clue(&item.number.to_string(), outside(0.97), pen.clue_height.max(0.26));
}
