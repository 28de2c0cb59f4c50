//! Agreement with Sudoku Explainer 1.2.1.

use crate::{data, ninefold};
use std::fs;

/// Rates a file of `puzzle,er[,ep,ed]` rows, and expects every rating to be equal.
fn assert_ratings_match(name: &str) {
    let file = data(name);
    let (code, output) = ninefold(&["rate"], &file);
    let table = fs::read_to_string(&file).unwrap();
    assert_eq!((code, output.lines().count()), (0, table.lines().count() - 1));
    for (line, row) in output.lines().zip(table.lines().skip(1)) {
        assert!(line.starts_with(&row.replacen(',', " ", 1).replace(',', "/")), "{line}: expected {row}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn every_rung_of_the_ladder_has_its_three_ratings() {
    assert_ratings_match("rated/se-ladder.csv");
}

#[test]
#[ignore = "needs the public data"]
fn ordinary_puzzles_have_their_published_ratings() {
    assert_ratings_match("rated/controlled-bias-ser.csv");
}

#[test]
#[ignore = "needs the public data"]
fn the_patterns_game_has_its_published_ratings() {
    assert_ratings_match("rated/patterns-game.csv");
}

#[test]
#[ignore = "needs the public data"]
fn solve_paths_match_step_for_step() {
    let file = data("rated/se-traces.txt");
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

#[test]
#[ignore = "needs the public data"]
fn published_labels_are_true_and_spoiled_ones_are_found() {
    let table = fs::read_to_string(data("rated/se-ladder.csv")).unwrap();
    // The hardest take most of the time, and have been rated above.
    let is_quick = |row: &&str| row.split(',').nth(1).unwrap().parse().map_or(true, |er: f64| er < 9.0);
    let rows: Vec<_> = table.lines().filter(is_quick).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, rows.join("\n")).unwrap();
    assert_eq!(ninefold(&["check", "--labels"], file.path()), (0, String::new()));
    fs::write(&file, rows.join("\n").replace(",7.2,", ",7.3,")).unwrap();
    let (code, problems) = ninefold(&["check", "--labels"], file.path());
    let spoiled = rows.iter().map(|row| row.matches(",7.2,").count()).sum();
    assert_eq!((code, problems.matches("wrong-label").count()), (1, spoiled));
}

#[test]
#[ignore = "needs the public data"]
fn minutes_rank_puzzles_as_players_times_do() {
    let (code, table) =
        ninefold(&["rate", "-f", "csv", "--columns", "minutes,mean_seconds"], &data("players/cloud-sudoku.csv"));
    // Each rank is counted from the middle one.
    let [ours, theirs] = [0, 1].map(|column| {
        let values: Vec<f64> =
            table.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().parse().unwrap()).collect();
        let rank = |value: &f64| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum();
        values.iter().map(rank).collect::<Vec<f64>>()
    });
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let spearman = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    assert!(code == 0 && spearman >= 0.69, "{spearman}");
}
