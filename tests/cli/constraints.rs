use crate::support::*;

/// Of the 288 grids of this size, these cages allow only the one below.
const CAGES: &str =
    ".Cage~3~R1C4~R2C4.Cage~5~R1C1~R1C2.Cage~9~R1C3~R2C3~R3C3.Cage~4~R2C1~R3C1.Cage~7~R2C2~R3C2~R4C2.Cage~7~R3C4~R4C4";
const FILLED: &str = "2341143231244213";
const EMPTY: &str = "................";
/// In the order in which a link gives them.
const EVERY_KIND: &str = ".~R9C9_2_4_6_8.Cage~17~R1C1~R1C2.Cage~0~R2C1~R2C2.Arrow~R3C1~R3C2~R3C3.LittleKiller~20~R7C9\
    .RegionSumLine~R4C3~R4C4~R4C5.Thermo~R5C1~R5C2.Whisper~5~R6C1~R6C2.Palindrome~R7C3~R6C4.Renban~R8C1~R8C2\
    .WhiteDot~R1C8~R1C9.BlackDot~R2C8~R2C9.X~R3C8~R3C9.V~R4C8~R4C9.StrictKropki.StrictXV.AntiKnight.AntiKing\
    .Diagonal~1.DisjointSets";

fn link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

/// An empty 4×4 board, with more keys.
fn link_with(keys: &str) -> String {
    link(&format!(r#"{{"size":4,"grid":[{0},{0},{0},{0}],{keys}}}"#, "[{},{},{},{}]"))
}

/// A link of 3 KB that unpacks to 2 MB: one letter, and then each code stands for one letter more than the last.
fn bomb() -> String {
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..2000u32).map(|code| (code, code.ilog2() + 1))).chain([(2, 11)]);
    let bits: Vec<u32> =
        codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).chain([0; 12]).collect();
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let sign = |bits: &[u32]| char::from(alphabet[bits.iter().fold(0, |sextet, bit| sextet << 1 | bit) as usize]);
    let payload: String = bits.chunks(6).map(sign).collect();
    assert!(lz_str::decompress_from_base64(&payload).unwrap().len() > 1 << 20);
    format!("https://sudokupad.app/fpuzzles{payload}")
}

fn converted(input: &str) -> String {
    run("convert", input).exits(0).to_owned()
}

