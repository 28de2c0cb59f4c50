//! `check` as a gate on what a file says of its puzzles, and on whole directories.

use crate::support::*;

#[test]
fn a_generated_bank_is_true_and_each_spoiled_label_is_found() {
    let bank = run("generate -n 2 -d easy,medium,hard,expert --seed 1 -f csv", "").stdout;
    let checked = run("check --labels --require-solutions --expect 8", &bank);
    assert!(checked.exits(0).is_empty() && checked.stderr.contains("8 stored solutions verified"), "{checked:?}");
    let lies = [
        ("difficulty", "extreme"),
        ("er", "9.9"),
        ("ep", "9.9"),
        ("ed", "9.9"),
        ("clues", "80"),
        ("technique", "nishio"),
    ];
    for (line, (label, lie)) in (2..).zip(lies) {
        let mut rows: Vec<Vec<_>> = bank.lines().map(|row| row.split(',').collect()).collect();
        let place = rows[0].iter().position(|&heading| heading == label).unwrap();
        rows[line - 1][place] = lie;
        let checked = run("check --labels", rows.iter().map(|row| row.join(",") + "\n").collect::<String>());
        let problems: Vec<_> = checked.exits(1).lines().collect();
        assert!(
            problems.len() == 1 && problems[0].contains(&format!(":{line}: wrong-label: {label} is {lie}")),
            "{checked:?}"
        );
    }
}

#[test]
fn what_generate_and_rate_write_passes_in_every_format() {
    for format in ["csv", "json", "jsonl"] {
        run("check --labels", run(&format!("generate -n 5 --seed 2 -f {format}"), "").exits(0)).exits(0);
    }
    for rate in ["rate", "rate --max-rating 3", "rate -f csv --max-rating 3"] {
        run("check --labels", run(rate, bank()).exits(0)).exits(0);
    }
}

#[test]
fn a_rating_beside_a_puzzle_and_a_named_column_are_labels() {
    run("check --labels", format!("{PUZZLE} 1.2")).exits(0);
    assert!(run("check --labels", format!("{PUZZLE} 7.2")).exits(1).contains("wrong-label"));
    let table = |level: &str| format!("puzzle,level\n{PUZZLE},{level}\n");
    run("check --label level=difficulty", table("Easy")).exits(0);
    run("check --label level=difficulty", table("hard")).exits(1);
    run("check --label level=difficulty --grades Gentle=..1.5,Rough=1.6..", table("Gentle")).exits(0);
    assert!(run("check --label rank=er", table("easy")).exits(1).contains("rank"));
}

#[test]
fn an_unknown_label_is_refused_with_all_the_known_ones() {
    run("check --label rank=speed", "").fails_with("difficulty, er, ep, ed, clues, technique, minutes and level");
}

#[test]
fn nothing_to_check_and_no_solution_are_problems() {
    assert!(run("check --labels", PUZZLE).exits(1).contains("no label"));
    let checked = run("check --require-solutions", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},\n"));
    assert!(checked.exits(1).lines().count() == 1 && checked.stdout.contains(":3: missing-solution"), "{checked:?}");
}

#[test]
fn a_ceiling_that_leaves_a_label_open_is_reported() {
    let bank = run("generate -d expert --seed 1 -f csv", "").stdout;
    let checked = run("check --labels --max-rating 2", bank);
    assert!(checked.exits(1).contains("leaves that open") && !checked.stdout.contains("wrong-label"), "{checked:?}");
}

#[test]
fn a_directory_stands_for_its_puzzle_files_in_order() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("set/a")).unwrap();
    for (name, text) in [("b.txt", PUZZLE), ("a/z.sdm", SOLUTION), (".hidden.txt", CONFLICT), ("README.md", CONFLICT)] {
        folder.write(&format!("set/{name}"), text);
    }
    let read = folder.run("convert set");
    assert_eq!(read.exits(0), lines(&[SOLUTION, PUZZLE]));
    assert!(read.stderr.contains("passed over"), "{}", read.stderr);
    std::fs::create_dir(folder.path("empty")).unwrap();
    assert_ne!(folder.run("check empty").code, 0);
}

#[test]
fn a_whole_rating_and_a_grade_with_no_technique_are_checked_on_a_line() {
    for label in ["9", "1.2/1.2/1.2 hard", "1.2/1.2/1.2 easy x-wong"] {
        let checked = run("check --labels", format!("{PUZZLE} 1.2\n{PUZZLE} {label}\n"));
        assert!(checked.exits(1).contains("stdin:2: wrong-label"), "{label}");
    }
    run("check --labels", format!("{PUZZLE} 1.2/1.2/1.2 easy\n{PUZZLE} 7 1.2\n{PUZZLE} 1.2/1.2/1.2 Ann\n")).exits(0);
}

#[test]
fn a_bound_is_true_of_a_puzzle_above_every_band() {
    let (hard, grades) = (run("generate -d extreme --seed 1", "").stdout, "--grades A=..1.5,B=1.6..3.4");
    let rated = run(&format!("rate {grades} --max-rating 2"), hard).stdout;
    assert!(rated.contains("B+"), "{rated}");
    run(&format!("check --labels {grades}"), rated).exits(0);
}

#[test]
fn every_label_of_a_row_under_no_header_is_checked() {
    let truths = ["30", "easy", "1.2", "1.2", "1.2", "hidden-single-box"];
    let row = |labels: [&str; 6]| format!("7,{PUZZLE},{SOLUTION},{}\n", labels.join(","));
    run("check --labels", row(truths)).exits(0);
    for (place, lie) in ["31", "hard", "9", "2.3", "1.5", "x-wing"].into_iter().enumerate() {
        let mut labels = truths;
        labels[place] = lie;
        let checked = run("check --labels", row(labels));
        assert!(
            checked.exits(1).lines().count() == 1 && checked.stdout.contains(&format!(" is {lie},")),
            "{checked:?}"
        );
    }
    assert!(run("check --labels", format!("{PUZZLE},hard,1.2\n")).exits(1).contains("difficulty is hard"));
    let capped = run("rate -f csv --max-rating 3", bank()).stdout;
    run("check --labels", capped.split_once('\n').unwrap().1).exits(0);
}

#[test]
fn a_table_shows_what_was_cut_short_as_a_line_does() {
    let expert = run("generate -d expert --seed 1", "").stdout;
    assert!(run("rate --max-rating 4", &expert).stdout.contains(" hard+ "));
    assert_eq!(column(&run("rate --max-rating 4 -f csv", &expert).stdout, "difficulty"), ["hard+"]);

    let expert = run("generate --size 6 -d expert --seed 1", "").stdout;
    let trace = run("explain --size 6 -f csv --columns capped", &expert).stdout;
    assert!(trace.ends_with("\ntrue\n") && trace.matches("true").count() == 1, "{trace}");
}
