//! Other solvers under `profile --exec`.

use crate::support::*;
use serde_json::Value;
use std::time::{Duration, Instant};

fn profile(folder: &Folder, command: &str, options: &[&str]) -> Run {
    // More than a pipe holds, so that a solver which never reads would block a careless writer.
    folder.write("in.txt", bank().repeat(20));
    folder.ninefold(
        &[&["profile", "in.txt", "--engine", "none", "-f", "csv", "--runs", "2", "--exec", command], options].concat(),
    )
}

fn measure(table: &str, name: &str) -> f64 {
    let row =
        table.lines().find(|row| row.contains("Other,") && row.contains(name)).unwrap_or_else(|| panic!("{table}"));
    row.rsplit(',').find_map(|value| value.parse().ok()).unwrap()
}

/// Gives the solution that all of `bank()` has, and a banner. `planted` is a rule of awk's that comes first.
fn stand_in(planted: &str) -> String {
    // The loop makes it slow enough not to need many copies of the puzzles.
    format!("awk 'BEGIN {{ print \"Solver 1.0\" }} {planted} {{ for (i = 0; i < 2000; i++); print \"{SOLUTION}\" }}'")
}

/// The report on a solver that does `deed` on meeting `PUZZLE`, which is on line 702 of the second input.
fn planted(deed: &str, options: &str, code: i32) -> (Value, String) {
    let folder = Folder::new();
    folder.write("a.txt", bank());
    folder.write("b.txt", format!("# A comment\n{}{PUZZLE}\n{}", bank().repeat(7), bank().repeat(2)));
    let solver = format!("Other={}", stand_in(&format!("$0 == \"{PUZZLE}\" {{ {deed} }}")));
    let words = format!("profile a.txt b.txt --engine none -f json --runs 1 {options}");
    let run = folder.ninefold(&words.split_whitespace().chain(["--exec", &solver]).collect::<Vec<_>>());
    (serde_json::from_str::<Value>(run.exits(code)).unwrap()["engines"][0].take(), run.stderr)
}

fn assert_is_planted(found: &Value) {
    assert!(found["source"] == "b.txt" && found["line"] == 702 && found["puzzle"] == PUZZLE, "{found}");
}

#[test]
fn a_sound_solver_stands_beside_the_engines() {
    for input in ["", "{}"] {
        let solver = format!("Other={} {input}", stand_in(""));
        let run = ninefold(&["profile", "--engine", "batch", "-f", "csv", "--runs", "2", "--exec", &solver], bank());
        assert!(run.exits(0).contains("batch,") && measure(&run.stdout, "puzzles_per_second") > 0.0);
        assert_eq!(["wrong_answers", "runs"].map(|name| measure(&run.stdout, name)), [0.0, 2.0]);
    }
}

#[test]
fn xargs_keeps_its_input() {
    let solver = format!("Other=xargs -I{{}} echo {{}} {SOLUTION}");
    let run = ninefold(&["profile", "-p", PUZZLE, "--runs", "1", "--no-slowest", "--exec", &solver], "");
    assert!(run.exits(0).contains("copies of the puzzles") && run.stdout.contains("Every answer is right"), "{run:?}");
}

#[test]
fn a_run_that_cannot_be_made_longer_says_so() {
    // However many puzzles it is given, it answers one, and it takes longer on none.
    let solver = format!("Other=test -s {{}} || sleep 0.3; echo {SOLUTION}");
    let run = ninefold(&["profile", "-p", PUZZLE, "--runs", "1", "--no-slowest", "--exec", &solver], "");
    assert!(run.exits(0).contains("too short to time"), "{}", run.stdout);
}

#[test]
fn a_crash_is_traced_to_its_puzzle_with_both_ends_of_its_message() {
    let say = |words: &str| format!("print \"{words}\" > \"/dev/stderr\";");
    let deed = format!("{} for (i = 0; i < 9999; i++) {} {} exit 3", say("first"), say("frame"), say("the cause"));
    let (solver, stderr) = planted(&deed, "", 1);
    assert_is_planted(&solver["culprit"]);
    for words in ["exit status: 3", "b.txt:702", "| first\n", "| the cause\n"] {
        assert!(stderr.contains(words) && stderr.len() < 5000, "no {words:?} in {stderr}");
    }
}

#[test]
fn a_hang_is_traced_to_its_puzzle() {
    let (solver, stderr) = planted("system(\"sleep 600\")", "--timeout 1", 1);
    assert_is_planted(&solver["culprit"]);
    assert!(stderr.contains("did not finish"), "{stderr}");
}

