//! The one drawing of a board. A [`Diagram`] draws itself on a [`Surface`]: an SVG, a PNG, or the page of a book.
//!
//! Lengths run from the top left corner, in the surface's own units. Shades run from 0 for black to 1 for white.

mod cages;
mod diagram;
mod legend;
mod marks;
mod pen;
#[cfg(feature = "cli")]
pub mod png;
mod step;
mod surface;
pub mod svg;
mod typeface;

pub use diagram::Diagram;
pub use legend::Legend;
#[cfg(feature = "cli")]
pub use pen::Weights;
#[cfg(feature = "cli")]
pub use surface::{Area, BLACK, Ink, Line, Point, Role, Surface, TINT, WHITE};
#[cfg(feature = "cli")]
pub use typeface::{DIGIT_HEIGHT, Face};
