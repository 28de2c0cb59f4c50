use crate::support::*;
use ninefold::{Grade, Rater, Rating};
use serde_json::{Value, json};

#[test]
fn a_line_has_ratings_grade_and_technique_or_else_the_status() {
    let run = ninefold(&["rate"], lines(&[PUZZLE, MULTIPLE, MALFORMED, SOLUTION]));
    let (rated, full) =
        (format!("{PUZZLE} 1.2/1.2/1.2 easy hidden-single-box"), format!("{SOLUTION} 0.0/0.0/0.0 easy -"));
    assert_eq!(run.exits(1), lines(&[&rated, "multiple", "malformed", &full]));
    assert!(run.stderr.starts_with("stdin:2: multiple: "));
}

#[test]
fn a_table_has_numbers_where_there_is_a_rating() {
    let run = ninefold(&["rate", "-f", "json"], lines(&[PUZZLE, CONFLICT]));
    let rows: Value = serde_json::from_str(run.exits(1)).unwrap();
    let rated = json!({
        "index": 1, "source": "stdin", "line": 1, "puzzle": PUZZLE, "status": "unique", "clues": 30,
        "difficulty": "easy", "er": 1.2, "ep": 1.2, "ed": 1.2,
        "technique": "hidden-single-box", "steps": 51, "capped": false,
    });
    assert_eq!(rows[0], rated);
    assert_eq!([&rows[1]["status"], &rows[1]["clues"], &rows[1]["er"]], [&json!("conflict"), &json!(31), &Value::Null]);
    let header = "index,source,line,puzzle,status,clues,difficulty,er,ep,ed,technique,steps,capped\n";
    assert_eq!(ninefold(&["rate", "-f", "csv"], "").exits(0), header);
}

#[test]
fn a_ceiling_changes_only_the_ratings_above_it() {
    let (full, capped) = (ninefold(&["rate"], bank()), ninefold(&["rate", "--max-rating", "2.4"], bank()));
    let (mut rater, mut above) = (Rater::new(), 0);
    for ((puzzle, full), capped) in bank().lines().zip(full.exits(0).lines()).zip(capped.exits(0).lines()) {
        let rated = rater.rate(&puzzle.parse().unwrap()).unwrap();
        assert!(full.starts_with(&format!("{puzzle} {rated} {} ", Grade::of(rated.er))));
        if rated.er > Rating::from_tenths(24) {
            assert!(capped.starts_with(&format!("{puzzle} 2.4+/")) && capped.ends_with(" hard+ -"), "{capped}");
            above += 1;
        } else {
            assert_eq!(capped, full);
        }
    }
    assert!((10..90).contains(&above));
}
