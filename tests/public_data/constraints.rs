//! Boards with constraints, as Interactive Sudoku Solver judged them.

use crate::{data, ninefold};

/// The cells of one column.
fn column(table: &[u8], name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table);
    let place = reader.headers().unwrap().iter().position(|heading| heading == name).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
}

/// The peer does not tell givens that conflict from others that have no solution.
fn verdicts(table: &[u8]) -> Vec<String> {
    let verdict = |(status, solution): (String, String)| match &*status {
        "unique" => solution,
        "conflict" => "unsolvable".into(),
        _ => status,
    };
    column(table, "status").into_iter().zip(column(table, "solution")).map(verdict).collect()
}

fn assert_verdicts(name: &str, rows: usize) {
    let path = data(&format!("constraints/{name}.csv"));
    let (_, solved) = ninefold(&["solve", "-q", "-f", "csv"], &path);
    let (theirs, ours) = (verdicts(&std::fs::read(&path).unwrap()), verdicts(solved.as_bytes()));
    assert_eq!((theirs.len(), ours.len()), (rows, rows));
    for (row, (theirs, ours)) in theirs.iter().zip(&ours).enumerate() {
        assert_eq!(ours, theirs, "row {} of {name}", row + 1);
    }
}

#[test]
#[ignore = "needs the public data"]
fn every_row_has_its_status_and_solution() {
    for (name, rows) in [("f-puzzles", 36), ("killer-published", 810), ("mixed-published", 49), ("random", 150)] {
        assert_verdicts(name, rows);
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_hardest_killers_have_their_status_and_solution() {
    assert_verdicts("killer-hard", 71);
}

#[test]
#[ignore = "needs the public data"]
fn an_item_that_we_lack_is_malformed() {
    let (_, solved) = ninefold(&["solve", "-q", "-f", "csv"], &data("constraints/unsupported.txt"));
    assert_eq!(column(solved.as_bytes(), "status"), ["malformed"; 12]);
}
