//! The web board's files, which the binary carries.

use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The name and the text of each file in `web/`. Those in `web/single/` are not among them.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    WEB.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}
