//! A step of a solve, marked on its board. The marks are shapes and tints, so that they print in black and white.

use super::pen::{Pen, beside, dashes, distance};
use super::surface::{BLACK, Point, WHITE};
use crate::board::{Cell, Digit};
use crate::logic::Step;

const UNIT_TINT: f32 = 0.94;
const PATTERN_TINT: f32 = 0.82;
const LINK_SHADE: f32 = 0.4;
/// The radius of the ring around a pencilmark, in cells.
const RING: f32 = 0.145;

/// Tints the units and the cells of the pattern, joins the links of its chains, and rings its candidates.
pub(super) fn draw_below(pen: &mut Pen, step: &Step) {
    for cell in Cell::all() {
        if step.cells.contains(&cell) {
            pen.square(pen.centre(cell.index()), 1.0, PATTERN_TINT);
        } else if cell.units().iter().any(|unit| step.units.contains(unit)) {
            pen.square(pen.centre(cell.index()), 1.0, UNIT_TINT);
        }
    }
    for chain in &step.chains {
        for (link, premise) in chain.iter().flat_map(|link| link.premises.iter().map(move |&nth| (link, &chain[nth]))) {
            let (from, to) = (pencilmark((premise.cell, premise.digit)), pencilmark((link.cell, link.digit)));
            if distance(from, to) <= 2.0 * RING {
                continue;
            }
            // As solvers draw them: a strong link is solid, and a weak one dashed.
            let line = [beside(from, to, RING, 0.0), beside(to, from, RING, 0.0)];
            let parts = if link.holds { vec![line] } else { dashes(line, 0.2, 0.5).collect() };
            pen.lines(&parts, 0.025, LINK_SHADE);
        }
    }
    for &candidate in step.candidates.iter().chain(&step.placement) {
        pen.disc(pencilmark(candidate), RING, WHITE);
        pen.ring(pencilmark(candidate), RING, if step.placement == Some(candidate) { 0.05 } else { 0.02 }, BLACK);
    }
}

/// Strikes out the candidates that go.
pub(super) fn draw_above(pen: &mut Pen, step: &Step) {
    for (x, y) in step.removals.iter().copied().map(pencilmark) {
        pen.stroke(&[(x - RING, y + RING), (x + RING, y - RING)], 0.035, BLACK);
    }
}

/// Where a candidate stands, in cells: in one of nine parts of its cell, within a margin of a twelfth.
fn pencilmark((cell, digit): (Cell, Digit)) -> Point {
    let along = |line: usize, part: usize| line as f32 + 1.0 / 12.0 + (part as f32 + 0.5) * 10.0 / 36.0;
    (along(cell.column(), digit.index() % 3), along(cell.row(), digit.index() / 3))
}
