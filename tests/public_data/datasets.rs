use crate::{data, ninefold};

#[test]
#[ignore = "needs the public data"]
fn the_17_clue_list_has_no_duplicate_and_seven_more_than_the_older_one() {
    let (newer, older) = (data("bench/17-clue.txt"), data("bench/codegolf-17-clue.txt"));
    let kept = |args: &[&str]| {
        let (code, puzzles) = ninefold(args, &newer);
        (code, puzzles.lines().filter(|line| !line.starts_with('#')).count())
    };
    assert_eq!(kept(&["dedupe"]), (0, 49_158));
    assert_eq!(kept(&["dedupe", "--against", older.to_str().unwrap()]), (0, 7));
}

#[test]
#[ignore = "needs the public data"]
fn no_published_normal_form_is_below_the_minlex_form() {
    let path = data("bench/17-clue.txt");
    let (published, (_, forms)) = (std::fs::read_to_string(&path).unwrap(), ninefold(&["canonical"], &path));
    let pairs: Vec<_> = forms.lines().zip(published.lines().filter(|line| !line.starts_with('#'))).collect();
    assert_eq!(pairs.len(), 49_158);
    assert!(pairs.iter().all(|(form, line)| form <= line));
    assert_eq!(pairs.iter().filter(|(form, line)| form < line).count(), 1_505);
}
