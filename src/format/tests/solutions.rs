//! Solutions that stand apart from their puzzles: each becomes the stored solution of its own, right or wrong.

use super::*;
use crate::format::Reader;
use std::io::Cursor;

#[test]
fn a_titled_solution_follows_its_puzzle() {
    for kit in kits() {
        for (layout, form) in [
            ("Puzzle 1\n«P rows»\nSolution:\n«Q rows»\n", ""),
            ("## Monday\n«P rows»\n## Solution\n«Q rows»\n", ""),
            ("Puzzle 1: «P»⟨ R⟩\nSolution 1: «Q»\n", ""),
            ("puzzle = «P tall»\nsolution = «Q tall»\n", " bare"),
            ("int grid[9][9] = «P tall»;\nstatic const int answer[9][9] = «Q tall»;\n", " bare"),
            ("{\"puzzles\":[\"«P»⟨ R⟩\"],\"solutions\":[\"«Q»\"]}\n", ""),
        ] {
            let pair = |puzzle: &str, solution: &str| {
                layout.replace("«P", &format!("«{puzzle}")).replace("«Q", &format!("«{solution}"))
            };
            for stored in ["S", "T"] {
                let puzzles = [format!("«A{form}»"), format!("«O{form}»")];
                let text = pair("A", stored) + &pair("O", "T");
                kit.assert_solutions(&text, &[&puzzles[0], &puzzles[1]], &[&format!("«{stored}»"), "«T»"]);
            }
        }
    }
}

#[test]
fn solutions_may_come_after_all_the_puzzles() {
    for kit in kits() {
        for layout in [
            r#"{"solution":{"1":"«2»","0":"«1»"},"puzzle":{"0":"«A»⟨ R⟩","1":"«O»⟨ R⟩"}}"#,
            r#"{"puzzles":{"a":"«A»⟨ R⟩","b":"«O»⟨ R⟩"},"solutions":{"b":"«2»","a":"«1»"}}"#,
            r#"{"puzzles":{"easy":["«A»⟨ R⟩","«O»⟨ R⟩"]},"solutions":{"easy":["«1»","«2»"]}}"#,
            r#"{"level":[1,2],"start":["«A»","«O»"],"end":["«1»","«2»"]⟨,"regions":["R","R"]⟩}"#,
            r#"[["«A»⟨ R⟩","«1»"],["«O»⟨ R⟩","«2»"]]"#,
            r#"{"columns":["s","p"],"index":[0,1],"data":[["«1»","«A»⟨ R⟩"],["«2»","«O»⟨ R⟩"]]}"#,
            r#"{"puzzles":[{"grid":"«A»⟨ R⟩"},{"grid":"«O»⟨ R⟩"}],"solutions":[{"grid":"«1»"},{"grid":"«2»"}]}"#,
            "cases = [\n  ('«A»⟨ R⟩', '«1»'),\n  ('«O»⟨ R⟩', '«2»'),\n]\n",
            "puzzles = [\n'«A»⟨ R⟩',\n'«O»⟨ R⟩']\nsolutions = [\n'«1»',\n'«2»']\n",
            "Puzzles\n«A rows»\n«O rows»\nSolutions\n«1 rows»\n«2 rows»",
            "Puzzle 1\n«A rows»Puzzle 2\n«O rows»Solution 2\n«2 rows»Solution 1\n«1 rows»",
            "Puzzle 1: «A»⟨ R⟩\nPuzzle 2: «O»⟨ R⟩\nSolution 1: «1»\nSolution 2: «2»\n",
        ] {
            for [first, second] in [["«S", "«T"], ["«S", "«S"], ["«T", "«S"]] {
                let text = layout.replace("«1", first).replace("«2", second);
                kit.assert_solutions(&text, &["«A»", "«O»"], &[&format!("{first}»"), &format!("{second}»")]);
            }
        }
    }
}

#[test]
fn a_full_grid_that_keeps_the_givens_above_it_is_their_solution() {
    for kit in kits() {
        kit.assert_solutions("«A rows»\n«S rows»\n«B rows»", &["«A»", "«B»"], &["«S»", ""]);
        kit.assert_reads("«S rows»\n«S rows»", &["«S»", "«S»"]);
        kit.from(InputFormat::Grid).assert_reads("«A rows»\n«S rows»", &["«A»", "«S»"]);
        let unrelated: String =
            kit.boards[1].bytes().map(|digit| char::from(b'1' + (digit - b'0') % kit.side() as u8)).collect();
        kit.assert_reads(&format!("«A rows»\n{unrelated}⟨ R⟩"), &["«A»", &unrelated]);
        let lines = "«A»⟨ R⟩\n«S»⟨ R⟩\n«B»⟨ R⟩\n";
        kit.assert_reads(lines, &["«A»", "«S»", "«B»"]);
        kit.from(InputFormat::Qqwing).assert_solutions(lines, &["«A»", "«B»"], &["«S»", ""]);
        kit.assert_solutions("Input: board = «A tall»\nOutput: «S tall»\n", &["«A bare»"], &["«S»"]);
    }
}

