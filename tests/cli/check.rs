use crate::support::*;
use quick_xml::events::Event;
use serde_json::{Value, json};

#[track_caller]
fn problems(args: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    ninefold(&[&["check"], args].concat(), input).exits(1).lines().map(str::to_owned).collect()
}

#[test]
fn sound_puzzles_leave_nothing_on_standard_output() {
    for format in ["text", "github", "jsonl"] {
        let run = ninefold(&["check", "-f", format, "--minimal", "--distinct", "--expect", "100"], bank());
        assert_eq!(run.exits(0), "");
        assert!(run.stderr.ends_with(": 100 unique; 0 stored solutions verified; no problems\n"));
    }
}

#[test]
fn every_note_is_written_even_when_quiet() {
    let notes = problems(&["-q"], lines(&[PUZZLE, CONFLICT]).repeat(3000));
    let expected = (1..=3000).map(|pair| format!("stdin:{}: conflict: 5 repeats in row 1, at r1c1 and r1c7", pair * 2));
    assert!(notes.into_iter().eq(expected));
}

#[test]
fn every_input_must_hold_a_puzzle_and_all_the_expected_number() {
    let folder = Folder::new();
    folder.write("one.txt", PUZZLE);
    folder.write("empty.txt", "");
    folder.write("comments.txt", "# to come\n");
    let run = folder.ninefold(&["check", "--expect", "2", "empty.txt", "one.txt", "comments.txt"]);
    let expected = [
        "empty.txt: no-puzzles: there is no puzzle in it",
        "comments.txt: no-puzzles: there is no puzzle in it",
        "all inputs: wrong-count: 1 puzzle, expected 2",
    ];
    assert_eq!(run.exits(1), lines(&expected));
}

#[test]
fn a_stored_solution_must_solve_its_puzzle() {
    let other = SOLUTION.replacen("761423426853791", "763421426851793", 1);
    let mixed = SOLUTION.replacen("761423", "763421", 1);
    let rows = [
        (PUZZLE, SOLUTION),
        (MULTIPLE, SOLUTION),
        (MULTIPLE, &other),
        (PUZZLE, &other),
        (MULTIPLE, &mixed),
        (PUZZLE, PUZZLE),
        (PUZZLE, &SOLUTION[1..]),
    ];
    let table: String = rows.map(|(puzzle, solution)| format!("{puzzle},{solution}\n")).concat();
    let notes = problems(&["--allow", "multiple"], format!("puzzle,solution\n{table}"));
    assert_eq!(notes[0], "stdin:5: wrong-solution: r4c6 is 3, but must be 1");
    assert_eq!(notes[1], "stdin:6: wrong-solution: 3 repeats in column 6, at r4c6 and r5c6");
    assert_eq!(notes[2], "stdin:7: wrong-solution: 51 empty cells, starting at r1c3");
    assert!(notes[3].starts_with("stdin:8: wrong-solution: ") && notes.len() == 4);
}

#[test]
fn solved_demands_full_grids() {
    assert_eq!(
        problems(&["--solved"], lines(&[SOLUTION, PUZZLE])),
        ["stdin:2: incomplete: 51 empty cells, starting at r1c3"]
    );
}

#[test]
fn a_duplicate_in_disguise_names_its_twin() {
    let folder = Folder::new();
    let disguised: String =
        PUZZLE.chars().rev().map(|cell| cell.to_digit(10).map_or(cell, |digit| (b':' - digit as u8) as char)).collect();
    folder.write("a.txt", lines(&["# ours", PUZZLE]));
    folder.write("b.txt", format!("{}{disguised}", bank()));
    let run = folder.ninefold(&["check", "--distinct", "a.txt", "b.txt"]);
    assert_eq!(run.exits(1), "b.txt:101: duplicate: equivalent to a.txt:2\n");
}

