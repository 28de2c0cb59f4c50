//! Grids, with a line for each row.

use super::*;

/// A template for [`Kit::grid`] from what stands at a row's ends, between cells and between boxes, from the rule between
/// bands, and from the edge above and below.
fn drawn(kit: &Kit, [left, space, bar, right]: [&str; 4], rule: &str, edge: &str) -> String {
    let (side, band) = (kit.side(), kit.notation().rules.size.box_shape().0);
    let row = format!("{left}{}{right}\n", vec![["?"; 3].join(space); side / 3].join(bar));
    format!("{edge}{}{edge}", vec![row.repeat(band); side / band].join(rule))
}

fn plain(kit: &Kit, between: &str) -> String {
    drawn(kit, ["", between, between, ""], "", "")
}

/// Templates, each with a way to write an empty cell in it.
pub fn styles(kit: &Kit) -> Vec<(String, &'static str)> {
    let (border, thin) = ("+-------+-------+\n", "╟───┼───┼───╫───╢\n");
    let mut styles = vec![
        (plain(kit, ""), "."),
        (plain(kit, ""), "-"),
        (plain(kit, " "), "0"),
        (drawn(kit, ["\t", " ", "  ", " "], "", ""), "_"),
        (drawn(kit, ["", "", " ", ""], "\n", ""), "x"),
        (drawn(kit, ["", "", "|", ""], "-----------\n", ""), "."),
        (drawn(kit, ["", "", "|", ""], "---+---+---\n", ""), "*"),
        (drawn(kit, [" ", " ", " | ", ""], "-------|-------|-------\n", ""), "."),
        (drawn(kit, ["", " ", " | ", ""], "- - - + - - - + - - -\n", ""), "0"),
        (drawn(kit, ["! ", " ", " ! ", " !"], border, border), "."),
        (drawn(kit, ["| ", " ", " | ", " |"], border, border), " "),
        (drawn(kit, ["│ ", " ", " │ ", " │"], "├───────┼───────┤\n", "┌───────┬───────┐\n"), "·"),
        (thin.to_owned() + &drawn(kit, ["║ ", " │ ", " ║ ", " ║"], "", "").replace('\n', &format!("\n{thin}")), " "),
        (drawn(kit, ["", ";", ";", ";"], "", ""), "0"),
        (drawn(kit, ["\"", "\"\t\"", "\"\t\"", "\""], "", ""), ""),
        (drawn(kit, ["{", ",", ",", "},"], "", ""), "0"),
    ];
    // Letters after these would stand in place of the last cell, or after a JSON value.
    if kit.regions.is_empty() {
        styles.push((drawn(kit, ["", " ", " |", ""], "------+------\n", ""), " "));
        styles.extend([(plain(kit, ","), ""), (drawn(kit, ["[", ", ", ", ", "]"], "", ""), "0")]);
    }
    styles
}

#[test]
fn every_style_reads_with_anything_between() {
    for kit in kits() {
        for (template, blank) in styles(&kit) {
            let [a, _, b] = kit.boards.map(|board| kit.grid(&template, board, blank));
            for between in ["\n", "Grid 02\n", "\nSo far, so good (3 of 50).\nr1c1=5\n\n", "\n2024-01-15\n", "# two\n"]
            {
                kit.assert_reads(&format!("{between}{a}{between}{b}{between}{a}"), &["«A»", "«B»", "«A»"]);
            }
            kit.assert_reads(&format!("[code]\n{b}[/code]\n"), &["«B»"]);
            kit.assert_reads(&format!("{a}{a}"), &["«A»", "«A»"]);
        }
    }
}

#[test]
fn a_separator_is_no_row_of_empty_cells() {
    for kit in kits() {
        for sign in ["=", "-", "*"] {
            let rule = sign.repeat(kit.side());
            kit.assert_reads(&format!("{rule}\n«A rows»{rule}\n«B rows»{rule}\n"), &["«A»", "«B»"]);
        }
        let ([a, _, b], empty) =
            (kit.boards.map(|board| fill(&plain(&kit, ","), board, "")), ",".repeat(kit.side() - 1));
        kit.assert_reads(&format!("Monday{empty}\n{empty}\n{a}{empty}\n{a}{empty}\n"), &["«A bare»"; 2]);
        kit.assert_reads(&format!("{b}{empty}\n"), &["an empty row above and below"]);
    }
}

#[test]
fn a_stray_empty_line_does_not_break_a_grid() {
    for kit in kits() {
        let grid = kit.text("«A rows»");
        for (above, below) in (1..kit.side()).map(|rows| grid.split_at(rows * grid.len() / kit.side())) {
            kit.assert_reads(&format!("{above} \n{below}\n{grid}"), &["«A»", "«A»"]);
        }
    }
}

