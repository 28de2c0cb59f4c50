//! Players, guests and sessions.

use super::file::Store;
use crate::text::escape;
use crate::web::token::Token;
use rusqlite::{OptionalExtension, Result, Row, params};
use unicode_normalization::UnicodeNormalization;

pub(in crate::web) const SESSION_SECONDS: u32 = 30 * 24 * 60 * 60;

/// A name that a player may have.
pub(in crate::web) struct Name(String);

impl Name {
    pub(in crate::web) const MAX_LENGTH: usize = 40;

    /// Spaces around it are dropped. `None` if it is empty, too long, or holds a character that does not show.
    pub(in crate::web) fn new(text: &str) -> Option<Self> {
        let name = text.trim();
        let length = name.chars().count().min(name.nfc().count());
        let is_fit = (1..=Self::MAX_LENGTH).contains(&length) && escape::terminal(name) == name;
        is_fit.then(|| Self(name.to_owned()))
    }

    /// The form in which two names are compared: `Zoë` is the same whether its `ë` is one character or two.
    pub(in crate::web) fn folded(&self) -> String {
        self.0.to_lowercase().nfc().collect()
    }
}

/// The tokens that a browser holds. It keeps its guest while someone is logged in, so logging out returns to it.
pub(in crate::web) struct Cookies {
    /// One for each server of this host that it is logged in to, the latest first.
    pub(in crate::web) sessions: Vec<Token>,
    pub(in crate::web) guest: Option<Token>,
}

/// The owner of a history. Only the store can make one, from a token or a name.
pub(in crate::web) struct Player {
    pub(super) id: i64,
    /// A guest has none.
    pub(in crate::web) name: Option<String>,
}

impl Player {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, name: row.get("name")? })
    }
}

impl Store {
    /// Whoever is logged in, or else the browser's guest, if it has saved a game.
    pub(in crate::web) fn player(&self, cookies: &Cookies) -> Result<Option<Player>> {
        self.logged_in(&cookies.sessions)?.map_or_else(|| self.guest(cookies.guest), |player| Ok(Some(player)))
    }

    pub(in crate::web) fn logged_in(&self, sessions: &[Token]) -> Result<Option<Player>> {
        let query =
            "SELECT id, name FROM players JOIN sessions ON player = id WHERE digest = ? AND expires > unixepoch()";
        let owner = |token: &Token| self.0.query_row(query, [token.digest()], Player::from_row).optional().transpose();
        sessions.iter().find_map(owner).transpose()
    }

    pub(in crate::web) fn guest(&self, token: Option<Token>) -> Result<Option<Player>> {
        let query = "SELECT id, name FROM players WHERE guest_digest = ?";
        self.0.query_row(query, [token.map(Token::digest)], Player::from_row).optional()
    }

    pub(in crate::web) fn add_guest(&self, token: Token) -> Result<Player> {
        self.0.execute("INSERT INTO players (guest_digest) VALUES (?)", [token.digest()])?;
        Ok(Player { id: self.0.last_insert_rowid(), name: None })
    }

    /// Makes an account, out of the guest and its games if there is one. `None` if the name is taken.
    pub(in crate::web) fn register(
        &self,
        name: &Name,
        password_hash: &str,
        guest: Option<Token>,
    ) -> Result<Option<Player>> {
        if !self.accounts(name)?.is_empty() {
            return Ok(None);
        }
        let query = "INSERT INTO players (id, name, folded_name, password_hash)
            SELECT (SELECT id FROM players WHERE guest_digest = ?4), ?1, ?2, ?3
            WHERE NOT EXISTS (SELECT 1 FROM players WHERE folded_name = ?2)
            ON CONFLICT (id) DO UPDATE SET name = ?1, folded_name = ?2, password_hash = ?3, guest_digest = NULL";
        match self.0.execute(query, params![name.0, name.folded(), password_hash, guest.map(Token::digest)])? {
            0 => Ok(None),
            _ => Ok(self.accounts(name)?.pop().map(|(player, _)| player)),
        }
    }

    /// The players of this name, each with the hash of their password.
    ///
    /// Up to release 0.2, accents were stored as they were typed. So any name beyond ASCII may match, and there may be
    /// several, of which the one that is spelled like `name` comes first.
    pub(in crate::web) fn accounts(&self, name: &Name) -> Result<Vec<(Player, String)>> {
        let query = "SELECT id, name, folded_name, password_hash FROM players
            WHERE folded_name = ?1 OR folded_name GLOB '*[^ -~]*' ORDER BY folded_name <> ?2";
        let (folded, mut query, mut accounts) = (name.folded(), self.0.prepare(query)?, Vec::new());
        let mut rows = query.query([&folded, &name.0.to_lowercase()])?;
        while let Some(row) = rows.next()? {
            if row.get::<_, String>("folded_name")?.nfc().eq(folded.chars()) {
                accounts.push((Player::from_row(row)?, row.get("password_hash")?));
            }
        }
        Ok(accounts)
    }

    pub(in crate::web) fn open_session(&self, token: Token, player: &Player) -> Result<()> {
        let query = "INSERT INTO sessions (digest, player, expires) VALUES (?, ?, unixepoch() + ?)";
        self.0.execute(query, params![token.digest(), player.id, SESSION_SECONDS]).map(drop)
    }

    /// Ends these sessions, and any that have expired. Gives back the tokens that are not this store's.
    pub(in crate::web) fn close_sessions(&self, tokens: &[Token]) -> Result<Vec<Token>> {
        let mut others = Vec::new();
        for &token in tokens {
            if self.0.execute("DELETE FROM sessions WHERE digest = ?", [token.digest()])? == 0 {
                others.push(token);
            }
        }
        self.0.execute("DELETE FROM sessions WHERE expires <= unixepoch()", [])?;
        Ok(others)
    }
}
