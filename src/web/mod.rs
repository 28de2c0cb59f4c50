//! The web page, its JSON API, and the store of players and games. `docs/api.md` describes the routes.

mod api;
mod assets;
mod connections;
mod failure;
mod guard;
mod score;
mod store;
mod throttle;
mod token;
mod workers;

pub(crate) use store::Store;

use axum::{Router, middleware};
use guard::Hosts;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

/// Answers requests until the process ends. `host` is the name or address that `listener` was bound by.
pub(crate) fn serve(listener: TcpListener, host: &str, store: Store) -> io::Result<()> {
    let hosts = Arc::new(Hosts::new(host, listener.local_addr()?.ip()));
    let site = Router::new()
        .nest("/api", api::routes(store))
        .merge(assets::routes())
        .layer(middleware::from_fn_with_state(hosts, guard::admit))
        .layer(middleware::map_response(api::explain_failure))
        .layer(middleware::map_response(guard::add_headers));
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        connections::answer(listener, site, connections::HEADER_TIME).await
    })
}
