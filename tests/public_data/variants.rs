//! Boards of other sizes and rules, as a SAT solver judged them.

use crate::{data, ninefold};
use std::fs;

/// The named field of a table's row.
fn field<'a>(header: &str, row: &'a str, name: &str) -> Option<&'a str> {
    row.split(',').nth(header.split(',').position(|heading| heading == name)?)
}

#[test]
#[ignore = "needs the public data"]
fn every_board_has_its_status_and_solution() {
    let mut boards = 0;
    for path in fs::read_dir(data("variants")).unwrap().map(|entry| entry.unwrap().path()) {
        let (table, name) = (fs::read_to_string(&path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        let (header, rows) = table.split_once('\n').unwrap();
        let rules =
            |row| field(header, row, "variant").zip(field(header, row, "size")).or(name.split_once('-')).unwrap();
        for alike in rows.lines().collect::<Vec<_>>().chunk_by(|one, other| rules(one) == rules(other)) {
            let (file, (variant, size)) = (tempfile::NamedTempFile::new().unwrap(), rules(alike[0]));
            // A jigsaw that no grid fits has to be told by its layout, and not by trying every digit.
            let nodes = if variant == "jigsaw" { "10000" } else { "100000000" };
            fs::write(&file, format!("{header}\n{}\n", alike.join("\n"))).unwrap();
            let (_, solved) = ninefold(
                &["solve", "-q", "-f", "csv", "--size", size, "--variant", variant, "--max-nodes", nodes],
                file.path(),
            );
            let (our_header, our_rows) = solved.split_once('\n').unwrap();
            assert_eq!(our_rows.lines().count(), alike.len());
            for (ours, row) in our_rows.lines().zip(alike) {
                let status = field(header, row, "status");
                assert_eq!(field(our_header, ours, "status"), status, "{name}: {row}");
                if status == Some("unique") {
                    assert_eq!(field(our_header, ours, "solution"), field(header, row, "solution"), "{name}");
                }
                boards += 1;
            }
        }
    }
    assert!(boards > 500);
}

#[test]
#[ignore = "needs the public data"]
fn the_general_engine_agrees_with_the_batch_engine() {
    let boxes: String = (0..81).map(|cell| char::from(b'A' + cell / 27 * 3 + cell % 9 / 3)).collect();
    for name in ["bench/17-clue.txt", "bench/hardest-1106.txt", "bench/multi-solution.txt", "bench/top1465.txt"] {
        let [classic, jigsaws] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
        let (_, puzzles) = ninefold(&["convert"], &data(name));
        let sample = || puzzles.lines().take(2000);
        fs::write(&classic, sample().map(|puzzle| format!("{puzzle}\n")).collect::<String>()).unwrap();
        fs::write(&jigsaws, sample().map(|puzzle| format!("{puzzle} {boxes}\n")).collect::<String>()).unwrap();
        let (_, counts) = ninefold(&["count", "-q", "--limit", "50"], classic.path());
        assert!(counts.lines().count() > 300);
        assert_eq!(ninefold(&["count", "-q", "--limit", "50", "--variant", "jigsaw"], jigsaws.path()).1, counts);
    }
}

#[test]
#[ignore = "needs the public data"]
fn nearly_empty_boards_get_their_verdicts_in_few_nodes() {
    for (name, size, variant, status) in [
        ("jigsaw-empty-impossible", "9", "jigsaw", "unsolvable"),
        ("jigsaw-empty-solvable", "9", "jigsaw", "multiple"),
        ("windoku16-generated", "16", "windoku", "unique"),
        ("windoku16-one-clue", "16", "windoku", "multiple"),
        ("windoku16-ten-clues", "16", "windoku", "multiple"),
    ] {
        let args = ["solve", "-q", "-f", "csv", "--size", size, "--variant", variant, "--max-nodes", "100000"];
        let (_, solved) = ninefold(&args, &data(&format!("cases/slow/{name}.txt")));
        let (header, row) = solved.split_once('\n').unwrap();
        assert_eq!(field(header, row, "status"), Some(status), "{name}");
    }
}
