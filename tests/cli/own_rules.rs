//! Tables that say their own rules, and equivalence under those rules.

use crate::support::*;
use std::collections::HashSet;

const KINDS: [&str; 6] = [
    "--size 4",
    "--size 8 --variant diagonal",
    "--variant diagonal",
    "--variant windoku",
    "--size 6 --variant jigsaw",
    "--size 12 --symbols 0123456789AB",
];
const SMALL: &str = "...2.1.....4.4..";

fn bank_of(rules: &str, format: &str) -> String {
    run(&format!("generate {rules} -n 2 -d easy --seed 1 -f {format}"), "").exits(0).to_owned()
}

/// Two classic rows, then two of each kind.
fn mixed() -> String {
    let rows: String = [""].iter().chain(&KINDS).map(|rules| bank_of(rules, "jsonl")).collect();
    run("convert -f csv --keep-columns", rows).exits(0).to_owned()
}

#[test]
fn a_generated_table_reads_back_with_no_option() {
    for rules in KINDS {
        let (table, plain) = (bank_of(rules, "csv"), bank_of(rules, "line"));
        assert_eq!(run("solve", &table).exits(0), run(&format!("solve {rules}"), plain).exits(0), "{rules}");
    }
    let table = bank_of("--size 6 --variant jigsaw", "csv");
    assert!(table.lines().next().unwrap().ends_with(",regions,size,variant"));
    assert_eq!((column(&table, "size"), column(&table, "variant")), (vec!["6"; 2], vec!["jigsaw"; 2]));
    assert!(bank_of("", "csv").lines().next().unwrap().split(',').all(|name| name != "size"));
}

