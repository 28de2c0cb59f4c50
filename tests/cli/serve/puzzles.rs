//! The routes that deal, solve, explain, search, read and write puzzles.

use super::client::{Client, Server};
use crate::support::{CONFLICT, Folder, MALFORMED, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE, lines, ninefold};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use std::io::Write;
use std::net::TcpStream;

fn with_client(test: impl FnOnce(&mut Client)) {
    let folder = Folder::new();
    test(&mut Server::start(&folder).client());
}

fn pair(value: &Value) -> (usize, u8) {
    serde_json::from_value(value.clone()).unwrap()
}

/// Deals a puzzle. Gives it, its solution, and its difficulty.
fn deal(client: &mut Client, query: &str) -> [String; 3] {
    let mut reply = client.get(&format!("/api/board?{query}")).json();
    let grid = reply["newboard"]["grids"][0].take();
    assert_eq!(reply, json!({ "newboard": { "grids": [null], "results": 1, "message": "All Ok" } }));
    let digits = |key: &str| {
        let rows: [[u8; 9]; 9] = serde_json::from_value(grid[key].clone()).unwrap();
        rows.as_flattened().iter().map(u8::to_string).collect()
    };
    [digits("value"), digits("solution"), grid["difficulty"].as_str().unwrap().into()]
}

#[test]
fn a_dealt_puzzle_is_unique_and_of_its_grade() {
    with_client(|client| {
        for grade in ["Easy", "Medium", "Hard", "Expert", "Extreme"] {
            let [puzzle, solution, difficulty] = deal(client, &format!("difficulty={grade}"));
            assert_eq!(difficulty, grade);
            assert_eq!(ninefold(&["solve", "--engine", "forward"], &puzzle).exits(0).trim(), solution);
            ninefold(&["check", "--difficulty", grade], &puzzle).exits(0);
        }
        assert_ne!(deal(client, ""), deal(client, ""));
        client.get("/api/board?difficulty=herd").refuses(422, "hard");
    });
}

#[test]
fn a_puzzle_for_practice_needs_its_technique() {
    with_client(|client| {
        let [puzzle, _, difficulty] = deal(client, "technique=x-wing");
        assert_eq!(difficulty, "Hard");
        ninefold(&["check", "--technique", "x-wing"], &puzzle).exits(0);
        client.get("/api/board?technique=x-wing&difficulty=easy").refuses(422, "x-wing");
    });
}

#[test]
fn slow_deals_hold_up_no_other_request() {
    with_client(|client| {
        let count = 3 * std::thread::available_parallelism().unwrap().get().max(2);
        let slow: Vec<_> =
            (0..count).map(|_| client.begin("GET /api/board?technique=nested-cell-chains", &[], b"")).collect();
        client.finish("saved");
        client.register("ada").json();
        client.post("/api/solve", json!({ "puzzle": PUZZLE })).json();
        client.post("/api/hint", json!({ "puzzle": PUZZLE })).json();
        // In a single queue, two thirds of them would have been answered first.
        let is_answered = |stream: &&TcpStream| stream.set_nonblocking(true).and(stream.peek(&mut [0])).is_ok();
        assert!(slow.iter().filter(is_answered).count() < count * 2 / 3);
    });
}

#[test]
fn each_kind_of_board_gets_its_verdict() {
    with_client(|client| {
        let mut solve = |puzzle| client.post("/api/solve", json!({ "puzzle": puzzle })).json();
        let rating = json!({ "difficulty": "easy", "er": 1.2, "capped": false });
        let mut unique = json!({ "status": "unique", "solutions": [SOLUTION], "conflict": null, "rating": rating });
        (unique["suspects"], unique["repaired"]) = (json!([]), json!(null));
        (unique["changes"], unique["additions"]) = (json!([]), json!([]));
        assert_eq!(solve(PUZZLE), unique);
        let spoiled = solve(UNSOLVABLE);
        assert!(spoiled["status"] == "unsolvable" && spoiled["solutions"] == json!([]) && spoiled["rating"].is_null());
        assert!(spoiled["suspects"].as_array().unwrap().contains(&2.into()), "{spoiled}");
        assert_eq!(spoiled["repaired"], UNSOLVABLE.replacen("531", "534", 1));
        assert_eq!(solve(CONFLICT)["conflict"], "5 repeats in row 1, at r1c1 and r1c7");

        let multiple = solve(MULTIPLE);
        let solutions = multiple["solutions"].as_array().unwrap();
        assert_eq!(multiple["status"], "multiple");
        assert!(solutions.len() == 2 && solutions[0] != solutions[1] && solutions.contains(&SOLUTION.into()));
    });
}

