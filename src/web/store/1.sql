-- A player has a name and a password, or else is the guest of one browser.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT,
    folded_name TEXT UNIQUE,
    password_hash TEXT,
    guest_digest BLOB UNIQUE,
    CHECK ((guest_digest IS NULL) = (name IS NOT NULL AND folded_name IS NOT NULL AND password_hash IS NOT NULL))
) STRICT;

CREATE TABLE sessions (
    digest BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    expires INTEGER NOT NULL
) STRICT;

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    id TEXT NOT NULL,
    finished TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    puzzle TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    seconds INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    techniques TEXT NOT NULL,
    auto_solved INTEGER NOT NULL,
    UNIQUE (player, id)
) STRICT;
