//! Agreement with Sudoku Explainer 1.2.1.

use crate::{data, ninefold};
use std::fs;

/// Rates a file of `puzzle,er[,ep,ed]` rows, and expects every rating to be equal.
fn assert_ratings_match(name: &str) {
    let Some(file) = data(name) else { return };
    let (code, output) = ninefold(&["rate"], &file);
    let table = fs::read_to_string(&file).unwrap();
    assert_eq!((code, output.lines().count()), (0, table.lines().count() - 1));
    for (line, row) in output.lines().zip(table.lines().skip(1)) {
        assert!(line.starts_with(&row.replacen(',', " ", 1).replace(',', "/")), "{line}: expected {row}");
    }
}

#[test]
fn every_rung_of_the_ladder_has_its_three_ratings() {
    assert_ratings_match("rated/se-ladder.csv");
}

#[test]
fn ordinary_puzzles_have_their_published_ratings() {
    assert_ratings_match("rated/controlled-bias-ser.csv");
}

#[test]
fn the_patterns_game_has_its_published_ratings() {
    assert_ratings_match("rated/patterns-game.csv");
}

#[test]
fn solve_paths_match_step_for_step() {
    let Some(file) = data("rated/se-traces.txt") else { return };
    let (traces, mut rater) = (fs::read_to_string(file).unwrap(), ninefold::Rater::new());
    let paths: Vec<_> = traces.trim_end().split("\n\n").skip(1).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let (heading, expected) = path.split_once('\n').unwrap();
        let steps = rater.steps(&heading[..81].parse().unwrap()).unwrap();
        let told: Vec<_> =
            steps.map(|step| format!("{} {} {}", step.rating, step.technique, step.notation())).collect();
        assert_eq!(told.join("\n"), expected, "{heading}");
    }
}