#[test]
fn a_slip_is_among_the_mends_and_each_leaves_one_solution() {
    with_client(|client| {
        for (slip, kind) in [('2', "changes"), ('.', "additions")] {
            let board = PUZZLE.replace(".98.", &format!(".9{slip}."));
            let verdict = client.post("/api/solve", json!({ "puzzle": board })).json();
            assert!(verdict["status"] == "multiple" && verdict[kind].as_array().unwrap().contains(&json!([20, 8])));
            let mends = ["changes", "additions"].into_iter().flat_map(|kind| verdict[kind].as_array().unwrap());
            let mended =
                mends.map(pair).map(|(cell, digit)| format!("{}{digit}{}\n", &board[..cell], &board[cell + 1..]));
            ninefold(&["solve", "--engine", "forward"], mended.collect::<String>()).exits(0);
        }
    });
}

/// Takes hints until none is left. Gives the board that they lead to, and how many steps only removed candidates.
fn follow_hints(client: &mut Client, puzzle: &str, solution: &str) -> (String, usize) {
    let (mut board, mut removing_steps) = (puzzle.to_owned(), 0);
    loop {
        let hint = client.post("/api/hint", json!({ "puzzle": board })).json();
        let Some((last, earlier)) = hint["steps"].as_array().unwrap().split_last() else {
            return (board, removing_steps);
        };
        for step in earlier {
            for (cell, digit) in step["removals"].as_array().unwrap().iter().map(pair) {
                assert_eq!(
                    step["candidates"].as_str().unwrap().as_bytes()[cell * 9 + usize::from(digit) - 1],
                    b'0' + digit
                );
                assert_ne!(solution.as_bytes()[cell], b'0' + digit);
            }
        }
        let (cell, digit) = pair(&last["placement"]);
        board.replace_range(cell..=cell, &digit.to_string());
        removing_steps += earlier.len();
    }
}

#[test]
fn hints_lead_to_the_solution() {
    with_client(|client| {
        assert_eq!(follow_hints(client, PUZZLE, SOLUTION), (SOLUTION.into(), 0));
        let [puzzle, solution, _] = deal(client, "difficulty=expert");
        let (board, removing_steps) = follow_hints(client, &puzzle, &solution);
        assert!(board == solution && removing_steps > 0, "{puzzle}");
        client.post("/api/hint", json!({ "puzzle": UNSOLVABLE })).refuses(422, "no solution");
    });
}

#[test]
fn a_hint_goes_on_from_the_players_pencilmarks() {
    with_client(|client| {
        let [puzzle, ..] = deal(client, "difficulty=expert");
        let mut board = puzzle.clone();
        let steps = loop {
            let steps = client.post("/api/hint", json!({ "puzzle": board })).json()["steps"].take();
            let Some([only]) = steps.as_array().map(Vec::as_slice) else { break steps };
            let (cell, digit) = pair(&only["placement"]);
            board.replace_range(cell..=cell, &digit.to_string());
        };
        let mut ask =
            |candidates: Value| client.post("/api/hint", json!({ "puzzle": board, "candidates": candidates }));
        assert_eq!(ask(steps[1]["candidates"].clone()).json()["steps"][0], steps[1], "{puzzle}");
        ask(".".repeat(729).into()).refuses(422, "r1c1 has lost its right digit");
    });
}

/// Replays a whole search, in slices of `limit`. Gives its ending, its board, and its recursions and backtracks.
fn replay(client: &mut Client, puzzle: &str, engine: &str, limit: usize) -> (Value, String, [u64; 2]) {
    let (mut board, mut counts, mut cursor) = (puzzle.to_owned(), [1, 0], Value::Null);
    loop {
        let question = json!({ "puzzle": puzzle, "engine": engine, "limit": limit, "cursor": cursor });
        let mut slice = client.post("/api/search", question).json();
        let moves = slice["moves"].as_array().unwrap();
        assert!(moves.len() <= limit);
        for (cell, digit) in moves.iter().map(pair) {
            board.replace_range(cell..=cell, &digit.to_string().replace('0', "."));
            counts[usize::from(digit == 0)] += 1;
        }
        cursor = slice["cursor"].take();
        if cursor.is_null() {
            return (slice["status"].take(), board, counts);
        }
    }
}

