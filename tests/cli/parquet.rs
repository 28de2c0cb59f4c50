//! Parquet within ninefold. The tests of the Python package hold it against other readers and writers.

use crate::support::*;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder, WriterVersion};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::record::Row;
use parquet::schema::parser::parse_message_type;
use serde_json::{Map, Value};
use std::fs::{self, File};

/// The values of one leaf.
enum Leaf {
    Bytes(Vec<Vec<u8>>),
    /// For `required group _ (LIST) { repeated group list { required int32 element; } }`.
    Lists(Vec<Vec<i32>>),
}

const BOARDS: &str = "required binary puzzle (STRING);";
const LISTS: &str = "required group marks (LIST) { repeated group list { required int32 element; } }";

fn texts(texts: &[&str]) -> Leaf {
    Leaf::Bytes(texts.iter().map(|&text| text.into()).collect())
}

fn zstd() -> WriterPropertiesBuilder {
    WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default()))
}

fn write(folder: &Folder, name: &str, fields: &str, properties: WriterPropertiesBuilder, groups: &[&[Leaf]]) {
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    let schema = parse_message_type(&format!("message table {{ {fields} }}")).unwrap();
    let file = File::create(folder.path(name)).unwrap();
    let mut file = SerializedFileWriter::new(file, schema.into(), properties.build().into()).unwrap();
    for &leaves in groups {
        let mut group = file.next_row_group().unwrap();
        for leaf in leaves {
            let mut column = group.next_column().unwrap().unwrap();
            write_leaf(column.untyped(), leaf);
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    file.close().unwrap();
}

fn write_leaf(writer: &mut ColumnWriter, leaf: &Leaf) {
    match (writer, leaf) {
        (ColumnWriter::ByteArrayColumnWriter(writer), Leaf::Bytes(values)) => {
            writer.write_batch(&Vec::from_iter(values.iter().cloned().map(ByteArray::from)), None, None)
        }
        (ColumnWriter::FixedLenByteArrayColumnWriter(writer), Leaf::Bytes(values)) => {
            writer.write_batch(&Vec::from_iter(values.iter().cloned().map(Into::into)), None, None)
        }
        (ColumnWriter::Int32ColumnWriter(writer), Leaf::Lists(lists)) => {
            let slots = lists.iter().flat_map(|list| (0..list.len().max(1)).map(|slot| (!list.is_empty(), slot > 0)));
            let (definitions, repetitions): (Vec<_>, Vec<_>) =
                slots.map(|(is_there, goes_on)| (i16::from(is_there), i16::from(goes_on))).unzip();
            writer.write_batch(&lists.concat(), Some(&definitions), Some(&repetitions))
        }
        _ => panic!("the leaf is not of its column's type"),
    }
    .unwrap();
}

fn open(folder: &Folder, name: &str) -> SerializedFileReader<File> {
    SerializedFileReader::new(File::open(folder.path(name)).unwrap()).unwrap()
}

fn rows(folder: &Folder, name: &str) -> Vec<Row> {
    open(folder, name).into_iter().map(Result::unwrap).collect()
}

fn labelled() -> WriterPropertiesBuilder {
    zstd().set_key_value_metadata(Some(vec![KeyValue::new("huggingface".into(), "{}".to_owned())]))
}

#[test]
fn a_row_is_carried_whole_under_its_own_schema_and_metadata() {
    let folder = Folder::new();
    let cells = |board: &str| board.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as i32).collect();
    let fields = LISTS.replace("marks", "question") + "required group by { required binary name; }";
    let leaves = [Leaf::Lists([PUZZLE, MULTIPLE, PUZZLE].map(cells).into()), texts(&["a", "b", "c"])];
    write(&folder, "in.parquet", &fields, labelled(), &[&leaves]);
    let (before, all) = (open(&folder, "in.parquet"), rows(&folder, "in.parquet"));
    folder.run("dedupe in.parquet -o in.parquet").exits(0);
    assert_eq!(rows(&folder, "in.parquet"), all[..2]);
    let after = open(&folder, "in.parquet");
    let [before, after] = [&before, &after].map(|file| file.metadata().file_metadata());
    assert_eq!((after.schema(), after.key_value_metadata()), (before.schema(), before.key_value_metadata()));
}

#[test]
fn more_columns_lose_the_footer_aloud_and_never_in_place() {
    let folder = Folder::new();
    write(&folder, "in.parquet", BOARDS, labelled(), &[&[texts(&[PUZZLE])]]);
    let beside = folder.run("solve --keep-columns in.parquet -o out.parquet");
    assert!(beside.code == 0 && beside.stderr.contains("huggingface"), "{}", beside.stderr);
    folder.run("solve --keep-columns in.parquet -o in.parquet").fails_with("huggingface");
    folder.run("rate --keep-columns out.parquet -o out.parquet").exits(0);
}

#[test]
fn files_of_different_schemas_lose_no_column() {
    let folder = Folder::new();
    for name in ["one", "two"] {
        let fields = format!("{BOARDS} required binary {name} (STRING);");
        write(&folder, &format!("{name}.pq"), &fields, zstd(), &[&[texts(&[PUZZLE]), texts(&[name])]]);
    }
    folder.run("filter one.pq two.pq -o both.pq").exits(0);
    let both = folder.run("filter both.pq -f csv");
    assert_eq!(both.exits(0), format!("puzzle,one,two\n{PUZZLE},one,\n{PUZZLE},,two\n"));
}

#[test]
fn the_output_depends_on_neither_the_threads_nor_the_input_s_pages() {
    let folder = Folder::new();
    let marks = |row: i32| vec![row; if row % 9000 == 1 { 150_000 } else { row as usize % 3 }];
    let group = |rows: std::ops::Range<i32>| [texts(&vec![PUZZLE; rows.len()]), Leaf::Lists(rows.map(marks).collect())];
    let fields = BOARDS.to_owned() + LISTS;
    write(&folder, "a.parquet", &fields, zstd(), &[&group(0..70_000)]);
    let small = WriterProperties::builder().set_compression(Compression::SNAPPY).set_data_page_row_count_limit(700);
    let small = small.set_writer_version(WriterVersion::PARQUET_2_0);
    write(&folder, "b.parquet", &fields, small, &[&group(0..1), &group(1..1), &group(1..70_000)]);
    folder.run("filter -j 1 a.parquet -o one.parquet").exits(0);
    folder.run("filter -j 2 b.parquet -o two.parquet").exits(0);
    assert!(fs::read(folder.path("one.parquet")).unwrap() == fs::read(folder.path("two.parquet")).unwrap());
    assert_eq!(open(&folder, "one.parquet").num_row_groups(), 2);
    assert!(rows(&folder, "one.parquet") == rows(&folder, "a.parquet"));
}

#[test]
fn a_row_past_the_limit_is_refused() {
    let folder = Folder::new();
    let (boards, blob) = (|| texts(&[PUZZLE; 2]), |size| Leaf::Bytes(vec![vec![], vec![b'x'; size]]));
    let blobs = format!("{BOARDS} required binary a; required binary b;");
    write(&folder, "fits.parquet", &blobs, zstd(), &[&[boards(), blob(500_000), blob(500_000)]]);
    write(&folder, "sum.parquet", &blobs, zstd(), &[&[boards(), blob(600_000), blob(600_000)]]);
    write(&folder, "text.parquet", &blobs, zstd(), &[&[boards(), blob(3 << 20), blob(0)]]);
    let list = Leaf::Lists(vec![vec![], vec![0; 1 << 20]]);
    write(&folder, "list.parquet", &(BOARDS.to_owned() + LISTS), zstd(), &[&[boards(), list]]);
    folder.run("filter fits.parquet -o out.parquet").exits(0);
    for (name, cause) in [("sum", "row 2 is longer"), ("list", "row 2 is longer"), ("text", "limit of 1 MiB")] {
        folder.run(&format!("filter {name}.parquet -o out.parquet")).fails_with(cause);
    }
}

#[test]
fn float16_and_wide_decimals_are_numbers() {
    let folder = Folder::new();
    let fields = format!(
        "{BOARDS} required fixed_len_byte_array(2) half (FLOAT16); required fixed_len_byte_array(21) wide (DECIMAL(50, 2));"
    );
    // 1.5, and -(2 ** 128) hundredths.
    let leaves =
        [texts(&[PUZZLE]), Leaf::Bytes(vec![vec![0, 0x3e]]), Leaf::Bytes(vec![[&[0xff; 5][..], &[0; 16]].concat()])];
    write(&folder, "in.parquet", &fields, zstd(), &[&leaves]);
    let expected =
        format!("{{\"puzzle\":\"{PUZZLE}\",\"half\":1.5,\"wide\":-3402823669209384634633746074317682114.56}}\n");
    assert_eq!(folder.run("filter in.parquet -f jsonl").exits(0), expected);
}

#[test]
fn a_number_that_a_double_would_round_is_refused() {
    let folder = Folder::new();
    let convert = |number: &str| {
        let row = |number| format!("{{\"puzzle\":\"{PUZZLE}\",\"weight\":{number}}}\n");
        folder.write("in.jsonl", row("0.5") + &row(number));
        folder.run("filter in.jsonl -o out.parquet")
    };
    for number in ["9007199254740992", "0.30000000000000004", "1.50000000000000000000e3"] {
        convert(number).exits(0);
    }
    for number in ["9007199254740993", "18446744073709551615", "0.12345678901234567891", "1e999"] {
        convert(number).fails_with("weight");
    }
}

#[test]
fn a_folder_is_one_table() {
    let folder = Folder::new();
    for (part, board) in [("by=a%20b/n=1/0.parq", PUZZLE), ("by=007/n=__HIVE_DEFAULT_PARTITION__/0.pq", MULTIPLE)] {
        write(&folder, &format!("set/{part}"), BOARDS, zstd(), &[&[texts(&[board])]]);
    }
    write(&folder, "set/_temporary/0.parquet", BOARDS, zstd(), &[&[texts(&[CONFLICT])]]);
    write(&folder, "set/by=a%20b/n=1/empty.parquet", "required binary other;", zstd(), &[]);
    folder.write("set/by=007/nothing.parquet", "");
    folder.write("set/_SUCCESS", "");
    folder.run("dedupe set -o all.parquet").exits(0);
    let expected = format!(
        "{{\"puzzle\":\"{MULTIPLE}\",\"by\":\"007\",\"n\":null}}\n{{\"puzzle\":\"{PUZZLE}\",\"by\":\"a b\",\"n\":1}}\n"
    );
    assert_eq!(folder.run("dedupe all.parquet -f jsonl").exits(0), expected);
}

#[test]
fn a_folder_does_not_stand_for_the_run_s_own_output() {
    let folder = Folder::new();
    write(&folder, "set/0.parquet", BOARDS, zstd(), &[&[texts(&[PUZZLE])]]);
    for _ in 0..2 {
        folder.run("solve set -o set/solved.parquet").exits(0);
        assert_eq!(rows(&folder, "set/solved.parquet").len(), 1);
    }
    for _ in 0..2 {
        folder.run("check set -o set/report.xml").exits(0);
    }
}

#[test]
fn typed_fields_survive_the_way_there_and_back() {
    let folder = Folder::new();
    let rows = format!(
        "{{\"puzzle\":\"{PUZZLE}\",\"id\":7,\"name\":\"a, \\\"b\\\"\",\"seen\":true,\"weight\":0.5}}\n\
         {{\"puzzle\":\"{SOLUTION}\",\"id\":null,\"name\":\"\",\"seen\":false,\"weight\":2.5}}\n"
    );
    folder.write("in.jsonl", &rows);
    folder.run("dedupe in.jsonl -o rows.parquet").exits(0);
    assert!(std::fs::read(folder.path("rows.parquet")).unwrap().starts_with(b"PAR1"));
    std::fs::rename(folder.path("rows.parquet"), folder.path("nameless")).unwrap();
    let back = folder.run("dedupe nameless -f jsonl");
    assert_eq!(back.exits(0).lines().count(), 2);
    for (row, back) in rows.lines().zip(back.stdout.lines()) {
        let [row, back]: [Map<String, Value>; 2] = [row, back].map(|line| serde_json::from_str(line).unwrap());
        assert!(row.iter().all(|(key, value)| back.get(key) == Some(value)), "{back:?}");
    }
    assert_eq!(column(&folder.run("solve nameless -f csv").stdout, "line"), ["1", "2"]);
}

#[test]
fn a_null_puzzle_is_malformed_and_shifts_no_row() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[PUZZLE, MALFORMED, PUZZLE]));
    folder.run("solve in.txt -o solved.parquet").exits(1);
    assert_eq!(folder.run("solve solved.parquet").exits(1), lines(&[SOLUTION, "malformed", SOLUTION]));
}

