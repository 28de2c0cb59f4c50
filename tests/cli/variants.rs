use crate::support::*;
use std::collections::HashSet;

const KINDS: [(usize, &str); 12] = [
    (4, "classic"),
    (6, "classic"),
    (8, "classic"),
    (12, "classic"),
    (16, "classic"),
    (6, "diagonal"),
    (9, "diagonal"),
    (9, "windoku"),
    (16, "windoku"),
    (4, "jigsaw"),
    (6, "jigsaw"),
    (9, "jigsaw"),
];
const SMALL: &str = "...2.1.....4.4..";
const SMALL_SOLUTION: &str = "4312214312343421";

/// The rules, said a second way: two cells that share a row, a column or any other unit differ.
fn obeys(side: usize, variant: &str, regions: &str, grid: &str) -> bool {
    let (grid, tall) =
        (grid.as_bytes(), (1..=side).filter(|n| n * n <= side && side.is_multiple_of(*n)).max().unwrap());
    let units = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let window = |line: usize| (!line.is_multiple_of(tall + 1)).then_some(line / (tall + 1));
        [
            Some(row),
            Some(column),
            Some(regions.as_bytes().get(cell).map_or(row / tall * tall + column / (side / tall), |&it| it.into())),
            (variant == "diagonal" && row == column).then_some(0),
            (variant == "diagonal" && row + column == side - 1).then_some(0),
            window(row).zip(window(column)).filter(|_| variant == "windoku").map(|(down, across)| down * side + across),
        ]
    };
    let see = |one, other| units(one).into_iter().zip(units(other)).any(|(one, other)| one.is_some() && one == other);
    grid.iter().all(|symbol| b"123456789ABCDEFG"[..side].contains(symbol))
        && (0..side * side).all(|one| (0..one).all(|other| grid[one] != grid[other] || !see(one, other)))
}

fn is_connected(side: usize, regions: &[u8], name: u8) -> bool {
    let mut reached = vec![regions.iter().position(|&region| region == name).unwrap()];
    let touch =
        |one: usize, other: usize| (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side) == 1;
    while let Some(next) = (0..regions.len())
        .find(|&cell| regions[cell] == name && !reached.contains(&cell) && reached.iter().any(|&old| touch(old, cell)))
    {
        reached.push(next);
    }
    reached.len() == side
}

#[test]
fn generated_puzzles_obey_their_rules_and_pass_every_check() {
    for (side, variant) in KINDS {
        let rules = format!("--size {side} --variant {variant}");
        let bank = run(&format!("generate {rules} -n 3 -d easy --symmetry rotate180 --seed 1 -f csv"), "");
        let bank = bank.exits(0);
        let layouts = if variant == "jigsaw" { column(bank, "regions") } else { vec![""; 3] };
        for ((puzzle, solution), regions) in column(bank, "puzzle").iter().zip(column(bank, "solution")).zip(layouts) {
            assert!(obeys(side, variant, regions, solution), "{rules}: {solution}");
            assert!(puzzle.chars().zip(solution.chars()).all(|(given, digit)| given == '.' || given == digit));
            assert!(puzzle.chars().zip(puzzle.chars().rev()).all(|(one, other)| (one == '.') == (other == '.')));
            assert!(regions.bytes().all(|name| is_connected(side, regions.as_bytes(), name)), "{regions}");
        }
        run(&format!("check {rules} --labels --require-solutions --expect 3 -d easy"), bank).exits(0);
        run(&format!("check {rules} --labels"), bank.replace("easy", "hard")).exits(1);
    }
}

#[test]
fn every_format_reads_back_as_it_was_written() {
    let folder = Folder::new();
    for (side, variant) in KINDS {
        let rules = format!("--size {side} --variant {variant}");
        let bank = run(&format!("generate {rules} -n 2 -d easy --seed 2"), "").stdout;
        assert_eq!(bank.lines().count(), 2);
        folder.write("bank", &bank);
        let parquet = cfg!(feature = "parquet").then_some("parquet");
        for format in ["grid", "compact", "csv", "json", "jsonl"].into_iter().chain(parquet) {
            folder.run(&format!("convert {rules} bank -f {format} -o copy")).exits(0);
            assert_eq!(folder.run(&format!("convert {rules} copy")).exits(0), bank, "{rules} as {format}");
        }
    }
}

