//! Tables with a puzzle in each row.

use super::*;

#[test]
fn any_delimiter_quoting_and_letter_case_reads() {
    for delimiter in [",", ";", "\t", ", "] {
        for quote in ["", "\""] {
            let row = |fields: &[&str]| {
                fields.iter().map(|field| format!("{quote}{field}{quote}")).collect::<Vec<_>>().join(delimiter) + "\r\n"
            };
            let header = row(&["Id", "ANSWER", "Quizzes", ""]);
            let rows =
                [row(&["1", A_SOLVED, A, ""]), row(&["", "", "", ""]), header.clone(), row(&["#2", "", &zeros(B), ""])];
            let outcome =
                assert_reads([row(&["Export, May", "", "", ""]), header.clone(), rows.concat()].concat(), &[A, B]);
            assert_eq!(solution(&outcome).unwrap(), A_SOLVED);
            assert_eq!((outcome.header, outcome.skipped), (Some(header.into_bytes()), 1));
            assert_eq!(outcome.records[0].raw.as_deref(), Some(rows[0].as_bytes()));
            assert_eq!(outcome.records[1].solution, None);
        }
    }
}

#[test]
fn content_finds_the_column_where_names_do_not() {
    assert_eq!(solution(&assert_reads(format!("out,in\n{A_SOLVED},{A}\n"), &[A])).unwrap(), A_SOLVED);
    assert_reads(format!("puzzle,givens\n17,{A}\n"), &[A]);
    assert_reads(format!("#,puzzle,twin\n1,{A},{B}\n"), &[A]);
    assert_reads(format!("id,solution\n1,{A_SOLVED}\n"), &[A_SOLVED]);
    assert_eq!(solution(&assert_reads(format!("puzzle,solutions\n{A},1\n"), &[A])), None);
}

#[test]
fn two_likely_columns_need_a_choice() {
    for header in ["left,right", "puzzle,board"] {
        assert_refused(read(format!("{header}\n{A},{B}\n")), "two columns could each be the puzzle");
    }
    let table = format!("left,right\n{A},{B}\n");
    assert_eq!(said(&read_with(&table, &column("RIGHT"))), [B]);
    assert_eq!(said(&read_with(&table, &column("1"))), [A]);
    assert_refused(read_with(&table, &column("middle")), "no column is called 'middle'; there are 'left', 'right'");
    assert_refused(read_with(&table, &column("3")), "there is no column 3");
    assert_refused(read_with(A, &column("puzzle")), "no column is called 'puzzle'");
}

#[test]
fn a_damaged_row_is_malformed_even_if_it_is_the_first() {
    for (row, cause) in [
        (format!("1,,{A_SOLVED}"), "the puzzle's field is empty"),
        ("1,oops,".to_owned(), "'o' at column 1"),
        ("1,5.3E+80,5.34679E+80".to_owned(), "a spreadsheet turned"),
        (format!("1,\"{},{A_SOLVED}", &A[1..]), "80 cells"),
    ] {
        assert_reads(format!("id,puzzle,solution\n{row}\n2,{A},\n{row}\n3,\"{B}\",\n"), &[cause, A, cause, B]);
    }
    assert_reads(
        format!("id,puzzle,solution\n1,{A},\n{A},{A_SOLVED}\nTotal\n"),
        &[A, "2 fields, expected 3", "1 field"],
    );
}

#[test]
fn a_quoted_field_may_span_lines() {
    let grid = fill(&"?????????\n".repeat(9), B, ".");
    let outcome =
        assert_reads(format!("note,puzzle\n\"one\n\n\"\"two\"\", 3\",{A}\nx,\"{grid}\"\ny,{A}\n"), &[A, B, A]);
    assert_eq!(outcome.records[0].columns, [("note".to_owned(), "one\n\n\"two\", 3".to_owned())]);
    assert_eq!(outcome.records.iter().map(|record| record.line).collect::<Vec<_>>(), [2, 5, 15]);
}

