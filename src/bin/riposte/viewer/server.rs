//! The HTTP server of `play`. It accepts requests only from the user's own browser.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::html;
use super::session::{Session, Step};

/// The session, and the number of the page that has it: the latest to have joined.
type Shared = Arc<Mutex<(Session, u32)>>;
/// The id of the process, and that number. A page may be older than the process.
type Seat = (u32, u32);
type Answer = Result<Response, (StatusCode, String)>;

#[derive(Deserialize, Serialize)]
struct Seated<T> {
    seat: Seat,
    #[serde(flatten)]
    rest: T,
}

/// Runs until the process is stopped.
pub fn serve(listener: std::net::TcpListener, session: Session) -> std::io::Result<()> {
    let headers = [(header::X_FRAME_OPTIONS, "DENY"), (header::CACHE_CONTROL, "no-store")];
    let router = Router::new()
        .route("/", get((headers, Html(html::page(None::<&()>)))))
        .route("/join", post(join))
        .route("/step", post(step))
        .route("/export", post(export))
        .layer(middleware::from_fn(admit))
        .with_state(Arc::new(Mutex::new((session, 0))));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// Another site's page sends its own origin. A name that was pointed at this machine to get round that is its host.
fn is_ours(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port, since an editor or `ssh -L` may forward it from another.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost"].contains(&name)
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn admit(request: Request, next: Next) -> Response {
    if is_ours(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "`riposte play` answers only its own page, at 127.0.0.1 or localhost.").into_response()
    }
}

async fn join(State(shared): State<Shared>, Json(_): Json<serde::de::IgnoredAny>) -> Response {
    let (session, seat) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    *seat += 1;
    Json(Seated { seat: (std::process::id(), *seat), rest: session.update(true) }).into_response()
}

async fn step(State(shared): State<Shared>, Json(question): Json<Seated<Step>>) -> Answer {
    in_session(&shared, question.seat, |session| {
        session.step(question.rest)?;
        Ok(Json(session.update(false)).into_response())
    })
}

async fn export(State(shared): State<Shared>, Json(question): Json<Seated<()>>) -> Answer {
    in_session(&shared, question.seat, |session| Ok(Json(session.export()?).into_response()))
}

fn in_session(
    shared: &Shared,
    asker: Seat,
    act: impl FnOnce(&mut Session) -> Result<Response, riposte::Error>,
) -> Answer {
    let (session, seat) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    if *seat == 0 {
        return Err((StatusCode::GONE, "`riposte play` has been started again. Reload this page.".into()));
    } else if asker != (std::process::id(), *seat) {
        return Err((
            StatusCode::CONFLICT,
            "The fight has moved to another page. Reload this one to take it back.".into(),
        ));
    }
    act(session).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}
