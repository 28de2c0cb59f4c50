//! The one place where text, words or numbers become a board, for any rules, and where it is said why some are none.
//!
//! | from | by way of | to |
//! |---|---|---|
//! | A line | [`signs`], [`words`], [`line`] | A puzzle, with any solution and rules beside it |
//! | Many lines | [`row`], [`grouping`], [`scanner`] | A [`scan`] of the boards among prose |
//! | A field | [`array`], or any of the above, in [`field`] | Its one board |

pub mod answer;
pub mod array;
pub mod board;
mod errors;
pub mod field;
mod grouping;
mod hodoku;
pub mod line;
pub mod quick;
pub mod row;
pub mod scan;
pub mod scanner;
mod signs;
pub mod words;