#[test]
fn the_published_numbers_of_full_grids_come_out() {
    for (side, variant, grids) in [(4, "classic", "288\n"), (4, "diagonal", "48\n"), (6, "diagonal", "8640\n")] {
        assert_eq!(run(&format!("count --size {side} --variant {variant}"), ".".repeat(side * side)).stdout, grids);
    }
    // Renaming the digits makes 6! grids of each that starts so.
    assert_eq!(run("count --size 6", format!("{:.<36}", "123456")).stdout, format!("{}\n", 28_200_960 / 720));
}

/// A classic board is a jigsaw whose regions are the boxes.
fn as_jigsaws(puzzles: &str) -> String {
    let boxes: String = (0..81).map(|cell| char::from(b'A' + cell / 27 * 3 + cell % 9 / 3)).collect();
    puzzles.lines().map(|puzzle| format!("{puzzle} {boxes}\n")).collect()
}

#[test]
fn the_general_engine_agrees_with_the_classic_one() {
    let fewer: String = bank().lines().map(|puzzle| format!("......{}\n", &puzzle[6..])).collect();
    let puzzles = format!("{}{fewer}{}", bank(), lines(&[MULTIPLE, UNSOLVABLE, CONFLICT]));
    let counts = run("count --limit 500", &puzzles).stdout;
    assert_eq!(counts.lines().count(), 203);
    assert_eq!(run("count --limit 500 --variant jigsaw", as_jigsaws(&puzzles)).stdout, counts);
    let solved = run("solve -f csv --variant jigsaw", as_jigsaws(bank()));
    assert_eq!(column(solved.exits(0), "solution"), [SOLUTION; 100]);
}

#[test]
fn the_grades_mean_what_the_classic_rater_finds() {
    let graded = run("rate -f csv --variant jigsaw", as_jigsaws(bank())).stdout;
    let rated = run("rate -f csv", bank()).stdout;
    assert!(column(&graded, "er").iter().all(|er| er.is_empty()));
    let grades = column(&graded, "difficulty");
    let ers: Vec<f64> = column(&rated, "er").iter().map(|er| er.parse().unwrap()).collect();
    assert!(ers.len() == grades.len() && ers.iter().any(|&er| er > 4.0));
    for (&grade, er) in grades.iter().zip(ers) {
        assert_eq!(grade == "easy", er <= 1.2, "{grade} at {er}");
        // Between these, the scale mixes subsets, which the general rater knows, with fish, which it does not.
        if er <= 3.0 || er > 4.0 {
            assert_eq!(grade == "expert", er > 4.0, "{grade} at {er}");
        }
    }
    assert_eq!(grades.into_iter().collect::<HashSet<_>>().len(), 4);
}

