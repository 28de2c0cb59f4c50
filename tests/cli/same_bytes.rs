//! The output depends on the input's content alone, and comes as soon as it can.

use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

/// Every kind of record, with boards that have a great many solutions among them.
fn round() -> String {
    let loosened: String = bank().lines().map(|puzzle| format!("{:.>81}\n", &puzzle[12..])).collect();
    format!("{}{loosened}# again\n\n{}", bank(), lines(&[MULTIPLE, UNSOLVABLE, CONFLICT, MALFORMED]))
}

/// Several chunks of them.
fn mixture() -> String {
    (round() + &lines(&[PUZZLE]).repeat(1500)).repeat(3)
}

/// A run's output and its notes, less the summary, which holds a time.
fn without_times(run: Run) -> (i32, String, Vec<String>) {
    assert!(run.code <= 1, "{}", run.stderr);
    (run.code, run.stdout, run.stderr.lines().filter(|line| line.starts_with("stdin:")).map(str::to_owned).collect())
}

#[test]
fn on_any_number_of_threads() {
    let input = mixture();
    for name in batch_commands() {
        let extra: &[&str] = match name.as_str() {
            "profile" => continue,
            "count" => &["--limit", "20", "-f", "json"],
            "check" => &["--distinct", "--minimal", "--rating", "..2"],
            "explain" => &["--next"],
            "score" => &["--answers", concat!(env!("CARGO_MANIFEST_DIR"), "/data/easy.txt"), "--by", "clues"],
            "morph" => &["--seed", "1"],
            _ => &[],
        };
        // These take a millisecond a puzzle, and so cut a small input into chunks too.
        let input = match name.as_str() {
            "book" => bank().to_owned(),
            "minimize" | "rate" | "repair" | "summary" => round(),
            _ => input.clone(),
        };
        let run = |threads| without_times(ninefold(&[&[name.as_str(), "-j", threads], extra].concat(), &input));
        assert!(run("1") == run("5"), "{name}");
    }
}

#[test]
fn on_any_vector_level_and_either_fast_engine() {
    let input = mixture();
    for task in [&["solve", "-f", "csv"][..], &["count", "--limit", "5"], &["count", "--limit", "3", "--list"]] {
        let run = |choice: &[&str]| without_times(ninefold(&[task, choice].concat(), &input));
        // Of several solutions, each engine prints its own.
        let expected = run(if task[0] == "solve" { &[] } else { &["--engine", "single"] });
        for level in ninefold::VectorLevel::available() {
            assert!(run(&["--simd", level.name()]) == expected, "{task:?} on {level:?}");
        }
    }
}

#[test]
fn however_the_input_is_cut() {
    let input = mixture().replace('\n', "\r\n");
    let expected = without_times(ninefold(&["solve", "-f", "jsonl"], &input));
    for size in [7, 83, 4099] {
        let mut child = command(&["solve", "-f", "jsonl"]).spawn().unwrap();
        let (mut stdin, pieces) = (child.stdin.take().unwrap(), input.as_bytes().chunks(size));
        let run = std::thread::scope(|scope| {
            scope.spawn(move || {
                for (number, piece) in pieces.enumerate() {
                    stdin.write_all(piece).unwrap();
                    if number < 100 {
                        std::thread::sleep(Duration::from_millis(1));
                    }
                }
            });
            Run::from(child.wait_with_output().unwrap())
        });
        assert!(without_times(run) == expected, "in pieces of {size}");
    }
}

#[test]
fn even_when_compressed() {
    let (folder, input) = (Folder::new(), mixture());
    folder.write("in.txt", &input);
    // The two engines take chunks of different sizes.
    let [one, other] = ["batch", "single"].map(|engine| {
        folder.ninefold(&["count", "--limit", "2", "in.txt", "--engine", engine, "-o", "out.csv.gz"]).exits(1);
        std::fs::read(folder.path("out.csv.gz")).unwrap()
    });
    assert!(one == other);
    let unpacked = std::io::read_to_string(flate2::read::MultiGzDecoder::new(&one[..])).unwrap();
    assert!(unpacked == folder.ninefold(&["count", "--limit", "2", "in.txt", "-f", "csv"]).stdout);
}

#[test]
fn a_program_can_hold_a_conversation() {
    for (name, threads, answer) in [
        ("solve", "1", SOLUTION),
        ("solve", "4", SOLUTION),
        ("count", "2", "1"),
        ("rate", "2", PUZZLE),
        ("filter", "2", PUZZLE),
    ] {
        let mut child = command(&[name, "-j", threads]).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        // The burst starts the other threads, which must hold nothing back either.
        for asked in [1, 1, 3000, 1, 2] {
            stdin.write_all(lines(&[PUZZLE]).repeat(asked).as_bytes()).unwrap();
            for _ in 0..asked {
                assert!(answers.recv_timeout(PATIENCE).unwrap().starts_with(answer));
            }
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}
