//! The file of players and games.

use super::client::{PASSWORD, Server};
use crate::support::{Folder, PUZZLE};
use std::fs;

/// A folder whose database holds one player with one game.
fn used_folder() -> Folder {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.register("ada").json();
    client.finish("first");
    folder
}

fn run_sql(folder: &Folder, name: &str, sql: &str) {
    rusqlite::Connection::open(folder.path(name)).unwrap().execute_batch(sql).unwrap();
}

#[track_caller]
fn assert_refused_untouched(folder: &Folder, name: &str, words: &str) {
    let before = (folder.names(), fs::read(folder.path(name)).unwrap());
    let run = folder.ninefold(&["serve", "--port", "0", "--db", name]);
    run.fails_with(name);
    run.fails_with(words);
    assert!(before == (folder.names(), fs::read(folder.path(name)).unwrap()), "{name} was changed");
}

#[test]
fn a_confirmed_game_survives_kill_9() {
    let folder = used_folder();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.log_in("ada", PASSWORD).json();
    client.finish("second");
    drop(server);

    let server = Server::start(&folder);
    client.address = server.address;
    assert_eq!(client.games(), ["first", "second"]);
}

#[test]
fn a_database_of_the_first_schema_opens_whole() {
    let folder = Folder::new();
    run_sql(
        &folder,
        "games.sqlite",
        concat!(include_str!("../../../src/web/store/1.sql"), include_str!("released.sql")),
    );
    let server = Server::start(&folder);
    let mut client = server.client();
    client.cookies.insert("ninefold_session".into(), "83a03bf8eeb71ae1c7ba6e385f0d45a5".into());
    client.cookies.insert("ninefold_guest".into(), "ebff0a80cb4180d44321a6aca250b1e4".into());
    assert_eq!(
        client.get("/api/games.csv").body.lines().skip(1).collect::<Vec<_>>(),
        [
            format!("Ada,2025-01-02T03:04:05Z,easy,400,51,51,0,0,100,100,false,perfect no-hints no-mistakes,,{PUZZLE}"),
            format!("Ada,2025-01-03T03:04:05Z,easy,200,78,48,2,2,,,true,,x-wing naked-pair,{PUZZLE}"),
        ]
    );
    client.log_out();
    assert_eq!(client.games(), ["guests"]);
    client.log_in("ada", PASSWORD).json();
    client.finish("third");
    assert_eq!(client.games(), ["first", "second", "third"]);
}

#[test]
fn a_database_of_the_second_schema_keeps_its_names_in_either_form() {
    let folder = Folder::new();
    let first = concat!(include_str!("../../../src/web/store/1.sql"), include_str!("released.sql"));
    let second = include_str!("../../../src/web/store/2.sql");
    let names = "INSERT INTO players (name, folded_name, password_hash)
        SELECT column1, column1, password_hash FROM (VALUES ('zo\u{eb}'), ('zoe\u{308}'), ('jose\u{301}')), players WHERE id = 1";
    run_sql(&folder, "games.sqlite", &format!("{first} {second} PRAGMA user_version = 2; {names}"));
    let server = Server::start(&folder);
    let mut client = server.client();
    for (typed, stored) in [("Zo\u{eb}", "zo\u{eb}"), ("Zoe\u{308}", "zoe\u{308}"), ("Jos\u{e9}", "jose\u{301}")] {
        assert_eq!(client.log_in(typed, PASSWORD).json()["player"], stored);
    }
    client.register("Jos\u{e9}").refuses(409, "taken");
    client.log_in("ada", PASSWORD).json();
    assert_eq!(client.games(), ["first", "second"]);
}

#[test]
fn a_newer_database_is_refused() {
    let folder = used_folder();
    run_sql(&folder, "games.sqlite", "PRAGMA user_version = 99");
    assert_refused_untouched(&folder, "games.sqlite", "newer ninefold (schema version 99");
}

#[test]
fn a_damaged_database_is_refused() {
    let folder = used_folder();
    let sound = fs::read(folder.path("games.sqlite")).unwrap();
    folder.write("cut.sqlite", &sound[..sound.len() / 2]);
    folder.write("scribbled.sqlite", [&sound[..sound.len() - 4096], &[0xff; 4096]].concat());
    run_sql(&folder, "games.sqlite", "DROP TABLE games");
    for name in ["cut.sqlite", "scribbled.sqlite", "games.sqlite"] {
        assert_refused_untouched(&folder, name, "the database is damaged");
    }
}

#[test]
fn a_file_of_anything_else_is_refused() {
    let folder = Folder::new();
    folder.write("notes.txt", "not a database\n".repeat(100));
    folder.write("byte.txt", "x");
    run_sql(&folder, "other.sqlite", "CREATE TABLE recipes (name)");
    for name in ["notes.txt", "byte.txt", "other.sqlite"] {
        assert_refused_untouched(&folder, name, "not a ninefold database");
    }
}

#[test]
fn the_file_holds_no_password_and_no_token() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.register("ada").json();
    let file = fs::read(folder.path("games.sqlite")).unwrap();
    let holds = |bytes: &[u8]| file.windows(bytes.len()).any(|window| window == bytes);
    let token = &client.cookies["ninefold_session"];
    assert!(holds(b"$argon2id$"));
    assert!(!holds(PASSWORD.as_bytes()) && !holds(token.as_bytes()));
    assert!(!holds(&u128::from_str_radix(token, 16).unwrap().to_le_bytes()));
}

#[cfg(target_os = "linux")]
#[test]
fn by_default_it_is_a_private_file_in_the_data_directory() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let mut command = crate::support::command(&["serve", "--port", "0"]);
    let server = Server::run(command.env("XDG_DATA_HOME", folder.path("data")));
    assert!(server.address.ip().is_loopback());
    assert_eq!(folder.path("data/ninefold/games.sqlite").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
