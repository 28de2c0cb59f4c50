//! Accounts and their histories.

use super::client::{Client, PASSWORD, Server, game};
use crate::support::{Folder, MULTIPLE, PUZZLE};
use serde_json::{Value, json};

fn changed(id: &str, changes: Value) -> Value {
    let mut game = game(id);
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

#[test]
fn a_game_is_scored_and_saved_once() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.finish("a");
    client.finish("a");
    let history = client.get("/api/games").json();
    let [saved] = &history["games"].as_array().unwrap()[..] else { panic!("{history}") };
    assert_eq!(saved["difficulty"], "easy");
    assert_eq!([&saved["accuracy"], &saved["efficiency"]], [100.0, 62.5]);
    assert_eq!([&saved["badges"], &saved["techniques"]], [&json!(["no-mistakes"]), &json!(["x-wing"])]);
    assert!(history["techniques"]["x-wing"].is_string());
}

#[test]
fn a_share_is_rounded_only_in_the_export_and_a_puzzle_wins_only_once() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.post("/api/games", changed("a", json!({ "correct": 42, "mistakes": 2, "hints": 9 })));
    client.finish("b");
    let games = client.get("/api/games").json()["games"].take();
    assert!((95.454..95.455).contains(&games[0]["accuracy"].as_f64().unwrap()));
    assert!(client.get("/api/games.csv").body.contains(",9,95.5,"));
    assert_eq!(
        [&games[0]["replay"], &games[1]["replay"], &games[1]["badges"]],
        [&json!(false), &json!(true), &json!([])]
    );
}

#[test]
fn an_accent_may_be_typed_in_either_form() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.post("/api/players", json!({ "name": "Zoe\u{308}", "password": "cre\u{300}me br\u{fb}l\u{e9}e" })).json();
    client.log_in("zo\u{eb}", "cr\u{e8}me bru\u{302}le\u{301}e").json();
    client.log_in("zoe", "cr\u{e8}me br\u{fb}l\u{e9}e").refuses(401, "wrong name");
    client.register("ZO\u{cb}").refuses(409, "taken");
}

#[test]
fn a_game_that_cannot_have_been_played_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    for (changes, words) in [
        (json!({ "id": "a/b" }), "id: expected"),
        (json!({ "finished": "12:30" }), "finished: expected"),
        (json!({ "finished": "2024-13-01T00:00:00Z" }), "finished: expected"),
        (json!({ "seconds": -1 }), "seconds"),
        (json!({ "mistakes": u32::MAX }), "moves: fewer"),
        (json!({ "correct": 52 }), "correct: more"),
        (json!({ "correct": 48 }), "correct: too few"),
        (json!({ "techniques": ["sordfish"] }), "swordfish"),
        (json!({ "puzzle": MULTIPLE, "correct": 4 }), "more than one solution"),
    ] {
        client.post("/api/games", changed("a", changes)).refuses(422, words);
    }
    assert!(client.games().is_empty());
}

#[test]
fn a_guests_games_move_on_registering_but_not_on_logging_in() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.finish("before");
    let mut former_guest = client.clone();
    assert_eq!(client.register("Ada").json(), json!({ "player": "Ada" }));
    assert_eq!(client.games(), ["before"]);
    assert!(former_guest.games().is_empty());

    client.log_out();
    client.finish("between");
    assert_eq!(client.log_in(" ADA ", PASSWORD).json(), json!({ "player": "Ada" }));
    client.finish("after");
    assert_eq!(client.games(), ["before", "after"]);
    client.log_out();
    assert_eq!(client.games(), ["between"]);
}

#[test]
fn one_player_cannot_read_or_change_anothers_games() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let [mut ada, mut bob, mut guest, mut stranger] = [(); 4].map(|()| server.client());
    ada.register("ada").json();
    bob.register("bob").json();
    for (seconds, client) in [&mut ada, &mut bob, &mut guest].into_iter().enumerate() {
        let mut same_id = game("same");
        same_id["seconds"] = seconds.into();
        assert_eq!(client.post("/api/games", same_id).status, 204);
    }
    for (seconds, client) in [&mut ada, &mut bob, &mut guest].into_iter().enumerate() {
        assert_eq!(client.games(), ["same"]);
        assert_eq!(client.get("/api/games?player=ada").json()["games"][0]["seconds"], seconds);
    }
    stranger.cookies.insert("ninefold_session".into(), "0".repeat(32));
    assert!(stranger.games().is_empty());
    assert_eq!(stranger.get("/api/games.csv").body.lines().count(), 1);
}

