//! The web board's routes over HTTP, with limits on a request's size and time.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use crownhead_api::{JSON_ROUTES, MAX_REQUEST_BYTES, Routes};
use crownhead_session::StopFlag;
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::error::HttpError;

/// The longest wait for a request's first answer. Each route plans to take less.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// The most threads that share the searches of one request.
const MAX_THREADS: usize = 4;

type Shared = State<Arc<Routes>>;
type Body = Result<Bytes, BytesRejection>;
type Progress<'a> = &'a mut (dyn FnMut(String) + Send);

pub fn router() -> Router<Arc<Routes>> {
    let catalog = async |State(routes): Shared| json(routes.catalog());
    let collection = async |State(routes): Shared, game: Option<Path<String>>, body: Body| {
        let file = within_limit(body)?;
        let game = game.map(|Path(game)| game);
        work(move |stop, _| routes.read_collection(game.as_deref(), &file, stop)).await
    };
    let mut router = Router::new()
        .route("/catalog", get(catalog))
        .route("/collection", post(collection))
        .route("/collection/{game}", post(collection));
    for route in JSON_ROUTES {
        let handler = move |State(routes): Shared, body: Body| async move {
            let body = within_limit(body)?;
            work(move |stop, progress| answer(&routes, route, &body, stop, progress)).await
        };
        router = router.route(&format!("/{route}"), post(handler));
    }
    router.layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
}

fn answer(
    routes: &Routes,
    route: &str,
    body: &[u8],
    stop: &StopFlag,
    progress: Progress,
) -> anyhow::Result<String> {
    // Only a review shares its searches among threads.
    if route != "table/review" {
        return routes.answer(route, body, stop, progress);
    }
    // Each review has its own pool. In a shared one, a tab's review would keep another tab's
    // analysis waiting.
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| routes.answer(route, body, stop, progress))
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

fn within_limit(body: Body) -> Result<Bytes, HttpError> {
    body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            HttpError::new(status, format!("a request has at most {MAX_REQUEST_BYTES} bytes"))
        }
        status => HttpError::new(status, rejection.body_text()),
    })
}

enum Report {
    Progress(String),
    End(anyhow::Result<String>),
}

struct StopOnDrop(StopFlag);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Does a job on a thread of its own, and stops it if the client leaves or time runs out. If it
/// reports progress, each report and then its answer is a line of the response.
async fn work(
    job: impl FnOnce(&StopFlag, Progress) -> anyhow::Result<String> + Send + 'static,
) -> Result<Response, HttpError> {
    let stop = StopFlag::default();
    let guard = StopOnDrop(Arc::clone(&stop));
    let (sender, mut reports) = mpsc::unbounded_channel();
    tokio::task::spawn_blocking(move || {
        let answer = job(&stop, &mut |so_far| _ = sender.send(Report::Progress(so_far)));
        let _ = sender.send(Report::End(answer));
    });
    match tokio::time::timeout(REQUEST_TIMEOUT, reports.recv()).await {
        Ok(Some(Report::End(answer))) => Ok(json(answer?)),
        Ok(Some(Report::Progress(first))) => {
            let later = stream::unfold((reports, guard), async |(mut reports, guard)| {
                let line = match reports.recv().await? {
                    Report::Progress(line) => line,
                    Report::End(answer) => answer.ok()?,
                };
                Some((line, (reports, guard)))
            });
            let lines =
                stream::iter([first]).chain(later).map(|line| Ok::<_, Infallible>(line + "\n"));
            let kind = [(header::CONTENT_TYPE, "application/x-ndjson")];
            Ok((kind, axum::body::Body::from_stream(lines)).into_response())
        }
        Ok(None) => Err(HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed")),
        Err(_) => Err(HttpError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("there was no answer within {} seconds", REQUEST_TIMEOUT.as_secs()),
        )),
    }
}