#[test]
fn a_cell_may_be_a_float_or_a_missing_value() {
    for kit in kits() {
        for between in [" ", ","] {
            let floats = plain(&kit, between).replace('?', "?.000000000000000000e+00");
            kit.assert_reads(&kit.grid(&floats, kit.boards[0], "0"), &["«A»"]);
            for blank in ["NA", "NaN", "nan", "null", "None", "-1", "?"] {
                kit.assert_reads(&kit.grid(&plain(&kit, between), kit.boards[0], blank), &["«A»"]);
            }
        }
    }
}

#[test]
fn titles_labels_and_margins_are_no_cells() {
    for kit in kits() {
        let side = kit.side();
        let joined =
            |signs: &str, between: &str| signs[..side].chars().map(String::from).collect::<Vec<_>>().join(between);
        let labelled = |labels: &str, grid: String| -> String {
            grid.lines()
                .zip(labels.chars())
                .map(|(row, label)| format!("{}\n", row.replace('@', &label.to_string())))
                .collect()
        };
        let (sheet, padding) = (plain(&kit, ","), ",".repeat(side - 2));
        for template in [
            format!(
                "  {}\n{}",
                joined("123456789", " "),
                labelled("ABCDEFGHI", drawn(&kit, ["@ ", " ", " ", ""], "", ""))
            ),
            format!(
                "  {}\n +---+\n{}",
                joined("123456789", " "),
                labelled("123456789", drawn(&kit, ["@ | ", " ", " | ", " | <- note"], "", ""))
            ),
            format!(
                ",{}\n{}",
                joined("012345678", ","),
                labelled("012345678", drawn(&kit, ["@,", ",", ",", ""], "", ""))
            ),
            format!("{}\n{sheet}", joined("123456789", ",")),
            format!("{}\n{sheet}", joined("ABCDEFGHI", ",")),
            format!("Sudoku,{padding}\n{sheet}"),
            format!("Puzzle,Monday{padding}\n{sheet}"),
            drawn(&kit, [",,", ",", ",", ""], "", ""),
            format!("|{}\n|{}-\n{}", " |".repeat(side), "-|".repeat(side), drawn(&kit, ["|"; 4], "", "")),
            plain(&kit, "").replace('\n', "\n\n"),
            labelled("123456789", drawn(&kit, ["Row @: ", " ", " ", ""], "", "")),
            drawn(&kit, ["> ", " ", " | ", ""], "> ------+------\n", ""),
        ] {
            let grid = kit.grid(&template, kit.boards[0], "0");
            kit.assert_reads(&format!("{grid}\n{grid}"), &["«A»", "«A»"]);
        }
    }
}

#[test]
fn what_wraps_a_grid_is_no_cell() {
    for kit in kits() {
        let [a, b] = ["«A rows»", "«B rows»"].map(|grid| kit.text(grid).trim_end().to_owned());
        for (open, close) in
            [("[code]", "[/code]"), ("[code=text]", " [/CODE]"), ("[size=85]", "[/size][b]"), ("<pre>", "</pre>")]
        {
            kit.assert_reads(&format!("{open}{a}{close}\n{open}{b}{close}\n"), &["«A»", "«B»"]);
        }
        let spaced = fill(&plain(&kit, " "), kit.boards[0], "0");
        for (open, close) in [("text = \"\"\"", "\"\"\""), ("B = [", "]"), ("Try this: ", " Thanks!")] {
            kit.assert_reads(&format!("{open}{}{close}\n\n", spaced.trim_end()).repeat(2), &["«A bare»"; 2]);
        }
    }
}

#[test]
fn a_grid_may_be_commented_out() {
    for kit in kits() {
        let commented = kit.grid(&drawn(&kit, ["#", " ", " ", ""], "", ""), kit.boards[0], ".");
        kit.assert_reads(&format!("{commented}«B rows»"), &["«B»"]);
    }
}

#[test]
fn damage_is_named_and_the_next_grid_reads() {
    for kit in kits() {
        let grid = kit.text("«A rows»");
        let rows: Vec<&str> = grid.split_inclusive('\n').collect();
        let with_second = |row: String| [rows[0], &row, &rows[2..].concat()].concat();
        for (damaged, cause) in [
            (rows[1..].concat(), "«side-1» rows, expected «side»"),
            (rows[..3].concat(), "3 rows, expected «side»"),
            (rows[0].to_owned(), "1 row, expected «side»"),
            (grid[1..].to_owned(), "row 1: «side-1» cells, expected «side»"),
            (with_second(format!("5{}", rows[1])), "row 2: «side+1» cells, expected «side»"),
            (with_second(format!("q{}", &rows[1][1..])), "row 2: 'q' is not a cell"),
            ([&rows[..4], &rows[3..]].concat().concat(), "«side+1» rows, expected «side»"),
            (kit.grid(&plain(&kit, " "), kit.boards[2], "o"), "row 1: 'o' is not a cell"),
            ("1 . . 4\n. . 2 .\n. 3 . .\n4 . . 1\n".to_owned(), "this looks like a 4×4 board"),
            ("1 . A . . 16 . . . . . . G . . 2\n".repeat(16), "this looks like a 16×16 board"),
            (format!("{}\n", ["_ 25 -1 7 3"; 5].join(" ")).repeat(25), "this looks like a 25×25 board"),
        ] {
            kit.assert_reads(&format!("{damaged}\n{grid}\n{damaged}\n{grid}"), &[cause, "«A»", cause, "«A»"]);
        }
        let bordered = kit.grid(&drawn(&kit, ["| ", " ", " | ", " |"], "+---+\n", "+---+\n"), kit.boards[0], ".");
        let (first_row, rest) = bordered.split_at(bordered.find("|\n").or(bordered.find("|  A")).unwrap());
        kit.assert_reads(&(first_row.replace('.', " ") + rest), &["row 1: a cell is missing"]);
    }
}

