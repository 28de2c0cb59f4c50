//! What a board is drawn on.

pub const BLACK: f32 = 0.0;
/// Printers ask for at least a tenth of ink in a tint.
pub const TINT: f32 = 0.88;
pub const WHITE: f32 = 1.0;

pub type Point = (f32, f32);
/// From one point to another.
pub type Line = [Point; 2];

pub trait Surface {
    fn fill(&mut self, area: Area, shade: f32);

    /// Each line has square ends, which reach half its weight beyond its points.
    fn lines(&mut self, lines: &[Line], weight: f32, shade: f32);

    /// One line through the points, with round ends and corners.
    fn stroke(&mut self, points: &[Point], weight: f32, shade: f32);

    fn circle(&mut self, centre: Point, radius: f32, ink: Ink, shade: f32);

    /// Sets digits, letters, hyphens, commas and spaces in black around `centre`, at the size that makes a digit
    /// `height` tall.
    fn symbols(&mut self, text: &str, role: Role, centre: Point, height: f32);
}

#[derive(Clone, Copy, Debug)]
pub enum Ink {
    Solid,
    /// A line of this weight.
    Outline(f32),
}

/// Why a symbol stands in its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Given,
    /// A given that has to stand out from the answers around it.
    GivenInSolution,
    Answer,
    Pencilmark,
    /// A part of a constraint, such as a cage's sum.
    Clue,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn square(left: f32, top: f32, side: f32) -> Self {
        Self { left, top, width: side, height: side }
    }

    pub const fn right(self) -> f32 {
        self.left + self.width
    }

    pub const fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub const fn centre(self) -> (f32, f32) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub const fn inset(self, by: f32) -> Self {
        Self { left: self.left + by, top: self.top + by, width: self.width - 2.0 * by, height: self.height - 2.0 * by }
    }

    /// One of the `side` by `side` parts of a square, in reading order.
    pub const fn part(self, side: usize, place: usize) -> Self {
        let width = self.width / side as f32;
        Self::square(self.left + (place % side) as f32 * width, self.top + (place / side) as f32 * width, width)
    }
}