#[test]
fn a_cut_or_damaged_file_and_a_pipe_are_refused() {
    let folder = Folder::new();
    folder.write("in.txt", bank());
    folder.run("convert in.txt -o bank.parquet").exits(0);
    let whole = std::fs::read(folder.path("bank.parquet")).unwrap();
    run("check", &whole).fails_with("Parquet");
    for length in [4, 12, whole.len() / 2, whole.len() - 1] {
        folder.write("cut.parquet", &whole[..length]);
        folder.run("check cut.parquet").fails_with("cut.parquet");
    }
    for place in (4..whole.len() - 8).step_by(41) {
        let mut damaged = whole.clone();
        damaged[place..place + 4].fill(0xff);
        folder.write("damaged.parquet", damaged);
        let read = folder.run("convert damaged.parquet");
        assert!(read.code <= 2 && !read.stderr.contains("panicked"), "at {place}: {}", read.stderr);
    }
}

#[test]
fn a_first_row_with_no_solution_hides_no_later_one() {
    let folder = Folder::new();
    let (wrong, fields) =
        (SOLUTION.replacen("53", "35", 1), "required binary solution (STRING); required binary answer (STRING);");
    for (counts, first) in [("", ""), ("1", "timeout")] {
        let leaves = [texts(&[PUZZLE; 2]), texts(&[counts; 2]), texts(&[first, &wrong])];
        write(&folder, "late.parquet", &format!("{BOARDS} {fields}"), zstd(), &[&leaves]);
        assert!(folder.run("check late.parquet").exits(1).contains("late.parquet:2: wrong-solution"));
    }
}