#[test]
fn a_column_for_each_cell_reads() {
    let names = |stem: &str| (0..81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    for blank in ["0", "", "."] {
        let [a, b, solved] = [A, B, A_SOLVED].map(|puzzle| fill(&cells(81, ","), puzzle, blank));
        assert_reads(format!("{a}\n{b}\n").replace(',', "\t"), &[A, B]);
        assert_reads(format!("Title\neasy,{a}\nhard,{b}\n"), &[A, B]);
        assert_reads(format!("{}\n{a}\n{b}\n", names("")), &[A, B]);
        assert_reads(format!(",{}\n0,{a}\n1,{b}\n", names("")), &[A, B]);
        let outcome = assert_reads(format!("id,{},{}\n1,{a},{solved}\n", names("p"), names("s")), &[A]);
        assert_eq!(solution(&outcome).unwrap(), A_SOLVED);
        assert_reads(format!("{}\n{a}\n{}\n1,{a}\n", names("c"), &a[2..]), &[A, "80 fields", "82 fields"]);
        assert_reads(format!("{}\n{a}\n", &a[2..]), &["80 cells", A]);
    }
    assert_reads(fill(&"?,".repeat(81), A, "0"), &[A]);
    assert_eq!(said(&read_with(format!("1,{}", fill(&cells(81, ","), A, "0")), &column("2"))), [A]);
}

#[test]
fn a_header_alone_is_an_empty_table() {
    let outcome = assert_reads("index,puzzle\n", &[]);
    assert_eq!((outcome.header, outcome.skipped), (Some(b"index,puzzle\n".to_vec()), 0));
}

#[test]
fn columns_with_no_header_are_numbered() {
    let outcome = assert_reads(format!("{A};11.8;tax\n"), &[A]);
    assert_eq!(outcome.records[0].columns, [("column2".into(), "11.8".into()), ("column3".into(), "tax".into())]);
}

#[test]
fn qqwing_s_excuse_is_no_stored_solution() {
    assert_eq!(solution(&assert_reads(format!("Puzzle,Solution,\n{A},Puzzle has no solution.,\n"), &[A])), None);
}

#[test]
fn r_s_row_names_do_not_shift_the_columns() {
    for quote in ["", "\""] {
        let text = format!("'puzzle'\t'solution'\n'1'\t'{A}'\t'{A_SOLVED}'\n'2'\t'{B}'\t''\n").replace('\'', quote);
        assert_eq!(solution(&assert_reads(text, &[A, B])).unwrap(), A_SOLVED);
    }
}

#[test]
fn a_cell_too_few_or_too_many_does_not_borrow_from_the_next_column() {
    let names: Vec<_> = (1..=81).map(|column| format!("c{column}")).collect();
    let row = fill(&cells(81, ","), A, "0");
    let text = format!("{},level\n{row},3\n{},3\n0,{row},3\n", names.join(","), &row[2..]);
    assert_reads(text, &[A, "81 fields, expected 82", "83 fields, expected 82"]);
}

#[test]
fn a_damaged_first_row_that_ends_in_a_delimiter_is_still_a_row() {
    assert_reads(format!("id,puzzle\n1,oops,\n2,{A},\n"), &["'o' at column 1", A]);
}

#[test]
fn a_field_may_hold_a_printed_array() {
    let array =
        |puzzle: &str| fill(&format!("\"[{}]\"", vec![format!("[{}]", cells(9, " ")); 9].join("\n ")), puzzle, "0");
    assert_reads(format!("id,puzzle\n0,{}\n1,{}\n", array(A), array(B)), &[A, B]);
    assert_reads(format!(",puzzle\n0,{}\n1,{}\n", array(A), array(B)), &[A, B]);
    assert_reads(format!("puzzle\n{}\n{}\n", array(A), array(B)), &[A, B]);
}
