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
    let playtime = Rater::new().playtime(&PUZZLE.parse().unwrap()).unwrap();
    let rated = json!({
        "index": 1, "source": "stdin", "line": 1, "puzzle": PUZZLE, "status": "unique", "clues": 30,
        "difficulty": "easy", "er": 1.2, "ep": 1.2, "ed": 1.2,
        "technique": "hidden-single-box", "steps": 51, "capped": false,
        "minutes": f64::from(playtime.minutes), "level": playtime.level.get(),
    });
    assert_eq!(rows[0], rated);
    assert_eq!([&rows[1]["status"], &rows[1]["clues"], &rows[1]["er"]], [&json!("conflict"), &json!(31), &Value::Null]);
    let header = "index,source,line,puzzle,status,clues,difficulty,er,ep,ed,technique,steps,capped,minutes,level\n";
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

#[test]
fn minutes_and_levels_are_labels_and_criteria() {
    let puzzles = &bank()[..12 * 82];
    let table = run("rate -f csv --columns puzzle,minutes,level", puzzles).exits(0).to_owned();
    assert_eq!(run("check --labels", &table).exits(0), "");
    let (minutes, levels) = (column(&table, "minutes"), column(&table, "level"));
    let with_level = levels.iter().filter(|&&level| level == levels[0]).count();
    assert_eq!(run(&format!("filter --level {}", levels[0]), puzzles).exits(0).lines().count(), with_level);
    let quick = minutes.iter().filter(|minutes| minutes.parse::<f64>().unwrap() <= 12.0).count();
    assert_eq!(run("check --minutes ..12", puzzles).exits(1).matches("wrong-minutes").count(), 12 - quick);
    let spoiled = format!("puzzle,minutes,level\n{PUZZLE},99,10\n");
    assert_eq!(run("check --labels", spoiled).exits(1).matches("wrong-label").count(), 2);
    assert_eq!(run("rate --size 4 -f csv --columns minutes,level", "1234341221434321").exits(0), "minutes,level\n,\n");
    run("filter --size 4 --level 1", "").fails_with("only classic 9x9");
}

#[test]
fn a_column_is_the_same_whichever_others_are_written() {
    for (command, input) in [("rate", &bank()[..12 * 82]), ("generate -n 3 --seed 1", "")] {
        let whole = run(&format!("{command} -f csv"), input).exits(0).to_owned();
        for name in whole.lines().next().unwrap().split(',') {
            let alone = run(&format!("{command} -f csv --columns {name}"), input);
            assert_eq!(column(alone.exits(0), name), column(&whole, name), "{command}");
        }
    }
}
