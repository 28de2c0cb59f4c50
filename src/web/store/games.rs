//! Finished games. Every query here names the player.

use super::{Player, Store};
use crate::web::score::{Game, Tally};
use rusqlite::{Result, Row, params};

impl Store {
    /// Saves a game, unless the player already has one with its id.
    pub(in crate::web) fn save_game(&self, player: &Player, tally: &Tally, difficulty: &str) -> Result<()> {
        let Tally { id, puzzle, seconds, moves, correct, mistakes, hints, techniques, auto_solved } = tally;
        let query = "INSERT INTO games
            (player, id, puzzle, difficulty, seconds, moves, correct, mistakes, hints, techniques, auto_solved)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        let techniques = techniques.join(" ");
        let values = params![
            player.id,
            id,
            puzzle,
            difficulty,
            seconds,
            moves,
            correct,
            mistakes,
            hints,
            techniques,
            auto_solved
        ];
        self.0.execute(query, values).map(drop)
    }

    pub(in crate::web) fn count_games(&self, player: &Player) -> Result<u32> {
        self.0.query_row("SELECT count(*) FROM games WHERE player = ?", [player.id], |row| row.get(0))
    }

    /// The player's games, in the order they were saved.
    pub(in crate::web) fn games(&self, player: &Player) -> Result<Vec<Game>> {
        self.0
            .prepare("SELECT * FROM games WHERE player = ? ORDER BY number")?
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
    };
    Ok(Game { tally, difficulty: row.get("difficulty")?, finished: row.get("finished")? })
}