#[test]
fn a_search_in_slices_is_the_engines_own() {
    with_client(|client| {
        for (engine, limit) in [("naive", 50_000), ("naive", 97), ("forward", 1)] {
            for (puzzle, status, end) in [(PUZZLE, "solved", SOLUTION), (UNSOLVABLE, "unsolvable", UNSOLVABLE)] {
                let stats = ninefold(&["solve", "--engine", engine, "--assume-unique", "--stats", "-"], puzzle).stdout;
                let row: Vec<_> = stats.lines().last().unwrap().split(',').collect();
                let counts = [row[8], row[10]].map(|count| count.parse().unwrap());
                assert_eq!(replay(client, puzzle, engine, limit), (status.into(), end.into(), counts), "{engine}");
            }
        }
    });
}

#[test]
fn a_search_is_bounded_and_checks_its_cursor() {
    with_client(|client| {
        let mut search = |puzzle, engine, limit: u32, cursor: Value| {
            client.post("/api/search", json!({ "puzzle": puzzle, "engine": engine, "limit": limit, "cursor": cursor }))
        };
        search(PUZZLE, "naive", 50_001, Value::Null).refuses(422, "limit: expected 1 to 50000");
        search(PUZZLE, "batch", 1, Value::Null).refuses(422, "naive or forward");
        search(CONFLICT, "naive", 1, Value::Null).refuses(422, "a given repeats");
        for trail in [json!([[81, 1]]), json!([[0, 5]]), json!([[2, 0]]), json!([[2, 1], [2, 1]])] {
            search(PUZZLE, "naive", 1, json!({ "trail": trail })).refuses(422, "cursor");
        }
    });
}

#[test]
fn what_is_written_reads_back() {
    with_client(|client| {
        for format in ["line", "grid", "csv", "json", "sdk", "ss", "opensudoku"] {
            let file = client.post("/api/write", json!({ "puzzle": PUZZLE, "format": format })).body;
            assert_eq!(
                client.send("POST /api/read", &[], file.as_bytes()).json()["records"][0]["puzzle"],
                PUZZLE,
                "{format}"
            );
        }
        client.post("/api/write", json!({ "puzzle": PUZZLE, "format": "doc" })).refuses(422, "format");
        let pencilmarks = "123456789".repeat(81);
        client.post("/api/write", json!({ "puzzle": pencilmarks, "format": "sdk" })).refuses(422, "candidates");
    });
}

#[test]
fn reading_names_damage_and_is_bounded() {
    let gzip = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    with_client(|client| {
        let mut read = |file: &[u8]| client.send("POST /api/read", &[], file);
        let records = json!([{ "line": 1, "puzzle": PUZZLE }, { "line": 2, "error": "80 cells, expected 81" }]);
        assert_eq!(read(lines(&[PUZZLE, MALFORMED]).as_bytes()).json(), json!({ "records": records, "more": false }));
        read(b"").refuses(422, "no puzzle found");

        let many = read(&gzip(&lines(&[PUZZLE; 20_000]))).json();
        assert_eq!((many["records"].as_array().unwrap().len(), &many["more"]), (500, &true.into()));
        read(&gzip(&format!("# {}\n", "-".repeat(1021)).repeat(1 << 10)).repeat(20))
            .refuses(422, "unpacks to more than");
    });
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_is_read_within_the_same_limits() {
    let folder = Folder::new();
    let parquet = |csv: String| {
        folder.write("bank.csv", csv);
        folder.ninefold(&["convert", "bank.csv", "--keep-columns", "-o", "bank.parquet"]).exits(0);
        std::fs::read(folder.path("bank.parquet")).unwrap()
    };
    let bank = parquet(format!("puzzle\n{}", lines(&[PUZZLE; 501])));
    let heavy = (0..20).map(|row| format!("{PUZZLE},{}\n", format!("n{row:02}").repeat(300_000)));
    let heavy = parquet(format!("puzzle,note\n{}", heavy.collect::<String>()));
    with_client(|client| {
        let mut read = |file: &[u8]| client.send("POST /api/read", &[], file);
        let found = read(&bank).json();
        assert_eq!((&found["records"][499], &found["more"]), (&json!({ "line": 500, "puzzle": PUZZLE }), &true.into()));
        read(&bank[..bank.len() - 9]).refuses(422, "cut short or damaged");
        read(&heavy).refuses(422, "unpacks to more than");
    });
}

#[test]
fn a_refusal_names_no_option() {
    with_client(|client| {
        for file in ["1.3..4.22.4..3.1\n".to_owned(), format!("a,b\n{PUZZLE},{UNSOLVABLE}\n")] {
            assert!(ninefold(&["solve"], &file).stderr.contains("--"), "{file}");
            let reply = client.send("POST /api/read", &[], file.as_bytes()).body;
            assert!(reply.contains("error") && !reply.contains("--") && !reply.contains("option"), "{reply}");
        }
    });
}
