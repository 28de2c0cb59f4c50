//! The boards in source code.

use super::*;
use crate::format::Reader;
use std::io::Cursor;

#[test]
fn array_literals_read_from_source_code() {
    for kit in kits() {
        let side = kit.side();
        let rows =
            |open: &str, close: &str| vec![format!("{open}{}{close}", vec!["?"; side].join(", ")); side].join(",\n  ");
        let main = format!(
            "int main() {{\n  // it's a grid\n  int g[9][9] = {{{}}};\n  for (i = 0; i < 9; i++) {{ f(g[i]); }}\n}}",
            rows("{", "}")
        );
        for (template, blank) in [
            (main, "0"),
            (format!("int g[9][9] =\n{{\n{}\n}};", rows("{", "}")), "0"),
            (format!("int[][] g = new int[][] {{\n{} /* end */ }};", rows("new int[]{", "}")), "0"),
            (format!("board = np.array([{}], dtype=int)  # [1]", rows("[", "]")), "None"),
            (format!("GRID = (\n{},\n)", rows("(", ")")), "-1"),
            (format!("let g = vec![\n{}];", rows("vec![", "]")), "0"),
            (format!("const games = [\n{{ level: 'easy', board: [{}] }}];", rows("[", "]")), "null"),
            (format!("{{{}}}", rows("", "")), "0"),
            (format!("function easy() {{\n  return [{}];\n}}", rows("[", "]")), "0"),
            (format!("func easy() [9][9]int {{\n  return [9][9]int{{{}}}\n}}", rows("{", "}")), "0"),
            (format!("int main() {{\n  int g[9][9] {{{}}};\n  solve(g);\n}}", rows("{", "}")), "0"),
            (format!("solve([9][9]int{{\n{}}}, 0, true)", rows("{", "}")), "0"),
            (format!("solve(arrayOf({}))", rows("intArrayOf(", ")").replace('\n', "")), "0"),
            (format!("BOARD = [\n{}].freeze", rows("%w[", "]")), "0"),
            (format!("String g = {};", vec![format!("\"{}\"", "?".repeat(side)); side].join(" + ")), "."),
            (format!("char *g = {};", format!("\"{}\"\n", "?".repeat(side * side / 3)).repeat(3)), "0"),
            (format!("g <- c({})", rows("", "").replace('\n', "")), "0"),
            (format!("val all = mapOf(\n\"easy\" to \"{}\",\n)", "?".repeat(side * side)), "."),
            (format!("all = [\n'{}'.split(''),\n]", "?".repeat(side * side)), "."),
            (format!("all = {{\n-- hard ones\n'{}',\n}}", "?".repeat(side * side)), "."),
            (format!("let g = [\n{}];", "?,\n".repeat(side * side)), "0"),
            (format!("Input: board = [{}]", rows("[", "]").replace('?', "\"?\"").replace('\n', "")), "."),
            (format!("[{}]", rows("[", "]").replace(',', "")), "0"),
            (format!("[\n{}\n]", rows("[", "]").replace('?', "'?'")), "."),
            (format!("board = (\n{})", format!("  \"{}\"\n", "?".repeat(side)).repeat(side)), "."),
            (format!("board = (\n{})", format!("  \"{}\"\n", "?".repeat(side * side / 3)).repeat(3)), "."),
        ] {
            let [a, _, b] = kit.boards.map(|board| fill(&template, board, blank));
            kit.assert_reads(&format!("{a}\n{b}\n"), &["«A bare»", "«B bare»"]);
        }
        kit.assert_reads("x = [\n1, 2]\n# old = «B nested»\nstate = { board: null }\n", &[]);
        let cut = kit.text("«A tall»").lines().take(4).collect::<Vec<_>>().join("\n");
        kit.assert_reads(&format!("first = {cut}\n\nsecond = «B tall»\n"), &["4 rows, expected «side»", "«B bare»"]);
        let hole = kit.text("«A fields»").replacen(",0,", ",\n,", 1);
        kit.assert_reads(&format!("g = [\n{hole}]"), &["«cells-1» cells"]);
        let unknown = kit.text("board = «A tall»\n").replace('0', "-2");
        kit.assert_reads(&unknown, &["row 1: '-2' is not a cell"]);
    }
}

