//! What the routes share.

use crate::pipeline::lock;
use crate::web::failure::Failure;
use crate::web::store::Store;
use crate::web::throttle::Throttle;
use crate::web::workers::{self, OpenEnded, Workers};
use axum::extract::State;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

pub(super) type Shared = State<Arc<App>>;

pub(super) struct App {
    /// For work with a bound, such as hashing a password.
    pub(super) workers: Workers,
    /// For dealing, rating and reading.
    pub(super) open_ended: OpenEnded,
    pub(super) logins: Logins,
    /// For the store alone, so that it never waits behind a search.
    clerk: Workers,
    store: Arc<Mutex<Store>>,
}

/// The limits on guessing. A try is counted before its password is checked, so guesses sent at once gain nothing.
pub(super) struct Logins {
    pub(super) by_name: Throttle<String>,
    pub(super) by_address: Throttle<IpAddr>,
}

impl App {
    pub(super) fn new(store: Store) -> Self {
        Self {
            workers: Workers::new(workers::usual_count()),
            open_ended: OpenEnded::new(workers::usual_count()),
            logins: Logins { by_name: Throttle::per_minute(5), by_address: Throttle::per_minute(30) },
            clerk: Workers::new(1),
            store: Arc::new(Mutex::new(store)),
        }
    }

    pub(super) async fn with_store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let store = self.store.clone();
        self.clerk.run(move || job(&lock(&store))).await
    }
}
