//! What a search is given besides its puzzle.

use crate::board::{Cell, Digit, Grid};
use std::ops::ControlFlow;

/// Takes each solution as it is found, and may end the search.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// A digit that may not go in a cell.
pub(crate) type Ban = (Cell, Digit);
