//! A record's other columns and keys, on their way through the commands.

use crate::support::*;
use serde_json::{Value, json};

fn objects(json: &str) -> Vec<Value> {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_json_bank_keeps_every_key_and_type() {
    let fields = json!({"id": 7, "weight": 0.5, "used": false, "note": null, "tags": ["a", {"b": 1}], "code": "007"});
    let mut record = fields.clone();
    record["puzzle"] = PUZZLE.into();
    for command in
        [&["dedupe"][..], &["filter", "-f", "json"], &["dedupe", "--keep-columns"], &["solve", "--keep-columns"]]
    {
        let folder = Folder::new();
        folder.write("bank.json", json!([record]).to_string());
        folder.ninefold(&[command, &["bank.json", "-o", "bank.json"]].concat()).exits(0);
        let written = &objects(&folder.read("bank.json"))[0];
        for (key, value) in record.as_object().unwrap() {
            assert_eq!(written.get(key), Some(value), "{command:?} wrote {written}");
        }
    }
}

#[test]
fn json_lines_pass_as_written() {
    let line = format!("{{ \"n\": 1.50, \"puzzle\": \"{PUZZLE}\" }}\n");
    assert_eq!(ninefold(&["dedupe"], line.repeat(2)).exits(0), line);
    assert_eq!(ninefold(&["filter"], &line).exits(0), line);
}

#[test]
fn morph_leaves_no_board_untransformed() {
    let table = format!("puzzle,solution,solutions\n{PUZZLE},{SOLUTION},{SOLUTION}\n");
    let run = ninefold(&["morph", "--seed", "1", "--keep-columns", "-f", "json"], table);
    let row = &objects(run.exits(0))[0];
    let solved = ninefold(&["solve", "-p", row["puzzle"].as_str().unwrap()], "").stdout;
    let texts = row.as_object().unwrap().values().filter_map(Value::as_str);
    let grids: Vec<_> = texts.filter(|text| text.len() == 81 && !text.contains('.')).collect();
    assert!(!grids.is_empty() && grids.iter().all(|&grid| grid == solved.trim_end() && grid != SOLUTION), "{row}");
}

#[test]
fn a_bad_stored_solution_is_no_second_record() {
    for command in ["convert", "morph"] {
        let run = ninefold(&[command, "-f", "csv"], format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[..80]));
        assert_eq!(run.exits(1).lines().count(), 2);
        assert!(run.stderr.contains("in the stored solution") && !run.stderr.contains("1 malformed"), "{}", run.stderr);
    }
}

#[test]
fn a_last_line_with_no_line_end_has_its_keys_kept() {
    let records = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n{{\"puzzle\":\"{PUZZLE}\",\"note\":\"x\"}}");
    assert_eq!(column(run("convert --keep-columns -f csv", records).exits(0), "note"), ["", "x"]);
}

#[test]
fn a_prompt_is_carried_and_morph_transforms_the_boards_in_it() {
    let rows: Vec<_> = PUZZLE.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap().replace('.', "_")).collect();
    let prompt = format!("Solve this in 5 minutes:\n{}\nGood luck.", rows.join("\n"));
    let record = json!({"prompt": prompt, "truth": {"solution": SOLUTION, "by": "Ann"}});
    let solved = &objects(run("solve --keep-columns -f json", record.to_string() + "\n").exits(0))[0];
    assert_eq!([&solved["prompt"], &solved["truth"]], [&record["prompt"], &record["truth"]]);

    let morphed = &objects(run("morph --seed 1 --keep-columns -f json", record.to_string() + "\n").exits(0))[0];
    let (puzzle, prompt) = (morphed["puzzle"].as_str().unwrap(), morphed["prompt"].as_str().unwrap());
    let board = prompt.strip_prefix("Solve this in 5 minutes:\n").unwrap().strip_suffix("\nGood luck.").unwrap();
    assert_ne!(puzzle, PUZZLE);
    assert_eq!(board.replace('\n', "").replace('_', "."), puzzle);
    let solution = ninefold(&["solve", "-p", puzzle], "").stdout;
    assert_eq!(morphed["truth"], json!({"solution": solution.trim_end(), "by": "Ann"}));
}

