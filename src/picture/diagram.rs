//! A board of any size and rules, and how it is drawn.

use super::pen::{CLUE_HEIGHT, Pen, Weights};
use super::surface::{Area, BLACK, Ink, Line, Point, Role, Surface, TINT};
use super::{cages, legend, marks, step};
use crate::board::{Candidates, Cell, Grid};
use crate::logic::Step;
use crate::record;
use crate::variant::{Board, Kind, Rules};

/// How tall a digit and a pencilmark are, in cells.
const SYMBOL_HEIGHT: f32 = 0.45;
const PENCILMARK_HEIGHT: f32 = 0.19;
/// The height of a line under the grid that names rules, in cells.
const CAPTION_LINE: f32 = 0.45;
const DIAGONAL_SHADE: f32 = 0.62;
/// How far a diagonal reaches into a cell that has a digit, in cells.
const DIAGONAL_STUB: f32 = 0.17;
/// How many times heavier than the lines between cells a jigsaw's borders are, at least.
const REGION_CONTRAST: f32 = 4.0;

/// What a picture shows: a puzzle, or its solution.
#[derive(Clone, Debug)]
pub struct Diagram {
    givens: Board,
    empty_cells: EmptyCells,
}

/// What the cells without a given show.
#[derive(Clone, Debug)]
enum EmptyCells {
    Nothing,
    /// With a step marked on them, if there is one.
    Pencilmarks(Box<Candidates>, Option<Box<Step>>),
    Answers(Board),
}

/// A surface that only keeps the height of the smallest symbol.
struct Smallest(f32);

impl Surface for Smallest {
    fn fill(&mut self, _: Area, _: f32) {}
    fn lines(&mut self, _: &[Line], _: f32, _: f32) {}
    fn stroke(&mut self, _: &[Point], _: f32, _: f32) {}
    fn circle(&mut self, _: Point, _: f32, _: Ink, _: f32) {}

    fn symbols(&mut self, _: &str, _: Role, _: Point, height: f32) {
        self.0 = self.0.min(height);
    }
}

impl<'a, B: Into<record::Board<'a>>> From<B> for Diagram {
    fn from(board: B) -> Self {
        let classic = |grid: &Grid| Board::new(Rules::CLASSIC, grid.values(), None).expect("a grid is a classic board");
        match board.into() {
            record::Board::Givens(grid) => Self { givens: classic(grid), empty_cells: EmptyCells::Nothing },
            record::Board::Variant(board) => Self { givens: board.clone(), empty_cells: EmptyCells::Nothing },
            record::Board::Pencilmarks(candidates) => Self {
                givens: classic(&candidates.givens()),
                empty_cells: EmptyCells::Pencilmarks(Box::new(*candidates), None),
            },
        }
    }
}

impl Diagram {
    /// A step, marked on the digits and the candidates that it is found on.
    pub fn of_step(grid: &Grid, candidates: &Candidates, step: &Step) -> Self {
        let empty_cells = EmptyCells::Pencilmarks(Box::new(*candidates), Some(Box::new(step.clone())));
        Self { empty_cells, ..grid.into() }
    }

    /// The same board, filled in with the values of its solution.
    pub fn solved(&self, solution: &[u8]) -> Self {
        Self { givens: self.givens.clone(), empty_cells: EmptyCells::Answers(self.givens.with_values(solution)) }
    }

    pub fn givens(&self) -> &Board {
        &self.givens
    }

    pub fn has_pencilmarks(&self) -> bool {
        matches!(self.empty_cells, EmptyCells::Pencilmarks(..))
    }

    /// The same givens, without the constraints that are no units.
    pub fn units_only(&self) -> Self {
        let is_unit = |kind| matches!(kind, Kind::Diagonal | Kind::Windoku | Kind::Jigsaw | Kind::NoBoxes);
        let units = self.givens.constraints().iter().filter(|item| is_unit(item.kind)).cloned().collect();
        let givens = self.givens.clone().with_constraints(units).expect("each constraint is sound by itself");
        Self { givens, empty_cells: EmptyCells::Nothing }
    }

    /// How tall its smallest symbols are once its clues have grown, as a share of its width. A player's digits count too.
    pub fn smallest_symbol(&self) -> f32 {
        let mut smallest = Smallest(SYMBOL_HEIGHT / self.extent());
        self.draw(&mut smallest, Area::square(0.0, 0.0, 1.0), Weights { light: 0.0, heavy: 0.0, least_clue: 1.0 });
        smallest.0
    }

    /// The lines under the grid, which name the rules that have nothing to draw.
    fn caption(&self) -> Vec<String> {
        legend::unseen(&self.givens).chunks(self.givens.side() / 3).map(|names| names.join(", ")).collect()
    }

    /// The room on each side of the grid, in cells.
    fn margin(&self) -> f32 {
        if self.givens.has(Kind::LittleKiller) { marks::MARGIN } else { 0.0 }
    }

    /// The side of the square that holds the grid and all around it, in cells.
    fn extent(&self) -> f32 {
        self.givens.side() as f32 + 2.0 * self.margin() + self.caption().len() as f32 * CAPTION_LINE
    }

    /// Draws it in a square. The outer lines may stand on the square's edges, and half of their weight then lies outside.
    pub fn draw(&self, surface: &mut dyn Surface, square: Area, weights: Weights) {
        let (side, cell) = (self.givens.side() as f32, square.width / self.extent());
        let width = square.width * (side / self.extent());
        let grid = Area::square(square.left + (square.width - width) / 2.0, square.top + self.margin() * cell, width);
        if let EmptyCells::Pencilmarks(_, Some(marked)) = &self.empty_cells {
            step::draw_below(&mut Pen::new(surface, grid, self.givens.side(), weights), marked);
        }
        self.draw_grid(surface, grid, weights);
        let mut pen = Pen::new(surface, grid, self.givens.side(), weights);
        if let EmptyCells::Pencilmarks(_, Some(marked)) = &self.empty_cells {
            step::draw_above(&mut pen, marked);
        }
        for (nth, line) in self.caption().iter().enumerate() {
            pen.clue(line, (side / 2.0, side + self.margin() + (nth as f32 + 0.7) * CAPTION_LINE), pen.clue_height);
        }
    }

