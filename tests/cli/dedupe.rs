use crate::support::*;

/// The board turned half way round.
fn turned(board: &str) -> String {
    board.chars().rev().collect()
}

#[test]
fn the_first_of_each_class_passes_as_written() {
    let renamed = PUZZLE.replace('5', "x").replace('3', "5").replace('x', "3");
    let (header, first, other) = ("id,quizzes,note\r\n", PUZZLE.replace('.', "0"), MULTIPLE);
    let rows = [format!("1,{first},\"a, b\"\r\n"), format!("2,{renamed},\r\n"), format!("3,{other}, c\r\n")];
    let run = ninefold(&["dedupe"], format!("{header}{}4,{},\r\n", rows.concat(), turned(other)));
    assert_eq!(run.exits(0), format!("{header}{}{}", rows[0], rows[2]));
    assert!(run.stderr.contains("2 kept, 2 duplicates dropped"), "{}", run.stderr);
}

#[test]
fn each_drop_is_listed_with_its_twin() {
    let folder = Folder::new();
    folder.write("test.txt", lines(&["# held out", SOLUTION, PUZZLE]));
    folder.write("a.txt", lines(&[&turned(PUZZLE), MULTIPLE]));
    folder.write("b.txt", lines(&[UNSOLVABLE, &turned(MULTIPLE), UNSOLVABLE]));
    let run = folder.ninefold(&["dedupe", "a.txt", "b.txt", "--against", "test.txt", "--duplicates", "drops.csv"]);
    assert_eq!(run.exits(0), lines(&[MULTIPLE, UNSOLVABLE]));
    let drops = [
        "source,line,puzzle,twin_source,twin_line",
        &format!("a.txt,1,{},test.txt,3", turned(PUZZLE)),
        &format!("b.txt,2,{},a.txt,2", turned(MULTIPLE)),
        &format!("b.txt,3,{UNSOLVABLE},b.txt,1"),
    ];
    assert_eq!(folder.read("drops.csv"), lines(&drops));
}

#[test]
fn the_same_records_stay_on_any_number_of_threads() {
    let boards = [PUZZLE, MULTIPLE, UNSOLVABLE];
    let disguised = ninefold(&["morph", "-n", "2000", "--seed", "1"], lines(&boards)).stdout;
    let firsts: Vec<_> = disguised.lines().step_by(2000).collect();
    for threads in ["1", "4"] {
        assert_eq!(ninefold(&["dedupe", "-j", threads], &disguised).exits(0), lines(&firsts));
    }
}

#[test]
fn a_bad_record_is_noted_and_left_out_unless_allowed() {
    let input = lines(&[PUZZLE, CONFLICT, MALFORMED, MULTIPLE]);
    let run = ninefold(&["dedupe"], &input);
    assert_eq!(run.exits(1), lines(&[PUZZLE, MULTIPLE]));
    assert!(run.stderr.contains("stdin:2: conflict") && run.stderr.contains("stdin:3: malformed"), "{}", run.stderr);
    assert_eq!(ninefold(&["dedupe", "--allow", "conflict,malformed"], &input).exits(0), input);
}

#[test]
fn a_wrong_against_file_does_not_pass_for_a_clean_result() {
    let folder = Folder::new();
    folder.write("notes.txt", "Remember to fetch the test set.\n");
    folder.write("damaged.txt", lines(&[PUZZLE, MALFORMED]));
    let against = |name| folder.ninefold(&["dedupe", "-p", MULTIPLE, "--against", name]);
    against("absent.txt").fails_with("cannot read absent.txt");
    for (name, note) in [("notes.txt", "notes.txt:"), ("damaged.txt", "damaged.txt:2: malformed")] {
        let run = against(name);
        assert_eq!(run.exits(1), lines(&[MULTIPLE]));
        assert!(run.stderr.contains(note), "{}", run.stderr);
    }
}

#[test]
fn pencilmarks_are_compared_with_their_candidates() {
    let open = "123456789".repeat(80);
    let marks = [format!("{open}1234.6.89"), format!("{open}1234.6789"), format!(".2345678.{open}")];
    assert_eq!(ninefold(&["dedupe"], marks.join("\n")).exits(0), lines(&[&marks[0], &marks[1]]));
}

#[test]
fn the_against_file_has_a_format_and_a_column_of_its_own() {
    let folder = Folder::new();
    folder.write("a.csv", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"));
    folder.write("b.txt", lines(&[&turned(SOLUTION)]));
    let against =
        |more: &[&str]| folder.ninefold(&[&["dedupe", "a.csv", "--column", "solution", "--against"], more].concat());
    assert_eq!(against(&["b.txt"]).exits(0), "puzzle,solution\n");
    against(&["a.csv"]).fails_with("name its column with --against-column");
    assert_eq!(against(&["a.csv", "--against-column", "solution"]).exits(0), "puzzle,solution\n");
    ninefold(&["dedupe", "--against", "-"], PUZZLE).fails_with("standard input cannot be both");
}
