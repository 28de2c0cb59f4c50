//! What a finished game is worth: its accuracy, efficiency and badges.

use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// What the page counted during a game.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Tally {
    /// The page's own name for the game, so that sending it twice saves it once.
    pub(super) id: String,
    pub(super) puzzle: String,
    pub(super) seconds: u32,
    /// Entries, erasures, undos and redos that changed a digit.
    pub(super) moves: u32,
    /// Cells that the player filled in rightly.
    pub(super) correct: u32,
    pub(super) mistakes: u32,
    pub(super) hints: u32,
    /// The techniques that hints showed, once for each hint that showed one.
    pub(super) techniques: Vec<String>,
    pub(super) auto_solved: bool,
    /// Whether the player had been at this puzzle before, and so may have known some of its digits.
    #[serde(default)]
    pub(super) replay: bool,
}

/// A game as the store holds it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Game {
    #[serde(flatten)]
    pub(super) tally: Tally,
    pub(super) difficulty: String,
    /// In UTC, as RFC 3339 writes it.
    pub(super) finished: String,
}

#[derive(Debug, Serialize)]
pub(super) struct Scored {
    #[serde(flatten)]
    pub(super) game: Game,
    pub(super) accuracy: Option<f64>,
    pub(super) efficiency: Option<f64>,
    pub(super) badges: Vec<&'static str>,
}

#[derive(Serialize)]
pub(super) struct Badge {
    name: &'static str,
    title: &'static str,
    rule: &'static str,
    #[serde(skip)]
    is_won: fn(&Game, &Past) -> bool,
}

pub(super) static BADGES: [Badge; 7] = [
    Badge {
        name: "perfect",
        title: "Perfect game",
        rule: "No mistake and no hint.",
        is_won: |game, _| game.tally.mistakes == 0 && game.is_unaided(),
    },
    Badge {
        name: "no-hints",
        title: "No hints",
        rule: "Every digit was your own.",
        is_won: |game, _| game.is_unaided(),
    },
    Badge {
        name: "no-mistakes",
        title: "No mistakes",
        rule: "Every digit you entered was right.",
        is_won: |game, _| game.tally.mistakes == 0,
    },
    Badge {
        name: "swift",
        title: "Swift",
        rule: "No hint, and within 5, 10, 20, 40 or 60 minutes, by grade.",
        is_won: |game, _| game.is_unaided() && game.tally.seconds <= 60 * game.par_minutes(),
    },
    Badge {
        name: "personal-best",
        title: "Personal best",
        rule: "No hint, and faster than your best at that grade.",
        is_won: |game, past| {
            game.is_unaided() && past.best_seconds.get(&game.difficulty).is_some_and(|&best| game.tally.seconds < best)
        },
    },
    Badge {
        name: "comeback",
        title: "Comeback",
        rule: "Three mistakes or more, all put right with no hint.",
        is_won: |game, _| game.tally.mistakes >= 3 && game.is_unaided(),
    },
    Badge {
        name: "summit",
        title: "Summit",
        rule: "An expert or extreme puzzle, with three hints at most.",
        is_won: |game, _| matches!(game.difficulty.as_str(), "expert" | "extreme") && game.tally.hints <= 3,
    },
];

impl Game {
    fn is_unaided(&self) -> bool {
        self.tally.hints == 0
    }

    fn par_minutes(&self) -> u32 {
        match self.difficulty.as_str() {
            "easy" => 5,
            "medium" => 10,
            "hard" => 20,
            "expert" => 40,
            _ => 60,
        }
    }

    /// Correct moves as a percentage of `these` and `those`. It is rounded only where it is shown.
    fn correct_share(&self, these: u32, those: u32) -> Option<f64> {
        let whole = f64::from(these) + f64::from(those);
        (whole > 0.0 && !self.tally.auto_solved).then(|| f64::from(self.tally.correct) * 100.0 / whole)
    }
}

