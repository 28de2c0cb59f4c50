use crate::support::*;
use ninefold::{Assessment, Grade, Rater, Technique};

/// Asserts that `filter` passes just the puzzles of the bank that suit, and that `check` fails just the others.
#[track_caller]
fn selects(criteria: &[&str], suits: impl Fn(&str, Assessment) -> bool) {
    let mut rater = Rater::new();
    let (suiting, others): (Vec<_>, Vec<_>) =
        bank().lines().partition(|puzzle| suits(puzzle, rater.rate(&puzzle.parse().unwrap()).unwrap()));
    assert!(!suiting.is_empty() && !others.is_empty(), "{criteria:?} does not divide the bank");
    assert_eq!(ninefold(&[&["filter"], criteria].concat(), bank()).exits(0), lines(&suiting));

    let report = ninefold(&[&["check", "-f", "csv"], criteria].concat(), bank());
    let mut failed: Vec<_> = report.exits(1).lines().skip(1).map(|row| row.split(',').nth(3).unwrap()).collect();
    failed.dedup();
    assert_eq!(failed, others);
}

#[test]
fn criteria_agree_with_a_full_rating() {
    let uses = |rated: Assessment, technique| rated.techniques.contains(technique);
    selects(&["--difficulty", "medium"], |_, rated| rated.grade() == Grade::Medium);
    selects(&["--difficulty", "expert,easy,extreme"], |_, rated| {
        ![Grade::Medium, Grade::Hard].contains(&rated.grade())
    });
    selects(&["--rating", "2.0"], |_, rated| rated.er.tenths() == 20);
    selects(&["--rating", "4.2.."], |_, rated| rated.er.tenths() >= 42);
    selects(&["--rating", "..2", "--difficulty", "medium"], |_, rated| (15..=20).contains(&rated.er.tenths()));
    selects(&["--technique", "pointing", "--technique", "claiming"], |_, rated| {
        uses(rated, Technique::Pointing) && uses(rated, Technique::Claiming)
    });
    selects(&["--clues", "..24", "--technique", "naked-single"], |puzzle, rated| {
        puzzle.replace('.', "").len() <= 24 && uses(rated, Technique::NakedSingle)
    });
}

#[test]
fn minimal_and_symmetry_look_at_the_clues() {
    let input = lines(&[PUZZLE, MULTIPLE]) + bank() + &lines(&[SOLUTION, UNSOLVABLE]);
    assert_eq!(ninefold(&["filter", "--minimal"], &input).exits(0), bank());
    assert_eq!(ninefold(&["filter", "--symmetry", "rotate180"], &input).exits(0), lines(&[PUZZLE, SOLUTION]));
    assert_eq!(ninefold(&["filter", "--symmetry", "mirror"], &input).exits(0), lines(&[SOLUTION]));
}

#[test]
fn a_status_selects_and_only_malformed_records_fail() {
    let input = lines(&[PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT]);
    let select = |args: &[&str], input: &str| ninefold(&[&["filter", "--status"], args].concat(), input);
    assert_eq!(select(&["conflict,multiple"], &input).exits(0), lines(&[MULTIPLE, CONFLICT]));
    assert_eq!(select(&["conflict,multiple", "--clues", "31"], &input).exits(0), lines(&[CONFLICT]));
    let input = input + MALFORMED;
    assert_eq!(select(&["unique"], &input).exits(1), lines(&[PUZZLE]));
    assert_eq!(select(&["malformed", "--allow", "malformed"], &input).exits(0), lines(&[MALFORMED]));
}

#[test]
fn rows_pass_as_written_under_one_header() {
    let folder = Folder::new();
    let (header, row) = ("Name;Puzzle\r\n", format!("\"first; best\";{}\r\n", PUZZLE.replace('.', "0")));
    folder.write("a.csv", format!("{header}{row}other;{MULTIPLE}\r\n"));
    folder.write("empty.csv", "");
    folder.write("notes.txt", "# more to come\n");
    folder.write("b.csv", format!("id,puzzle\n1,{PUZZLE}\n"));
    folder
        .ninefold(&["filter", "--status", "unique", "a.csv", "empty.csv", "notes.txt", "a.csv", "-o", "out.csv"])
        .exits(0);
    assert_eq!(folder.read("out.csv"), format!("{header}{row}{row}"));
    folder.ninefold(&["filter", "a.csv", "b.csv"]).fails_with("a.csv and b.csv have different headers");
    folder.ninefold(&["filter", "a.csv", "-p", PUZZLE]).fails_with("have different headers");
    let afresh = folder.ninefold(&["filter", "--clues", "30", "-f", "line", "a.csv", "b.csv"]);
    assert_eq!(afresh.exits(0), lines(&[PUZZLE, PUZZLE]));
}