#[test]
fn a_slip_in_a_program_s_array_never_hides_its_board() {
    for kit in kits() {
        let (list, last) = (kit.text("«A nested»"), kit.text("«B bare»"));
        for place in (2..list.len() - 2).step_by(7).filter(|&place| !list[place..].starts_with(['[', ']'])) {
            for (slip, lost) in [("=", 0), ("=", 1), (":", 0), ("\"", 0), ("'", 1), (",", 1), ("", 1)] {
                let mut damaged = list.clone();
                damaged.replace_range(place..place + lost, slip);
                for [before, between, after] in [["all = [\n", ",\n", "\n]"], ["a = ", "\nb = ", ""]] {
                    let text = kit.text(&format!("{before}«B nested»{between}{damaged}{between}«B nested»{after}\n"));
                    let outcome = kit.read_bytes(text.as_bytes());
                    let found = said(&outcome);
                    let is_whole = found.len() == 3 && found[0].starts_with(&last) && found[2].starts_with(&last);
                    assert!(
                        is_whole && (outcome.records[1].puzzle.is_err() || found[1] == kit.boards[0]),
                        "{text}\n{found:#?}"
                    );
                }
            }
        }
        let first = format!("a = {}\nb = «B nested»\n", list.replacen("0,0", "0=0", 1));
        assert_eq!(kit.read(&first).records.len(), 2);
        let cells = kit.text("«A fields»");
        let (left, right) = cells.split_at(kit.notation().cells() / 4 * 4 - 4);
        let rule = "-".repeat(cells.len());
        let program = format!("g = [\n{left}=\n{right}]\nf(1, a=2)\n# [{cells}]\nprint('{rule}', end='')\n");
        let records: Vec<_> = kit.read(&program).records.iter().map(|it| (it.line, it.puzzle.is_err())).collect();
        assert_eq!(records, [(2, true)], "{program}");
    }
}

/// A program with three boards, in each of some usual layouts.
fn programs(kit: &Kit) -> Vec<String> {
    let (side, board) = (kit.side(), kit.boards[0]);
    let rows = |row: String, between: &str| vec![row; side].join(between);
    let cells = vec!["?"; side].join(", ");
    let lists = [
        (format!("[{}]", rows(cells.clone(), ", ")), "None"),
        (format!("[\n{}\n]", vec![vec!["?"; side * side / 3].join(", "); 3].join(",\n")), "0"),
        (format!("vec![{}]", rows(format!("vec![{cells}]"), ", ")), "0"),
        (format!("{{{}}}", rows(format!("new int[]{{{cells}}}"), ", ")), "0"),
        (format!("[{}]", rows(format!("'{}'", "?".repeat(side)), ", ")), "0"),
        (format!("'{}'", "?".repeat(side * side)), "."),
    ];
    let layouts = [
        "a = @\nb = @\nc = @\n",
        "all = [@, @, @]\n",
        "all = [\n{ id: 1, by: 'me', cells: @ },\n{ id: 2, by: 'me', cells: @ },\n{ id: 3, by: 'me', cells: @ },\n]\n",
    ];
    lists.iter().flat_map(|(list, blank)| layouts.map(|it| it.replace('@', &fill(list, board, blank)))).collect()
}

#[test]
fn a_bracket_or_a_quote_too_many_or_too_few_never_hides_a_board() {
    for kit in kits() {
        let whole = kit.text("«A bare»");
        for program in programs(&kit) {
            kit.assert_reads(&program, &["«A bare»"; 3]);
            let brackets = program.match_indices(['[', ']', '{', '}']).map(|(place, _)| (place, "", 1));
            let slips =
                ["[", "]", "{", "}", "(", ")", "'"].into_iter().cycle().zip([0, 0, 1, 0, 1].into_iter().cycle());
            let strays = (0..program.len()).step_by(23).zip(slips).map(|(place, (slip, lost))| (place, slip, lost));
            for (place, slip, lost) in brackets.step_by(5).chain(strays) {
                let mut damaged = program.clone();
                damaged.replace_range(place..place + lost, slip);
                let found = said(&probe::drain(Reader::new(Cursor::new(damaged.clone()), &kit.options), 1 << 16));
                let is_reported = found.iter().any(|record| !record.starts_with(&whole));
                assert!(found.len() == 3 || is_reported, "{damaged}\n{found:#?}");
            }
        }
    }
}

