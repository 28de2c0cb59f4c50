use crate::support::*;
use std::collections::HashSet;

#[test]
fn each_record_gets_its_count_or_the_limit() {
    let input = lines(&[PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, &".".repeat(81)]);
    for engine in ["batch", "single", "forward", "naive"] {
        assert_eq!(ninefold(&["count", "--limit", "50", "--engine", engine], &input).exits(0), "1\n2\n0\n0\n50+\n");
    }
    assert_eq!(ninefold(&["count", "--limit", "2"], &input).exits(0), "1\n2+\n0\n0\n2+\n");
    assert_eq!(ninefold(&["count"], lines(&[PUZZLE, MALFORMED])).exits(1), "1\nmalformed\n");
    ninefold(&["count", "--limit", "0"], "").fails_with("--limit");
}

#[test]
fn a_table_has_status_and_cap() {
    let run = ninefold(&["count", "--limit", "2", "-f", "csv"], lines(&[PUZZLE, MULTIPLE, CONFLICT, MALFORMED]));
    let expected = format!(
        "index,source,line,puzzle,status,solutions,capped\n1,stdin,1,{PUZZLE},unique,1,false\n\
         2,stdin,2,{MULTIPLE},multiple,2,true\n3,stdin,3,{CONFLICT},conflict,0,false\n4,stdin,4,,malformed,,\n"
    );
    assert_eq!(run.exits(1), expected);
}

#[test]
fn a_list_holds_distinct_solutions_in_input_order() {
    let run = ninefold(&["count", "--list", "--limit", "8000"], lines(&[&".".repeat(81), UNSOLVABLE, PUZZLE]));
    let solutions: Vec<_> = run.exits(0).lines().collect();
    assert_eq!(solutions[8000..], [SOLUTION]);
    assert_eq!(solutions[..8000].iter().collect::<HashSet<_>>().len(), 8000);
    for solution in solutions {
        let grid: ninefold::Grid = solution.parse().unwrap();
        assert!(grid.clues() == 81 && grid.conflict().is_none());
    }
}

#[test]
fn a_list_that_the_limit_cut_says_so() {
    let input = lines(&[MULTIPLE, &format!("{}{}", &SOLUTION[..54], ".".repeat(27))]);
    let cut = ninefold(&["count", "--list", "--limit", "3", "--quiet"], &input);
    assert!(cut.exits(0).lines().count() == 5 && cut.stderr.contains("lack solutions of 1 puzzle,"), "{cut:?}");
    assert!(!ninefold(&["count", "--list", "--limit", "3"], MULTIPLE).stderr.contains("lack"));
}
