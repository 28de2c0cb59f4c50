//! The two cookies: one for a session, one for the browser's guest.

use crate::web::store::{Cookies, SESSION_SECONDS};
use crate::web::token::Token;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use std::convert::Infallible;
use std::fmt::Display;

const SESSION: &str = "ninefold_session";
const GUEST: &str = "ninefold_guest";

/// 400 days, the longest that browsers allow.
const GUEST_SECONDS: u32 = 400 * 24 * 60 * 60;

pub(super) type SetCookie = [(HeaderName, String); 1];

fn set(name: &str, value: impl Display, seconds: u32) -> SetCookie {
    [(header::SET_COOKIE, format!("{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict"))]
}

pub(super) fn set_session(token: Token) -> SetCookie {
    set(SESSION, token, SESSION_SECONDS)
}

pub(super) fn clear_session() -> SetCookie {
    set(SESSION, "", 0)
}

pub(super) fn set_guest(token: Token) -> SetCookie {
    set(GUEST, token, GUEST_SECONDS)
}

impl<State: Sync> FromRequestParts<State> for Cookies {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &State) -> Result<Self, Infallible> {
        // Whatever else runs on this host shares the header, and its cookies need not be ASCII.
        let lines = parts.headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let all = lines.collect::<Vec<_>>().join(";");
        let token =
            |name| all.split(';').find_map(|cookie| Token::parse(cookie.trim().strip_prefix(name)?.strip_prefix('=')?));
        Ok(Self { session: token(SESSION), guest: token(GUEST) })
    }
}
