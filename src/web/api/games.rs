//! A player's finished games: saving one, listing them, exporting them.

use super::app::Shared;
use super::cookies::{self, SetCookie};
use super::values::parse_puzzle;
use crate::format::{Piece, RowFormat, RowWriter};
use crate::logic::{Grade, Rater, Technique};
use crate::record::{Kind, Value};
use crate::web::failure::Failure;
use crate::web::score::{BADGES, Badge, Game, Scored, Tally, score};
use crate::web::store::{Cookies, Name, Player, Store};
use crate::web::token::Token;
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// A history is always answered whole, so this bounds the work.
const MAX_GAMES: u32 = 20_000;
const MAX_ID_LENGTH: usize = 64;
const MAX_TECHNIQUES: usize = 200;

const COLUMNS: &[(&str, Kind)] = &[
    ("player", Kind::Text),
    ("finished", Kind::Text),
    ("difficulty", Kind::Text),
    ("seconds", Kind::Integer),
    ("moves", Kind::Integer),
    ("correct", Kind::Integer),
    ("mistakes", Kind::Integer),
    ("hints", Kind::Integer),
    ("accuracy", Kind::Number),
    ("efficiency", Kind::Number),
    ("auto_solved", Kind::Bool),
    ("badges", Kind::Text),
    ("techniques", Kind::Text),
    ("puzzle", Kind::Text),
];

#[derive(Serialize)]
struct History {
    player: Option<String>,
    games: Vec<Scored>,
    /// All that there are to win.
    badges: &'static [Badge],
    /// What each technique looks for.
    techniques: serde_json::Map<String, serde_json::Value>,
}

impl History {
    fn of(cookies: Cookies, store: &Store) -> Result<Self, Failure> {
        let player = store.player(&cookies)?;
        let games = player.as_ref().map(|player| store.games(player)).transpose()?.unwrap_or_default();
        let mut techniques = serde_json::Map::new();
        for technique in Technique::all() {
            techniques.insert(technique.name().into(), technique.summary().into());
        }
        Ok(Self { player: player.and_then(|player| player.name), games: score(games), badges: &BADGES, techniques })
    }

    fn to_csv(&self) -> Vec<u8> {
        let (table, mut rows) = (RowWriter::new(RowFormat::Csv, COLUMNS), Piece::default());
        for Scored { game, accuracy, efficiency, badges } in &self.games {
            let tally = &game.tally;
            let game = [self.player.as_deref().into(), game.finished.as_str().into(), game.difficulty.as_str().into()];
            let counts = [tally.seconds, tally.moves, tally.correct, tally.mistakes, tally.hints];
            let rounded = |share: &Option<f64>| share.map(|share| (share * 10.0).round() / 10.0).into();
            let marks = [rounded(accuracy), rounded(efficiency), tally.auto_solved.into()];
            let texts = [badges.join(" ").into(), tally.techniques.join(" ").into(), tally.puzzle.as_str().into()];
            let counts = counts.map(|count| Value::Integer(count.into()));
            table.write(&mut rows, game.into_iter().chain(counts).chain(marks).chain(texts));
        }
        table.document().whole(&rows)
    }
}

pub(super) async fn list(app: Shared, cookies: Cookies) -> Result<Response, Failure> {
    app.with_store(move |store| Ok(Json(History::of(cookies, store)?).into_response())).await
}

pub(super) async fn export(app: Shared, cookies: Cookies) -> Result<impl IntoResponse, Failure> {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"ninefold-history.csv\""),
    ];
    Ok((headers, app.with_store(move |store| Ok(History::of(cookies, store)?.to_csv())).await?))
}

/// What a client may send beside the tally, for a game that has waited.
#[derive(Deserialize)]
struct Origin {
    finished: Option<String>,
    #[serde(default)]
    player: PlayedBy,
}

#[derive(Default)]
enum PlayedBy {
    #[default]
    Sender,
    Guest,
    Account(String),
}

impl<'de> Deserialize<'de> for PlayedBy {
    fn deserialize<D: Deserializer<'de>>(name: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(name)?.map_or(Self::Guest, Self::Account))
    }
}