#[test]
fn a_wrong_or_missing_answer_is_traced_to_its_puzzle() {
    // Each of these puzzles has its own solution, which tells whose answer is missing.
    let folder = Folder::new();
    let puzzles = ninefold(&["morph", "-n", "60", "--seed", "1", "-p", PUZZLE], "").stdout;
    let solutions = ninefold(&["solve"], &puzzles).stdout;
    folder.write("in.txt", format!("{UNSOLVABLE}\n{puzzles}"));
    folder.write("answers", format!("Solver 1.0\nno solution\n{solutions}Goodbye\n"));
    let replace = format!("9s/.*/{SOLUTION}/");
    for (edit, wrong, line) in
        [("9d", 1, 8), (&replace, 1, 8), ("9,50s/.*/gave up/", 42, 8), ("9p", 1, 9), ("9q", 53, 9)]
    {
        let solver = format!("Other=sed '{edit}' answers");
        let run = folder.ninefold(&["profile", "in.txt", "--engine", "none", "-f", "json", "--exec", &solver]);
        let solver = &serde_json::from_str::<Value>(run.exits(1)).unwrap()["engines"][0];
        assert!(solver["wrong_answers"] == wrong && solver["wrong"][0]["line"] == line, "{edit}: {solver}");
        assert!(solver["puzzles_per_second"].is_null() && run.stderr.contains(&format!("in.txt:{line}: ")));
    }
}

#[test]
fn a_solver_that_answers_nothing_has_no_throughput() {
    let run = profile(&Folder::new(), "Other=true", &[]);
    assert!(run.exits(1).contains("Other,puzzles_per_second,2000,,"), "{}", run.stdout);
}

#[test]
fn a_puzzle_that_it_sleeps_on_is_its_slowest() {
    assert_is_planted(&planted("system(\"sleep 0.25\")", "", 0).0["slowest"][0]);
}

#[test]
fn the_gate_sets_the_exit_code() {
    // No speed could meet the one limit, or miss the other.
    let solver = format!("Other={}", stand_in(""));
    for (limit, code, words) in [("1e-9", 1, "Other is slower than"), ("1e9", 0, "Other is within")] {
        let run = ninefold(
            &["profile", "-f", "csv", "--exec", &solver, "--baseline", "batch", "--max-slowdown", limit],
            bank(),
        );
        assert!(run.exits(code).contains("batch,slowdown,100,1,") && run.stderr.contains(words), "{run:?}");
        assert_eq!(measure(&run.stdout, "runs"), 7.0, "fewer prove nothing");
    }
}

#[test]
fn a_comparison_that_cannot_be_made_is_refused() {
    for (options, words) in [
        ("--engine none", "nothing to measure"),
        ("--engine none,batch", "cannot be listed"),
        ("--baseline old", "none of the solvers: batch, single"),
        ("--exec a=cat --max-slowdown 2", "--baseline"),
        ("--exec a=cat --baseline a --max-slowdown 2", "not the baseline"),
        ("--exec a=cat --baseline batch --max-slowdown nan", "expected a ratio"),
        ("--exec a=cat --baseline batch --max-slowdown 2", "no puzzles"),
    ] {
        run(&format!("profile {options}"), "").fails_with(words);
    }
}

#[test]
fn every_answer_is_verified() {
    for (command, wrong) in [(format!("sed -e 7d -e s/.*/{SOLUTION}/"), 1.0), ("cat".to_owned(), 2000.0)] {
        let run = profile(&Folder::new(), &format!("Other={command}"), &[]);
        assert_eq!(measure(run.exits(1), "wrong_answers"), wrong);
        assert!(run.stderr.contains("Other"), "{}", run.stderr);
    }
}

#[test]
fn a_solver_that_misbehaves_is_named_and_ended() {
    for command in ["exit 3", "kill -SEGV $$", "sleep 600", "yes", "cat /dev/zero", "no-such-solver"] {
        let run = profile(&Folder::new(), &format!("Other={command}"), &["--timeout", "0.5"]);
        assert!(run.code == 1 && run.stderr.contains("Other"), "{command}: {run:?}");
        assert!(run.stderr.contains("even on no puzzles") && !run.stderr.contains("in.txt:"), "{command}: {run:?}");
    }
}

#[test]
fn its_children_end_with_it() {
    let folder = Folder::new();
    profile(&folder, "Other=sleep 600 & echo $! > child; wait", &["--timeout", "0.5"]).exits(1);
    let (child, start) = (folder.read("child"), Instant::now());
    let is_running = || {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", child.trim()]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    while is_running() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(20));
    }
}
