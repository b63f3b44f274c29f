//! The response to a request that fails: an HTTP status, and `{"error": cause}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub struct HttpError {
    status: StatusCode,
    cause: String,
}

impl HttpError {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> HttpError {
        HttpError { status, cause: cause.into() }
    }
}

impl From<anyhow::Error> for HttpError {
    fn from(error: anyhow::Error) -> HttpError {
        HttpError::new(StatusCode::BAD_REQUEST, format!("{error:#}"))
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, Json(serde_json::json!({ "error": self.cause }))).into_response()
    }
}
