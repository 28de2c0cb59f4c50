use crate::support::*;

/// [`PUZZLE`] has 51 empty cells.
const BLANKS: f64 = 51.0;

fn rows_of(board: &str, separator: &str) -> String {
    (0..9).map(|row| &board[row * 9..][..9]).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn assert_figures(table: &str, expected: [f64; 6]) {
    let last = table.lines().last().unwrap().strip_prefix("all,").unwrap();
    let figures: Vec<f64> = last.split(',').map(|figure| figure.parse().unwrap()).collect();
    assert!(figures.iter().zip(expected).all(|(found, right)| (found - right).abs() < 1e-9), "{last}: {expected:?}");
}

#[test]
fn messy_answers_are_read_and_shift_no_other() {
    let two_wrong = SOLUTION.replacen("534678", "536478", 1);
    let lost_given = SOLUTION.replacen('5', "9", 1);
    let answers = [
        format!("The puzzle was {PUZZLE}. I tried {two_wrong}, but it is {SOLUTION}."),
        format!("Here:\\n{}\\nDone in 3 steps.", rows_of(SOLUTION, "\\n")),
        String::new(),
        SOLUTION[1..].to_owned(),
        two_wrong,
        lost_given,
    ];
    let expected = [6.0, 4.0, 2.0, 2.0 / 6.0, (81.0 * 4.0 - 3.0) / (81.0 * 6.0), (BLANKS * 4.0 - 2.0) / (BLANKS * 6.0)];
    let records: String =
        answers.iter().map(|text| format!("{{\"puzzle\":\"{PUZZLE}\",\"reply\":\"{text}\"}}\n")).collect();
    let scored = run("score --answer-column reply -f csv", &records);
    assert!(scored.exits(0).starts_with("group,puzzles,answered,correct,accuracy,cell_accuracy,blank_accuracy\n"));
    assert_figures(&scored.stdout, expected);

    let folder = Folder::new();
    folder.write("in.txt", lines(&[PUZZLE; 6]));
    folder.write("lines.txt", answers.join("\n").replace("\\n", " "));
    folder.write("rows.jsonl", answers.iter().map(|text| format!("{{\"answer\":\"{text}\"}}\n")).collect::<String>());
    for file in ["lines.txt", "rows.jsonl"] {
        assert_figures(
            folder.run(&format!("score in.txt --answers {file} -f csv --wrong misses.csv")).exits(0),
            expected,
        );
        assert_eq!(column(&folder.read("misses.csv"), "line"), ["3", "4", "5", "6"]);
    }
}

#[test]
fn any_solution_of_a_puzzle_with_several_is_correct() {
    let solutions = run("count --list", MULTIPLE).stdout;
    let table: String = solutions.lines().map(|answer| format!("{MULTIPLE},{}\n", &answer[..81])).collect();
    assert_figures(
        &run("score --answer-column a -f csv", format!("puzzle,a\n{table}")).stdout,
        [2., 2., 2., 1., 1., 1.],
    );
}

#[test]
fn a_group_may_have_a_name_of_any_length() {
    let name = "m".repeat(70_000);
    let report =
        run("score --answer-column a --by model", format!("puzzle,model,a\n{PUZZLE},{name},{SOLUTION}\n")).stdout;
    assert!(report.lines().any(|line| line.contains(&name) && line.contains("100.00%")));
}

#[test]
fn groups_come_before_all() {
    let table = format!("puzzle,model,a\n{PUZZLE},y,{SOLUTION}\n{PUZZLE},x,\n{PUZZLE},y,none\n");
    let by = |name: &str| run(&format!("score --answer-column a -f csv --by {name}"), &table).stdout;
    assert_eq!(column(&by("model"), "group"), ["x", "y", "all"]);
    assert_eq!(column(&by("model"), "accuracy")[..2], ["0", "0.5"]);
    assert_eq!(column(&by("clues"), "group"), ["30", "all"]);
    assert_eq!(column(&by("difficulty"), "group"), ["easy", "all"]);
}

#[test]
fn only_the_number_of_answers_and_a_demand_fail_the_run() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[PUZZLE; 2]));
    for (answers, demand, code) in [
        (&[SOLUTION, "?"][..], "", 0),
        (&[SOLUTION, "?"], "--min-accuracy 0.5", 0),
        (&[SOLUTION, "?"], "--min-accuracy 0.6", 1),
        (&[SOLUTION], "", 1),
        (&[SOLUTION; 3], "", 1),
    ] {
        folder.write("answers.txt", lines(answers));
        folder.run(&format!("score in.txt --answers answers.txt {demand}")).exits(code);
    }
    folder.run("score in.txt --answers answers.txt -o answers.txt").exits(2);
    run("score --answer-column reply", format!("puzzle,a\n{PUZZLE},{SOLUTION}\n")).fails_with("reply");
}

