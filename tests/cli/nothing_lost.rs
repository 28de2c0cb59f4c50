//! Tables with random fields go through every command, in place or not. Either all that they held comes out, or the run
//! is refused. Other crates write the text that goes in, and read all that comes out.

use crate::support::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Map, Value, json};
use std::path::Path;

type Row = Map<String, Value>;

const FORMATS: &[&str] = &[
    "csv",
    "tsv",
    "json",
    "jsonl",
    #[cfg(feature = "parquet")]
    "parquet",
];
/// They keep every field, wherever they write.
const CARRIERS: [&str; 10] = [
    "filter",
    "dedupe",
    "convert --keep-columns",
    "solve --keep-columns",
    "count --keep-columns",
    "rate --keep-columns",
    "repair --keep-columns",
    "minimize --keep-columns",
    "explain --next --keep-columns",
    "count --list --keep-columns",
];
/// They would lose something, and so must leave their input alone.
const LOSERS: [&str; 12] = [
    "convert",
    "solve",
    "count",
    "rate",
    "repair",
    "minimize",
    "morph --seed 1 --keep-columns",
    "canonical",
    "filter -f line",
    "dedupe -f grid",
    "filter --columns id,puzzle",
    "solve --keep-columns --columns puzzle,status",
];
const ROWS: usize = 4;

fn text(random: &mut Random) -> String {
    let parts = ["a", "Zoë", "数独", "🙂", "\"", ",", ";", "\t", "\n", "\r\n", " ", "'", "\\", "#", "007", "null", "{"];
    let mut text = "w".to_owned();
    for _ in 0..random.random_range(0..5) {
        text += parts.choose(random).unwrap();
    }
    text
}

/// A value for a column of the `kind`-th kind.
fn value(kind: usize, random: &mut Random) -> Value {
    match kind {
        _ if random.random_ratio(1, 5) => Value::Null,
        0 | 1 => text(random).into(),
        2 => (random.random::<i64>() >> random.random_range(0..64)).into(),
        3 => (f64::from(random.random_range(-999..999)) + 0.25).into(),
        4 => random.random::<bool>().into(),
        5 => json!([text(random), 1, null]),
        _ => json!({"inner": {"text": text(random)}, "list": [true, 2.5]}),
    }
}

/// The columns in their order, and rows of which the last has the first one's puzzle.
fn table(bank: &[Row], random: &mut Random) -> (Vec<String>, Vec<Row>) {
    // Some of the names are those of the commands' own columns.
    let mut names = vec!["note", "Größe", "two words", "a,b", "say \"x\"", "line", "status", "source", "tags"];
    names.shuffle(random);
    let others: Vec<_> =
        names[..random.random_range(1..6)].iter().map(|&name| (name, random.random_range(0..7))).collect();
    let has_solutions: bool = random.random();
    let mut rows = Vec::new();
    for (id, made) in bank.iter().chain(&bank[..1]).enumerate() {
        let mut row = made.clone();
        row.retain(|key, _| ["puzzle", "regions"].contains(&&**key) || (key == "solution" && has_solutions));
        row.insert("id".into(), id.into());
        row.extend(others.iter().map(|&(name, kind)| (name.to_owned(), value(kind, random))));
        rows.push(row);
    }
    let mut columns: Vec<_> = rows[0].keys().cloned().collect();
    columns.shuffle(random);
    (columns, rows)
}

/// A value as CSV has it.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn delimiter(format: &str) -> u8 {
    if format == "tsv" { b'\t' } else { b',' }
}

fn write(folder: &Folder, rules: &str, format: &str, (columns, rows): &(Vec<String>, Vec<Row>)) {
    let name = format!("in.{format}");
    match format {
        "json" => folder.write(&name, serde_json::to_string_pretty(rows).unwrap()),
        "jsonl" => folder.write(&name, rows.iter().map(|row| format!("{}\n", json!(row))).collect::<String>()),
        "parquet" => {
            folder.write("first.json", json!(rows).to_string());
            folder.run(&format!("filter {rules} first.json -o {name}")).exits(0);
        }
        _ => {
            let mut out = csv::WriterBuilder::new().delimiter(delimiter(format)).from_path(folder.path(&name)).unwrap();
            out.write_record(columns).unwrap();
            for row in rows {
                out.write_record(columns.iter().map(|column| cell(&row[column]))).unwrap();
            }
        }
    }
}

fn read(path: &Path, format: &str) -> Vec<Row> {
    let text = || std::fs::read_to_string(path).unwrap();
    match format {
        "json" => serde_json::from_str(&text()).unwrap(),
        "jsonl" => text().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        #[cfg(feature = "parquet")]
        "parquet" => read_parquet(path),
        _ => {
            let mut table = csv::ReaderBuilder::new().delimiter(delimiter(format)).from_path(path).unwrap();
            let names = table.headers().unwrap().clone();
            let row = |cells: csv::StringRecord| {
                names.iter().zip(&cells).map(|(name, cell)| (name.to_owned(), cell.into())).collect()
            };
            table.records().map(|cells| row(cells.unwrap())).collect()
        }
    }
}

