//! Cages: dashes just inside their cells, and the sum in a gap at the top left.

use super::pen::{Pen, between, dashes, distance};
use super::surface::{Area, BLACK, Line};
use crate::variant::{Board, CellSet, Kind, Size};

/// How far inside its cells a cage runs. One that overlaps another takes the next.
const INSETS: [f32; 3] = [0.1, 0.16, 0.22];
/// In heights of a digit.
const DIGIT_WIDTH: f32 = 0.77;
/// The room between a sum and the dashes.
const AIR: f32 = 0.04;
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub fn draw(pen: &mut Pen, board: &Board) {
    let (size, height) = (board.rules().size, pen.clue_height);
    let (mut taken, mut outlines, mut sums) = ([CellSet::NONE; INSETS.len()], Vec::new(), Vec::new());
    // For each cell, the width of the sums that it has so far.
    let mut used = vec![0.0; size.cells()];
    for cage in board.constraints().iter().filter(|it| it.kind == Kind::Cage) {
        let cells: CellSet = cage.cells.iter().copied().collect();
        let layer = taken.iter().position(|&taken| (taken & cells).is_empty()).unwrap_or(INSETS.len() - 1);
        taken[layer] |= cells;
        outlines.extend(outline(pen, size, cells, INSETS[layer]));
        for bridge in bridges(pen, size, cells, INSETS[layer]) {
            pen.stroke(&bridge, pen.fine.max(0.07), BLACK);
        }
        if let Some(first) = cells.first().filter(|_| cage.number != 0) {
            let (text, (x, y)) = (cage.number.to_string(), pen.centre(first));
            let width = text.len() as f32 * DIGIT_WIDTH * height;
            // A sum breaks the dashes of its own cage, which tells it from those of others in the cell.
            let (left, top) = (x - 0.43 + used[first], y - 0.52 + INSETS[layer]);
            used[first] += width + 2.0 * AIR;
            sums.push((text, Area { left, top, width, height }));
        }
    }
    let is_clear = |dash: &Line| {
        let covers = |room: Area, (x, y): (f32, f32)| {
            (room.left..room.right()).contains(&x) && (room.top..room.bottom()).contains(&y)
        };
        !sums.iter().any(|(_, area)| dash.iter().any(|&end| covers(area.inset(-AIR), end)))
    };
    // The square ends of a dash add the line's weight to its length.
    let weight = pen.fine.max(0.018);
    let period = (4.0 * weight).max(0.125);
    let all = outlines.into_iter().flat_map(|line| dashes(line, period, 0.55 - weight / period));
    pen.lines(&all.filter(is_clear).collect::<Vec<_>>(), weight, BLACK);
    for (text, area) in &sums {
        pen.clue(text, area.centre(), height);
    }
}

/// A line for each side of a cell that faces out of the cage.
fn outline(pen: &Pen, size: Size, cells: CellSet, inset: f32) -> Vec<Line> {
    let mut lines = Vec::new();
    for cell in cells.iter() {
        let is_in = |down, right| size.step(cell, down, right).is_some_and(|other| cells.contains(other));
        for (down, right) in SIDES.into_iter().filter(|&(down, right)| !is_in(down, right)) {
            let ((x, y), out) = (pen.centre(cell), 0.5 - inset);
            lines.push([(right, down), (-right, -down)].map(|(on_down, on_right)| {
                // The outline turns inwards, goes straight on, or turns outwards.
                let along = match (is_in(on_down, on_right), is_in(on_down + down, on_right + right)) {
                    (false, _) => 0.5 - inset,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + inset,
                };
                (x + right as f32 * out + on_right as f32 * along, y + down as f32 * out + on_down as f32 * along)
            }));
        }
    }
    lines
}

/// Bars that join the parts of a cage whose cells do not all share sides.
fn bridges(pen: &Pen, size: Size, cells: CellSet, inset: f32) -> Vec<Line> {
    let (mut joined, mut lines): (CellSet, _) = (cells.first().into_iter().collect(), Vec::new());
    let length = |&(from, to): &(usize, usize)| distance(pen.centre(from), pen.centre(to));
    loop {
        let pairs = joined.iter().flat_map(|from| (cells - joined).iter().map(move |to| (from, to)));
        let Some((from, to)) = pairs.min_by(|one, other| length(one).total_cmp(&length(other))) else { return lines };
        if !size.are_neighbours(from, to) {
            let (from, to) = (pen.centre(from), pen.centre(to));
            let within = (0.44 - inset) / (to.0 - from.0).abs().max((to.1 - from.1).abs());
            lines.push([between(from, to, within), between(to, from, within)]);
        }
        joined |= CellSet::of(to);
    }
}