#[test]
fn other_input_or_another_extension_is_written_afresh() {
    let folder = Folder::new();
    folder.write("grid.txt", ninefold(&["filter", "-f", "grid"], PUZZLE).exits(0));
    assert_eq!(folder.ninefold(&["filter", "grid.txt"]).exits(0), lines(&[PUZZLE]));
    folder.write("line.txt", format!("{PUZZLE} # no line end"));
    assert_eq!(
        folder.ninefold(&["filter", "line.txt", "line.txt"]).exits(0),
        format!("{PUZZLE} # no line end\n").repeat(2)
    );
    folder.ninefold(&["filter", "line.txt", "-o", "out.csv"]).exits(0);
    assert_eq!(folder.read("out.csv"), format!("puzzle,column2\n{PUZZLE},\"# no line end\"\n"));
}

#[test]
fn all_but_the_dropped_rows_passes_byte_for_byte() {
    // Each `@` stands for a row that is dropped.
    let object = |puzzle| format!("{{\"n\": 1.50, \"puzzle\": \"{puzzle}\"}}");
    let (kept, dropped) = (object(PUZZLE), object(MULTIPLE));
    let cases = [
        ("line", format!("\u{feff}Monday\r\n@# hard\r\n{PUZZLE}  by Ann\r\n\r\n@# end\r\n"), format!("{MULTIPLE}\r\n")),
        ("csv", format!("\u{feff}# mine\nid;puzzle\n@# good\n=1;{PUZZLE}\n@"), format!("2;{MULTIPLE}\n")),
        ("tsv", format!("id\tpuzzle\n\"a\"\t{PUZZLE}\n@"), format!("b\t{MULTIPLE}\n")),
        ("jsonl", format!("@{kept}\n\n@"), format!("{dropped}\n")),
        ("json", format!("[@\n  {kept}\n]\n"), format!("\n  {dropped},")),
        ("json", format!("[{kept}@]\n"), format!(", {dropped}")),
    ];
    let folder = Folder::new();
    for (format, text, dropped) in cases {
        folder.write("in", text.replace('@', &dropped));
        for options in [String::new(), format!("-f {format}")] {
            assert_eq!(folder.run(&format!("filter --status unique in {options}")).exits(0), text.replace('@', ""));
        }
        folder.run(&format!("filter --status unique in -o out.{format}")).exits(0);
        assert_eq!(folder.read(&format!("out.{format}")), text.replace('@', ""));
    }
}

#[test]
fn several_inputs_make_one_file_that_reads_back() {
    let folder = Folder::new();
    folder.write("a.txt", format!("\u{feff}Monday\n{PUZZLE}\n"));
    let both = folder.run("filter a.txt a.txt");
    assert_eq!(both.exits(0), format!("\u{feff}Monday\n{PUZZLE}\n# Monday\n{PUZZLE}\n"));
    assert_eq!(run("convert", &both.stdout).exits(0), lines(&[PUZZLE, PUZZLE]));

    let object = format!("{{\"puzzle\":\"{PUZZLE}\"}}");
    folder.write("a.json", format!("[{object}]"));
    assert_eq!(folder.run("filter a.json a.json").exits(0), format!("[{object},{object}]\n"));
    assert_eq!(folder.run("filter --clues 17 a.json").exits(0), "[]\n");

    folder.write("a.csv", format!("id,puzzle\n1,{PUZZLE}\n"));
    folder.write("b.csv", format!("puzzle,by\n{PUZZLE},Ann\n"));
    let joined = format!("id,puzzle,by\n1,{PUZZLE},\n,{PUZZLE},Ann\n");
    assert_eq!(folder.run("filter a.csv b.csv -f csv").exits(0), joined);
    assert_eq!(folder.run("filter a.csv -f csv --blank 0").exits(0), folder.read("a.csv").replace('.', "0"));
}

#[test]
fn wrong_criteria_are_refused_with_help() {
    ninefold(&["filter", "--technique", "swordfsh"], "").fails_with("swordfish");
    ninefold(&["filter", "--clues", "30-35"], "").fails_with("A..B");
}

#[test]
fn a_demand_above_the_ceiling_is_reported_and_not_guessed() {
    let expert = ninefold(&["filter", "--difficulty", "expert"], bank()).stdout;
    let bounded = ["--difficulty", "expert", "--max-rating", "3"];
    let filtered = ninefold(&[&["filter"], &bounded[..]].concat(), &expert);
    assert_eq!(filtered.exits(1), "");
    assert!(filtered.stderr.contains("stdin:1: undecided"), "{}", filtered.stderr);
    let checked = ninefold(&[&["check"], &bounded[..]].concat(), &expert);
    assert_eq!(checked.exits(1).matches(": undecided: ").count(), expert.lines().count());
}
