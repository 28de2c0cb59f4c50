use crate::support::*;
use std::collections::HashSet;

#[test]
fn a_seed_always_gives_these_bytes() {
    let run = ninefold(&["morph", "-n", "2", "--seed", "1"], lines(&[PUZZLE, PUZZLE]));
    let golden = [
        "2....359.1....7..69....5..77.....4384.5.....1.98.7........18..9..769.........4823",
        "...3.92489..75........8....82..9.....53...9176.........812.56.9..4..1.8...5..3.7.",
        ".2....9.4...543.2.....7..58..8.2..9...2.1..7...38.9.6..74.9....19......2..5436...",
        "1..6..4...754.983.3..8..2..........7....5..93851...64.....41..52935.6.......3....",
    ];
    assert_eq!(run.exits(0), lines(&golden));
}

#[test]
fn copies_differ_and_are_equivalent_on_any_number_of_threads() {
    let input = lines(&[PUZZLE; 700]);
    let [one, four] = ["1", "4"].map(|threads| ninefold(&["morph", "-n", "3", "--seed", "7", "-j", threads], &input));
    assert_eq!(one.exits(0), four.exits(0));
    assert_eq!(one.stdout.lines().collect::<HashSet<_>>().len(), 2100);
    let form = ninefold(&["canonical", "-p", PUZZLE], "").stdout;
    assert_eq!(ninefold(&["canonical"], &one.stdout).exits(0), form.repeat(2100));
}

#[test]
fn a_drawn_seed_is_told_and_repeats_the_run() {
    let first = ninefold(&["morph", "-q", "-p", PUZZLE], "");
    let seed = first.stderr.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(ninefold(&["morph", "-p", PUZZLE, "--seed", seed], "").exits(0), first.exits(0));
}

#[test]
fn rows_keep_their_index_and_columns_and_a_true_solution() {
    let table = format!("id,puzzle,solution\na,{MALFORMED},{SOLUTION}\nb,{PUZZLE},{SOLUTION}\n");
    let run = ninefold(&["morph", "-n", "3", "--seed", "1", "-f", "csv", "--keep-columns"], table);
    let rows: Vec<Vec<_>> = run.exits(1).lines().map(|row| row.split(',').collect()).collect();
    assert!(run.stderr.contains("stdin:2: malformed"), "{}", run.stderr);
    assert_eq!(rows[0], ["index", "source", "line", "puzzle", "solution", "id"]);
    assert_eq!(rows.len(), 4);
    for row in &rows[1..] {
        assert_eq!([row[0], row[2], row[5]], ["2", "3", "b"]);
        assert_eq!(ninefold(&["solve", "-p", row[3]], "").exits(0), lines(&[row[4]]));
    }
}

#[test]
fn a_damaged_solution_is_noted() {
    let run =
        ninefold(&["morph", "--seed", "1", "-f", "csv"], format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[1..]));
    assert!(run.exits(1).ends_with(",\n"));
    assert!(run.stderr.contains("stdin:2: malformed: in the stored solution, 80 cells"), "{}", run.stderr);
}

#[test]
fn pencilmarks_keep_their_candidates_or_are_refused() {
    let marks = format!("{}1234.6.89\n", "123456789".repeat(80));
    let run = ninefold(&["morph", "--seed", "1"], &marks);
    assert_eq!((run.exits(0).len(), run.stdout.matches('.').count()), (730, 2));
    ninefold(&["morph", "--seed", "1", "-f", "sdm"], &marks).fails_with("would lose this puzzle's candidates");
}
