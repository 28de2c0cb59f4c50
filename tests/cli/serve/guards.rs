//! What the server refuses, and the headers that it always sends.

use super::client::{Server, game};
use crate::support::{Folder, PUZZLE};
use serde_json::json;
use std::fs;
use std::path::Path;

#[test]
fn a_foreign_host_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for request in ["GET /", "GET /api/games", "GET /nowhere"] {
        server.client().send(request, &[("Host", "evil.example")], b"").refuses(403, "host name");
    }
    assert_eq!(server.client().send("GET /", &[("Host", "localhost:1")], b"").status, 200);
}

#[test]
fn cross_site_writes_are_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let (mut client, body) = (server.client(), game("forged").to_string());
    client.finish("own");
    for header in [
        ("Origin", "http://evil.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        for request in ["POST /api/games", "POST /api/players", "POST /api/session", "DELETE /api/session"] {
            client.send(request, &[header], body.as_bytes()).refuses(403, "other sites");
        }
    }
    client.send("POST /api/games", &[("Content-Type", "text/plain")], body.as_bytes()).refuses(415, "application/json");
    assert_eq!(client.games(), ["own"]);

    let origin = format!("http://{}", server.address);
    assert_eq!(client.send("POST /api/games", &[("Origin", &origin)], body.as_bytes()).status, 204);
}

#[test]
fn every_answer_carries_the_policy_and_cookies_are_guarded() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    let with_cookies = [client.post("/api/games", game("a")), client.register("ada")];
    for reply in &with_cookies {
        assert!(reply.header("set-cookie").ends_with("; HttpOnly; SameSite=Strict"), "{reply:?}");
    }
    for reply in with_cookies.iter().chain(&[client.get("/"), client.get("/nowhere")]) {
        assert!(reply.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn bad_requests_get_an_error_in_json() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut client = server.client();
    client.get("/api/nowhere").refuses(404, "not found");
    client.get("/api/solve").refuses(405, "method not allowed");
    client.send("POST /api/solve", &[], b"{").refuses(400, "JSON");
    client.post("/api/solve", json!({})).refuses(422, "puzzle");
    client.post("/api/solve", json!({ "puzzle": &PUZZLE[1..] })).refuses(422, "80 cells, expected 81");
    client.send("POST /api/solve", &[], &[b' '; (64 << 10) + 1]).refuses(413, "64 KiB");
    client.send("POST /api/read", &[], &vec![b' '; (1 << 20) + 1]).refuses(413, "1024 KiB");
}

#[test]
fn every_file_of_the_page_is_served() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    let mut routes = vec![String::new()];
    while let Some(route) = routes.pop() {
        let path = page.join(route.trim_start_matches('/'));
        if let Ok(entries) = fs::read_dir(&path) {
            routes.extend(entries.map(|entry| format!("{route}/{}", entry.unwrap().file_name().display())));
        } else {
            let reply = server.client().get(route.trim_end_matches("index.html"));
            assert!(reply.body == fs::read_to_string(path).unwrap(), "{route} is not in assets.rs");
        }
    }
}

/// A folder is no database, so each run ends after the warning and before it listens anywhere.
#[test]
fn a_host_beyond_loopback_is_warned_of() {
    let stderr = |host| Folder::new().ninefold(&["serve", "--quiet", "--host", host, "--db", "."]).stderr;
    assert!(stderr("0.0.0.0").contains("there is no TLS"));
    assert!(!stderr("127.0.0.1").contains("TLS") && !stderr("[::1]").contains("TLS"));
}

#[test]
fn a_port_in_use_is_named() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let port = server.address.port().to_string();
    folder.ninefold(&["serve", "--port", &port, "--db", "games.sqlite"]).fails_with(&format!("--port {port}"));
}