#[test]
fn a_board_is_found_as_models_and_programs_print_it() {
    let digits: Vec<_> = SOLUTION.chars().map(String::from).collect();
    let rows = |cell: &str, between: &str| -> Vec<String> {
        let row = |row: &[String]| row.iter().map(|digit| cell.replace('?', digit)).collect::<Vec<_>>().join(between);
        digits.chunks(9).map(row).collect()
    };
    let numbered = |line: &str, rows: Vec<String>| -> String {
        rows.iter().zip(1..).map(|(row, number)| line.replace('#', &number.to_string()).replace('?', row)).collect()
    };
    let board = rows_of(SOLUTION, "\n");
    let columns = (0..9).map(|column| SOLUTION.chars().skip(column).step_by(9).collect()).collect();
    let replies = [
        format!("{board}\nEach row contains 1, 2, 3, 4, 5, 6, 7, 8, 9."),
        format!("Row 9: {}\n```\n{board}\n```\nCheck row 1: {}", &SOLUTION[72..], &SOLUTION[..9]),
        format!("{board}\n{}", numbered("Column #: ?\n", columns)),
        format!("[\n{}]", numbered("  [\n    ?\n  ],\n", rows("?", ",\n    "))),
        format!("array([{}])", digits.chunks(23).map(|part| part.join(", ")).collect::<Vec<_>>().join(",\n  ")),
        numbered("[?]\n", rows("?.0", ", ")),
        numbered("[?]\n", rows("?.", " ")),
        numbered("?\n", rows("?.000000000000000000e+00", " ")),
        format!("| |1|2|3|4|5|6|7|8|9|\n|-|-|\n{}", numbered("| # | ? |\n", rows("?", " | "))),
        numbered("? \\\\\n\\hline\n", rows("?", " & ")),
        numbered("Row # [?]\n", rows("?", ", ")),
        numbered("#. ?\n", rows("?", " ")),
        numbered("- **Row #** is ?\n", rows("?", "-")),
        format!("So it is [{}].", digits.join(", ")),
        format!("答案是{SOLUTION}。"),
        format!("_{SOLUTION}_"),
        format!("{SOLUTION}..."),
    ];
    let score = |reply: &str| {
        let record = serde_json::json!({"puzzle": PUZZLE, "reply": reply}).to_string();
        column(run("score --answer-column reply -f csv", record).exits(0), "correct").concat()
    };
    for reply in replies {
        assert_eq!(score(&reply), "1", "{reply}");
        assert_eq!(score(&reply.replacen('5', "", 2)), "0", "{reply}");
    }
}

#[test]
fn a_reply_that_repeats_the_puzzle_is_no_puzzle() {
    let inputs = [
        format!("puzzle,reply\n{PUZZLE},\"Given\n{PUZZLE}, the answer is\n{SOLUTION}\"\n{PUZZLE},{PUZZLE}\n"),
        format!("input,reply\n{PUZZLE},{PUZZLE}\n{PUZZLE},{SOLUTION}\n"),
        format!(
            "{{\"input\":\"{PUZZLE}\",\"reply\":\"{PUZZLE}\"}}\n{{\"input\":\"{PUZZLE}\",\"reply\":\"{SOLUTION}\"}}"
        ),
    ];
    for input in inputs {
        assert_figures(run("score --answer-column reply -f csv", input).exits(0), [2.0, 1.0, 1.0, 0.5, 0.5, 0.5]);
    }
}

/// The row that `--rows` has for each reply to [`PUZZLE`], in a column and in a file of its own, as the numbers of cells
/// and of blanks that are right.
fn right_cells(replies: &[&str]) -> Vec<(u32, u32)> {
    let folder = Folder::new();
    let record = |reply| serde_json::json!({"puzzle": PUZZLE, "reply": reply}).to_string() + "\n";
    folder.write("in.jsonl", replies.iter().map(record).collect::<String>());
    folder.run("score in.jsonl --answer-column reply --rows rows.csv --wrong wrong.csv").exits(0);
    folder.run("score in.jsonl --answers in.jsonl --answer-column reply --rows apart.csv").exits(0);
    let rows = folder.read("rows.csv");
    assert_eq!(rows, folder.read("apart.csv"));
    let misses = column(&rows, "correct").iter().filter(|&&correct| correct == "false").count();
    assert_eq!(folder.read("wrong.csv").lines().count(), 1 + misses);
    let count = |share: &str, whole: f64| (share.parse::<f64>().unwrap() * whole).round() as u32;
    let shares = column(&rows, "cell_accuracy").into_iter().zip(column(&rows, "blank_accuracy"));
    shares.map(|(cells, blanks)| (count(cells, 81.0), count(blanks, BLANKS))).collect()
}