#[test]
fn a_record_states_its_constraints_in_any_layout() {
    let (whole, expected) = (format!(".Shape~4x4{CAGES}"), format!("{EMPTY} {CAGES}\n"));
    let link = run("convert -f link", &whole).stdout;
    for input in [
        expected.clone(),
        whole.clone(),
        whole.to_lowercase().replace("cage", "Cage").replace("shape", "Shape").replace('~', " ~ "),
        format!("first {EMPTY} {CAGES} {FILLED} # a remark"),
        format!("{EMPTY},{FILLED},{CAGES}"),
        format!("puzzle,constraints\n{EMPTY},{CAGES}"),
        format!("puzzle,constraints\n,{whole}"),
        format!("name,size,constraints,solution\nfirst,4,{CAGES},{FILLED}"),
        format!("size,puzzle,cages\n4,{EMPTY},{CAGES}"),
        format!("variant,puzzle,constraints\nkiller,{EMPTY},{CAGES}"),
        format!(r#"{{"constraints":"{CAGES}","puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}}"#),
        format!(r#"[{{"text":"{}"}}]"#, whole.replace(".Cage", "\\n.Cage")),
        link.clone(),
        link.replace('+', " "),
        link.replace("sudokupad.app/fpuzzles", "f-puzzles.com/?load=").replace('+', "%2B"),
        format!("name,link\nfirst,{link}"),
    ] {
        assert_eq!(converted(&input), expected, "{input}");
        assert_eq!(run("solve", &input).exits(0), format!("{FILLED}\n"), "{input}");
    }
}

#[test]
fn a_later_row_is_not_taken_for_classic() {
    let expected = format!("{PUZZLE}\n{PUZZLE} .AntiKing\n");
    for input in [
        expected.clone(),
        format!("{PUZZLE} {SOLUTION}\n{PUZZLE} {SOLUTION} .AntiKing\n"),
        format!("a {PUZZLE}\nb .AntiKing {PUZZLE}\n"),
        format!("puzzle,constraints\n{PUZZLE},\n{PUZZLE},.AntiKing\n"),
        format!("puzzle,constraints\n{PUZZLE},none\n{PUZZLE},.AntiKing\n"),
        format!("puzzle\n{PUZZLE}\n{PUZZLE} .AntiKing\n"),
        format!(r#"[{{"puzzle":"{PUZZLE}","constraints":[]}},{{"puzzle":"{PUZZLE}","constraints":[".AntiKing"]}}]"#),
        format!("{{\"puzzle\":\"{PUZZLE}\"}}\n").repeat(2).replacen("}\n{", "}\n{\"constraints\":\".AntiKing\",", 1),
    ] {
        assert_eq!(converted(&input), expected, "{input}");
    }
}

#[test]
fn the_short_texts_of_killers_give_their_cages() {
    let rows: String =
        (1..=9).map(|row| (1..=9).fold(".Cage~45".into(), |cage, at| format!("{cage}~R{row}C{at}"))).collect();
    let sumocue: String = (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect();
    let empty = ".".repeat(81);
    assert_eq!(converted(&format!("3x3::k:{sumocue}")), format!("{empty} {rows}\n"));
    assert_eq!(converted(&format!("3x3:d:k:{sumocue}")), format!("{empty} {rows}.Diagonal~1.Diagonal~-1\n"));
    assert_eq!(converted(&">>>>j<<<<".repeat(9)), format!("{empty} {rows}\n"));
    let slanted = converted(&[".v,>>0<<<", ">j<>>0<<<", "'^`>>0<<<", &">>>>j<<<<".repeat(6)].concat());
    assert!(slanted.contains(" .Cage~45~R1C1~R1C2~R1C3~R2C1~R2C2~R2C3~R3C1~R3C2~R3C3.Cage~0~R1C4~"), "{slanted}");
}

#[test]
fn what_is_written_reads_back_or_is_refused() {
    let (folder, input) = (Folder::new(), format!("{PUZZLE}\n{PUZZLE} {EVERY_KIND}\n{EMPTY} {CAGES}\n"));
    folder.write("in.txt", &input);
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for format in ["line", "link", "csv", "tsv", "json", "jsonl"].into_iter().chain(parquet) {
        folder.run(&format!("convert in.txt -f {format} -o out")).exits(0);
        assert_eq!(folder.run("convert out").exits(0), input, "{format}");
    }
    for format in ["grid", "compact", "sdm", "sdk", "ss", "opensudoku", "pencilmarks"] {
        run(&format!("convert -f {format}"), format!("{PUZZLE} .AntiKing"))
            .fails_with("no room for this puzzle's constraints");
    }
    for (items, cause) in [
        (".Whisper~4~R1C1~R1C2", "another difference"),
        (".NoBoxes", "neither boxes nor regions"),
        (".AntiConsecutive.BlackDot~R1C1~R1C2", "beside dots"),
    ] {
        run("convert -f link", items).fails_with(cause);
    }
}

#[test]
fn a_link_says_other_rules_in_its_own_keys() {
    for rules in ["--variant windoku", "--variant diagonal --size 6", "--variant jigsaw --size 6"] {
        let puzzle = run(&format!("generate --seed 1 {rules}"), "").stdout;
        let link = run(&format!("convert -f link {rules}"), &puzzle).stdout;
        assert_eq!(run("solve", &link).exits(0), run(&format!("solve {rules}"), &puzzle).exits(0), "{rules}");
        assert_eq!(run(&format!("solve {rules}"), &link).exits(0), run("solve", &link).exits(0), "{rules}");
    }
    let link = run("convert -f link", ".Shape~4x4.GreaterThan~R1C1~R1C2.~R2C2_1_2").stdout;
    assert_eq!(converted(&link), format!("{EMPTY} .~R2C2_1_2.Thermo~R1C2~R1C1\n"));
}

#[test]
fn a_link_has_fields_and_a_solution_and_its_entries_are_no_givens() {
    let grid = r#"[[{"value":2,"given":true},{"value":4},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]"#;
    let killer = r#"[{"cell":"R3C0","cells":["R2C1","R1C2"],"direction":"UR","value":"4"}]"#;
    let solution = "[2,3,4,1,1,4,3,2,3,1,2,4,4,2,1,3]";
    let link =
        link(&format!(r#"{{"size":4,"title":"Été","grid":{grid},"littlekillersum":{killer},"solution":{solution}}}"#));
    for link in [link.clone(), run("convert -f link", &link).stdout] {
        let row: serde_json::Value =
            serde_json::from_str(run("convert -f jsonl --keep-columns", link).exits(0)).unwrap();
        let found = ["title", "puzzle", "constraints", "solution"].map(|name| row[name].as_str().unwrap());
        assert_eq!(found, ["Été", "2...............", ".LittleKiller~4~R1C2", FILLED]);
    }
}

#[test]
fn bad_input_is_malformed_with_its_cause() {
    let sound = link_with(r#""antiking":true"#);
    let rows = ">>>>j<<<<".repeat(8);
    let cases = [
        (".Cage~3~R1C1~R10C1".into(), "'R10C1' is off the 9x9 board"),
        (format!("{EMPTY} .Thermo~R1C1~R1C5"), "'R1C5' is off the 4x4 board"),
        (".Cage~18~R1C1~R1C2".into(), "between 3 and 17"),
        (".Cage~x~R1C1".into(), "'x' is no sum"),
        (".Thermo~R1C1~R1C".into(), "'R1C' is no cell"),
        (".~R1C1_0".into(), "'0' is no digit"),
        (".AntiKing.Between~R1C1~R1C2".into(), "'Between' is not supported"),
        (format!("{PUZZLE} .GlobalEntropy"), "'GlobalEntropy' is not supported"),
        (format!("{PUZZLE} .antiking"), "'antiking' is not supported"),
        (format!("{PUZZLE} .Shape~6x6.AntiKing"), "are for 6x6, but the board is 9x9"),
        (format!("{MALFORMED} .AntiKing"), "80 cells"),
        (format!("{PUZZLE},.AntiKing,.AntiKnight"), "in two places"),
        (format!("puzzle,constraints\n{PUZZLE},AntiKing"), "begins with a dot"),
        (format!("puzzle,constraints\n{PUZZLE},Cage~8~R1C1~R1C2"), "begins with a dot"),
        (format!(">>>><<<<<{rows}"), "run in a loop"),
        (format!("j<<<<<<<>{rows}"), "r1c9 leaves the board"),
        (format!("j<<<<<<<{rows}"), "this has 80"),
        ("3x3::k:769:769:".into(), "this has 2"),
        (sound[..sound.len() - 12].into(), "cut short"),
        (bomb(), "limit of 1 MiB"),
        (link("[1"), "no JSON"),
        ("https://sudokupad.app/abc123".into(), "short link"),
        ("https://sudokupad.app/sclN4Ig".into(), "scl"),
        (link_with(r#""clone":[{}],"text":[{}]"#), "'clone' and 'text' are not supported"),
        (link_with(r#""line":[{"lines":[["R1C1","R1C2"]]}]"#), "'line'"),
        (link_with(r#""ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#), "number of its own"),
        (link_with(r#""ratio":[{"cells":["R1C1","R1C2"]}],"nonconsecutive":true"#), "beside dots"),
        (link_with(r#""negative":["ratio"]"#), "only with 'nonconsecutive'"),
        (link_with(r#""arrow":[{"cells":["R1C1","R1C2"]}]"#), "several cells"),
    ];
    for (input, cause) in cases {
        let run = run("solve", &input);
        assert_eq!(run.exits(1), "malformed\n", "{input}");
        assert!(run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
}

#[test]
fn every_command_heeds_them() {
    let (killer, other) = (format!("{EMPTY} {CAGES}\n"), format!("{EMPTY} .Cage~3~R1C1~R1C2\n"));
    assert_eq!(run("count", &killer).exits(0), "1\n");
    let broken = run("check", format!("...1...3........ {CAGES}"));
    assert!(broken.exits(1).contains("conflict: the cage of 3 at r1c4"), "{}", broken.stdout);
    let wrong = run("check", format!("{EMPTY} {CAGES} 1234341221434321"));
    assert!(wrong.exits(1).contains("solution"), "{}", wrong.stdout);
    run("check", format!("{EMPTY} {CAGES} {FILLED}")).exits(0);
    assert_eq!(run("minimize", format!("{FILLED} {CAGES}")).exits(0), killer);
    assert_eq!(run("filter --status unique", [&*other, &killer].concat()).stdout, killer);
    for command in ["filter --rating 1..3", "solve --engine single", "profile"] {
        run(command, format!("{PUZZLE} .AntiKing")).fails_with("a puzzle with constraints");
    }
    let copy = run("morph --seed 1", &killer).stdout;
    assert_eq!(run("dedupe", [&*killer, &other, &copy].concat()).stdout, [&*killer, &other].concat());
    let answers = format!("puzzle,constraints,answer\n{EMPTY},{CAGES},{FILLED}\n{EMPTY},{CAGES},1234341221434321\n");
    assert_eq!(column(&run("score --answer-column answer -f csv", answers).stdout, "correct"), ["1"]);
}

#[test]
fn a_conflict_is_named_before_its_constraint_is_full() {
    for (items, conflict) in [
        (".Cage~6~R1C1~R1C2~R1C3.~R1C1_4", Some("the cage of 6 at r1c1 is broken by 4 at r1c1")),
        (".Cage~7~R1C1~R1C2~R1C3.~R1C1_4", None),
        (".Cage~23~R1C1~R1C2~R1C3.~R1C1_5", Some("the cage of 23")),
        (".Cage~22~R1C1~R1C2~R1C3.~R1C1_5", None),
        (".Arrow~R1C1~R1C2~R1C3.~R1C1_3~R1C2_5", Some("the arrow at r1c1 is broken by 3 at r1c1 and 5 at r1c2")),
        (".Arrow~R1C1~R1C2~R1C3.~R1C2_8", None),
        (".LittleKiller~4~R8C1.~R8C1_4", Some("the little killer of 4")),
        (".Renban~R1C1~R1C2~R1C3.~R1C1_1~R1C3_4", Some("the renban")),
        (".Renban~R1C1~R1C2~R1C3.~R1C1_1~R1C3_3", None),
    ] {
        let note = run("check", items).stdout;
        assert!(note.contains(&conflict.map_or("multiple".into(), |it| format!("conflict: {it}"))), "{items}: {note}");
    }
}

#[test]
fn a_rated_line_reads_back_with_its_labels_and_needs_no_note() {
    let killer = format!("{EMPTY} {CAGES}\n");
    let rated = run("rate", &killer).stdout;
    run("check --labels", &rated).exits(0);
    assert!(
        run("check --labels", rated.replace("easy", "hard").replace("medium", "hard")).exits(1).contains("wrong-label")
    );
    let back = run("convert -q", rated);
    assert_eq!((back.exits(0), &*back.stderr), (&*killer, ""));
}

#[test]
fn a_symmetry_takes_in_the_cages() {
    let turned = format!("{EMPTY} .Cage~3~R1C1~R1C2.Cage~7~R4C4~R4C3\n");
    assert_eq!(run("filter --symmetry rotate180", format!("{turned}{EMPTY} {CAGES}\n")).stdout, turned);
    assert!(run("check --symmetry mirror", &turned).stdout.contains("the image of the cage of 3 at r1c1 is no cage"));
    assert!(run("summary -f csv", &turned).stdout.contains("symmetry,rotate180,1"));
}

#[test]
fn a_kept_prompt_never_has_the_old_cages() {
    let table =
        format!("puzzle,constraints,size,prompt\n{EMPTY},{CAGES},4,Solve {EMPTY} {}\n", CAGES.replace("R1C4", "r1c4"));
    let copies = run("morph -n 8 --seed 1 --keep-columns -f csv --column puzzle", table).stdout;
    assert_eq!(
        run("solve", lines(&column(&copies, "prompt"))).exits(0),
        run("solve --column puzzle", &copies).exits(0)
    );
}

#[test]
fn a_picture_shows_each_kind() {
    let picture = |items: &str| run("convert -f svg", format!(".Shape~4x4{items}")).exits(0).to_owned();
    let two = |kind: &str| format!(".{kind}~R2C1~R2C2");
    let lines = ["Cage~0", "Arrow", "RegionSumLine", "Thermo", "Whisper", "Whisper~2", "Palindrome", "Renban"].map(two);
    let marks = ["WhiteDot", "BlackDot", "X", "V", "GreaterThan"].map(two);
    let others =
        ["", ".GreaterThan~R2C2~R2C1", ".~R1C1_1_3", ".~R1C1_2_4", ".~R1C1_1_2", ".Diagonal~1", ".Diagonal~-1"];
    let units = [".Windoku", ".NoBoxes", ".Jigsaw~0001022132213331", ".DisjointSets", ".StrictXV", ".AntiKing"];
    let all: Vec<_> = lines.iter().chain(&marks).map(String::as_str).chain(others).chain(units).map(picture).collect();
    assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), all.len());
    let clues = picture(".Cage~7~R1C1~R1C2.LittleKiller~10~R2C1.AntiKnight");
    assert!([">7<", ">10<", ">anti-knight<"].iter().all(|text| clues.contains(text)), "{clues}");
}
