//! A puzzle a line.

use super::*;
use crate::format::{Carrier, Reader};

#[test]
fn text_may_stand_before_and_after() {
    let shapes = [
        "? 7.2",
        "00a1 ?  9.1",
        "Puzzle #12: ?",
        "? #Hard",
        "?;11.8;a;b",
        "?:1",
        "'?'",
        "=\"?\"",
        "1. ? // x",
        "x/?bd=?",
    ];
    for kit in kits() {
        for shape in shapes {
            let (before, after) = shape.rsplit_once('?').unwrap();
            let outcome =
                kit.assert_reads(&format!("{before}«A»⟨ R⟩{after}\n{before}«B»⟨ R⟩{after}\n"), &["«A»", "«B»"]);
            assert!(outcome.records[1].raw.is_some(), "{shape}");
        }
        kit.assert_reads("«A»⟨ R⟩ # a twin of «B»", &["«A»"]);
        let remark = "as it was printed in the paper on a Sunday, long ago, with no name on it";
        kit.assert_solutions(&format!("«A»⟨ R⟩ {remark}\n«A»⟨ R⟩ {remark} «S»\n"), &["«A»"; 2], &["", "«S»"]);
        kit.assert_reads(&format!("«A»⟨ R⟩\n«A»⟨ R⟩ {remark} «B»\n"), &["«A»", "two columns could each be the puzzle"]);
        kit.assert_reads("Can you solve «A zeros»?⟨ R⟩", &["«A»"]);
    }
}

#[test]
fn every_sign_for_empty_and_every_grouping_reads() {
    for kit in kits() {
        let ([a, solved, b], side) = (kit.boards, kit.side());
        for blank in ["0", "_", "-", "*", "x", "X", "?", "·"] {
            kit.assert_reads(&format!("{}⟨ R⟩\n{}⟨ R⟩\n", a.replace('.', blank), b.replace('.', blank)), &[a, b]);
        }
        let grouped = |width: usize, between: &str| vec!["?".repeat(width); side * side / width].join(between);
        for (width, between) in [(1, " "), (1, ", "), (side, " "), (side, "/"), (side, "|"), (3, " ")] {
            let template = grouped(width, between);
            kit.assert_reads(&format!("{}⟨ R⟩\n{}⟨ R⟩\n", fill(&template, a, "0"), fill(&template, b, ".")), &[a, b]);
            kit.assert_reads(&(fill(&template, solved, "0") + "⟨ R⟩"), &[solved]);
        }
        let floats = vec!["?.000000000000000000e+00"; side * side].join(" ");
        kit.assert_reads(&format!("{}⟨ R⟩\n{}⟨ R⟩\n", fill(&floats, a, "0"), fill(&floats, b, "0")), &[a, b]);
    }
}

#[test]
fn a_title_is_skipped_but_later_prose_is_malformed() {
    for kit in kits() {
        let text = "2024-01-15\nMy puzzles\n# one\n\n«A»⟨ R⟩\n// two\n , ,\noops\n«B»⟨ R⟩\n";
        let outcome = kit.assert_reads(text, &["«A»", "'o' at column 1", "«B»"]);
        assert_eq!(outcome.records.iter().map(|record| record.line).collect::<Vec<_>>(), [5, 8, 9]);
        assert_eq!((outcome.skipped, outcome.carried), (2, kit.text(text).into_bytes()));
        assert_eq!(kit.assert_reads("2\n«A»⟨ R⟩\n2\n", &["«A»", "1 cell, expected «cells»"]).skipped, 0);
        assert_eq!(kit.assert_reads("No puzzle here.\n", &[]).skipped, 1);
        for title in [
            "[Easy puzzles]",
            "[1] Easy",
            "{draft}",
            "Sudoku, hard",
            &"-".repeat(81),
            "<b>Easy</b>",
            "From 192.168.0.1",
        ] {
            let outcome = kit.assert_reads(&format!("{title}\n«A»⟨ R⟩\nx «B»⟨ R⟩\n"), &["«A»", "«B»"]);
            assert_eq!(outcome.carrier, Carrier::Lines, "{title}");
        }
    }
}

