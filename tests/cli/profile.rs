use crate::support::*;

#[test]
fn the_counts_agree_with_those_of_solve() {
    let input = ninefold(&["morph", "-n", "11", "--seed", "1", "-p", PUZZLE], "").stdout;
    let stats = ninefold(&["solve", "--engine", "naive", "--stats", "-"], &input).stdout;
    let mut counts: Vec<u64> =
        stats.lines().skip(1).map(|row| row.split(',').nth(8).unwrap().parse().unwrap()).collect();
    counts.sort_unstable();

    let run = ninefold(&["profile", "--engine", "batch,naive,batch", "-f", "csv"], &input);
    let rows: Vec<Vec<_>> = run.exits(0).lines().map(|row| row.split(',').collect()).collect();
    let measures: Vec<_> = rows.iter().map(|row| row[..3].join(" ")).collect();
    let naive = ["puzzles_per_second", "nanos", "recursions", "guesses", "backtracks", "max_depth"];
    assert_eq!(measures[..2], ["engine measure puzzles", "batch puzzles_per_second 11"]);
    assert_eq!(measures[2..], naive.map(|measure| format!("naive {measure} 11")));
    let expected = [counts.iter().sum::<u64>() as f64 / 11.0, counts[5] as f64, counts[9] as f64, counts[10] as f64];
    for (found, expected) in rows[4][3..].iter().zip(expected) {
        assert!((found.parse::<f64>().unwrap() / expected - 1.0).abs() <= 0.001, "{found} for {expected}");
    }
    assert_eq!(rows[4][7], counts[10].to_string());
}

#[test]
fn the_text_states_the_machine_and_the_slowest_lines() {
    let run = ninefold(&["profile", "-j", "1", "--simd", "scalar"], lines(&[PUZZLE, MALFORMED, CONFLICT]));
    for words in [
        "2 puzzles from stdin",
        "Processor",
        "Vector level  scalar",
        "Threads       1",
        "prove that it is unique",
        "stdin:1",
        "stdin:3",
    ] {
        assert!(run.exits(1).contains(words), "no {words:?} in: {}", run.stdout);
    }
    assert!(run.stderr.contains("stdin:2: malformed"), "{}", run.stderr);
}

#[test]
fn the_page_needs_nothing_else() {
    let folder = Folder::new();
    folder
        .ninefold(&["profile", "-p", PUZZLE, "--engine", "single,forward", "--html", "a.html", "-o", "a.json"])
        .exits(0);
    let page = folder.read("a.html");
    assert_eq!(page.matches("<figure>").count(), 2);
    assert!(["<script", "src=", "url(", "@import", "href=\"http"].iter().all(|fetch| !page.contains(fetch)));
    assert!(folder.read("a.json").contains("\"engine\": \"forward\""));
}

#[test]
fn giving_up_is_told() {
    let run = ninefold(&["profile", "--engine", "naive", "--max-nodes", "10", "-p", PUZZLE], "");
    assert!(run.exits(0).contains("naive gave up on 1 puzzle"));
}

#[test]
fn no_puzzles_are_fine() {
    assert!(ninefold(&["profile"], "").exits(0).starts_with("No puzzles\n"));
}