/// What the earlier games mean for the next.
#[derive(Default)]
struct Past {
    best_seconds: HashMap<String, u32>,
    /// A browser knows only the puzzles that were played in it.
    puzzles: HashSet<String>,
}

impl Past {
    fn score(&mut self, mut game: Game) -> Scored {
        game.tally.replay |= !self.puzzles.insert(game.tally.puzzle.clone());
        let tally = &game.tally;
        let can_win = tally.correct > 0 && !tally.replay && !tally.auto_solved;
        let badges =
            BADGES.iter().filter(|badge| can_win && (badge.is_won)(&game, self)).map(|badge| badge.name).collect();
        if can_win && game.is_unaided() {
            let best = self.best_seconds.entry(game.difficulty.clone()).or_insert(tally.seconds);
            *best = tally.seconds.min(*best);
        }
        let accuracy = game.correct_share(tally.correct, tally.mistakes);
        let efficiency = game.correct_share(tally.moves, tally.hints);
        Scored { game, accuracy, efficiency, badges }
    }
}

/// Scores one player's games, given in the order they were finished.
pub(super) fn score(games: Vec<Game>) -> Vec<Scored> {
    let mut past = Past::default();
    games.into_iter().map(|game| past.score(game)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(difficulty: &str, seconds: u32, mistakes: u32, hints: u32) -> Game {
        let puzzle = format!("the one that took {seconds} with {mistakes} mistakes");
        let tally =
            Tally { puzzle, seconds, moves: 40 + 2 * mistakes, correct: 40, mistakes, hints, ..Tally::default() };
        Game { tally, difficulty: difficulty.into(), finished: String::new() }
    }

    fn badges(games: Vec<Game>) -> Vec<String> {
        score(games).iter().map(|scored| scored.badges.join(" ")).collect()
    }

    #[test]
    fn each_badge_follows_its_rule() {
        let (games, expected): (_, Vec<_>) = [
            (game("easy", 301, 0, 0), "perfect no-hints no-mistakes"),
            (game("easy", 100, 0, 1), "no-mistakes"),
            (game("easy", 300, 2, 0), "no-hints swift personal-best"),
            (game("easy", 300, 3, 0), "no-hints swift comeback"),
            (game("hard", 299, 1, 0), "no-hints swift"),
            (game("expert", 9, 1, 3), "summit"),
            (game("extreme", 8, 1, 4), ""),
        ]
        .into_iter()
        .unzip();
        assert_eq!(badges(games), expected);
    }

    #[test]
    fn shares_are_of_the_correct_moves() {
        let scored = &score(vec![game("easy", 1, 10, 4)])[0];
        assert_eq!((scored.accuracy, scored.efficiency), (Some(80.0), Some(62.5)));
    }

    #[test]
    fn an_auto_solved_game_earns_nothing_and_nor_does_its_replay() {
        let mut shown = game("easy", 5, 0, 0);
        shown.tally.auto_solved = true;
        let scored = &score(vec![shown.clone()])[0];
        assert_eq!((scored.accuracy, scored.efficiency), (None, None));
        let games = vec![game("easy", 900, 1, 0), shown, game("easy", 5, 0, 0), game("easy", 800, 1, 0)];
        assert_eq!(badges(games), ["no-hints", "", "", "no-hints personal-best"]);
    }

    #[test]
    fn a_replay_wins_no_badge_and_sets_no_best_time() {
        let mut replay = game("easy", 5, 0, 0);
        replay.tally.replay = true;
        let games = vec![game("easy", 900, 1, 0), replay, game("easy", 800, 1, 0)];
        assert_eq!(badges(games), ["no-hints", "", "no-hints personal-best"]);
    }

    #[test]
    fn a_game_of_hints_alone_wins_no_badge() {
        let mut revealed = game("easy", 5, 0, 40);
        (revealed.tally.correct, revealed.tally.moves) = (0, 0);
        let scored = &score(vec![revealed])[0];
        assert_eq!((scored.accuracy, scored.efficiency, scored.badges.len()), (None, Some(0.0), 0));
    }
}
