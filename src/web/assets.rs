//! The page's files, built into the binary exactly as they are written.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

/// The path and the content of every file under `page/`.
const FILES: &[(&str, &str)] = embed! {
    "account.js"
    "api.js"
    "board/arrows.js"
    "board/board.js"
    "board/hand.js"
    "board/keys.js"
    "board/links.js"
    "board/pad.js"
    "board/squares.js"
    "common/dom.js"
    "common/errand.js"
    "common/notices.js"
    "common/outbox.js"
    "common/player.js"
    "common/router.js"
    "common/sharing.js"
    "common/storage.js"
    "common/taps.js"
    "common/theme.js"
    "common/words.js"
    "history/charts.js"
    "history/loading.js"
    "history/measures.js"
    "history/parts.js"
    "history/report.js"
    "history/result.js"
    "history/statistics.js"
    "history/view.js"
    "icon.svg"
    "icons.svg"
    "index.html"
    "main.js"
    "play/clock.js"
    "play/dealing.js"
    "play/edits.js"
    "play/game.js"
    "play/hint.js"
    "play/screen.js"
    "play/table.js"
    "play/view.js"
    "solve/draft.js"
    "solve/opening.js"
    "solve/verdict.js"
    "solve/view.js"
    "styles/base.css"
    "styles/board.css"
    "styles/controls.css"
    "styles/dashboard.css"
    "styles/workspace.css"
    "watch/search.js"
    "watch/view.js"
};

pub(super) fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, content)| {
        let route = format!("/{}", path.trim_end_matches("index.html"));
        router.route(&route, get(([(header::CONTENT_TYPE, media_type(path))], content)))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
