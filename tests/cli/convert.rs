//! `ninefold convert`, and reading back what other commands write.

use crate::support::{Folder, MALFORMED, MULTIPLE, PUZZLE, SOLUTION, lines, ninefold};

const READABLE: [&str; 12] =
    ["line", "grid", "compact", "csv", "tsv", "json", "jsonl", "sdm", "sdk", "ss", "opensudoku", "pencilmarks"];

fn pencilmarks() -> String {
    format!("1.3......{}\n", "123456789".repeat(80))
}

#[test]
fn every_format_reads_back_with_either_blank() {
    let input = lines(&[SOLUTION, PUZZLE, MULTIPLE, &".".repeat(81)]);
    for (format, blank) in READABLE.into_iter().flat_map(|format| [(format, "."), (format, "0")]) {
        let written = ninefold(&["convert", "-f", format, "--blank", blank], &input);
        assert_eq!(ninefold(&["convert"], written.exits(0)).exits(0), input, "{format}");
    }
}

#[test]
fn a_grid_below_its_puzzle_is_its_solution_unless_grids_are_asked_for() {
    let input = lines(&[PUZZLE, SOLUTION]);
    let grids = ninefold(&["convert", "-f", "grid"], &input).stdout;
    assert!(
        ninefold(&["convert", "-f", "csv"], &grids).exits(0).ends_with(&format!("\n1,stdin,2,{PUZZLE},{SOLUTION}\n"))
    );
    assert_eq!(ninefold(&["convert", "--from", "grid"], &grids).exits(0), input);
}

#[test]
fn a_game_in_progress_is_no_further_puzzle() {
    let saved =
        format!(r#"{{"boards": [{{"initial": "{PUZZLE}"}}], "games": [{{"current": "534{}"}}]}}"#, &PUZZLE[3..]);
    assert_eq!(ninefold(&["convert"], saved).exits(0), lines(&[PUZZLE]));
}

#[test]
fn what_other_commands_write_reads_back() {
    for command in ["solve", "count", "rate", "filter", "dedupe"] {
        for format in ["csv", "json", "jsonl"] {
            let written = ninefold(&[command, "-f", format, "-p", PUZZLE], "");
            assert_eq!(ninefold(&["convert"], written.exits(0)).exits(0), lines(&[PUZZLE]), "{command} {format}");
            assert_eq!(ninefold(&["check"], &written.stdout).exits(0), "", "{command} {format}");
        }
    }
    assert_eq!(ninefold(&["convert"], ninefold(&["rate"], PUZZLE).exits(0)).exits(0), lines(&[PUZZLE]));
    assert_eq!(
        ninefold(&["convert"], ninefold(&["solve", "-f", "grid"], PUZZLE).exits(0)).exits(0),
        lines(&[SOLUTION])
    );
    let generated = |format| ninefold(&["generate", "-n", "3", "--seed", "1", "-f", format], "").stdout;
    for format in READABLE {
        assert_eq!(ninefold(&["convert"], generated(format)).exits(0), generated("line"), "{format}");
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::new();
    folder.ninefold(&["convert", "-p", PUZZLE, "-o", "out.ss"]).exits(0);
    assert!(folder.read("out.ss").starts_with("53.|.7.|...\n6..|195|...\n.98|...|.6.\n-----------\n"));
    let mut starts = vec![("tsv", "index\tsource\t"), ("ndjson", "{\"index\":1,")];
    if cfg!(feature = "parquet") {
        starts.extend([("pq", "PAR1"), ("parq", "PAR1")]);
    }
    for (extension, start) in starts {
        let name = format!("out.{extension}");
        folder.ninefold(&["convert", "-p", PUZZLE, "-o", &name]).exits(0);
        assert!(std::fs::read(folder.path(&name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
}

#[test]
fn a_malformed_record_is_noted_and_left_out() {
    let run = ninefold(&["convert", "-f", "csv"], lines(&[MALFORMED, PUZZLE]));
    assert!(run.exits(1).starts_with("index,source,line,puzzle,solution\n2,"));
    assert_eq!(run.stdout.lines().count(), 2);
    assert!(run.stderr.contains(":1: malformed: 80 cells, expected 81"), "{}", run.stderr);
}

#[test]
fn a_damaged_stored_solution_is_not_dropped_in_silence() {
    for command in ["convert", "morph"] {
        let run = ninefold(&[command, "-f", "jsonl"], format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[1..]));
        assert_eq!(run.exits(1).lines().count(), 1);
        assert!(run.stderr.contains(":2: malformed: in the stored solution, 80 cells"), "{command}: {}", run.stderr);
    }
}

#[test]
fn candidates_are_kept_or_the_run_is_refused() {
    for format in ["line", "grid", "csv", "json", "jsonl", "pencilmarks"] {
        let written = ninefold(&["convert", "-f", format], pencilmarks());
        assert_eq!(ninefold(&["convert"], written.exits(0)).exits(0), pencilmarks(), "{format}");
    }
    for format in ["compact", "sdm", "sdk", "ss", "opensudoku"] {
        ninefold(&["convert", "-f", format], pencilmarks()).fails_with("would lose this puzzle's candidates");
    }
}

#[test]
fn kept_columns_stay_text() {
    let folder = Folder::new();
    folder.write("in.csv", format!("Line;quiz;answer;=note\n7;{PUZZLE};{SOLUTION};\"=A1,\"\"\u{1b}[2J\"\n"));
    assert_eq!(
        folder.ninefold(&["convert", "--keep-columns", "-f", "csv", "in.csv"]).exits(0),
        lines(&[
            "index,source,line,puzzle,solution,input_Line,'=note",
            &format!("1,in.csv,2,{PUZZLE},{SOLUTION},7,\"'=A1,\"\"\\u{{1b}}[2J\""),
        ])
    );
    let json = folder.ninefold(&["convert", "--keep-columns", "-f", "json", "in.csv"]);
    let rows: serde_json::Value = serde_json::from_str(json.exits(0)).unwrap();
    assert_eq!(rows[0]["=note"], "=A1,\"\u{1b}[2J");
    assert!(!json.stdout.contains('\u{1b}'));
}

#[test]
fn a_picture_has_every_digit_and_a_limit() {
    let picture = ninefold(&["convert", "-f", "svg"], lines(&[PUZZLE, SOLUTION]));
    assert_eq!(picture.exits(0).matches("</text>").count(), 30 + 81);
    assert!(picture.stdout.starts_with("<svg ") && picture.stdout.ends_with("</svg>\n"));
    ninefold(&["convert", "-f", "svg"], lines(&[PUZZLE]).repeat(1001)).fails_with("at most 1000 boards");
}

#[test]
fn a_file_with_no_puzzle_says_so() {
    let run = ninefold(&["convert"], "Dear diary\n");
    assert!(run.exits(1).is_empty() && run.stderr.contains("no puzzle"), "{}", run.stderr);
    assert_eq!(ninefold(&["convert", "-f", "json"], "").exits(0), "[\n]\n");
}