#[test]
fn a_sheet_s_empty_row_is_a_slip_only_if_there_is_a_row_too_many() {
    for kit in kits() {
        let (side, a) = (kit.side(), kit.boards[0]);
        let (sheet, empty) = (fill(&plain(&kit, ","), a, ""), format!("{}\n", ",".repeat(side - 1)));
        let rows: Vec<&str> = sheet.split_inclusive('\n').collect();
        let spare = [&rows[..4], &[&*empty], &rows[4..]].concat().concat();
        kit.assert_reads(&format!("{spare}\n{sheet}"), &["«side+1» rows, expected «side»", "«A bare»"]);
        kit.assert_reads(&sheet.replacen('3', "3q", 1), &["row 1: '3q' is not a cell"]);
        let decimal = sheet.replace(',', ";").replacen('3', "3,0", 1);
        kit.assert_reads(&decimal, &["row 1: '3,0' is not a cell"]);
        let sparse = format!("{}{}{}", &a[..3 * side], ".".repeat(side), &a[4 * side..]);
        let expected = if kit.regions.is_empty() { &sparse } else { "«A bare»" };
        for between in ["", "\n", &empty, "Next\n"] {
            kit.assert_reads(&format!("{}{between}", fill(&plain(&kit, ","), &sparse, "")).repeat(3), &[expected; 3]);
        }
    }
}

#[test]
fn pencilmark_grids_keep_their_candidates_and_lose_their_signs() {
    let [kit, six, jigsaw] = kits();
    let (template, a) = (drawn(&kit, ["| ", " ", " | ", " |"], ":---+---:\n", ".---.---.\n"), kit.boards[0]);
    let expected: String = a
        .chars()
        .flat_map(|cell| ('1'..='9').map(move |digit| (cell, digit)))
        .map(|(cell, digit)| if cell == digit || (cell == '.' && "148".contains(digit)) { digit } else { '.' })
        .collect();
    for marks in ["148", "#148", "-148", "148*", "a148", "14-8", "(14)8"] {
        kit.assert_reads(&fill(&template, a, marks), &[&expected]);
    }
    let sdx = fill(&plain(&kit, " "), a, "148");
    kit.assert_reads(&sdx.replacen("5 3", "5 u3", 1), &[&expected]);
    kit.assert_reads(&sdx.replacen("5 3", "5", 1), &["row 1: 8 cells, expected 9"]);
    kit.assert_reads(&sdx.replacen("148", "1q8", 1), &["row 1: '1q8' is not a cell"]);
    kit.assert_reads(
        &fill(&template, a, ".").replace("| 5 3 .", "| 5 34 ."),
        &["r1c2 has several digits, yet r1c3 is empty"],
    );
    for kit in [six, jigsaw] {
        kit.assert_reads(&kit.grid(&plain(&kit, " "), kit.boards[0], "14"), &["row 1: '14' is not a cell"]);
    }
}

#[test]
fn lines_arrays_and_saved_states_may_stand_among_grids() {
    for kit in kits() {
        kit.assert_reads("#ASomeone\n[Puzzle]\n«A rows»[State]\n«O rows»", &["«A»"]);
        assert_eq!(kit.assert_reads("Try this:\n«A rows»Or this: «B»⟨ R⟩\nThanks!\n", &["«A»", "«B»"]).skipped, 2);
        kit.assert_reads(
            "board = «A tall»\nAnd this one:\n«B rows»board = «A tall»\n",
            &["«A bare»", "«B»", "«A bare»"],
        );
        kit.assert_reads("«B rows»And in Python:\nboard = «A tall»\n", &["«B»", "«A bare»"]);
        let row = ["1"; 9][..kit.side()].join(" ");
        kit.assert_reads(
            &format!("«A»⟨ R⟩\n{row}\n"),
            &["«A»", "«side» cells, expected «cells»; it may be a row of a grid"],
        );
    }
}

#[test]
fn lists_in_prose_are_no_damaged_boards() {
    for kit in kits() {
        let list = "1. UpperCamelCase\n2. lowerCamelCase\n3. snake_case\n4. kebab-case\n";
        kit.assert_reads(&format!("{list}\n«A rows»"), &["«A»"]);
        kit.assert_reads(&format!("«A rows»\nSingles: {}\n", "1 into (2,3), ".repeat(30)), &["«A»"]);
    }
}
