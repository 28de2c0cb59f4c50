//! A board as an ornament, for the title page and the dividers.

use super::canvas::Canvas;
use super::font::Face;
use super::paper::Edition;
use super::style::Style;
use crate::picture::{Area, BLACK, Surface, TINT, WHITE};
use crate::variant::{Board, Kind};

/// Black digits can be read on each.
const SHADES: [f32; 5] = [TINT, 0.76, 0.64, 0.52, 0.82];

/// A board with boxes is a mosaic of its givens. Cages and a jigsaw's regions are pieces, in shades that set them apart.
pub(super) fn draw(canvas: &mut Canvas, square: Area, board: &Board, edition: Edition) {
    let (side, pieces) = (board.side(), pieces(board));
    match &pieces {
        Some(pieces) => draw_pieces(canvas, square, board, pieces),
        None => draw_tiles(canvas, square, board),
    }
    let style = Style::new(Face::Semibold, square.width / side as f32 * 0.68);
    // An ornament can do without digits that would be too small.
    for (cell, &value) in board.values().iter().enumerate().filter(|_| style.size >= edition.least_type()) {
        if value != 0 {
            let (area, shade) =
                if pieces.is_some() { (square.part(side, cell), BLACK) } else { (tile(square, board, cell), WHITE) };
            canvas.digit(board.symbols().symbol(value), style.shade(shade), area.centre());
        }
    }
}

/// The number of each cell's piece, if the board has any.
fn pieces(board: &Board) -> Option<Vec<usize>> {
    let cells = 0..board.values().len();
    if board.has_regions() && !board.has_boxes() {
        return Some(cells.map(|cell| board.region_of(cell)).collect());
    }
    let cages: Vec<_> = board.constraints().iter().filter(|item| item.kind == Kind::Cage).collect();
    let cage_of = |cell| cages.iter().position(|cage| cage.cells.contains(&cell));
    cells.map(cage_of).collect()
}

fn draw_pieces(canvas: &mut Canvas, square: Area, board: &Board, pieces: &[usize]) {
    let (size, side) = (board.rules().size, board.side());
    let mut shades = vec![None; pieces.len()];
    for (cell, &piece) in pieces.iter().enumerate() {
        if shades[cell].is_none() {
            let own: Vec<_> = (0..pieces.len()).filter(|&other| pieces[other] == piece).collect();
            let touches = |other: usize| own.iter().any(|&own| size.are_neighbours(own, other));
            let is_free =
                |&shade: &usize| !(0..pieces.len()).any(|other| shades[other] == Some(shade) && touches(other));
            let shade = (0..SHADES.len()).find(is_free).unwrap_or(0);
            for cell in own {
                shades[cell] = Some(shade);
            }
        }
    }
    // Cells that overlap by a hair show no seam on a screen.
    for (cell, shade) in shades.into_iter().enumerate() {
        canvas.fill(square.part(side, cell).inset(-0.2), SHADES[shade.unwrap_or(0)]);
    }
    let mut borders = Vec::new();
    for cell in 0..pieces.len() {
        let area = square.part(side, cell);
        for (down, right, from) in [(1, 0, (area.left, area.bottom())), (0, 1, (area.right(), area.top))] {
            if size.step(cell, down, right).is_some_and(|next| pieces[next] != pieces[cell]) {
                borders.push([from, (area.right(), area.bottom())]);
            }
        }
    }
    canvas.lines(&borders, square.width / 60.0, WHITE);
}

/// Dark tiles for the givens, and pale ones for the rest.
fn draw_tiles(canvas: &mut Canvas, square: Area, board: &Board) {
    for (cell, &value) in board.values().iter().enumerate() {
        canvas.fill(tile(square, board, cell), if value != 0 { BLACK } else { TINT });
    }
}

/// All are of one size, with wider joints around the boxes.
fn tile(square: Area, board: &Board, cell: usize) -> Area {
    let (side, (height, width), joint) = (board.side(), board.rules().size.box_shape(), square.width / 110.0);
    let along = |line: usize, in_box: usize| {
        let step = (square.width + joint - (side / in_box - 1) as f32 * 1.5 * joint) / side as f32;
        (line as f32 * step + (line / in_box) as f32 * 1.5 * joint, step - joint)
    };
    let ((left, width), (top, height)) = (along(cell % side, width), along(cell / side, height));
    Area { left: square.left + left, top: square.top + top, width, height }
}
