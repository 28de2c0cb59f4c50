//! Rows with named fields: CSV, JSON Lines and JSON arrays.

use super::*;
use crate::format::Carrier;

#[test]
fn any_delimiter_quoting_and_letter_case_reads() {
    for kit in kits() {
        for (delimiter, quote) in [",", ";", "\t", ", "].into_iter().flat_map(|it| [(it, ""), (it, "\"")]) {
            let row = |fields: [&str; 4]| {
                let [id, solution, puzzle, regions] = fields.map(|field| format!("{quote}{field}{quote}{delimiter}"));
                kit.text(&format!("{id}{solution}{puzzle}⟨{regions}⟩\r\n"))
            };
            let header = row(["Id", "ANSWER", "Quizzes", "regions"]);
            let rows = [row(["1", "«S»", "«A»", "R"]), row([""; 4]), header.clone(), row(["#2", "", "«B zeros»", "R"])];
            let text = [row(["Export, May", "", "", ""]), header.clone(), rows.concat()].concat();
            kit.assert_solutions(&text, &["«A»", "«B»"], &["«S»", ""]);
            let outcome = kit.read(&text);
            assert_eq!(
                outcome.carrier,
                Carrier::Csv { delimiter: delimiter.as_bytes()[0], header: header.into_bytes() }
            );
            assert_eq!(outcome.records[0].raw.as_deref(), Some(rows[0].as_bytes()));
            assert_eq!((outcome.skipped, outcome.carried), (1, text.into_bytes()));
        }
    }
}

/// The same rows as CSV, as JSON Lines and as a JSON array. An empty field is null in JSON.
fn in_each_format(names: &[&str], rows: &[&[&str]]) -> [String; 3] {
    let member = |(name, text): (&&str, &&str)| {
        if text.is_empty() { format!("\"{name}\":null") } else { format!("\"{name}\":\"{text}\"") }
    };
    let object = |row: &&[&str]| {
        format!("{{{}⟨,\"regions\":\"R\"⟩}}", names.iter().zip(*row).map(member).collect::<Vec<_>>().join(","))
    };
    let objects: Vec<String> = rows.iter().map(object).collect();
    let csv: String = rows.iter().map(|row| row.join(",") + "⟨,R⟩\n").collect();
    [format!("{}⟨,regions⟩\n{csv}", names.join(",")), objects.join("\n"), format!("[{}]", objects.join(","))]
}

#[test]
fn every_format_chooses_the_same_columns() {
    /// The names, the rows, and each record's puzzle and solution.
    type Case<'a> = (&'a [&'a str], &'a [&'a [&'a str]], &'a [&'a str], &'a [&'a str]);
    let cases: [Case; 13] = [
        (&["out", "in"], &[&["«S»", "«A»"]], &["«A»"], &["«S»"]),
        (&["puzzle", "givens"], &[&["17", "«A»"]], &["«A»"], &[""]),
        (&["#", "puzzle", "twin"], &[&["1", "«A»", "«B»"]], &["«A»"], &[""]),
        (&["id", "solution"], &[&["1", "«S»"]], &["«S»"], &[""]),
        (&["puzzle", "solutions"], &[&["«A»", "1"]], &["«A»"], &[""]),
        (&["board", "start"], &[&["«S»", "«A»"]], &["«A»"], &["«S»"]),
        (&["puzzle", "guess", "solution"], &[&["«A»", "«T»", ""], &["«A»", "«T»", "«S»"]], &["«A»"; 2], &["", "«S»"]),
        (&["start", "end"], &[&["«B»", ""], &["«A»", "«T»"]], &["«B»", "«A»"], &["", "«T»"]),
        (&["grid", "full"], &[&["«A»", "«S short»"], &["«A»", "«S»"]], &["«A»"; 2], &["«cells-1» cells", "«S»"]),
        (&["puzzle", "solution"], &[&["«A»", "12"]], &["«A»"], &["2 cells, expected «cells»"]),
        (&["Puzzle", "Solution"], &[&["«A»", "Puzzle has no solution."]], &["«A»"], &[""]),
        (&["input", "output"], &[&["TBD", "«S»"], &["«A»", "«S»"]], &["'T' at column 1", "«A»"], &["«S»"; 2]),
        (&["prompt", "reply"], &[&["Solve «A» now", "From «A» I get «T»."]], &["«A»"], &["«T»"]),
    ];
    for kit in kits() {
        for (names, rows, puzzles, solutions) in cases {
            in_each_format(names, rows).iter().for_each(|text| kit.assert_solutions(text, puzzles, solutions));
        }
    }
}