#[test]
fn damage_is_named_in_the_first_line_as_in_any_other() {
    for kit in kits() {
        let ([a, _, b], cells) = (kit.boards, kit.notation().cells());
        let dropped = b.replace('.', "0").trim_start_matches('0').to_owned();
        for (line, cause) in [
            ("«A short»", "«cells-1» cells, expected «cells»"),
            (&a[..18], "18 cells, expected «cells»"),
            ("«A»1", "«cells+1» cells, expected «cells»"),
            (&format!("{}q{}", &a[..16], &a[17..]), "'q' at column 17"),
            (&a.replace('.', "o"), "'o' at column 3"),
            ("4.3E+«cells-3»", "a spreadsheet turned the puzzle into the number 4.3E+«cells-3»"),
            ("4,30209E+«cells-3»", "a spreadsheet turned"),
            (
                &dropped,
                &format!("{} cells, expected {cells}; a spreadsheet may have dropped its leading zeros", dropped.len()),
            ),
            ("1..4..2..3..4..1", "16 cells, expected «cells»; this looks like a 4×4 board"),
            (&"A.1G".repeat(64), "256 cells, expected «cells»; this looks like a 16×16 board"),
        ] {
            kit.assert_reads(&format!("{line}\n«A»⟨ R⟩\n{line}\n«B»⟨ R⟩\n"), &[cause, a, cause, b]);
        }
    }
}

#[test]
fn a_second_board_is_the_solution_or_an_ambiguity() {
    for kit in kits() {
        for line in ["«A»,«S»⟨,R⟩", "«A»⟨ R⟩:1:«S»", "«S» «A»⟨ R⟩", "7 «A»⟨ R⟩ «S»"] {
            kit.assert_solutions(&format!("{line}\n{line}"), &["«A»"; 2], &["«S»"; 2]);
        }
        let spaced = |board| fill(&vec!["?"; kit.notation().cells()].join(" "), board, "0");
        let both = format!("{} {}⟨ R⟩", spaced(kit.boards[0]), spaced(kit.boards[1]));
        for line in ["«A fields»;«T»⟨;R⟩", "1;\"«A fields»\";«T»⟨;R⟩"] {
            kit.assert_solutions(line, &["«A»"], &["«T»"]);
        }
        kit.assert_solutions(&both, &["«A»"], &["«S»"]);
        kit.assert_reads(&format!("«A»{}", " «S»".repeat(20)), &["more than one puzzle on this line"]);
        kit.assert_solutions("«A»⟨,R⟩,«S short»", &["«A»"], &["«cells-1» cells, expected «cells»"]);
        kit.assert_solutions("«A»⟨,R⟩,5.3E+«cells-1»\n«A»⟨,R⟩,«S»", &["«A»"; 2], &["a spreadsheet", "«S»"]);
        kit.assert_reads("«A»,«B»⟨,R⟩\n", &["two columns could each be the puzzle"]);
        kit.column("2").assert_reads("«A»,«B»⟨,R⟩\n", &["«B»"]);
    }
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    for kit in kits() {
        for damaged in ["«A short»", &kit.boards[0][..30], "oops", "", "5.3E+«cells-1»"] {
            let (sound, damaged) = ("«A»,«S»⟨,R⟩\n", format!("{damaged},«S»⟨,R⟩\n"));
            let are_sound = |text: String| kit.read(&text).puzzles().iter().map(Result::is_ok).collect::<Vec<_>>();
            assert_eq!(are_sound(format!("{sound}{damaged}")), [true, false], "{damaged}");
            assert_eq!(are_sound(format!("{damaged}{sound}")), [false, true], "{damaged}");
            assert_eq!(are_sound(format!("{damaged}«A»⟨,R⟩\n{sound}")), [false, true, true], "{damaged}");
        }
        kit.assert_reads("«A»⟨ R⟩\nSolution: «S»⟨ R⟩\n", &["«A»", "a solution, but no puzzle"]);
    }
}