#[test]
fn a_solution_that_belongs_to_no_puzzle_is_malformed() {
    for kit in kits() {
        let orphan = "it is called a solution, but no puzzle above it lacks one";
        kit.assert_reads("Solution:\n«S rows»\nPuzzle:\n«A rows»", &[orphan, "«A»"]);
        kit.column("puzzles").assert_solutions(
            r#"{"puzzles":["«A»⟨ R⟩","«B»⟨ R⟩"],"solutions":["«T»"]}"#,
            &["«A»", "«B»"],
            &["«T»", ""],
        );
        kit.assert_reads("«A rows»Solutions\n«S rows»\n«S rows»", &["«A»", orphan]);
        kit.assert_reads(r#"{"puzzles":["«A»⟨ R⟩"],"solutions":["«S»","«T»"]}"#, &["«A»", orphan]);
    }
}

#[test]
fn a_damaged_puzzle_s_solution_is_not_blamed_too() {
    for kit in kits() {
        kit.assert_reads(
            "Puzzle: «A»⟨ R⟩\nSolution: «S»\nPuzzle: «A short»\nSolution: «S»\n",
            &["«A»", "«cells-1» cells"],
        );
    }
}

#[test]
fn no_solution_is_lost_for_standing_far_from_its_puzzle() {
    for kit in kits() {
        let read = |text: String| {
            let options = ReadOptions { wants_solutions: true, ..kit.options.clone() };
            let (mut reader, mut joiner) = (Reader::new(Cursor::new(text), &options), crate::format::Joiner::default());
            let mut solutions = 0;
            loop {
                let (records, after) = joiner.join(reader.next_chunk(1 << 16).unwrap().parse());
                solutions += records.iter().filter(|record| record.solution().is_some()).count();
                match after {
                    crate::format::After::More => {}
                    crate::format::After::End(_) => return Ok(solutions),
                    crate::format::After::Failed(error) => return Err(error.to_string()),
                }
            }
        };
        // Empty boards and empty strings are the quickest to read.
        let column = |board: &str| kit.text(&format!("{},\"{board}\"", ["\"\""; 10_002].join(",")));
        let columns = format!(
            r#"{{"puzzle":["{0}",{1}],"solution":["{2}",{3}]}}"#,
            kit.boards[0],
            column("«A»"),
            kit.boards[1],
            column("«S»")
        );
        assert_eq!(read(columns), Ok(2));
        let far = kit.text("«A rows»\n") + &kit.text("«B short»\n").repeat(10_002) + &kit.text("Solutions\n«S rows»");
        assert!(read(far).is_err_and(|cause| cause.contains("than the limit of 10,000 records")));
    }
}

#[test]
fn a_short_solution_is_blamed_though_the_first_row_had_none() {
    for kit in kits() {
        let (puzzles, half) = (["«A»"; 2], &kit.boards[1][..kit.notation().cells() * 5 / 6]);
        let json =
            "{\"puzzle\":\"«A»\"⟨,\"regions\":\"R\"⟩}\n{\"puzzle\":\"«A»\"⟨,\"regions\":\"R\"⟩,\"solution\":\"12\"}\n";
        kit.assert_solutions(json, &puzzles, &["", "2 cells"]);
        let csv = format!("puzzle,answer⟨,regions⟩\n«A»,⟨,R⟩\n«A»,{half}⟨,R⟩\n");
        kit.assert_solutions(&csv, &puzzles, &["", &format!("{} cells", half.len())]);
    }
}

#[test]
fn a_program_s_name_for_a_solution_may_stand_far_from_it() {
    for kit in kits() {
        for program in [
            "let puzzle: [[u8; 9]; 9] = «A tall»;\nlet solution: [[u8; 9]; 9] = «T tall»;\n",
            "int[][] puzzle = new int[][] «A tall»;\nint[][] solution = new int[9, 9] «T tall»;\n",
            "int puzzle[9][9] =\n«A tall»;\nstatic const int solution[9][9] =\n«T tall»;\n",
            "all = [\n{ level: :easy, time: 5 * 60, solution: '«T»', puzzle: '«A»' },\n]\n",
        ] {
            kit.assert_solutions(program, &["«A bare»"], &["«T»"]);
        }
    }
}

#[test]
fn a_solution_out_of_its_place_is_not_passed_over() {
    for kit in kits() {
        let row = |key: &str| format!("{{\"puzzle\":\"«A»\"⟨,\"regions\":\"R\"⟩,\"{key}\":\"«T»\"}}\n");
        kit.assert_solutions(&["answer", "solution", "guess"].map(row).concat(), &["«A»"; 3], &["«T»", "«T»", ""]);
        let shifted = "puzzle⟨,regions⟩,solution\n«A»⟨,R⟩,«S»\n«A»⟨,R⟩,,«T»\n";
        kit.assert_solutions(
            shifted,
            &["«A»"; 2],
            &["«S»", if kit.regions.is_empty() { "3 fields" } else { "4 fields" }],
        );
        let (left, right) = kit.boards[1].split_at(kit.notation().cells() / 2);
        let split = kit.read(&format!("1,«A»⟨,R⟩,{left} {right}\n2,«A»⟨,R⟩,«S»\n"));
        assert!(split.records[0].puzzle.is_err() || matches!(split.records[0].solution, Some(Err(_))), "{split:?}");
        for markup in ["[code]", "<pre>", "Code: Select all"] {
            kit.assert_solutions(&format!("«B rows»\nSolution:\n{markup}\n«T rows»"), &["«B»"], &["«T»"]);
        }
    }
}
