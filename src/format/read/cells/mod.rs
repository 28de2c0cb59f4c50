//! The one place where text, words or numbers become a board, for any rules, and where it is said why some are none.
//!
//! | from | by way of | to |
//! |---|---|---|
//! | A line | [`signs`], [`words`], [`line`] | A puzzle, with any solution and regions beside it |
//! | Many lines | [`row`], [`grouping`], [`pairing`], all in a [`Scanner`] | Records among prose |
//! | A text with constraints | [`stated`] | A whole puzzle |
//! | A field | [`array`], or any of the above, in [`field`] | Its one board |

mod answer;
pub mod array;
mod board;
mod errors;
pub mod field;
mod grid;
mod grouping;
mod hodoku;
pub mod line;
mod pairing;
pub mod qqwing;
pub mod quick;
mod row;
mod scanner;
mod signs;
pub mod stated;
mod words;

pub use answer::{last_answer, last_full_board};
#[cfg(feature = "internals")]
pub use board::board_of_values;
pub use board::{Cells, Extras, Found, Read, are_regions};
pub use grouping::{EMPTY_LINE, RULE};
pub use pairing::{Entry, Pairing, Title};
pub use row::Shape;
pub use scanner::{Judged, Scanner, judge};
pub use words::{has_prose, is_puzzle, is_rounded};