#[test]
fn columns_are_chosen_and_ordered_in_any_table() {
    let table = format!("id,puzzle,status\n7,{PUZZLE},new\n");
    let cases = [
        ("solve -f csv --columns status,solution", format!("status,solution\nunique,{SOLUTION}\n")),
        ("solve -f tsv --columns input_status,ID,line", "input_status\tid\tline\nnew\t7\t2\n".into()),
        ("rate -f jsonl --columns clues,id", "{\"clues\":30,\"id\":\"7\"}\n".into()),
        ("filter --columns puzzle,id", format!("puzzle,id\n{PUZZLE},7\n")),
        ("convert -f csv --columns solution", "solution\n\"\"\n".into()),
        ("solve --stats - --columns clues", "clues\n30\n".into()),
        ("check --clues 17 -f csv --columns problem,id --allow unique", "problem,id\nwrong-clues,7\n".into()),
        ("score --answer-column status -f csv --columns correct,group", "correct,group\n0,all\n".into()),
        ("generate --clues 40 --seed 1 -f csv --columns clues", "clues\n40\n".into()),
    ];
    for (command, expected) in cases {
        let run = run(command, &table);
        assert_eq!(run.stdout, expected, "{command}: {}", run.stderr);
    }
    assert!(run("summary -f csv --columns puzzles,value", &table).exits(0).starts_with("puzzles,value\n1,unique\n"));
    run("solve -f csv --columns stat", &table)
        .fails_with("there are index, source, line, puzzle, solution, status, id");
    run("solve -f csv --columns id,id", &table).fails_with("twice");
}

#[test]
fn options_for_a_table_are_refused_where_none_is_written() {
    for command in batch_commands().iter().filter(|&command| command != "score") {
        for option in ["--keep-columns", "--columns=puzzle"] {
            ninefold(&[command, option], lines(&[PUZZLE])).fails_with("none is written");
        }
    }
    run("generate --columns puzzle", "").fails_with("none is written");
    run("filter --keep-columns -f grid", format!("id,puzzle\n7,{PUZZLE}\n")).fails_with("none is written");
}

#[test]
fn text_that_is_not_utf_8_passes_into_csv_and_is_refused_by_json() {
    let folder = Folder::new();
    folder.write("in.csv", [b"puzzle,author\n", PUZZLE.as_bytes(), b",\"Zo\xeb, \"\"Z\"\"\"\n"].concat());
    for (name, delimiter) in [("out.csv", b','), ("out.tsv", b'\t')] {
        folder.run(&format!("solve --keep-columns in.csv -o {name}")).exits(0);
        let mut table = csv::ReaderBuilder::new().delimiter(delimiter).from_path(folder.path(name)).unwrap();
        assert_eq!(&table.byte_records().next().unwrap().unwrap()[6], b"Zo\xeb, \"Z\"");
    }
    folder.run("filter in.csv -o out.jsonl").fails_with("in.csv:2: the text in \"author\" is not UTF-8");
}

#[test]
fn every_column_of_a_very_wide_table_is_kept_even_under_one_name() {
    let (count, folder) = (4_000, Folder::new());
    let cells: Vec<_> = (0..count).map(|number| format!("v{number}")).collect();
    for names in [cells.join(","), vec!["note"; count].join(",")] {
        folder.write("in.csv", format!("puzzle,{names}\n{PUZZLE},{}\n", cells.join(",")));
        let rows = objects(folder.run("convert --keep-columns -f json in.csv").exits(0));
        assert_eq!(rows[0].as_object().unwrap().len(), 5 + count);
        assert!(folder.run("convert --keep-columns -f csv in.csv").exits(0).ends_with(&(cells.join(",") + "\n")));
    }
}

#[test]
fn a_field_of_several_lines_may_stand_before_the_puzzle() {
    let table = format!("id,note,puzzle\n1,\"Dear\nAnn, hello\",{PUZZLE}\n");
    assert_eq!(objects(run("filter -f json", table).exits(0))[0]["note"], "Dear\nAnn, hello");
}

#[test]
fn a_path_that_no_record_has_is_refused() {
    let record = json!({"puzzle": PUZZLE, "reply": {"text": SOLUTION}}).to_string() + "\n";
    assert_eq!(column(run("score --answer-column reply.text -f csv", &record).exits(0), "correct"), ["1"]);
    run("score --answer-column reply.txet", &record).fails_with("'reply.txet'");
    run("score --answer-column reply.text --by reply.kind", &record).fails_with("no record has 'reply.kind'");
}
