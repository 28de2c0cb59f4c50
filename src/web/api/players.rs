//! Registering, logging in and logging out.

use super::app::{App, Shared};
use super::cookies::{self, SetCookie};
use crate::web::failure::Failure;
use crate::web::store::{Cookies, Name, Player};
use crate::web::token::Token;
use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use axum::Json;
use axum::extract::ConnectInfo;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Instant;
use unicode_normalization::UnicodeNormalization;

const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;

#[derive(Deserialize)]
pub(super) struct Credentials {
    name: String,
    password: String,
}

#[derive(Serialize)]
pub(super) struct Session {
    /// A guest has no name.
    player: Option<String>,
}

pub(super) async fn current(app: Shared, cookies: Cookies) -> Result<Json<Session>, Failure> {
    let player = app.with_store(move |store| Ok(store.logged_in(&cookies.sessions)?)).await?;
    Ok(Json(Session { player: player.and_then(|player| player.name) }))
}

pub(super) async fn register(
    app: Shared,
    client: ConnectInfo<SocketAddr>,
    cookies: Cookies,
    Json(Credentials { name, password }): Json<Credentials>,
) -> Result<(StatusCode, (SetCookie, Json<Session>)), Failure> {
    let name = Name::new(&name)
        .ok_or_else(|| Failure::invalid(format!("a name has 1 to {} visible characters", Name::MAX_LENGTH)))?;
    if !PASSWORD_LENGTH.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_LENGTH.into_inner();
        return Err(Failure::invalid(format!("a password has {least} to {most} characters")));
    }
    app.logins.by_address.admit(client.ip(), Instant::now()).map_err(Failure::too_many_tries)?;
    let hash = app.workers.run(move || hash(&password.nfc().to_string())).await?;
    let player = app.with_store(move |store| Ok(store.register(&name, &hash, cookies.guest)?)).await?;
    let player = player.ok_or_else(|| Failure::new(StatusCode::CONFLICT, "that name is taken"))?;
    Ok((StatusCode::CREATED, start_session(&app, cookies, player).await?))
}

pub(super) async fn log_in(
    app: Shared,
    client: ConnectInfo<SocketAddr>,
    cookies: Cookies,
    Json(Credentials { name, password }): Json<Credentials>,
) -> Result<(SetCookie, Json<Session>), Failure> {
    let refusal = || Failure::new(StatusCode::UNAUTHORIZED, "wrong name or password");
    let name = Name::new(&name).ok_or_else(refusal)?;
    let (folded_name, now) = (name.folded(), Instant::now());
    app.logins.by_address.admit(client.ip(), now).map_err(Failure::too_many_tries)?;
    app.logins.by_name.admit(folded_name.clone(), now).map_err(Failure::too_many_tries)?;
    let accounts = app.with_store(move |store| Ok(store.accounts(&name)?)).await?;
    let player = app.workers.run(move || verify(accounts, &password)).await?.ok_or_else(refusal)?;
    app.logins.by_name.forgive(&folded_name);
    start_session(&app, cookies, player).await
}

pub(super) async fn log_out(app: Shared, cookies: Cookies) -> Result<(SetCookie, Json<Session>), Failure> {
    let others = app.with_store(move |store| Ok(store.close_sessions(&cookies.sessions)?)).await?;
    Ok((cookies::set_sessions(&others), Json(Session { player: None })))
}

async fn start_session(app: &App, old: Cookies, player: Player) -> Result<(SetCookie, Json<Session>), Failure> {
    app.with_store(move |store| {
        let token = Token::draw()?;
        let others = store.close_sessions(&old.sessions)?;
        store.open_session(token, &player)?;
        Ok((cookies::set_sessions(&[vec![token], others].concat()), Json(Session { player: player.name })))
    })
    .await
}

/// Argon2id with a fresh salt, as a PHC string.
fn hash(password: &str) -> Result<String, Failure> {
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Failure::internal)?.to_string())
}

/// The first of the accounts that the password opens. Its accents may have been hashed in any form.
fn verify(accounts: Vec<(Player, String)>, password: &str) -> Result<Option<Player>, Failure> {
    let mut forms = vec![password.to_owned()];
    for form in [password.nfc().collect(), password.nfd().collect()] {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    if accounts.is_empty() {
        // An unknown name takes as long to refuse as a wrong password.
        for form in &forms {
            hash(form)?;
        }
    }
    let opens =
        |stored: &str| forms.iter().any(|form| Argon2::default().verify_password(form.as_bytes(), stored).is_ok());
    Ok(accounts.into_iter().find(|(_, stored)| opens(stored)).map(|(player, _)| player))
}