#[test]
fn each_failed_criterion_is_a_problem_with_its_reason() {
    let criteria = "--difficulty hard,expert --rating 3.. --technique fish --clues ..25 --symmetry mirror --minimal";
    let expected = [
        "stdin:1: wrong-difficulty: rated 1.2 (easy), expected hard or expert",
        "stdin:1: wrong-rating: rated 1.2 (easy), expected at least 3.0",
        "stdin:1: missing-technique: the rated path uses no fish",
        "stdin:1: wrong-clues: 30 clues, expected at most 25",
        "stdin:1: asymmetric: r1c1 is a clue, but its image r1c9 is empty",
        "stdin:1: not-minimal: the clue at r1c1 can go",
    ];
    assert_eq!(problems(&criteria.split(' ').collect::<Vec<_>>(), PUZZLE), expected);
}

#[test]
fn a_board_without_a_rating_fails_once_and_never_slips_through() {
    assert_eq!(problems(&["--difficulty", "easy"], MULTIPLE), ["stdin:1: multiple: r4c6 can be 1 or 3"]);
    assert_eq!(
        problems(&["--difficulty", "easy", "--allow", "multiple"], MULTIPLE),
        ["stdin:1: wrong-difficulty: the board does not have exactly one solution"]
    );
}

#[test]
fn a_table_has_a_row_for_each_problem() {
    let rows: Value = serde_json::from_str(&problems(&["-f", "json", "--expect", "3"], MULTIPLE).concat()).unwrap();
    let expected = json!([
        {"index": 1, "source": "stdin", "line": 1, "puzzle": MULTIPLE,
         "problem": "multiple", "detail": "r4c6 can be 1 or 3"},
        {"index": null, "source": null, "line": null, "puzzle": null,
         "problem": "wrong-count", "detail": "1 puzzle, expected 3"},
    ]);
    assert_eq!(rows, expected);
}

#[test]
#[cfg(unix)]
fn no_file_name_breaks_out_of_an_annotation() {
    let folder = Folder::new();
    folder.write("a,b:100%\n::stop", MULTIPLE);
    let run = folder.ninefold(&["check", "-f", "github", "--expect", "0", "./a,b:100%\n::stop"]);
    let expected = [
        "::error title=wrong-count::all inputs: wrong-count: 1 puzzle, expected 0",
        concat!(
            r"::error file=a%2Cb%3A100%25\n%3A%3Astop,line=1,title=multiple::",
            r"./a,b:100%25\n::stop:1: multiple: r4c6 can be 1 or 3"
        ),
    ];
    assert_eq!(run.exits(1), lines(&expected));
}

#[test]
fn junit_tests_of_one_record_have_their_own_names() {
    let report = run("check --labels -f junit", format!("puzzle,difficulty,clues\n{PUZZLE},hard,17\n"));
    for name in [r#"line 2: wrong-label">"#, r#"line 2: wrong-label (2)">"#] {
        assert_eq!(report.exits(1).matches(name).count(), 1, "{}", report.stdout);
    }
}

#[test]
fn a_junit_report_is_well_formed_and_states_its_counts() {
    let folder = Folder::new();
    folder.write("good.txt", PUZZLE);
    // Enough to go to disk on the way.
    folder.write("b&d's.txt", lines(&[CONFLICT]).repeat(25_000));
    folder.ninefold(&["check", "good.txt", "b&d's.txt", "-o", "report.xml"]).exits(1);
    let report = folder.read("report.xml");
    let (mut reader, mut names, mut failures) =
        (quick_xml::Reader::from_str(&report), std::collections::HashSet::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) if tag.starts_with("testcase") => {
                assert!(names.insert(tag.to_owned().to_string()))
            }
            Event::Start(tag) if tag.starts_with("failure") => failures += 1,
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!((names.len(), failures), (25_001, 25_000));
    assert!(report.contains(r#"<testsuite name="ninefold check" tests="25001" failures="25000" errors="0">"#));
    assert!(report.contains(r#"<testcase classname="b&amp;d&#39;s.txt" name="puzzle 2, line 1: conflict"><failure "#));
    assert!(report.contains(r#"<testcase classname="good.txt" name="1 puzzle"/>"#));
}
