//! The texts of puzzles with constraints, which reading and writing share. `docs/constraints.md` describes them.

mod items;
mod killers;
mod link;
mod place;
mod statement;

pub use items::write as text_of;
#[cfg(any(test, feature = "internals"))]
pub use link::pack;
pub use link::write as link_of;
pub use place::{find, is_meant, is_one, may_hold};
pub use statement::Statement;

use crate::variant::Size;

/// The name of their column or key.
pub const COLUMN: &str = "constraints";

/// Reads a text of any of the forms. It is of the `usual` size, unless it says otherwise.
pub fn read(text: &str, usual: Size) -> Result<Statement, String> {
    let text = text.trim();
    if link::is_link(text) {
        link::read(text)
    } else if killers::is_sumocue(text) {
        killers::read_sumocue(text)
    } else if killers::is_pointed(text) && !items::begins(text) {
        killers::read_pointed(text)
    } else {
        items::read(text, usual)
    }
}
