use crate::support::*;

#[test]
fn each_record_gets_its_form_or_its_status() {
    let two_clues = format!("{:.<81}", "7..4");
    let run = ninefold(&["canonical"], lines(&[&two_clues, CONFLICT, MALFORMED, &"0".repeat(81)]));
    assert_eq!(run.exits(1), lines(&[&format!("{:.>81}", "1..2"), "conflict", "malformed", &".".repeat(81)]));
    assert!(run.stderr.contains("stdin:2: conflict: 5 repeats in row 1, at r1c1 and r1c7"), "{}", run.stderr);
    assert!(run.stderr.contains("stdin:3: malformed: 80 cells, expected 81"), "{}", run.stderr);
}

#[test]
fn any_number_of_solutions_is_acceptable() {
    let run = ninefold(&["canonical"], lines(&[MULTIPLE, UNSOLVABLE, SOLUTION]));
    assert!(run.exits(0).lines().last().unwrap().starts_with("12345678945"));
}

#[test]
fn a_table_has_the_puzzle_beside_its_form() {
    let one_clue = format!("{:0<81}", "9");
    let run = ninefold(&["canonical", "-f", "csv", "--blank", "0"], lines(&[&one_clue]));
    assert_eq!(run.exits(0), format!("index,source,line,puzzle,canonical\n1,stdin,1,{one_clue},{:0>81}\n", "1"));
}

#[test]
fn pencilmarks_keep_their_candidates() {
    let open = "123456789".repeat(80);
    let run = ninefold(&["canonical"], format!("{open}1234.6.89\n"));
    assert_eq!(run.exits(0), format!("..3456789{open}\n"));
}