#[test]
fn two_likely_columns_need_a_choice() {
    for kit in kits() {
        for names in [["left", "right"], ["puzzle", "board"]] {
            for text in in_each_format(&names, &[&["«A»", "«B»"], &["«O»", "«A»"]]) {
                kit.assert_refused(&text, "two columns could each be the puzzle");
                kit.column(&names[1].to_uppercase()).assert_reads(&text, &["«B»", "«A»"]);
                kit.column("1").assert_reads(&text, &["«A»", "«O»"]);
                kit.column("middle")
                    .assert_refused(&text, &format!("no column is called 'middle'; there are '{}'", names[0]));
                kit.column("5").assert_refused(&text, "there is no column 5");
            }
        }
        kit.column("puzzle").assert_reads("puzzle;time, in s, median\n«A»⟨ R⟩;3\n", &["«A»"]);
        kit.column("puzzle").assert_refused("«A»", "no column is called 'puzzle'");
        kit.column("puzzle").assert_refused("«A rows»", "no column is called 'puzzle'");
    }
}

#[test]
fn a_role_is_a_path() {
    let chat = |turns: &[(&str, &str)]| {
        let turns: Vec<_> =
            turns.iter().map(|(role, text)| format!(r#"{{"role":"{role}","content":"{text}"}}"#)).collect();
        format!("[{}]", turns.join(","))
    };
    let few_shots = chat(&[
        ("system", "Solve."),
        ("user", "«B»"),
        ("assistant", "«S»"),
        ("user", "Now:\\n«A escaped»"),
        ("assistant", "«T»"),
    ]);
    for kit in kits() {
        for row in [
            format!(r#"{{"messages":{few_shots}}}"#),
            few_shots.clone(),
            format!(
                r#"{{"prompt":{},"truth":{{"puzzle":"«A»⟨ R⟩","solution":«T nested»}}}}"#,
                chat(&[("user", "«A nested»")])
            ),
            r#"{"puzzle":"«A»⟨ R⟩","solution":["«T»"]}"#.to_owned(),
            r#"{"puzzle":«A nulls»⟨,"regions":"R"⟩,"solution":{"grid":"«T»"},"history":["«B»","«O»"]}"#.to_owned(),
            r#"{"text":"Question:\n«A escaped»Answer:\n«T escaped»"}"#.to_owned(),
            r#"[7,"«A»⟨ R⟩","«T»"]"#.to_owned(),
        ] {
            for (text, carrier) in
                [(format!("{row}\n{row}"), Carrier::JsonLines), (format!("[{row},{row}]"), Carrier::JsonArray)]
            {
                kit.assert_solutions(&text, &["«A»"; 2], &["«T»"; 2]);
                assert_eq!(kit.read(&text).carrier, carrier);
            }
        }
        let row = r#"{"puzzle":"«B»","meta":{"puzzle":"«A»⟨ R⟩","one":"«S»","two":"«T»"}}"#;
        let mut chosen = kit.column("meta.puzzle");
        chosen.options.solution_column = Some("meta.two".into());
        chosen.assert_solutions(row, &["«A»"], &["«T»"]);
        kit.column("meta.grid").assert_refused(row, "no column is called 'meta.grid'");
        kit.assert_reads(
            r#"{"prompt":"Like this:\n«B escaped»Now:\n«A escaped»"}"#,
            &["this text holds several puzzles"],
        );
    }
}

#[test]
fn a_row_may_state_its_own_rules() {
    let jigsaw = format!("{} {REGIONS}", NINE[0]);
    let rows: [&[&str]; 3] =
        [&[SIX[0], SIX[1], "6", "classic"], &[NINE[0], NINE[1], "9", "classic"], &[&jigsaw, NINE[1], "9x9", "Jigsaw"]];
    let [classic, ..] = kits();
    for text in in_each_format(&["puzzle", "solution", "size", "variant"], &rows).map(|text| classic.text(&text)) {
        let outcome = classic.read(&text);
        assert_eq!(said(&outcome), [SIX[0], NINE[0], NINE[0]]);
        assert_eq!(outcome.records[2].puzzle.as_ref().unwrap().view().regions(), Some(REGIONS));
        assert_eq!(outcome.records[0].solution.clone().map(spelled).as_deref(), Some(SIX[1]));
        for (place, mut kit) in kits().into_iter().enumerate() {
            (kit.options.fixes_size, kit.options.fixes_variant) = (true, true);
            let is_contradicted = |cause: &String| cause.starts_with("the row says that it is");
            assert_eq!(said(&kit.read(&text)).iter().position(|it| !is_contradicted(it)), Some([1, 0, 2][place]));
        }
    }
    for kit in kits() {
        for text in in_each_format(&["puzzle", "size", "variant"], &[&["«A»", "4", "large print"]]) {
            kit.assert_reads(&text, &["«A»"]);
        }
    }
}

#[test]
fn a_row_that_names_constraints_and_lacks_them_is_not_read_without() {
    for kit in kits() {
        for text in in_each_format(&["puzzle", "variant"], &[&["«A»", "Anti-King"], &["«B»", "plain"]]) {
            kit.assert_reads(&text, &["the row says that it is anti-king, but has no constraints", "«B»"]);
        }
    }
}

#[test]
fn rules_that_only_some_rows_have_are_never_passed_over() {
    let [kit, ..] = kits();
    let with = |puzzle: &str| format!(r#"{{"puzzle":{puzzle},"constraints":".Cage~99~R1C1"}}"#);
    let rows = [with("null"), r#"{"puzzle":"«A»"}"#.into(), with("\"«A»\"")];
    for text in [rows.join("\n"), format!(r#"{{"games":[{}]}}"#, rows.join(","))] {
        assert_eq!(kit.read(&text).puzzles().iter().map(Result::is_ok).collect::<Vec<_>>(), [false, true, false]);
    }
}

#[test]
fn a_damaged_row_is_malformed_even_if_it_is_the_first() {
    for kit in kits() {
        for (row, cause) in [
            ("1,,«S»", "the puzzle's field is empty"),
            ("1,oops,", "'o' at column 1"),
            ("1,5.3E+«cells-1»,5.3E+«cells-1»", "a spreadsheet turned"),
            ("1,\"«A short»,«S»", "«cells-1» cells"),
        ] {
            let text = format!("id,puzzle,solution\n{row}\n2,«A»⟨ R⟩,\n{row}\n3,\"«B»⟨ R⟩\",\n");
            kit.assert_reads(&text, &[cause, "«A»", cause, "«B»"]);
        }
        kit.assert_reads(
            "id,puzzle,solution\n1,«A»⟨ R⟩,\n«A»,«S»⟨ R⟩\nTotal\n",
            &["«A»", "2 fields, expected 3", "there is no puzzle at 'puzzle'"],
        );
        let cut = format!("puzzle,full\n«A»⟨ R⟩,{}\n«A»⟨ R⟩,«S»\n", &kit.boards[1][..24]);
        kit.assert_solutions(&cut, &["«A»"; 2], &["24 cells, expected «cells»", "«S»"]);
        kit.assert_reads("id,puzzle\n1,oops,\n2,«A»⟨ R⟩,\n", &["'o' at column 1", "«A»"]);
    }
}

#[test]
fn a_damaged_json_row_is_one_malformed_record() {
    for kit in kits() {
        let (good, rows) = (r#"{"puzzle":"«A»"⟨,"regions":"R"⟩}"#, kit.text("«A nested»"));
        let holding = |value: String| format!(r#"{{"puzzle":{value}}}"#);
        for (damaged, cause) in [
            (holding("\"«A short»\"".into()), "«cells-1» cells, expected «cells»"),
            (holding("null".into()), "the puzzle is null"),
            ("{\"id\":1}".into(), "there is no puzzle at 'puzzle'"),
            (holding(format!("[[{}", &rows[4..])), "row 1: «side-1» cells, expected «side»"),
            (holding(format!("[{}", &rows[2 * kit.side() + 3..])), "«side-1» rows, expected «side»"),
            (holding(format!("[[1{}", &rows[2..])), "row 1: '1"),
            (holding("[[1,0,0,4],[0,0,2,0],[0,3,0,0],[4,0,0,1]]".into()), "this looks like a 4×4 board"),
            (holding("oops".into()), "not valid JSON at column 11"),
            (r#"{"puzzle":"«A»}"#.into(), "not valid JSON"),
        ] {
            for text in [
                format!("{damaged}\n{good}\n{good}\n{damaged}\n"),
                format!("[\n{damaged},\n{good},\n{good},\n{damaged}\n]"),
            ] {
                kit.assert_reads(&text, &[cause, "«A»", "«A»", cause]);
            }
        }
        kit.assert_reads(
            &format!("{{\"id\":\n{good}\n{good}\noops\n{good}"),
            &["not valid", "«A»", "«A»", "not valid", "«A»"],
        );
        kit.assert_reads(&format!("[{good},{good}"), &["«A»", "«A»", "the input ends before the array's ']'"]);
    }
}

#[test]
fn a_quoted_field_may_span_lines_but_a_stray_quote_swallows_no_row() {
    for kit in kits() {
        let text = "note,puzzle\n\"one\n\n\"\"two\"\", 3\",«A»⟨ R⟩\nx,\"«B rows»\"\ny,«A»⟨ R⟩\n";
        let outcome = kit.assert_reads(text, &["«A»", "«B»", "«A»"]);
        assert_eq!(outcome.records[0].columns[0], ("note".to_owned(), "one\n\n\"two\", 3".to_owned()));
        assert_eq!(outcome.records.iter().map(|it| it.line as usize).collect::<Vec<_>>(), [2, 5, 6 + kit.side()]);
        kit.assert_reads("puzzle⟨,regions⟩,note\n«A»⟨,R⟩,\"open\n«B»⟨,R⟩,x\n«O»⟨,R⟩,shut\"\n", &["«A»", "«B»", "«O»"]);
        let reply = "puzzle⟨,regions⟩,reply\n«A»⟨,R⟩,\"Given\n«A», so, then\n«S»\"\n«B»⟨,R⟩,\"open\n";
        kit.assert_reads(&format!("{reply}«O»⟨,R⟩,x\n«A»⟨,R⟩,y\n"), &["«A»", "«B»", "«O»", "«A»"]);
        let late = "puzzle⟨,regions⟩,note\n«A»⟨,R⟩,x\n«B»⟨,R⟩,\"1\n\"\"\n3\"\n«O»⟨,R⟩,\"\n\"\n«A»⟨,R⟩,\"open";
        kit.assert_reads(late, &["«A»", "«B»", "«O»", "«A»"]);
        let printed = |board: &str| format!("\"{}\"", kit.text(board).replace(',', " "));
        for (header, id) in [("id,puzzle", "0,"), (",puzzle", "0,"), ("puzzle", "")] {
            let text = format!("{header}\n{id}{}\n{id}{}\n", printed("«A tall»"), printed("«B tall»"));
            kit.assert_reads(&text, &["«A bare»", "«B bare»"]);
        }
    }
}

#[test]
fn a_column_for_each_cell_reads() {
    for kit in kits() {
        let cells = kit.notation().cells();
        let names = |stem: &str| (0..cells).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
        for blank in ["0", "", "."] {
            let [a, solved, b] = kit.boards.map(|board| fill(&vec!["?"; cells].join(","), board, blank));
            kit.assert_reads(&format!("{a}\n{b}\n").replace(',', "\t"), &["«A bare»", "«B bare»"]);
            kit.assert_reads(&format!("Title\neasy,{a}⟨,R⟩\nhard,{b}⟨,R⟩\n"), &["«A»", "«B»"]);
            kit.assert_reads(&format!(",{}⟨,regions⟩\n0,{a}⟨,R⟩\n1,{b}⟨,R⟩\n", names("")), &["«A»", "«B»"]);
            kit.assert_solutions(
                &format!("id,{},{}⟨,regions⟩\n1,{a},{solved}⟨,R⟩\n", names("p"), names("s")),
                &["«A»"],
                &["«S»"],
            );
            kit.assert_solutions(&format!("{},solution⟨,regions⟩\n{a},«S»⟨,R⟩\n", names("c")), &["«A»"], &["«S»"]);
            let shifted = format!("{},level\n{a},3\n{},3\n1,{a},3\n", names("c"), &a[2..]);
            kit.assert_reads(&shifted, &["«A bare»", "«cells» fields, expected «cells+1»", "«cells+2» fields"]);
        }
        let padded = format!("Week 1{}\n{}\n«A fields»\n", ",".repeat(cells - 1), names("c"));
        assert_eq!(kit.assert_reads(&padded, &["«A bare»"]).skipped, 1);
        let cut = kit.text("«A fields»")[..2 * (cells * 2 / 3) - 1].to_owned();
        kit.assert_reads(&format!("{cut}\n«B fields»\n"), &[&format!("{} fields", cells * 2 / 3), "«B bare»"]);
        kit.column("2").assert_reads("1,«A fields»⟨,R⟩", &["«A»"]);
        let numbered = format!("7,{}\n", fill(&vec!["?"; cells].join(","), kit.boards[2], ""));
        kit.assert_refused(&numbered, &kit.text("a row with no header has «cells+1» cells"));
        let mut sorted: Vec<String> = names("c").split(',').map(String::from).collect();
        sorted.sort();
        let reversed: Vec<_> = names("c").split(',').rev().map(String::from).collect();
        let square = |cell: usize| format!("{}{}", char::from(b'A' + (cell / kit.side()) as u8), cell % kit.side() + 1);
        let mut squares: Vec<_> = (0..cells).map(square).collect();
        kit.assert_reads(&format!("{}\n«A fields»\n", squares.join(",")), &["«A bare»"]);
        squares.swap(0, 1);
        for names in [sorted, reversed, squares] {
            kit.assert_refused(&format!("{}\n«A fields»\n", names.join(",")), "not in the order of their numbers");
        }
        let across = (0..cells).map(|cell| format!("x{}y{}", cell % kit.side(), cell / kit.side()));
        kit.assert_reads(&format!("{}\n«A fields»\n", across.collect::<Vec<_>>().join(",")), &["«A bare»"]);
    }
}

#[test]
fn a_header_alone_is_an_empty_table() {
    for kit in kits() {
        let outcome = kit.assert_reads("index,puzzle\n", &[]);
        assert_eq!((outcome.carried, outcome.skipped), (b"index,puzzle\n".to_vec(), 0));
        assert_eq!(kit.assert_reads("[\n]\n", &[]).skipped, 0);
    }
}

#[test]
fn r_s_row_names_do_not_shift_the_columns() {
    for kit in kits() {
        for quote in ["", "\""] {
            let text = "'puzzle'\t'solution'⟨\t'regions'⟩\n'1'\t'«A»'\t'«S»'⟨\t'R'⟩\n'2'\t'«B»'\t''⟨\t'R'⟩\n";
            kit.assert_solutions(&text.replace('\'', quote), &["«A»", "«B»"], &["«S»", ""]);
        }
    }
}

#[test]
fn a_reply_may_have_a_word_of_any_length() {
    for kit in kits() {
        let row = format!(r#"{{"puzzle":"«A»⟨ R⟩","solution":"I get {}. So «S»."}}"#, "a".repeat(70_000));
        let outcome = probe::drain(crate::format::Reader::of_puzzle(&kit.text(&row), &kit.options), 1 << 20);
        assert_eq!(outcome.records[0].solution.clone().map(spelled).as_deref(), Some(kit.boards[1]));
    }
}

/// Each of these lines would start a search through all the rest.
#[test]
fn repeated_titles_and_chained_quotes_are_read_once() {
    let [kit, ..] = kits();
    let read = |text: String| probe::drain(crate::format::Reader::of_puzzle(&kit.text(&text), &kit.options), 1 << 20);
    let titled = read("foo\n".repeat(30_000) + "«A»\n");
    assert_eq!((said(&titled), titled.skipped), (vec![kit.text("«A»")], 30_000));
    let quoted = read(format!("puzzle,note\n«A»,x\n{}«B»,x\n", "x\",\"y\n".repeat(10_000)));
    assert_eq!((quoted.records.len(), said(&quoted).last()), (10_002, Some(&kit.text("«B»"))));
}
