//! Finished games. Every query here names the player.

use super::file::Store;
use super::players::Player;
use crate::web::score::{Game, Tally};
use rusqlite::{OptionalExtension, Result, Row, params};

impl Store {
    /// Saves a game, unless the player already has one with its id.
    pub(in crate::web) fn save_game(&self, player: &Player, game: &Game) -> Result<()> {
        let Game { tally, difficulty, finished } = game;
        let Tally { id, puzzle, seconds, moves, correct, mistakes, hints, techniques, auto_solved, replay } = tally;
        let query = "INSERT INTO games (player, id, finished, puzzle, difficulty,
            seconds, moves, correct, mistakes, hints, techniques, auto_solved, replay)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        let techniques = techniques.join(" ");
        let about = params![player.id, id, finished, puzzle, difficulty];
        let counts = params![seconds, moves, correct, mistakes, hints, techniques, auto_solved, replay];
        self.0.execute(query, &*[about, counts].concat()).map(drop)
    }

    /// A time as a game holds it: in UTC, and no later than now, which is the default. `None` if it is no time.
    pub(in crate::web) fn finishing_time(&self, claimed: Option<&str>) -> Result<Option<String>> {
        // SQLite would also read a bare number or a time of day.
        let query =
            "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', min(unixepoch(coalesce(?1, 'now')), unixepoch()), 'unixepoch')
            WHERE ?1 IS NULL OR ?1 LIKE '____-__-__T%'";
        Ok(self.0.query_row(query, [claimed], |row| row.get(0)).optional()?.flatten())
    }

    pub(in crate::web) fn count_games(&self, player: &Player) -> Result<u32> {
        self.0.query_row("SELECT count(*) FROM games WHERE player = ?", [player.id], |row| row.get(0))
    }

    /// The player's games, in the order they were finished.
    pub(in crate::web) fn games(&self, player: &Player) -> Result<Vec<Game>> {
        self.0
            .prepare("SELECT * FROM games WHERE player = ? ORDER BY finished, number")?
            .query_map([player.id], game_of)?
            .collect()
    }
}

fn game_of(row: &Row) -> Result<Game> {
    let tally = Tally {
        id: row.get("id")?,
        puzzle: row.get("puzzle")?,
        seconds: row.get("seconds")?,
        moves: row.get("moves")?,
        correct: row.get("correct")?,
        mistakes: row.get("mistakes")?,
        hints: row.get("hints")?,
        techniques: row.get::<_, String>("techniques")?.split_whitespace().map(String::from).collect(),
        auto_solved: row.get("auto_solved")?,
        replay: row.get("replay")?,
    };
    Ok(Game { tally, difficulty: row.get("difficulty")?, finished: row.get("finished")? })
}
