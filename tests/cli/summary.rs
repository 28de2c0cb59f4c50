use crate::support::*;
use std::collections::BTreeMap;

fn counts<'a>(table: &'a str, measure: &str) -> BTreeMap<&'a str, usize> {
    let rows = table.lines().filter_map(|row| row.strip_prefix(measure)?.strip_prefix(',')?.split_once(','));
    rows.map(|(value, puzzles)| (value, puzzles.parse().unwrap())).collect()
}

fn tally<'a>(values: impl IntoIterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

#[test]
fn the_counts_are_those_of_the_rows_that_rate_writes() {
    let (summary, rated) = (run("summary -f csv", bank()).stdout, run("rate -f csv", bank()).stdout);
    assert!(summary.starts_with("measure,value,puzzles\nstatus,unique,100\n"), "{summary}");
    for measure in ["difficulty", "er", "technique", "level"] {
        assert_eq!(counts(&summary, measure), tally(column(&rated, measure)), "{measure}");
    }
    let clues: Vec<_> = bank().lines().map(|puzzle| (81 - puzzle.matches('.').count()).to_string()).collect();
    assert_eq!(counts(&summary, "clues"), tally(clues.iter().map(String::as_str)));
}

#[test]
fn every_record_has_a_status_and_every_board_a_symmetry() {
    let summary = run("summary -f csv", lines(&[PUZZLE, PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, MALFORMED]));
    let statuses = ["unique", "unique", "multiple", "unsolvable", "conflict", "malformed"];
    assert_eq!(counts(summary.exits(1), "status"), tally(statuses));
    assert_eq!(counts(&summary.stdout, "symmetry"), tally(["rotate180", "rotate180", "none", "none", "none"]));
}

#[test]
fn a_ceiling_guesses_nothing() {
    let summary = run("summary -f csv --max-rating 2", bank()).stdout;
    let above =
        column(&run("rate -f csv", bank()).stdout, "er").iter().filter(|er| er.parse::<f64>().unwrap() > 2.0).count();
    assert_eq!(counts(&summary, "er")["2.0+"], above);
}

#[test]
fn the_text_and_the_page_show_the_users_grades_as_text() {
    let folder = Folder::new();
    folder.write("in.txt", bank());
    let text = folder.run("summary in.txt --html page.html --grades <b>=..2,Rest=2.1..");
    let page = folder.read("page.html");
    assert!(text.exits(0).contains("<b>") && page.contains("&lt;b&gt;"), "{text:?}");
    folder.run("summary in.txt --html in.txt").exits(2);
}
