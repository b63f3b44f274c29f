//! Serving the page's files.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::error::HttpError;
use crate::assets;

pub async fn serve(method: Method, uri: Uri) -> Result<impl IntoResponse, HttpError> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let is_read = method == Method::GET || method == Method::HEAD;
    let Some((name, text)) = assets::files().find(|&(name, _)| is_read && name == wanted) else {
        return Err(HttpError::new(StatusCode::NOT_FOUND, "there is no such page or route"));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text))
}
