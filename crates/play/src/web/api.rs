//! The routes, and the limits on a request's size and time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::house::House;
use super::refusal::Refusal;
use super::{catalog, engine, game_file, replay};

/// The most bytes in a request's body.
pub const LARGEST_REQUEST: usize = 4 << 20;
/// The most time that a request may take. Each plans for much less.
const LONGEST_REQUEST: Duration = Duration::from_secs(30);

/// Set when nobody waits for the answer any more.
pub type Stop = Arc<AtomicBool>;

type Shared = State<Arc<House>>;
type Body = Result<Bytes, BytesRejection>;

pub fn router() -> Router<Arc<House>> {
    let catalog = async |State(house): Shared| Json(catalog::list(&house));
    let read_pdn = async |State(house): Shared, Path(game): Path<String>, body: Body| {
        let bytes = within_limit(body)?;
        work(move |stop| game_file::read(&house, &game, &bytes, stop)).await
    };
    Router::new()
        .route("/catalog", get(catalog))
        .route("/start", json(|house, request, _| replay::start(house, request)))
        .route("/replay", json(|house, sheet, _| replay::replay(house, sheet)))
        .route("/move", json(engine::choose))
        .route("/analysis", json(engine::analyse))
        .route("/review", json(engine::review))
        .route("/pdn/write", json(|house, sheet, _| game_file::write(house, sheet)))
        .route("/pdn/read/{game}", post(read_pdn))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
}

/// A route that takes JSON and gives JSON.
fn json<Question, Answer>(
    answer: fn(&House, Question, &Stop) -> anyhow::Result<Answer>,
) -> MethodRouter<Arc<House>>
where
    Question: DeserializeOwned + 'static,
    Answer: Serialize + Send + 'static,
{
    post(move |State(house): Shared, body: Body| async move {
        let bytes = within_limit(body)?;
        let question = move || serde_json::from_slice(&bytes).context("the request");
        work(move |stop| answer(&house, question()?, stop)).await
    })
}

fn within_limit(body: Body) -> Result<Bytes, Refusal> {
    body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, format!("a request has at most {LARGEST_REQUEST} bytes"))
        }
        status => Refusal::new(status, rejection.body_text()),
    })
}

/// Does a job on a thread of its own, and stops it if the client leaves or time runs out.
async fn work<Answer: Send + 'static>(
    job: impl FnOnce(&Stop) -> anyhow::Result<Answer> + Send + 'static,
) -> Result<Json<Answer>, Refusal> {
    struct StopOnDrop(Stop);

    impl Drop for StopOnDrop {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let stop = Stop::default();
    let _waiting = StopOnDrop(Arc::clone(&stop));
    let worker = tokio::task::spawn_blocking(move || job(&stop));
    match tokio::time::timeout(LONGEST_REQUEST, worker).await {
        Ok(Ok(answer)) => Ok(Json(answer?)),
        Ok(Err(_)) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed")),
        Err(_) => Err(Refusal::new(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("there was no answer within {} seconds", LONGEST_REQUEST.as_secs()),
        )),
    }
}