impl PlayedBy {
    /// The account that the game goes to; `None` for the guest.
    fn account(&self, logged_in: Option<Player>) -> Result<Option<Player>, Failure> {
        let folded = |name: &str| Name::new(name).map(|name| name.folded());
        match (self, logged_in) {
            (Self::Sender, logged_in) => Ok(logged_in),
            (Self::Guest, _) => Ok(None),
            (Self::Account(name), Some(player)) if player.name.as_deref().and_then(folded) == folded(name) => {
                Ok(Some(player))
            }
            _ => Err(Failure::new(StatusCode::UNAUTHORIZED, "its player is not logged in")),
        }
    }
}

pub(super) async fn save(
    app: Shared,
    cookies: Cookies,
    Json(body): Json<Box<RawValue>>,
) -> Result<(StatusCode, Option<SetCookie>, ()), Failure> {
    let (tally, Origin { finished, player }) = (fields(&body)?, fields(&body)?);
    let (tally, grade) = app.workers.run(move || examine(tally)).await?;
    app.with_store(move |store| {
        let finished = store.finishing_time(finished.as_deref())?;
        let finished =
            finished.ok_or_else(|| Failure::invalid("finished: expected a time such as 2026-01-31T18:05:00Z"))?;
        // A guest token that this store has not seen is kept: it may be in use with another, on another port.
        let guest = cookies.guest.map_or_else(Token::draw, Ok)?;
        let player = match player.account(store.logged_in(&cookies.sessions)?)? {
            Some(account) => account,
            None => store.guest(Some(guest))?.map_or_else(|| store.add_guest(guest), Ok)?,
        };
        if store.count_games(&player)? >= MAX_GAMES {
            return Err(Failure::invalid(format!("a history holds at most {MAX_GAMES} games")));
        }
        store.save_game(&player, &Game { tally, difficulty: grade.name().into(), finished })?;
        Ok((StatusCode::NO_CONTENT, player.name.is_none().then(|| cookies::set_guest(guest)), ()))
    })
    .await
}

/// Reads some of a body's fields. With `#[serde(flatten)]`, an error would not name its field.
fn fields<T: DeserializeOwned>(body: &RawValue) -> Result<T, Failure> {
    Json::from_bytes(body.get().as_bytes()).map(|Json(fields)| fields).map_err(Failure::invalid)
}

/// Refuses a game that cannot have been played, and gives any other in its plain spelling, with its grade.
fn examine(tally: Tally) -> Result<(Tally, Grade), Failure> {
    let demand = |is_met: bool, message: &str| if is_met { Ok(()) } else { Err(Failure::invalid(message)) };
    let Tally { id, moves, correct, mistakes, hints, .. } = &tally;
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let is_id = is_plain && (1..=MAX_ID_LENGTH).contains(&id.len());
    demand(is_id, &format!("id: expected 1 to {MAX_ID_LENGTH} letters, digits or hyphens"))?;
    demand(tally.techniques.len() <= MAX_TECHNIQUES, &format!("techniques: expected {MAX_TECHNIQUES} at most"))?;
    demand(*hints > 0 || tally.techniques.is_empty(), "techniques: there was no hint to show them")?;
    demand(correct.checked_add(*mistakes).is_some_and(|sum| sum <= *moves), "moves: fewer than correct and mistakes")?;

    let puzzle = parse_puzzle(&tally.puzzle)?;
    let empty_cells = 81 - puzzle.givens().clues() as u32;
    demand(*correct <= empty_cells, "correct: more than the puzzle has empty cells")?;
    demand(tally.auto_solved || empty_cells - correct <= *hints, "correct: too few to have filled the grid")?;

    let techniques = tally.techniques.iter().map(|name| name.parse().map(|technique: Technique| technique.to_string()));
    let techniques = techniques.collect::<Result<_, _>>().map_err(Failure::invalid)?;
    // Whatever passes this ceiling is extreme, so the rest of its path is not needed.
    let assessment = Rater::new().ceiling(*Grade::Expert.ratings().end()).rate(&puzzle).map_err(Failure::invalid)?;
    Ok((Tally { puzzle: puzzle.to_string(), techniques, ..tally }, assessment.grade()))
}