#[test]
fn every_table_of_a_mixed_file_keeps_each_row_s_rules() {
    let (mixed, folder) = (mixed(), Folder::new());
    folder.write("mixed.csv", &mixed);
    let rules = |table: &str| ["size", "variant", "symbols"].map(|name| column(table, name).join(" "));
    assert_eq!(rules(&mixed)[0], "9 9 4 4 8 8 9 9 9 9 6 6 12 12");
    let formats = ["csv", "jsonl"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet")).cycle();
    let commands =
        ["solve", "count", "convert", "rate", "morph --seed 1", "minimize", "repair", "canonical", "dedupe", "filter"];
    for (command, format) in commands.into_iter().zip(formats) {
        folder.run(&format!("{command} mixed.csv -o out.{format}")).exits(0);
        folder.run(&format!("check out.{format} --expect 14 --distinct")).exits(0);
        assert_eq!(rules(folder.run(&format!("convert out.{format} -f csv")).exits(0)), rules(&mixed), "{command}");
    }
}

#[test]
fn a_mixed_file_makes_a_book_and_a_score() {
    let folder = Folder::new();
    folder.write("mixed.csv", mixed());
    let book = folder.run("book mixed.csv -o book.pdf");
    assert!(book.code == 0 && book.stderr.contains("a book of 14 puzzles"), "{book:?}");
    assert_eq!(column(folder.run("score mixed.csv --answer-column solution -f csv").exits(0), "correct"), ["14"]);
}

#[test]
fn a_table_gains_the_rules_that_options_give() {
    for (command, input) in [("convert", SMALL.to_owned()), ("filter", SMALL.into()), ("dedupe", SMALL.into())] {
        let table = run(&format!("{command} --size 4 -f csv"), input);
        assert_eq!(run("solve", table.exits(0)).exits(0), "4312214312343421\n", "{command}");
    }
}

#[test]
fn rules_are_never_lost_in_silence() {
    let (table, folder) = (bank_of("--variant diagonal", "csv"), Folder::new());
    for command in ["convert", "morph", "minimize", "repair", "canonical"] {
        assert!(run(&format!("{command} -q"), &table).stderr.contains("diagonal 9x9"), "{command}");
        assert!(!run(&format!("{command} --variant diagonal"), &table).stderr.contains("note"), "{command}");
    }
    let bare = run("convert -f csv --columns puzzle,size,variant", &table).stdout;
    folder.write("bank", &bare);
    folder.run("minimize bank -o bank").fails_with("'size'");
    assert_eq!(folder.read("bank"), bare);

    // A stream that comes second is not waited for, so its rules come late.
    let (late, as_json) = (format!("convert -p {PUZZLE} - -f csv"), format!("convert -p {PUZZLE} - -f jsonl"));
    run(&late, &table).fails_with("the header lacks it");
    run("check --expect 3", run(&as_json, &table).exits(0)).exits(0);
}

#[test]
fn a_test_set_that_has_lost_its_rules_does_not_pass_for_no_overlap() {
    let (folder, empty) = (Folder::new(), ".".repeat(81));
    folder.write("train.csv", format!("puzzle,size,variant\n{empty},9,diagonal\n"));
    folder.write("test.txt", &empty);
    let unaware = folder.run("dedupe -q train.csv --against test.txt");
    unaware.exits(1);
    assert!(unaware.stderr.contains("diagonal 9x9 puzzles are held against classic 9x9 ones"), "{}", unaware.stderr);
    assert_eq!(folder.run("dedupe train.csv --against test.txt --variant diagonal").exits(0), "puzzle,size,variant\n");
}

#[test]
fn what_does_not_apply_to_a_row_is_refused_by_name() {
    let table = format!("puzzle,size,variant\n{PUZZLE},9,classic\n{SMALL},4,classic\n");
    for (command, name) in [
        ("solve --engine single", "--engine"),
        ("solve --stats -", "--stats"),
        ("count --list --engine naive", "--engine"),
        ("filter --rating 1..3", "--rating"),
        ("check --technique x-wing", "techniques"),
        ("rate --max-rating 4", "--max-rating"),
        ("summary --grades a=..2,b=2.1..", "--grades"),
        ("explain --max-rating 4", "--max-rating"),
        ("profile", "profile"),
        ("convert -f sdk", "sdk"),
    ] {
        let refused = run(command, &table);
        refused.fails_with(name);
        refused.fails_with("stdin:3");
    }
}

#[test]
fn clues_are_counted_on_each_row_s_own_board() {
    let table = bank_of("--size 16", "csv");
    for range in ["30..", "100..200"] {
        assert_eq!(run(&format!("filter --clues {range}"), &table).exits(0), table, "{range}");
    }
}

#[test]
fn copies_keep_their_rules_and_are_found_out() {
    let folder = Folder::new();
    folder.write("mixed.csv", mixed());
    folder.run("morph -n 6 --seed 1 mixed.csv -o copies.csv").exits(0);
    folder.run("check copies.csv --require-solutions --expect 84").exits(0);
    assert!(column(&folder.read("copies.csv"), "puzzle").into_iter().collect::<HashSet<_>>().len() > 80);
    assert_eq!(folder.run("dedupe copies.csv").exits(0).lines().count(), 1 + 14);
    assert_eq!(folder.run("dedupe copies.csv --against mixed.csv").exits(0).lines().count(), 1);
    let forms = folder.run("canonical copies.csv -f csv");
    assert_eq!(column(forms.exits(0), "canonical").into_iter().collect::<HashSet<_>>().len(), 14);
}

#[test]
fn constraints_go_into_a_table_and_turn_with_their_board() {
    // In the solution, r1c3 and r1c4 are 4 and 6.
    let line = format!("{PUZZLE} .Cage~10~R1C3~R1C4.Thermo~R1C3~R1C4\n");
    let copies = run("morph -n 40 --seed 1 -f csv", &line);
    assert_eq!(column(copies.exits(0), "constraints").into_iter().collect::<HashSet<_>>().len(), 8);
    run("check --expect 40", &copies.stdout).exits(0);
    assert_eq!(run("dedupe", &copies.stdout).exits(0).lines().count(), 2);
    assert_eq!(run("convert", run("solve -f csv", &line).exits(0)).exits(0), line);
}

#[test]
fn a_move_that_breaks_the_rules_makes_another_puzzle() {
    // With its first two rows swapped, the clue leaves the diagonal.
    let pair = lines(&[&format!("{:.<81}", "1"), &format!("{:.<81}", ".........1")]);
    assert_eq!(run("dedupe", &pair).exits(0).lines().count(), 1);
    assert_eq!(run("dedupe --variant diagonal", &pair).exits(0), pair);
    // Other symbols are the same digits.
    let letters: String = PUZZLE.bytes().map(|cell| char::from(if cell == b'.' { cell } else { cell + 16 })).collect();
    let table = format!("puzzle,size,variant,symbols\n{PUZZLE},9,classic,\n{letters},9,classic,ABCDEFGHI\n");
    assert!(run("check --distinct", table).exits(1).contains("duplicate"));
}

#[test]
fn a_bank_is_distinct_in_shards_too_or_says_that_it_cannot_be() {
    let bank = |more: &str| run(&format!("generate --size 4 --clues 6 -n 60 --seed 1 {more}"), "");
    let whole = bank("-q");
    assert_eq!(whole.stderr, "");
    run("check --size 4 --distinct --expect 60", whole.exits(0)).exits(0);
    assert_eq!(bank("--shard 1/2").stdout + &bank("--shard 2/2").stdout, whole.stdout);
    // There are two essentially different grids.
    let full = run("generate --size 4 --clues 16 -n 3 --seed 1 -q", "");
    assert!(full.stderr.contains("from puzzle 3 on"), "{}", full.stderr);
}

#[test]
fn a_table_from_repair_reads_back_as_the_mended_puzzles() {
    let hopeless = format!("{:.<81}", "111");
    let drafts = lines(&[CONFLICT, MULTIPLE, &hopeless, PUZZLE]);
    let mended = run("repair", &drafts).stdout.replace("conflict", &hopeless);
    for format in ["csv", "json"] {
        let table = run(&format!("repair -f {format}"), &drafts).stdout;
        assert_eq!(run("convert", &table).exits(0), mended);
        assert_eq!(run("convert --column puzzle", &table).exits(0), drafts);
        let minimal = run("minimize --keep-columns -f csv", &table).stdout;
        run("check --minimal --expect 3", minimal).exits(0);
    }
}

#[test]
fn repair_says_when_a_mend_is_one_of_several_and_follows_a_stored_solution() {
    // The rectangle can be filled in two ways.
    let other = SOLUTION.replace("761423426853791", "763421426851793");
    for format in ["line", "csv"] {
        let said = run(&format!("repair -q -f {format}"), lines(&[PUZZLE, MULTIPLE])).stderr;
        assert!(said.contains("several mends") && said.trim_end().ends_with("setter's: stdin:2"), "{said}");
    }
    assert_eq!(column(&run("repair -f csv", lines(&[PUZZLE, MULTIPLE])).stdout, "ambiguous"), ["false", "true"]);
    let sparse = format!("{:.<54}{}", &SOLUTION[..27], &SOLUTION[54..]);
    let drafts = format!("puzzle,solution\n{MULTIPLE},{SOLUTION}\n{MULTIPLE},{other}\n{sparse},{other}\n");
    let mended = run("repair -q", drafts);
    assert_eq!((run("solve", mended.exits(0)).stdout, &*mended.stderr), (lines(&[SOLUTION, &other, &other]), ""));
}

#[test]
fn kept_labels_stay_true() {
    let table = run("generate -n 3 -d easy --seed 1 -f csv", "").stdout;
    let minimal = run("minimize --keep-columns -f csv", &table);
    run("check --labels --minimal", minimal.exits(0)).exits(0);
    assert!(column(&minimal.stdout, "er").iter().all(|er| !er.is_empty()));

    // This puzzle rates 5.8 in some disguises, and 6.6 in others.
    let fickle = "...........43.92...125.736..43...95...........57...18..754.183...97.25...........";
    let copies = run("morph -n 12 --seed 1 --keep-columns -f csv", run("rate -f csv", fickle).stdout);
    assert_eq!(column(copies.exits(0), "er").into_iter().collect::<HashSet<_>>(), HashSet::from(["5.8", "6.6"]));
    run("check --labels", &copies.stdout).exits(0);
}

#[test]
fn labels_on_another_scale_stay_only_with_an_equivalent() {
    let table = format!("puzzle,difficulty,num_clues,author\n{PUZZLE},gentle,30,Ann\n");
    assert!(run("morph --keep-columns -f csv", &table).exits(0).ends_with(",gentle,30,Ann\n"));
    let minimal = run("minimize --keep-columns -f csv", &table);
    assert!(minimal.exits(0).ends_with(",,,Ann\n") && minimal.stderr.contains("2 labels left empty"), "{minimal:?}");
}