#[test]
fn pencilmarks_keep_exactly_their_candidates_and_are_classic() {
    let marks = format!("1.3......{}", "123456789".repeat(80));
    let hodoku = format!(":0000:1:+5{}:112 999:::", ".".repeat(80));
    let [classic, six, jigsaw] = kits();
    classic.assert_reads(&format!("{marks}\n{} note\n", marks.replace('.', "0")), &[&marks, &marks]);
    classic.assert_reads(
        &format!("3{}\n{}", &marks[1..], &marks[1..]),
        &["'3' at column 1", "728 pencilmarks, expected 729"],
    );
    let found = &said(&classic.read(&hodoku))[0];
    let cells = [&found[..9], &found[9..18], &found[18..27], &found[720..]];
    assert_eq!(cells, ["....5....", ".234.6789", "1234.6789", "12345678."]);
    classic.assert_reads(&hodoku.replace("112", "12"), &["a deleted candidate"]);
    for kit in [six, jigsaw] {
        kit.assert_reads(&format!("«A»⟨ R⟩\n{marks}\n"), &["«A»", "pencilmarks are read only for classic 9×9"]);
    }
}

#[test]
fn regions_are_never_passed_over() {
    let digits: String = REGIONS.bytes().map(|letter| char::from(letter - b'A' + b'1')).collect();
    let [classic, six, jigsaw] = kits();
    for regions in [REGIONS, &digits] {
        for text in ["«A» R\n", "«A»,«S»\n«A»,R\n", "puzzle,layout\n«A»,R\n", r#"{"puzzle":"«A»","regions":"R"}"#]
        {
            let text = text.replace('R', regions);
            assert!(said(&classic.read(&text)).last().unwrap().starts_with("this looks like a jigsaw"), "{text}");
            let last = jigsaw.read(&text).puzzles().pop().unwrap().unwrap();
            assert_eq!(last.view().regions(), Some(regions));
        }
    }
    six.assert_reads("«A» AAAABBAABBBBCCCDDDCCCDDDEEEFFFEEEFFF\n", &["this looks like a jigsaw"]);
}

#[test]
fn a_zero_beside_another_sign_for_empty_may_be_a_digit() {
    for kit in kits() {
        let from_zero: String =
            kit.boards[0].bytes().map(|cell| if cell == b'.' { '-' } else { char::from(cell - 1) }).collect();
        kit.assert_reads(&format!("{from_zero}⟨ R⟩\n"), &["0 could be an empty cell or the first of the digits"]);
    }
}

#[test]
fn qqwing_s_remarks_are_not_records() {
    let remarks = "The solution to the puzzle is unique.\nTime: 6.3 milliseconds\nNumber of Givens: 25\nDifficulty: Easy\n\
                   12. Round: 2 - Mark given (Row: 1 - Column: 1 - Value: 7)\n";
    for kit in kits() {
        let text = format!("«A»⟨ R⟩\n{remarks}«B»⟨ R⟩\n2 puzzles generated in 0.01 seconds.\n");
        assert_eq!(kit.assert_reads(&text, &["«A»", "«B»"]).skipped, 6);
        let counts = "Number of Naked Pairs: 0\nNumber of Hidden Pairs: 0\nNumber of Backtracks: 1\n";
        assert_eq!(kit.assert_reads(&format!("«A rows»\n{counts}«B rows»"), &["«A»", "«B»"]).skipped, 3);
    }
}

#[test]
fn from_line_takes_no_line_for_a_title() {
    for kit in kits() {
        kit.from(InputFormat::Line).assert_reads("title\n«A»⟨ R⟩\n", &["'t' at column 1", "«A»"]);
    }
}

#[test]
fn text_given_as_a_puzzle_is_always_a_record() {
    for kit in kits() {
        let cases =
            [("", "0 cells, expected «cells»"), ("123", "3 cells"), ("hello", "'h' at column 1"), ("«A»⟨ R⟩", "«A»")];
        for (text, expected) in cases {
            let outcome = probe::drain(Reader::of_puzzle(&kit.text(text), &kit.options), 1);
            assert!(matches!(&said(&outcome)[..], [only] if only.starts_with(&kit.text(expected))), "{text}");
            assert_eq!(outcome.skipped, 0);
        }
    }
}

#[test]
fn neither_a_number_nor_a_spreadsheet_s_error_begins_a_comment() {
    for kit in kits() {
        let text = "#1 «A»⟨ R⟩\n#2: «B»⟨ R⟩\n#3 is lost\n#«A»\n# 4 «A»\n#5. «B»⟨ R⟩\n#6 (very hard) «A»⟨ R⟩\n";
        kit.assert_reads(text, &["«A»", "«B»", "«B»", "«A»"]);
        kit.assert_reads("«A»⟨ R⟩\n#N/A\n«B»⟨ R⟩\n", &["«A»", "a spreadsheet's error, #N/A", "«B»"]);
        kit.assert_reads("puzzle,grade\n«A»⟨ R⟩,easy\n#REF!,easy\n", &["«A»", "a spreadsheet's error, #REF!"]);
    }
}

#[test]
fn a_lost_line_end_does_not_hide_the_next_puzzle() {
    for kit in kits() {
        let expected = ["«A»", "more than one puzzle on this line", "«A»"];
        for (header, row) in
            [("", "«A»⟨ R⟩ 1.2 "), ("", "«A»⟨ R⟩ #easy"), ("", "«A»⟨,R⟩,«S»"), ("id,puzzle,grade\n", "1,«A»⟨ R⟩,easy")]
        {
            let joined = kit.read(&format!("{header}{row}\n{row}{row}\n{row}\n"));
            assert_eq!(joined.puzzles().iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{row}");
        }
        kit.assert_reads("«A»⟨ R⟩\n«A»⟨ R⟩ «B»⟨ R⟩\n«A»⟨ R⟩\n", &expected);
        kit.assert_reads("puzzle⟨,regions⟩,solution\n«A»⟨,R⟩,«S»\n«A»⟨,R⟩,«S»«A»⟨,R⟩,«S»\n«A»⟨,R⟩,«S»\n", &expected);
    }
}

#[test]
fn the_text_beside_a_puzzle_is_its_fields() {
    for kit in kits() {
        for (line, expected) in [
            ("«A»⟨;R⟩;11.8;\"a;b\"", "puzzle=«A»⟨ regions=R⟩ column=11.8 column=a;b"),
            ("c0ffee «A»⟨ R⟩ 7.2 très dur", "column=c0ffee puzzle=«A»⟨ regions=R⟩ column=7.2 très dur"),
            ("«A»,,«S»⟨,R⟩", "puzzle=«A» column= solution=«S»⟨ regions=R⟩"),
        ] {
            let field = |(name, text): &(String, String)| format!("{}={text}", name.trim_end_matches(char::is_numeric));
            let fields: Vec<_> = kit.assert_reads(line, &["«A»"]).records[0].columns.iter().map(field).collect();
            assert_eq!(fields.join(" "), kit.text(expected));
        }
    }
}

#[test]
fn a_long_line_of_spaced_digits_is_one_malformed_record() {
    for kit in kits() {
        let outcome = probe::drain(Reader::of_puzzle(&"1 2 3 4 ".repeat(25_000), &kit.options), 1 << 16);
        assert_eq!(said(&outcome), [kit.text("100000 cells, expected «cells»")]);
    }
}

#[test]
fn constraints_fit_their_board_or_are_named() {
    let [kit, ..] = kits();
    let rows: Vec<&str> = (0..9).map(|row| &kit.boards[0][9 * row..][..9]).collect();
    let line = format!("7 {} \".Cage~8~R1C1~R1C2\" {}", rows[..4].join(" "), rows[4..].join(" "));
    kit.assert_reads(&line, &["45 cells, expected 81"]);
    let smaller = "Puzzle 1: .Shape~6x6.Cage~3~R1C1~R1C2\nSolution 1: «S»\n";
    kit.assert_solutions(smaller, &[&".".repeat(36)], &["81 cells, expected 36"]);
}

#[test]
fn titles_with_commas_make_no_table() {
    for kit in kits() {
        let outcome = kit.assert_reads("Hello, all\nHere they are, at last\n«A»⟨ R⟩\n«B»⟨ R⟩\n", &["«A»", "«B»"]);
        assert_eq!(outcome.skipped, 2);
    }
}

#[test]
fn a_puzzle_is_no_solution_where_two_lines_are_joined() {
    for kit in kits() {
        let line = "Puzzle: «A»⟨ R⟩ -> «S»";
        kit.assert_reads(&format!("{line}\n{line}{line}\n"), &["«A»", "more than one puzzle"]);
    }
}
