//! JSON that is no table, XML, and what they share with source code.

use super::*;
use crate::format::Reader;
use std::io::Cursor;

#[test]
fn every_value_reads_alone_in_lines_and_in_lists() {
    for kit in kits() {
        let (side, cells) = (kit.side(), kit.notation().cells());
        let values = |name: &str| {
            let board = kit.text(&format!("«{name}»"));
            [
                format!("\"{board}\""),
                format!("«{name} nested»"),
                format!("«{name} nulls»"),
                fill(&format!("[{}]", vec!["?"; cells].join(",")), &board, "null"),
                fill(&format!("[{}]", vec!["\"?\""; cells].join(",")), &board, ""),
                fill(&format!("[{}]", vec![format!("\"{}\"", "?".repeat(side)); side].join(",")), &board, "."),
                format!(r#"{{"id":7,"tags":[1,2],"note":"a \" ]","Puzzle":"{board}"}}"#),
                format!(r#"{{"board":«{name} nested»,"history":[«S nested»]}}"#),
                format!(r#"{{"newboard":{{"grids":[{{"value":«{name} nested»}}],"results":1}}}}"#),
            ]
        };
        for (a, b) in values("A").into_iter().zip(values("B")) {
            let wrapped = kit.text(&format!(r#"{{"version":1,"written":"2025-06-17 09:48:05","puzzles":[{a},{b}]}}"#));
            let pretty = serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&wrapped).unwrap());
            for text in
                [format!("{a}\n{b}\n"), format!("[{a},{b}]"), format!("[\n{a},\n{b}\n]\n"), wrapped, pretty.unwrap()]
            {
                assert_eq!(kit.assert_reads(&text, &["«A bare»", "«B bare»"]).skipped, 0);
            }
            kit.assert_reads(&a.replace(',', ",\n"), &["«A bare»"]);
        }
    }
}

#[test]
fn beside_a_puzzle_its_siblings_are_records_too() {
    for kit in kits() {
        kit.assert_reads(r#"{"monday":"«A»⟨ R⟩","tuesday":"«B»⟨ R⟩","friday":"«A»⟨ R⟩"}"#, &["«A»", "«B»", "«A»"]);
        kit.assert_reads(r#"{"day1":"«A»⟨ R⟩","day2":"TBD","title":"May"}"#, &["«A»", "'T' at column 1"]);
        let slip = kit.text("«B nested»").replacen('0', "\"zero\"", 1);
        kit.assert_reads(
            &format!(r#"{{"easy":«A nested»,"hard":{slip}}}"#),
            &["«A bare»", "row 1: 'zero' is not a cell"],
        );
        kit.assert_reads(r#"{"easy":"«A»⟨ R⟩","hard":"«B short»"}"#, &["«A»", "«cells-1» cells"]);
        kit.assert_reads(
            r#"{"easy":["«A»⟨ R⟩",""],"hard":["«B»⟨ R⟩"]}"#,
            &["«A»", "the puzzle's field is empty", "«B»"],
        );
        kit.assert_reads(r#"{"a1":{"puzzle":"«A»⟨ R⟩"},"a2":{"puzzle":"«A»⟨ R⟩"}}"#, &["«A»", "«A»"]);
        kit.assert_reads(r#"{"boards":[{"start":"«A»⟨ R⟩"}],"saved":[{"now":"«B»"}]}"#, &["«A»"]);
        kit.assert_reads(
            "{\"puzzles\":[\"«A»⟨ R⟩\"]}\n{\"puzzles\":[\"«B»⟨ R⟩\",\"«O»⟨ R⟩\"]}\n",
            &["«A»", "«B»", "«O»"],
        );
        kit.assert_refused(r#"{"puzzle":"«A»","board":"«B»"}"#, "two columns could each be the puzzle");
        let runs = r#"{"runs":[{"one":"«A»⟨ R⟩","two":"«B»⟨ R⟩"}]}"#;
        kit.column("two").assert_reads(runs, &["«B»"]);
        kit.column("three").assert_refused(runs, "no column is called 'three'");
    }
}

#[test]
fn a_later_member_may_hold_more_puzzles_than_the_first() {
    for kit in kits() {
        for text in [
            r#"[["A"],["B","O"]]"#,
            r#"["A",["B","O"]]"#,
            r#"{"1":["A"],"2":["B","O"]}"#,
            r#"{"1":{"x":"A"},"2":{"x":"B","y":"O"}}"#,
        ] {
            let text =
                ["A", "B", "O"].iter().fold(text.to_owned(), |text, it| text.replace(it, &format!("«{it}»⟨ R⟩")));
            kit.assert_reads(&text, &["«A»", "«B»", "«O»"]);
        }
        kit.assert_reads("[\"«A»⟨ R⟩\"]\n[\"«B»\",\"«O»\"]\n", &["«A»", "this row has several puzzles"]);
    }
}

/// Each of these would be read, or copied, once for each of its parts.
#[test]
fn open_strings_and_long_names_are_read_once() {
    let [kit, ..] = kits();
    let read =
        |text: String| probe::drain(crate::format::Reader::new(std::io::Cursor::new(text), &kit.options), 1 << 20);
    assert_failed(read(format!("x = [\n{}\n", "\\'".repeat(20_000))), "the limit of 64 levels");
    let named = format!(r#"{{"columns":["{}"],"data":[["{}"]]}}"#, "a".repeat(300), kit.boards[0]);
    assert_eq!(read(named).records[0].columns, [("puzzle".to_owned(), kit.boards[0].to_owned())]);
}

/// An array is cut where a member seems to begin, which may be inside one.
#[test]
fn an_array_reads_the_same_wherever_it_is_cut() {
    for kit in kits() {
        let member = r#"{"id":1,"seen":[{"id":2},{"id":3}],"note":"a,{\"id\"","puzzle":"«A»⟨ R⟩"}"#;
        let text = kit.text(&format!("[{0}]\n[\n{0}\n]\n", [member; 4].join(",\n")));
        let whole = kit.assert_reads(&text, &["«A»"; 8]);
        assert_eq!(whole.records.iter().map(|it| it.line).collect::<Vec<_>>(), [1, 2, 3, 4, 6, 7, 8, 9]);
        for target in (20..400).step_by(19) {
            let reader = crate::format::Reader::new(std::io::Cursor::new(text.clone()), &kit.options);
            assert_eq!(probe::drain(reader, target), whole, "{target}");
        }
    }
}

#[test]
fn a_member_that_has_lost_a_quote_or_a_bracket_takes_in_no_other() {
    for kit in kits() {
        let member =
            |board| kit.text(&format!(r#"{{"id": 1, "tags": ["a"], "puzzle": "«{board}»"⟨, "regions": "R"⟩}}"#));
        let [a, b] = ["A", "B"].map(member);
        for (lost, _) in a.match_indices(['"', ']', '}']) {
            let damaged = [&a[..lost], &a[lost + 1..]].concat();
            for between in [",", ",\n  "] {
                let array = format!("[{}]", [&a, &damaged, &b, &a].map(String::as_str).join(between));
                kit.assert_reads(&array, &["«A»", "not valid JSON", "«B»", "«A»"]);
            }
        }
        let rows = kit.text("«B nested»").replacen("0,", "0 ", 1);
        kit.from(InputFormat::Json).assert_reads(
            &format!("[[«A fields»], {rows}, [«B fields»]]"),
            &["«A bare»", "not valid JSON", "«B bare»"],
        );
    }
}

#[test]
fn a_board_that_has_lost_a_bracket_takes_in_no_other() {
    for kit in kits() {
        for list in ["[«B fields»]", "«B nested»", "«B nulls»", "«A nulls»"].map(|list| kit.text(list)) {
            let bare = if list == kit.text("«A nulls»") { "«A bare»" } else { "«B bare»" };
            for (lost, _) in list.match_indices(']') {
                let damaged = [&list[..lost], &list[lost + 1..]].concat();
                let array = format!("[\n{list},\n{damaged},\n{list},\n{list}\n]");
                let found = said(&kit.read(&array));
                let are_whole: Vec<_> = found.iter().map(|record| record.starts_with(&kit.text(bare))).collect();
                assert_eq!(are_whole, [true, false, true, true], "{array}\n{found:#?}");
            }
        }
    }
}

#[test]
fn a_first_row_that_has_lost_its_brace_is_no_title() {
    for kit in kits() {
        let row = "{\"id\": 1, \"puzzle\": \"«A escaped»\"}\n";
        kit.assert_reads(&row.repeat(3)[1..], &["not valid JSON", "«A»", "«A»"]);
    }
}

#[test]
fn a_string_that_its_line_leaves_open_does_not_part_the_line_s_end() {
    for kit in kits() {
        let (whole, open) = (r#"{"puzzle": "«A»⟨ R⟩"},"#, r#"{"puzzle": "«B»"#);
        let text = kit.text(&["[", whole, open, open, r#"{"id": 1, "puzzle": "«B»⟨ R⟩"}"#, "]"].join("\r\n"));
        for step in 1..40 {
            let outcome = probe::read_both_ways(text.as_bytes(), &kit.options, step);
            assert_eq!(outcome.records.iter().map(|record| record.line).collect::<Vec<_>>(), [2, 3, 4, 5]);
        }
    }
}

#[test]
fn a_later_row_may_be_laid_out_in_its_own_way() {
    for kit in kits() {
        let rows = [
            (r#"{"puzzle":"«A»⟨ R⟩"}"#, "«A»"),
            (r#"{ "id": 2, "puzzle": "«B»⟨ R⟩" }"#, "«B»"),
            (r#"{ "id": 3, "puzzle": "«A»⟨ R⟩", "variant": "killer" }"#, "the row says that it is killer"),
            (r#"{ "id": 04, "puzzle": "«B»⟨ R⟩" }"#, "not valid JSON"),
            (r#"{ "id": 5, "puzzle": "«A»⟨ R⟩" }"#, "«A»"),
        ];
        kit.assert_reads(&rows.map(|row| row.0).join("\n"), &rows.map(|row| row.1));
        kit.assert_reads(&format!("[{}]", rows.map(|row| row.0).join(",")), &rows.map(|row| row.1));
    }
}

/// In a large document, boards that are laid out as the first are checked apart from the rest.
#[test]
fn a_large_document_is_valid_only_if_the_crate_says_so() {
    for kit in kits() {
        let (board, tall) = (kit.text("«B nested»"), kit.text("«B tall»"));
        let slips = [board.replacen('0', ".", 1), board.replacen('0', "00", 1), board.replacen(',', "", 1)];
        let others = [board.clone(), format!("{board}{board}"), format!("\"{board}\""), format!("\"{tall}\"")];
        for (model, last) in slips.iter().chain(&others).map(|it| (&board, it)).chain([(&tall, &others[3])]) {
            let text = format!(r#"{{"puzzles": [{model}, {model}, {last}], "note": "{}"}}"#, "a ".repeat(600_000));
            let found = said(&probe::drain(Reader::new(Cursor::new(text.clone()), &kit.options), 1 << 16));
            let is_valid = serde_json::from_str::<serde_json::Value>(&text).is_ok();
            assert_eq!(
                (found.len(), found[0].starts_with("not valid JSON")),
                (if is_valid { 3 } else { 1 }, !is_valid)
            );
        }
    }
}

#[test]
fn an_array_in_a_string_may_be_nothing_but_stars() {
    for kit in kits() {
        let row = format!("[{}]", vec!["*"; kit.side()].join(", "));
        let stars = vec![row; kit.side()].join(", ");
        let text = format!("[{{\"puzzle\":\"[{stars}]\"⟨,\"regions\":\"R\"⟩}}]");
        kit.assert_reads(&text, &[&".".repeat(kit.notation().cells())]);
    }
}

#[test]
fn a_record_has_the_line_where_it_begins() {
    for kit in kits() {
        for (text, lines) in [
            ("Title\n{\"puzzles\": [\n\"«A»\",\n\n\"«B»\"]}", [3, 5]),
            ("x = 1\nfirst = [\n'«A»', # one\n/* two\n */ '«B»']\n", [3, 5]),
            ("<opensudoku>\n\n<game data='«A»'/>\n<!--\n--><game\ndata='«B»'/></opensudoku>", [3, 5]),
        ] {
            let outcome = kit.assert_reads(text, &["«A bare»", "«B bare»"]);
            assert_eq!([outcome.records[0].line, outcome.records[1].line], lines, "{text}");
        }
    }
}

#[test]
fn a_syntax_error_is_one_malformed_record_and_the_last() {
    for kit in kits() {
        let outcome = kit.assert_reads(
            "{\n\"day1\": \"«A»\",\n\"day2\": oops,\n\"day3\": \"«B»\"\n}",
            &["not valid JSON at column 9"],
        );
        assert_eq!(outcome.records[0].line, 3);
        let xml = "<opensudoku>\n<game data='«A»'/>\n<game data=\"«B»/>\n<game data='«B»'/></opensudoku>";
        assert_eq!(kit.assert_reads(xml, &["«A bare»", "not valid XML at column 1"]).records[1].line, 3);
    }
}

#[test]
fn a_list_of_boards_with_a_string_for_each_row_is_no_board() {
    for kit in kits() {
        let rows: Vec<_> = kit.boards[0].as_bytes().chunks(kit.side()).map(String::from_utf8_lossy).collect();
        for count in 1..=27 {
            let list = vec![format!("{rows:?}"); count].join(",\n");
            for text in [format!("[{list}]"), format!("{{\"easy\": [{list}]}}"), format!("all = [\n{list},\n]")] {
                kit.assert_reads(&text, &vec!["«A bare»"; count]);
            }
        }
    }
}

#[test]
fn opensudoku_reads_and_other_xml_is_refused() {
    for kit in kits() {
        let collection = |game: &str| {
            format!(
                "<?xml version='1.0'?>\n<opensudoku><name>a &amp; b</name>\n{game}\n<game data='«B zeros»' /></opensudoku>"
            )
        };
        let cell = |cell: char| if cell == '.' { "4|-|1|".to_owned() } else { format!("{cell}|-|0|") };
        let played = format!("<game data=\"version: 1&#10;{}\"/>", kit.boards[0].chars().map(cell).collect::<String>());
        for (game, expected) in [
            ("<game created=\"1\" data=\"«A zeros»\"></game>", "«A bare»"),
            (&played, "«A bare»"),
            ("<game data=\"«A short»\"/>", "«cells-1» cells"),
            ("<game/>", "a game with no data"),
            ("game data=\"«A»\"/>", "this stands in no <game>"),
        ] {
            kit.assert_reads(&collection(game), &[expected, "«B bare»"]);
        }
        kit.assert_reads("<opensudoku><game data='«A»'/>", &["«A bare»", "the input ends before </opensudoku>"]);
        kit.assert_refused(
            "<?xml version='1.0'?><set><puzzle>«A»</puzzle></set>",
            "XML is read only as OpenSudoku writes it",
        );
    }
}

#[test]
fn depth_is_limited() {
    for kit in kits() {
        let nested = |depth: usize| format!("{}\"«A»⟨ R⟩\"{}", "[".repeat(depth), "]".repeat(depth));
        kit.assert_reads(&nested(64), &["«A»"]);
        kit.assert_refused(&nested(70), "line 1: nested deeper than the limit of 64 levels");
    }
}
