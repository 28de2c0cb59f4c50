//! Drawing on a board in lengths of one cell, from its top left corner.

use super::surface::{Area, BLACK, Ink, Line, Point, Role, Surface};

/// How tall a cage's sum is, and every other clue at least.
pub const CLUE_HEIGHT: f32 = 0.2;
/// How tall they may grow, where they would be too small to read.
const MOST_CLUE_HEIGHT: f32 = 0.28;

/// The weights of the lines between cells, and around boxes or regions.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    pub light: f32,
    pub heavy: f32,
    /// Clues grow towards this height, as far as their cells have room.
    pub least_clue: f32,
}

pub struct Pen<'a> {
    surface: &'a mut dyn Surface,
    grid: Area,
    side: usize,
    /// The weight of the lines between cells.
    pub fine: f32,
    pub clue_height: f32,
}

impl<'a> Pen<'a> {
    pub fn new(surface: &'a mut dyn Surface, grid: Area, side: usize, weights: Weights) -> Self {
        let [fine, least] = [weights.light, weights.least_clue].map(|length| length * side as f32 / grid.width);
        Self { surface, grid, side, fine, clue_height: least.clamp(CLUE_HEIGHT, MOST_CLUE_HEIGHT) }
    }

    pub fn centre(&self, cell: usize) -> Point {
        ((cell % self.side) as f32 + 0.5, (cell / self.side) as f32 + 0.5)
    }

    fn length(&self, cells: f32) -> f32 {
        cells * self.grid.width / self.side as f32
    }

    fn place(&self, (x, y): Point) -> Point {
        (self.grid.left + self.length(x), self.grid.top + self.length(y))
    }

    pub fn square(&mut self, (x, y): Point, width: f32, shade: f32) {
        let (left, top) = self.place((x - width / 2.0, y - width / 2.0));
        self.surface.fill(Area::square(left, top, self.length(width)), shade);
    }

    pub fn lines(&mut self, lines: &[Line], weight: f32, shade: f32) {
        let lines: Vec<_> = lines.iter().map(|line| line.map(|point| self.place(point))).collect();
        if !lines.is_empty() {
            self.surface.lines(&lines, self.length(weight), shade);
        }
    }

    pub fn stroke(&mut self, points: &[Point], weight: f32, shade: f32) {
        match *points {
            [only] => self.disc(only, weight / 2.0, shade),
            _ => {
                let points: Vec<_> = points.iter().map(|&point| self.place(point)).collect();
                self.surface.stroke(&points, self.length(weight), shade);
            }
        }
    }

    pub fn disc(&mut self, centre: Point, radius: f32, shade: f32) {
        self.surface.circle(self.place(centre), self.length(radius), Ink::Solid, shade);
    }

    pub fn ring(&mut self, centre: Point, radius: f32, weight: f32, shade: f32) {
        self.surface.circle(self.place(centre), self.length(radius), Ink::Outline(self.length(weight)), shade);
    }

    pub fn clue(&mut self, text: &str, centre: Point, height: f32) {
        self.surface.symbols(text, Role::Clue, self.place(centre), self.length(height));
    }

    /// The two barbs of an arrow that comes `from` somewhere to its `tip`.
    pub fn barbs(&mut self, from: Point, tip: Point, [length, width]: [f32; 2], weight: f32, shade: f32) {
        let barb = |aside| beside(tip, from, length, aside);
        self.stroke(&[barb(width), tip, barb(-width)], weight, shade);
    }

    /// A small black arrow.
    pub fn pointer(&mut self, from: Point, tip: Point) {
        let weight = self.fine.max(0.025);
        self.stroke(&[from, tip], weight, BLACK);
        self.barbs(from, tip, [0.08, 0.07], weight, BLACK);
    }
}

pub fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point that lies a `share` of the way.
pub fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point that lies so far `ahead` on the way to another, and so far `aside` of that way.
pub fn beside(from: Point, to: Point, ahead: f32, aside: f32) -> Point {
    let length = distance(from, to);
    let (x, y) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    (from.0 + x * ahead - y * aside, from.1 + y * ahead + x * aside)
}

/// A line cut into dashes that start about a `period` apart, and take a `share` of it. Each end has half a dash, so
/// that two lines meet in a whole one.
pub fn dashes([from, to]: Line, period: f32, share: f32) -> impl Iterator<Item = Line> {
    let count = (distance(from, to) / period).round().max(1.0);
    let at = move |periods: f32| between(from, to, (periods / count).clamp(0.0, 1.0));
    (0..=count as usize).map(move |nth| [at(nth as f32 - share / 2.0), at(nth as f32 + share / 2.0)])
}