#[test]
fn a_session_ends_on_logging_out_and_on_expiry() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.register("ada").json();
    let mut copy = client.clone();
    assert_eq!(copy.get("/api/session").json()["player"], "ada");
    client.log_out();
    assert!(copy.get("/api/session").json()["player"].is_null());

    client.log_in("ada", PASSWORD).json();
    let database = rusqlite::Connection::open(folder.path("games.sqlite")).unwrap();
    database.execute_batch("UPDATE sessions SET expires = expires - 30 * 24 * 60 * 60").unwrap();
    assert!(client.get("/api/session").json()["player"].is_null());
}

#[test]
fn two_servers_on_one_host_keep_each_others_logins() {
    let folders = [Folder::new(), Folder::new()];
    let [first, second] = folders.each_ref().map(Server::start);
    let mut client = first.client();
    let players = |client: &mut Client| {
        [&first, &second].map(|server| {
            client.address = server.address;
            client.get("/api/session").json()["player"].take()
        })
    };
    client.register("ada").json();
    client.address = second.address;
    client.register("bob").json();
    client.log_in("bob", PASSWORD).json();
    assert_eq!(players(&mut client), ["ada", "bob"]);
    client.log_out();
    assert_eq!(players(&mut client), [json!("ada"), json!(null)]);
    assert_eq!(client.cookies["ninefold_session"].len(), 32, "one token is left");
}

#[test]
fn a_game_goes_to_nobody_but_the_player_that_it_names() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.post("/api/games", changed("a", json!({ "player": "Ada" }))).refuses(401, "not logged in");
    client.register("Ada").json();
    client.post("/api/games", changed("b", json!({ "player": "Bob" }))).refuses(401, "not logged in");
    assert_eq!(client.post("/api/games", changed("hers", json!({ "player": "ada" }))).status, 204);
    assert_eq!(client.post("/api/games", changed("guests", json!({ "player": null }))).status, 204);
    assert_eq!(client.games(), ["hers"]);
    client.log_out();
    assert_eq!(client.games(), ["guests"]);
}

#[test]
fn a_late_game_takes_its_place_by_when_it_was_finished() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.finish("now");
    for (id, finished) in [("future", "9999-01-01T00:00:00Z"), ("past", "2024-03-01T01:30:00.250+02:00")] {
        assert_eq!(client.post("/api/games", changed(id, json!({ "finished": finished }))).status, 204);
    }
    client.finish("later");
    assert_eq!(client.games(), ["past", "now", "future", "later"]);
    assert_eq!(client.get("/api/games").json()["games"][0]["finished"], "2024-02-29T23:30:00Z");
}

#[test]
fn names_and_passwords_have_rules() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.log_in("admin", "admin").refuses(401, "wrong name or password");
    for name in ["", "  ", "a\u{1b}[2J", "a\u{202e}b", &"n".repeat(41)] {
        client.register(name).refuses(422, "a name has");
    }
    client.post("/api/players", json!({ "name": "ada", "password": "short" })).refuses(422, "8 to 256");
    server.client().register("Émile'); --").json();
    client.finish("kept");
    client.register("éMILE'); --").refuses(409, "taken");
    assert_eq!(client.games(), ["kept"]);
}

#[test]
fn guessing_is_slowed_by_name_and_by_address() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.register("ada").json();
    client.register("bob").json();
    for _ in 0..5 {
        client.log_in("ada", "a guess").refuses(401, "wrong name or password");
    }
    let reply = client.log_in("Ada", PASSWORD);
    reply.refuses(429, "too many tries");
    assert!((1..=60).contains(&reply.header("retry-after").parse().unwrap()));
    client.log_in("bob", PASSWORD).json();

    for _ in 0..30 {
        client.log_in("ada", "a guess").refuses(429, "too many tries");
    }
    client.log_in("bob", PASSWORD).refuses(429, "too many tries");
}

#[test]
fn the_export_keeps_a_name_as_text() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for (name, cell) in [("=1+1", "'=1+1"), ("<script>alert(1)</script>", "<script>alert(1)</script>")] {
        let mut client = server.client();
        client.register(name).json();
        client.finish("a");
        let finished = client.get("/api/games").json()["games"][0]["finished"].as_str().unwrap().to_owned();
        let reply = client.get("/api/games.csv");
        assert_eq!(reply.header("content-type"), "text/csv; charset=utf-8");
        assert_eq!(
            reply.body,
            format!(
                "player,finished,difficulty,seconds,moves,correct,mistakes,hints,accuracy,efficiency,auto_solved,\
                 badges,techniques,puzzle\n{cell},{finished},easy,200,78,50,0,2,100,62.5,false,no-mistakes,x-wing,{PUZZLE}\n"
            )
        );
    }
}
