//! Unique rectangles and loops.
//!
//! If a loop of cells held only the same two digits, twice in every unit it touches, the two could be swapped for a
//! second solution. So one of its *roof* cells, those with further candidates, holds one of these *extras*.

mod escapes;
mod walk;

pub use escapes::{Escape, Loop};
pub use walk::find;