#[test]
fn the_rest_of_a_program_is_no_damaged_board() {
    for kit in kits() {
        let peers: Vec<_> =
            (0..81).map(|cell| (0..20).map(|peer| (cell + 4 * peer) % 81).collect::<Vec<_>>()).collect();
        let loops = "for (i = 0; i < 3; i++) { if (g[i][0] == 1 && g[0][i] != 2) { n = n * 2 - 1; } }\n".repeat(30);
        let rules = format!("print('{}')\nshow()\n", "-".repeat(kit.side())).repeat(20);
        let calls =
            "let bits = row\n.filter(|_| keep)\n.map(|s| LocalModule {\n..Default::default()\n});\nn(of(g).Length);\n";
        let help = "\"\"\"\nBy one, for all.\nFree, as in beer.\n\"\"\"\n";
        kit.assert_reads(&format!("{help}g = «A tall»\n{help}"), &["«A bare»"]);
        kit.assert_reads("\"\"\"\n>>> find()\n[]\n\"\"\"\ng = «A tall»\n", &["«A bare»"]);
        let places: Vec<Vec<_>> = (0..9).map(|row| (0..9).map(|column| (row, column)).collect()).collect();
        let units: Vec<_> = (0..9).map(|row| format!("{:?}", (9 * row..9 * row + 9).collect::<Vec<_>>())).collect();
        let (moves, stars) = ("b.set(0, 3, 1)\n".repeat(30), "* ".repeat(35));
        for rest in [
            format!("ROWS = {places:?}"),
            format!("UNITS = [\n{}]", units.join(",\n")),
            format!("{moves}/* {stars}\n * Solver 2\n {stars}*/"),
            format!("print('{}', 1)", "-".repeat(kit.notation().cells())),
        ] {
            kit.assert_reads(&format!("g = «A tall»\n\n{rest}\n"), &["«A bare»"]);
        }
        let limits = "const LIMIT: u32 = 134217728;\n".repeat(3);
        kit.assert_reads(&format!("g = «A tall»\n{calls}{limits}"), &["«A bare»"]);
        kit.assert_reads(&format!("g = «A tall»\npeers = {peers:?}\n{loops}{rules}"), &["«A bare»"]);
    }
}

#[test]
fn a_program_s_other_fields_keep_their_values_and_their_lines() {
    for mut kit in kits() {
        kit.options.wants_fields = true;
        let rows = |name: &str| {
            kit.text(&format!("«{name} rows»"))
                .lines()
                .map(|row| format!("\"{}\"", &row[..kit.side()]))
                .collect::<Vec<_>>()
        };
        let game = |name: &str| {
            let others = r#"n: 100, ok: true, by: None, tags: {}, dir: "c:\\", zip: 012"#;
            format!("{{ {others},\n puzzle: '«{name}»',⟨ regions: 'R',⟩ drawn: [{}] }},\n", rows(name).join(",\n"))
        };
        let outcome = kit.assert_reads(&format!("games = [\n{}{}]", game("A"), game("B")), &["«A»", "«B»"]);
        for (record, (name, line)) in outcome.records.iter().zip([("A", 2), ("B", 3 + kit.side())]) {
            let field = |key: &str| &*record.columns.iter().find(|(name, _)| name == key).unwrap().1;
            assert_eq!(["n", "ok", "by", "tags", "dir", "zip"].map(field), ["100", "true", "", "{}", "c:\\", "012"]);
            assert_eq!((field("drawn"), record.line), (&*format!("[{}]", rows(name).join(",")), line as u64));
        }
    }
}
