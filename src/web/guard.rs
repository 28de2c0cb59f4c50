//! What stands between any request and the routes: a server on loopback is within reach of every site the user visits.

use super::failure::Failure;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

/// Ends a request whose body never finishes arriving. The routes' own limits are shorter.
const REQUEST_TIME: Duration = Duration::from_secs(60);

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// The names that the server answers to. Any other could be a stranger's, pointed at this machine by DNS.
pub(super) struct Hosts {
    name: String,
    address: IpAddr,
}

impl Hosts {
    pub(super) fn new(name: &str, address: IpAddr) -> Self {
        Self { name: name.to_owned(), address }
    }

    /// Any port will do, since a tunnel changes it.
    fn include(&self, host_header: &str) -> bool {
        let Ok(authority) = host_header.parse::<Authority>() else { return false };
        let host = authority.host();
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || address == self.address || self.address.is_unspecified(),
            Err(_) => host.eq_ignore_ascii_case("localhost") || host.eq_ignore_ascii_case(&self.name),
        }
    }
}

/// Browsers say where a request comes from, in one header or the other. A request with neither is a program's.
fn is_cross_site(headers: &HeaderMap, host: &str) -> bool {
    match (headers.get("sec-fetch-site"), headers.get(header::ORIGIN)) {
        (Some(site), _) => site != "same-origin" && site != "none",
        (None, Some(origin)) => *origin != format!("http://{host}"),
        (None, None) => false,
    }
}

pub(super) async fn admit(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Result<Response, Failure> {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !hosts.include(host) {
        return Err(Failure::new(StatusCode::FORBIDDEN, "the server does not answer to that host name; see --host"));
    }
    if !request.method().is_safe() && is_cross_site(request.headers(), host) {
        return Err(Failure::new(StatusCode::FORBIDDEN, "requests from other sites are refused"));
    }
    let answer = tokio::time::timeout(REQUEST_TIME, next.run(request)).await;
    answer.map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the request took too long"))
}

pub(super) async fn add_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_names_are_answered() {
        let hosts = |name: &str, address: &str| Hosts::new(name, address.parse().unwrap());
        let answered = |hosts: Hosts| {
            let headers = ["LocalHost:1", "127.0.0.1", "[::1]:80", "192.0.2.7:80", "192.0.2.8", "den.example:9"];
            for foreign in ["", "evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "a b"] {
                assert!(!hosts.include(foreign), "{foreign}");
            }
            headers.map(|header| u8::from(hosts.include(header)))
        };
        assert_eq!(answered(hosts("127.0.0.1", "127.0.0.1")), [1, 1, 1, 0, 0, 0]);
        assert_eq!(answered(hosts("den.example", "192.0.2.7")), [1, 1, 1, 1, 0, 1]);
        assert_eq!(answered(hosts("0.0.0.0", "0.0.0.0")), [1, 1, 1, 1, 1, 0]);
    }
}
