//! The answer to a request that is not done: a status, and `{"error": cause}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Refusal {
        Refusal { status, cause: cause.into() }
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, format!("{error:#}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(serde_json::json!({ "error": self.cause }))).into_response()
    }
}