    fn draw_grid(&self, surface: &mut dyn Surface, square: Area, weights: Weights) {
        let (board, side) = (&self.givens, self.givens.side());
        let tints_givens = matches!(self.empty_cells, EmptyCells::Answers(_)) && !board.has_windows();
        for (cell, &value) in board.values().iter().enumerate() {
            if board.is_in_window(cell) || (tints_givens && value != 0) {
                surface.fill(square.part(side, cell), TINT);
            }
        }
        let filled = if let EmptyCells::Answers(solution) = &self.empty_cells { solution } else { board };
        marks::draw_below(&mut Pen::new(surface, square, side, weights), filled);
        for (is_unit, is_rising) in board.diagonals().into_iter().zip([false, true]) {
            if is_unit {
                self.draw_diagonal(surface, square, is_rising, weights.heavy.min(square.width / side as f32 / 12.0));
            }
        }
        // A jigsaw that lies over the boxes is a broad grey band under their lines.
        if let Some(jigsaw) = board.constraints().iter().find(|item| item.kind == Kind::Jigsaw && board.has_overlay()) {
            let numbers = jigsaw.region_numbers(board.rules().size);
            surface.lines(&self.borders(square, |cell| numbers[cell].into()), 2.5 * weights.heavy, DIAGONAL_SHADE);
        }
        // The eye finds boxes by their regular places, but regions only by their borders.
        let heavy = if board.has_boxes() { weights.heavy } else { weights.heavy.max(REGION_CONTRAST * weights.light) };
        surface.lines(&self.borders(square, |cell| cell), weights.light, BLACK);
        surface.lines(&self.borders(square, |cell| board.region_of(cell)), heavy, BLACK);
        let mut pen = Pen::new(surface, square, side, weights);
        cages::draw(&mut pen, board);
        marks::draw_above(&mut pen, board);
        // Digits make way for sums that have grown.
        let drop = if board.has(Kind::Cage) { 1.7 * (pen.clue_height - CLUE_HEIGHT) } else { 0.0 };
        for cell in 0..side * side {
            let area = square.part(side, cell);
            self.draw_cell(surface, cell, Area { top: area.top + drop * area.height, ..area });
        }
    }

    /// It breaks off around each digit.
    fn draw_diagonal(&self, surface: &mut dyn Surface, square: Area, is_rising: bool, weight: f32) {
        let side = self.givens.side();
        let point = |along: f32| {
            let along = (along * square.width / side as f32).clamp(weight / 2.0, square.width - weight / 2.0);
            (if is_rising { square.right() - along } else { square.left + along }, square.top + along)
        };
        let (mut lines, mut start) = (Vec::new(), 0.0);
        for row in 0..side {
            let cell = row * side + if is_rising { side - 1 - row } else { row };
            if self.givens.values()[cell] != 0 || !matches!(self.empty_cells, EmptyCells::Nothing) {
                lines.push([point(start), point(row as f32 + DIAGONAL_STUB)]);
                start = (row + 1) as f32 - DIAGONAL_STUB;
            }
        }
        lines.push([point(start), point(side as f32)]);
        surface.lines(&lines, weight, DIAGONAL_SHADE);
    }

    fn draw_cell(&self, surface: &mut dyn Surface, cell: usize, area: Area) {
        let symbol = |value| self.givens.symbols().symbol(value).to_string();
        let (value, role) = match (self.givens.values()[cell], &self.empty_cells) {
            (0, EmptyCells::Nothing) => return,
            (0, EmptyCells::Pencilmarks(candidates, _)) => {
                for digit in candidates[Cell::from_index(cell)].iter() {
                    let centre = area.inset(area.width / 12.0).part(3, digit.index()).centre();
                    surface.symbols(&symbol(digit.get()), Role::Pencilmark, centre, area.width * PENCILMARK_HEIGHT);
                }
                return;
            }
            (0, EmptyCells::Answers(solution)) => (solution.values()[cell], Role::Answer),
            (given, EmptyCells::Answers(_)) => (given, Role::GivenInSolution),
            (given, _) => (given, Role::Given),
        };
        surface.symbols(&symbol(value), role, area.centre(), area.width * SYMBOL_HEIGHT);
    }

    /// The lines around each group of cells, with those that continue one another joined.
    fn borders(&self, square: Area, group_of: impl Fn(usize) -> usize) -> Vec<Line> {
        let side = self.givens.side();
        let step = square.width / side as f32;
        let mut lines = Vec::new();
        for across in 0..=side {
            for is_upright in [true, false] {
                // The row and the column of a cell, or of its top left corner.
                let at = |across: usize, along: usize| if is_upright { (along, across) } else { (across, along) };
                let group = |(row, column): (usize, usize)| group_of(row * side + column);
                let point = |(row, column)| (square.left + column as f32 * step, square.top + row as f32 * step);
                let divides =
                    |along| across == 0 || across == side || group(at(across - 1, along)) != group(at(across, along));
                for start in (0..side).filter(|&along| divides(along) && (along == 0 || !divides(along - 1))) {
                    let end = (start..side).find(|&along| !divides(along)).unwrap_or(side);
                    lines.push([point(at(across, start)), point(at(across, end))]);
                }
            }
        }
        lines
    }
}