#[cfg(feature = "parquet")]
fn read_parquet(path: &Path) -> Vec<Row> {
    use parquet::basic::ConvertedType;
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::record::Field;

    let file = SerializedFileReader::try_from(path).unwrap();
    let columns = file.metadata().file_metadata().schema().get_fields();
    let row = |row: parquet::record::Row| {
        let cells = row.into_columns().into_iter().zip(columns).map(|((name, field), column)| match field {
            Field::Str(json) if column.get_basic_info().converted_type() == ConvertedType::JSON => {
                (name, serde_json::from_str(&json).unwrap())
            }
            Field::Str(text) => (name, text.into()),
            Field::Long(number) => (name, number.into()),
            Field::Double(number) => (name, number.into()),
            Field::Bool(truth) => (name, truth.into()),
            Field::Null => (name, Value::Null),
            other => panic!("{name} is {other:?}"),
        });
        cells.collect()
    };
    file.get_row_iter(None).unwrap().map(|read| row(read.unwrap())).collect()
}

/// Asserts that the rows which `command` wrote hold all that it was given.
#[track_caller]
fn assert_carried(command: &str, given: &[Row], written: &[Row], format: &str, case: &str) {
    let kept = if command == "dedupe" { &given[..ROWS] } else { given };
    assert_eq!(written.len(), kept.len(), "{case}");
    for (before, after) in kept.iter().zip(written) {
        if ["filter", "dedupe"].contains(&command) {
            assert!(before.keys().eq(after.keys()), "{case}: {after:?}");
        }
        for (name, old) in before.iter().filter(|(name, _)| !(command.starts_with("minimize") && *name == "puzzle")) {
            let new = after.get(&format!("input_{name}")).or(after.get(name));
            let is_same = match (old, new) {
                (Value::Array(_) | Value::Object(_), Some(Value::String(json))) if format.ends_with("sv") => {
                    serde_json::from_str::<Value>(json).unwrap() == *old
                }
                (_, Some(new)) if format.ends_with("sv") => cell(old) == cell(new),
                // CSV has one spelling for both.
                (Value::String(text), Some(Value::Null)) => text.is_empty(),
                (_, new) => new == Some(old),
            };
            assert!(is_same, "{case}: {name} was {old} and is {new:?}");
        }
    }
}

fn nothing_is_lost(rules: &str, seed: u64) {
    let random = &mut Random::seed_from_u64(seed);
    let bank = run(&format!("generate {rules} -n {ROWS} -d easy --seed {seed} -f json"), "");
    let bank: Vec<Row> = serde_json::from_str(bank.exits(0)).unwrap();
    for (format, command) in FORMATS.iter().flat_map(|format| CARRIERS.map(|command| (format, command))) {
        let (folder, table) = (Folder::new(), table(&bank, random));
        write(&folder, rules, format, &table);
        let (input, other) = (format!("in.{format}"), FORMATS.choose(random).unwrap());
        let (given, bytes) = (read(&folder.path(&input), format), std::fs::read(folder.path(&input)).unwrap());
        assert_carried("filter", &table.1, &given, format, "the input");

        let case = format!("{command} {rules} {input} -o out.{other}");
        folder.run(&case).exits(0);
        assert_carried(command, &given, &read(&folder.path(&format!("out.{other}")), other), other, &case);

        let loser = LOSERS.choose(random).unwrap();
        let case = format!("{loser} {rules} {input} -o {input}");
        assert_eq!(folder.run(&case).code, 2, "{case}");
        assert_eq!(std::fs::read(folder.path(&input)).unwrap(), bytes, "{case}");

        let case = format!("{command} {rules} {input} -o {input}");
        let in_place = folder.run(&case);
        let selects = ["filter", "dedupe"].contains(&command);
        // Where a record may have no row at all, the run is refused. So it may be if a schema has to change.
        let may_be_refused = command.contains("--next") || command.contains("--list") || *format == "parquet";
        if in_place.code == 2 && may_be_refused && !selects {
            in_place.fails_with("would be lost");
            assert_eq!(std::fs::read(folder.path(&input)).unwrap(), bytes, "{case}");
        } else {
            assert_eq!(in_place.code, 0, "{case}: {}", in_place.stderr);
            assert_carried(command, &given, &read(&folder.path(&input), format), format, &case);
        }
    }
}

#[test]
fn at_nine_by_nine() {
    nothing_is_lost("", 1);
}

#[test]
fn at_six_by_six() {
    nothing_is_lost("--size 6", 2);
}

#[test]
fn as_a_jigsaw() {
    nothing_is_lost("--variant jigsaw", 3);
}