#[test]
fn only_the_last_answer_outside_thoughts_earns_anything() {
    let (all, two_wrong, none) = ((81, 51), (79, 49), (0, 0));
    let cases = [
        ("<think>RIGHT</think>This puzzle has no solution", none),
        ("<THINK>RIGHT", none),
        ("<think step=1>RIGHT</think >", none),
        ("It may be RIGHT</think>I give up", none),
        ("<think><answer>RIGHT</answer></think>", none),
        ("<think><think></think>RIGHT</think>", none),
        ("<think>In <think> tags: WRONG</think>RIGHT", all),
        ("RIGHT<think>WRONG</think>", all),
        ("<answer>RIGHT</answer> and not WRONG", all),
        ("RIGHT <answer>none</answer>", none),
        ("<answer>RIGHT</answer><answer>WRONG</answer>", two_wrong),
        ("<answer>RIGHT</answer> \\boxed{WRONG} RIGHT", two_wrong),
        ("$\\boxed{\\text{So: } RIGHT}$ WRONG", all),
        ("\\boxed{WRONG} <answer>RIGHT", all),
        ("RIGHT\nRIGHT WRONG", two_wrong),
        ("PUZZLE", none),
        ("<answer>PUZZLE</answer>", none),
        ("RIGHT solves PUZZLE", all),
    ];
    let wrong = SOLUTION.replacen("534678", "536478", 1);
    for separator in ["", "\n"] {
        let board = |board: &str| format!("{separator}{}{separator}", rows_of(board, separator));
        let fill = |reply: &str| {
            reply.replace("RIGHT", &board(SOLUTION)).replace("WRONG", &board(&wrong)).replace("PUZZLE", &board(PUZZLE))
        };
        let replies = cases.map(|(reply, _)| fill(reply));
        assert_eq!(right_cells(&replies.each_ref().map(String::as_str)), cases.map(|(_, marks)| marks));
    }
}

#[test]
fn a_board_with_empty_cells_has_credit_for_the_others() {
    // r1c3 and r9c7 are blanks of the puzzle.
    let with = |sign: &str| format!("53{sign}{}{sign}79", &SOLUTION[3..78]);
    let spaced = |sign: &str, between: &str| {
        let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
        rows_of(&with(sign), "\n").lines().map(cells).collect::<Vec<_>>()
    };
    let replies = [
        with("."),
        with("*"),
        format!("I got as far as {}.", with("0")),
        format!("{}\n\n{}", rows_of(PUZZLE, "\n"), spaced("_", " ").join("\n")),
        spaced("-", " ").join("\n"),
        format!("[[{}]]", spaced("0", ", ").join("], [")),
        format!("| {} |", spaced(" ", " | ").join(" |\n| ")),
    ];
    assert_eq!(right_cells(&replies.each_ref().map(String::as_str)), [(79, 49); 7]);

    // Either way to fill the first of four open cells is right.
    for digit in ["1", "3"] {
        let table = format!("puzzle,a\n{MULTIPLE},{}\n", MULTIPLE.replacen('.', digit, 1));
        assert_figures(&run("score --answer-column a -f csv", table).stdout, [1., 1., 0., 0., 78. / 81., 0.25]);
    }
}

#[test]
fn answers_may_be_a_file_of_grids() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[PUZZLE; 4]));
    let (partial, full) = (rows_of(&SOLUTION.replacen('4', ".", 1), "\n"), rows_of(SOLUTION, "\n"));
    folder.write("grids.txt", format!("Solution 1\n{partial}\n\nSolution 2\n{full}\n\nunsolvable\n\n{full}\n"));
    folder.run("score in.txt --answers grids.txt --rows rows.csv").exits(0);
    assert_eq!(column(&folder.read("rows.csv"), "answered"), ["true", "true", "false", "true"]);
    assert_eq!(column(&folder.read("rows.csv"), "correct"), ["false", "true", "false", "true"]);
    folder.run("score in.txt --answers grids.txt --rows rows.csv --wrong rows.csv").exits(2);
}

#[test]
fn a_stored_difficulty_names_the_groups() {
    let table = format!("puzzle,difficulty,a\n{PUZZLE},hard,{SOLUTION}\n{PUZZLE},Fiendish,\n{PUZZLE},medium,\n");
    let by = |more: &str| run(&format!("score --answer-column a -f csv --by difficulty {more}"), &table).stdout;
    assert_eq!(column(&by(""), "group"), ["medium", "hard", "Fiendish", "all"]);
    assert_eq!(column(&by("--grades Any=1.."), "group"), ["Any", "all"]);
}

#[test]
fn grids_of_answers_have_the_size_that_the_rows_state() {
    let (folder, table) = (Folder::new(), "puzzle,size,variant\n314...31......23,4,classic\n");
    folder.write("answers.txt", "31 42\n42 31\n\n23 14\n14 23\n");
    folder.write("small.csv", table);
    folder.write("mixed.csv", format!("{table}{PUZZLE},9,classic\n"));
    assert_figures(folder.run("score small.csv --answers answers.txt -f csv").exits(0), [1.; 6]);
    folder.run("score mixed.csv --answers answers.txt").fails_with("is not 4x4");
}

#[test]
fn an_answer_is_read_in_the_size_of_its_own_puzzle() {
    let (folder, small) = (Folder::new(), "3142423123141423");
    let rows = format!("{PUZZLE},9,classic,So: {SOLUTION}\n314...31......23,4,classic,So: {small}\n");
    folder.write("in.csv", format!("puzzle,size,variant,reply\n{rows}"));
    folder.write("answers.txt", lines(&[SOLUTION, small]));
    for answers in ["--answer-column reply", "--answers answers.txt"] {
        assert_figures(folder.run(&format!("score in.csv {answers} -f csv")).exits(0), [2., 2., 2., 1., 1., 1.]);
    }
}
