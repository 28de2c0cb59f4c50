//! `ninefold serve` and its API, over real sockets on loopback. The page itself is tested in `tests/browser`.

mod client;
mod database;
mod guards;
mod players;
mod puzzles;
