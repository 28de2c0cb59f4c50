//! The SQLite file of players and their finished games.

mod error;
mod file;
mod games;
mod players;
mod schema;

pub(crate) use file::Store;
pub(super) use players::{Cookies, Name, Player, SESSION_SECONDS};
