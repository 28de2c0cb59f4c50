//! Real files of every format.

use crate::{data, ninefold};
use std::fs;
use std::path::{Path, PathBuf};

#[test]
#[ignore = "needs the public data"]
fn every_sample_gives_its_expected_puzzles() {
    for folder in ["formats", "more/formats"] {
        let paths = fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
        let answers: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "expected")).collect();
        assert!(!answers.is_empty());
        for answer in answers {
            let expected = (0, fs::read_to_string(&answer).unwrap());
            assert_eq!(ninefold(&["convert"], &answer.with_extension("")), expected, "{}", answer.display());
        }
    }
}

/// The files of one folder of the reported inputs, less the expected results.
fn reported(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(data("reported").join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_none_or(|extension| extension != "expected")).collect();
    assert!(!files.is_empty());
    files
}

fn expected(file: &Path) -> String {
    fs::read_to_string(file.with_added_extension("expected")).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn reported_files_are_read_rightly_or_refused() {
    for file in reported("read") {
        assert_eq!(ninefold(&["convert"], &file), (0, expected(&file)), "{}", file.display());
    }
    for file in reported("either") {
        let (code, puzzles) = ninefold(&["convert"], &file);
        let is_refused = code != 0 && puzzles.is_empty();
        assert!(is_refused || (code, &puzzles) == (0, &expected(&file)), "{}: {puzzles}", file.display());
    }
}

#[test]
#[ignore = "needs the public data"]
fn reported_damage_is_found_and_shifts_nothing() {
    for file in reported("wrong") {
        assert_eq!(ninefold(&["check"], &file).0, 1, "{}", file.display());
    }
    for file in reported("damaged") {
        let (_, answers) = ninefold(&["solve"], &file);
        let count = |length: usize| answers.lines().filter(|line| line.len() == length).count();
        assert_eq!((answers.lines().count(), count(81), count("malformed".len())), (5, 4, 1), "{}", file.display());
    }
}
