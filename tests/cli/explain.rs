use crate::support::*;
use ninefold::{Grid, Rater, Technique};
use serde_json::Value;

fn steps_of(args: &[&str], puzzle: &str) -> Vec<Value> {
    let run = ninefold(&[&["explain", "-f", "jsonl"], args].concat(), puzzle);
    run.exits(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The pencilmarks of some puzzle, just before a step of this technique.
fn marks_before(technique: Technique) -> String {
    let mut rater = Rater::new();
    let marks = bank().lines().find_map(|puzzle| {
        let mut steps = rater.steps(&puzzle.parse().unwrap()).unwrap();
        let mut all = std::iter::from_fn(|| Some((steps.candidates(), steps.next()?)));
        all.find(|(_, step)| step.technique == technique)
    });
    marks.unwrap().0.to_string()
}

#[test]
fn a_lesson_has_a_heading_numbered_steps_and_an_end() {
    let run = ninefold(&["explain"], lines(&[PUZZLE, MULTIPLE, MALFORMED, SOLUTION]));
    let text = run.exits(1);
    let start = format!("Puzzle 1: {PUZZLE}\n  1. Box 2 has one place left for 8: r1c6. [hidden-single-box 1.2]\n");
    let end = format!(
        "Solved in 51 steps: 1.2/1.2/1.2, easy.\n\nPuzzle 2: multiple\n\nPuzzle 3: malformed\n\n\
         Puzzle 4: {SOLUTION}\nThe grid is already full.\n"
    );
    assert!(text.starts_with(&start) && text.ends_with(&end), "{text}");
    assert!(run.stderr.starts_with("stdin:2: multiple: "));
}

#[test]
fn the_placements_fill_in_the_solution() {
    let mut grid = PUZZLE.as_bytes().to_vec();
    for (number, step) in (1..).zip(steps_of(&[], PUZZLE)) {
        assert_eq!(step["step"], number);
        let &[b'r', row, b'c', column, b'=', digit] = step["effect"].as_str().unwrap().as_bytes() else {
            panic!("{step}")
        };
        grid[usize::from((row - b'1') * 9 + column - b'1')] = digit;
    }
    assert_eq!(grid, SOLUTION.as_bytes());
}

#[test]
fn next_goes_from_pencilmarks_to_the_first_placed_digit() {
    let marks = marks_before(Technique::Pointing);
    let (hint, all) = (steps_of(&["--next"], &marks), steps_of(&["--path", "player"], &marks));
    let places = |step: &Value| step["effect"].as_str().unwrap().contains('=');
    assert_eq!(hint[0]["technique"], "pointing");
    assert_eq!(hint, all[..=all.iter().position(places).unwrap()]);
}

#[test]
fn a_chain_is_told_link_by_link() {
    let marks = marks_before(Technique::ForcingChain);
    let step = &steps_of(&["--next", "--path", "rated"], &marks)[0];
    let links = step["chains"].as_str().unwrap().split(',').count();
    let run = ninefold(&["explain", "--next", "--path", "rated"], &marks);
    let told: Vec<_> = run.exits(0).lines().skip(2).map(str::trim).take(links).collect();
    assert!(told[0].starts_with("1) Suppose ") && told[links - 1].starts_with(&format!("{links}) r")), "{told:?}");
    assert!(told.iter().all(|link| step["reasoning"].as_str().unwrap().contains(link)), "{step}");
}

#[test]
fn a_ceiling_ends_the_steps_and_says_so() {
    let marks = marks_before(Technique::Pointing);
    let run = ninefold(&["explain", "--max-rating", "2.5"], &marks);
    assert_eq!(run.exits(0), format!("Puzzle 1: {marks}\nThe next step rates above 2.5.\n"));
    let rows = steps_of(&["--max-rating", "2.5"], &marks);
    assert!(matches!(&rows[..], [row] if row["capped"] == true && row["step"].is_null()), "{rows:?}");
}

#[test]
fn a_record_without_steps_still_gets_a_row() {
    let run = ninefold(&["explain", "-f", "csv"], lines(&[CONFLICT, SOLUTION]));
    let rows: Vec<_> = run.exits(1).lines().skip(1).collect();
    assert_eq!(
        rows,
        [format!("1,stdin,1,{CONFLICT},conflict,,,,,,,,,,,"), format!("2,stdin,2,{SOLUTION},unique,,,,,,,,,,false,")]
    );
}

#[test]
fn a_board_shows_the_step_with_or_without_colour() {
    let marks = marks_before(Technique::Pointing);
    let draw = |color| ninefold(&["explain", "--next", "-f", "grid", "--color", color], &marks).exits(0).to_owned();
    let (plain, coloured) = (draw("never"), draw("always"));
    let board: String = plain.lines().filter(|line| line.starts_with('|')).take(9).collect();
    let step = &steps_of(&["--next"], &marks)[0];
    let listed = |column: &str| step[column].as_str().unwrap().split(',').count();
    assert_eq!([board.matches('*').count(), board.matches('-').count()], [listed("cells"), listed("effect")]);
    let uncoloured: String =
        coloured.split('\u{1b}').map(|part| part.split_once('m').map_or(part, |(_, text)| text)).collect();
    assert!(coloured != plain && uncoloured == plain, "{coloured}");
}

#[test]
fn a_half_solved_board_goes_on_from_where_it_stands() {
    let half: Grid = format!("{}{}", &SOLUTION[..45], &PUZZLE[45..]).parse().unwrap();
    assert_eq!(steps_of(&[], &half.to_string()).len(), 81 - half.clues());
}

#[test]
fn at_gives_one_step_with_the_board_that_it_is_found_on() {
    let folder = Folder::new();
    let lesson = run("generate --technique skyscraper --seed 1", "").exits(0).to_owned();
    let rows = steps_of(&["--at", "skyscraper"], &format!("{lesson}{PUZZLE}\n"));
    assert!(rows.len() == 2 && rows[0]["technique"] == "skyscraper" && rows[1]["step"].is_null(), "{rows:?}");
    assert_eq!(steps_of(&["--next"], rows[0]["pencilmarks"].as_str().unwrap())[0]["effect"], rows[0]["effect"]);
    assert!(
        run("explain --at skyscraper", PUZZLE).exits(0).ends_with("There is no skyscraper on the player's path.\n")
    );
    folder.write("in.txt", format!("{PUZZLE}\n{lesson}"));
    let drawn = folder.run("explain --at skyscraper in.txt -o {index}.svg");
    assert!(drawn.exits(0).is_empty() && drawn.stderr.contains("1 with no skyscraper"), "{drawn:?}");
    assert_eq!(folder.names(), ["2.svg", "in.txt"]);
    run("explain --at skyscraper --path rated", PUZZLE).fails_with("never uses skyscraper");
}
