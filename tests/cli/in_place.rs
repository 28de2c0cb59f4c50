//! `-o` naming an input.

use crate::support::*;

/// Runs `command` on a file that holds `text`, into that file. Gives what the file then holds too.
fn in_place(command: &str, name: &str, text: &str) -> (Run, String) {
    let folder = Folder::new();
    folder.write(name, text);
    (folder.run(&format!("{command} {name} -o {name}")), folder.read(name))
}

#[test]
fn a_run_that_would_lose_something_is_refused_and_says_what() {
    let plain = lines(&[PUZZLE]);
    let late = |last: &str| plain.repeat(30_000) + last;
    let table = format!("id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n");
    let cases = [
        ("count", "a.txt", plain.clone(), "its puzzles"),
        ("count --list -f csv", "a.txt", plain.clone(), "its puzzles"),
        ("solve", "a.txt", plain.clone(), "its puzzles"),
        ("solve -f grid", "a.txt", plain.clone(), "its puzzles"),
        ("solve -f csv --columns solution", "a.txt", plain.clone(), "its puzzles"),
        ("explain", "a.txt", plain.clone(), "its puzzles"),
        ("canonical", "a.txt", plain.clone(), "its puzzles"),
        ("morph --seed 1", "a.txt", plain.clone(), "its puzzles"),
        ("convert -f svg", "a.txt", plain.clone(), "its puzzles"),
        ("convert", "a.txt", late("# the end\n"), "comments, such as '# the end'"),
        ("convert", "a.txt", late(&format!("{PUZZLE} by Ann\n")), "the text beside its puzzles"),
        ("minimize", "a.txt", format!("{PUZZLE} {SOLUTION}\n"), "its stored solutions"),
        ("filter -f csv", "a.txt", format!("Monday\n{plain}"), "titles and comments, such as 'Monday'"),
        ("filter -d hard --max-rating 1", "a.txt", plain.clone(), "1 record"),
        ("dedupe", "a.txt", lines(&[PUZZLE, CONFLICT]), "1 record"),
        ("rate --allow multiple", "a.txt", lines(&[PUZZLE, MULTIPLE]), "1 record"),
        ("minimize", "a.txt", lines(&[PUZZLE, MULTIPLE]), "1 record"),
        ("repair --allow conflict", "a.txt", lines(&[PUZZLE, &"1".repeat(81)]), "1 record"),
        ("convert", "a.csv", table.clone(), "its column 'id'"),
        ("filter --columns id,puzzle", "a.csv", table.clone(), "its stored solutions"),
        ("solve --keep-columns", "a.csv", format!("{table}# checked\n"), "comments"),
        ("solve --keep-columns", "a.csv", format!("puzzle,note\n{PUZZLE},=A1\n"), "\"note\" would be changed"),
        ("solve --keep-columns", "a.csv", format!("puzzle,=A1\n{PUZZLE},x\n"), "the name of its column"),
        ("minimize", "a.csv", format!("puzzle,solution\n{PUZZLE},43{}\n", &SOLUTION[2..]), "1 record"),
        ("convert", "a.csv", format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[1..]), "1 stored solution"),
        ("filter -f csv", "a.jsonl", format!("{{\"puzzle\":\"{PUZZLE}\",\"n\":1}}\n"), "the types"),
        ("dedupe", "a.json", format!(r#"{{"title":"May","easy":["{PUZZLE}"]}}"#), "around its boards"),
        ("dedupe", "a.txt", format!("By Ann\n{}", run("convert -f compact", PUZZLE).stdout), "around its boards"),
    ];
    for (command, name, text, lost) in cases {
        let (run, after) = in_place(command, name, &text);
        assert!(run.code == 2 && run.stderr.contains(lost), "{command} {name}, for {lost:?}: {}", run.stderr);
        assert!(after == text, "{command} {name}");
    }
}

#[test]
fn a_run_that_loses_nothing_replaces_its_input() {
    let plain = lines(&[PUZZLE]);
    let cases = [
        ("convert --blank 0", "a.txt", plain.clone(), plain.replace('.', "0")),
        ("repair", "a.txt", lines(&[&format!("1{}", &SOLUTION[1..])]), lines(&[SOLUTION])),
        ("rate", "a.txt", plain.clone(), format!("{PUZZLE} 1.2/1.2/1.2 easy hidden-single-box\n")),
        ("dedupe", "a.txt", format!("# mine\n{PUZZLE} by Ann\n{plain}"), format!("# mine\n{PUZZLE} by Ann\n")),
        (
            "count --columns id,solutions,puzzle",
            "a.tsv",
            format!("id\tpuzzle\na, b\t{PUZZLE}\n"),
            format!("id\tsolutions\tpuzzle\na, b\t1\t{PUZZLE}\n"),
        ),
    ];
    for (command, name, text, expected) in cases {
        let (run, after) = in_place(command, name, &text);
        assert_eq!((run.code, after), (0, expected), "{command}: {}", run.stderr);
    }
}

#[test]
fn only_the_input_that_is_replaced_has_to_stay_whole() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{MULTIPLE} by Ann\n"));
    folder.write("b.txt", lines(&[PUZZLE]));
    folder.run("convert a.txt b.txt -o a.txt").fails_with("a.txt is left as it was");
    folder.run("convert a.txt b.txt -o b.txt").exits(0);
    assert_eq!(folder.read("b.txt"), lines(&[MULTIPLE, PUZZLE]));
}

#[test]
fn a_file_in_a_directory_of_inputs_is_replaced_only_if_it_is_read_or_stays_the_same() {
    let folder = Folder::new();
    folder.write("a.txt", lines(&[PUZZLE]));
    folder.write("b.txt", lines(&[MULTIPLE]));
    for command in ["count . -o", "dedupe . -o", "check . -o", "dedupe . --duplicates", "solve . --stats"] {
        folder.run(&format!("{command} b.txt")).fails_with("b.txt is left as it was");
        assert_eq!(folder.read("b.txt"), lines(&[MULTIPLE]));
    }
    folder.run("dedupe . b.txt -o b.txt").exits(0);
    assert_eq!(folder.read("b.txt"), lines(&[PUZZLE, MULTIPLE]));
    for _ in 0..2 {
        folder.run("convert . -o all.txt").exits(0);
        assert_eq!(folder.read("all.txt"), lines(&[PUZZLE, PUZZLE, MULTIPLE]));
    }
}