#[test]
fn a_puzzle_is_explained_by_just_the_techniques_of_its_grade() {
    let singles = ["last-value", "hidden-single", "naked-single"];
    let more = ["pointing", "claiming", "naked-pair", "hidden-pair", "naked-triple", "hidden-triple"];
    for rules in ["--size 8", "--variant diagonal", "--variant jigsaw"] {
        let techniques = |grade: &str| {
            let bank = run(&format!("generate {rules} -n 3 --seed 3 -d {grade}"), "").stdout;
            let steps = run(&format!("explain {rules} -f jsonl"), bank).exits(0).to_owned();
            let names = steps.split("\"technique\":\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned());
            names.collect::<HashSet<_>>()
        };
        let is_one_of = |name: &str, list: &[&str]| list.iter().any(|listed| name.starts_with(listed));
        let (easy, hard) = (techniques("easy"), techniques("hard"));
        assert!(!easy.is_empty() && easy.iter().all(|name| is_one_of(name, &["last-value", "hidden-single-box"])));
        assert!(hard.iter().all(|name| is_one_of(name, &singles) || is_one_of(name, &more)), "{hard:?}");
        assert!(hard.iter().any(|name| is_one_of(name, &more)), "{hard:?}");
    }
}

#[test]
fn a_seed_gives_one_bank_on_any_threads_and_in_shards() {
    let bank = |more: &str| run(&format!("generate --size 6 --variant jigsaw -n 40 --seed 4 {more}"), "").stdout;
    assert_eq!(bank("-j 1").lines().count(), 40);
    assert_eq!(bank("-j 1"), bank("-j 3"));
    assert_eq!(bank("--shard 1/2") + &bank("--shard 2/2"), bank(""));
}

#[test]
fn a_bank_with_too_few_grids_says_so() {
    let made = run("generate --size 4 -n 300 --seed 1 -f csv", "");
    // Drawn at random, about 186 would differ. A puzzle that is drawn again may take a grid out of turn.
    assert!((270..=288).contains(&column(made.exits(0), "solution").into_iter().collect::<HashSet<_>>().len()));
    assert!(made.stderr.contains("only 288 full grids"), "{}", made.stderr);
}

#[test]
fn a_grade_that_no_small_puzzle_has_is_refused() {
    // Every grid is one of these in disguise.
    for (variant, grids, hardest, beyond) in [
        ("classic", ["1234341221434321", "1234341223414123"], "easy", "medium"),
        ("diagonal", ["1234341243212143", "1234432121433412"], "medium", "hard"),
    ] {
        let masked = |grid: &str, mask: u32| -> String {
            grid.char_indices().map(|(cell, digit)| if mask >> cell & 1 == 1 { digit } else { '.' }).collect()
        };
        let all: String = (0..1 << 17).map(|mask| masked(grids[mask as usize >> 16], mask) + "\n").collect();
        let counts = run(&format!("summary -q --size 4 --variant {variant} -f csv"), all).stdout;
        assert_eq!(counts.lines().rfind(|row| row.starts_with("difficulty")).unwrap().split(',').nth(1), Some(hardest));
        run(&format!("generate --size 4 --variant {variant} -d {beyond}"), "").fails_with("the grades end at");
    }
}

#[test]
fn symbols_and_numbers_stand_for_the_digits() {
    let letters = |digits: &str| digits.replace('1', "w").replace('2', "x").replace('3', "y").replace('4', "z");
    assert_eq!(run("solve --size 4 --symbols wxyz", letters(SMALL)).exits(0).trim(), letters(SMALL_SOLUTION));
    let puzzle = run("generate --size 12 -d easy --seed 1", "").stdout;
    let numbers: Vec<_> = puzzle.trim().chars().map(|symbol| symbol.to_digit(13).unwrap_or(0)).collect();
    assert_eq!(run("convert --size 12", format!("{{\"puzzle\":{numbers:?}}}")).exits(0), puzzle);
    assert_eq!(run("convert --size 12", puzzle.to_lowercase()).exits(0), puzzle);
}

#[test]
fn comments_titles_and_fences_around_a_table_or_json_change_nothing() {
    let table = format!("id,solution,puzzle\n#1,{SMALL_SOLUTION},{SMALL}\n");
    let json = format!("[{{\"solution\":\"{SMALL_SOLUTION}\",\"puzzle\":\"{SMALL}\"}}]\n");
    for (above, below) in
        [("# Exported: today\n# Rows: 1\n", "# end\n"), ("```csv\n", "```\n"), ("My puzzles\n==========\n\n", "")]
    {
        for body in [&table, &json] {
            let read = run("convert --size 4", format!("{above}{body}{below}"));
            assert_eq!(read.exits(0), format!("{SMALL}\n"), "{above}{body}");
        }
    }
}

#[test]
fn a_bad_board_is_malformed_with_its_cause() {
    for (options, board, cause) in [
        ("", SMALL, "--size 4"),
        ("--size 4", "...5.1.....4.4..", "5"),
        ("--size 4", &SMALL[1..], "15 cells"),
        ("--size 4 --variant jigsaw", SMALL, "regions"),
        ("--size 4 --variant jigsaw", "...2.1.....4.4.. AAAAABBBCCCCDDDD", "5 cells"),
    ] {
        let solved = run(&format!("solve {options}"), board);
        assert_eq!(solved.exits(1), "malformed\n");
        assert!(solved.stderr.lines().next().unwrap().contains(cause), "no {cause:?} in: {}", solved.stderr);
    }
}

#[test]
fn a_search_that_outlasts_its_nodes_gives_up() {
    assert_eq!(run("solve --size 16 --max-nodes 5", ".".repeat(256)).exits(1), "gave-up\n");
}

#[test]
fn what_does_not_apply_is_refused_by_name() {
    for (command, name) in [
        ("solve --size 6 --variant windoku", "windoku"),
        ("solve --size 12 --variant jigsaw", "jigsaw"),
        ("solve --size 4 --engine single", "--engine"),
        ("filter --size 4 --rating 2..3", "--rating"),
        ("convert --size 4 -f sdk", "sdk"),
    ] {
        run(command, SMALL).fails_with(name);
    }
}

#[test]
fn the_other_commands_take_small_boards() {
    let renamed = SMALL.replace('1', "x").replace('2', "1").replace('x', "2");
    let kept = run("dedupe --size 4", lines(&[SMALL, &renamed]));
    assert_eq!(kept.exits(0).trim(), SMALL);
    run("check --size 4 --clues 4 --expect 5", run("morph --size 4 -n 5 --seed 1", SMALL).exits(0)).exits(0);
    run("check --size 4 --minimal", run("minimize --size 4", SMALL_SOLUTION).exits(0)).exits(0);
    run("check --size 4", run("repair --size 4", ".".repeat(16)).exits(0)).exits(0);
    let scored = run("score --size 4 --answer-column a -f csv", format!("puzzle,a\n{SMALL},It is {SMALL_SOLUTION}\n"));
    assert_eq!(column(scored.exits(0), "correct"), ["1"]);
}

#[test]
fn a_jigsaw_does_not_pass_for_a_classic_board() {
    for size in [6, 9] {
        let bank = run(&format!("generate -n 3 --seed 1 --size {size} --variant jigsaw"), "").stdout;
        let table = format!("puzzle,regions\n{}", bank.replace(' ', ","));
        for input in [bank, table] {
            let checked = run(&format!("check --size {size}"), &input);
            assert_eq!(checked.exits(1).matches("malformed: this looks like a jigsaw").count(), 3, "{input}");
        }
    }
    // Regions that are just the boxes change nothing.
    run("check", as_jigsaws(PUZZLE)).exits(0);
}

#[test]
fn floats_and_a_header_of_cells_read_and_other_symbols_do_not_pass_for_a_title() {
    let floats = SMALL.replace('.', "0").chars().map(|cell| format!("{cell}.0")).collect::<Vec<_>>().join(",");
    assert_eq!(run("solve --size 4", format!("{{\"puzzle\":[{floats}]}}")).exits(0).trim(), SMALL_SOLUTION);
    let names = (0..256).map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    run("convert --size 16", format!("{names}\n{}\n", ["0"; 256].join(","))).exits(0);
    assert!(run("check --size 4", format!("ABCDCDABBADCDCBA\n{SMALL}\n")).exits(1).contains("stdin:1: malformed"));
}

#[test]
fn a_small_diagonal_puzzle_can_be_medium() {
    let made = run("generate --size 4 --variant diagonal -d medium --seed 1 -f csv", "");
    assert_eq!(column(made.exits(0), "difficulty"), ["medium"]);
}

#[test]
fn a_seed_gives_the_puzzle_that_the_last_release_gave() {
    for (rules, puzzle) in [
        ("--size 6 -d hard", "...4.........4...16....55.6.3...3..6"),
        ("--size 8", ".51..3.22....1...1...867.8.63......2...53........4.1....7...5..."),
        ("--variant diagonal", "...9.4...3.176..4.6.2..........5......52...........6...8....1..........8.1.....6."),
        ("--variant windoku", ".3....5..2...8..........7...........9.....43.........8....513....2..9...5........"),
        ("--size 6 --variant jigsaw", "3..5......1.5.4....5.....4.2....6... ABCCCDABBCDDABBCCDABEEDDAEEFFFAEEFFF"),
    ] {
        assert_eq!(run(&format!("generate --seed 5 {rules}"), "").exits(0).trim_end(), puzzle, "{rules}");
    }
}
