//! Appends a game to a file that may hold others.

use std::io::{self, Read};

use crownhead_storage::text;

use crate::Reader;

/// The bytes to append to a file with these `contents` so as to add the game `pdn`, in the file's
/// own encoding. The earlier games will read as before. Errors do not name the file.
pub fn bytes_to_append(contents: &[u8], pdn: &str) -> io::Result<Vec<u8>> {
    let cause = "its last game breaks off, so mend that or choose another file";
    let separator =
        separator(&text::decode(contents), pdn).ok_or_else(|| io::Error::other(cause))?;
    text::encode(&format!("{separator}{pdn}"), text::encoding_of(contents))
}

/// The text to put between a file's `earlier` text and a new game, so that the file has exactly one
/// more readable game. It includes a `*` if the last game needs an end mark.
fn separator(earlier: &str, pdn: &str) -> Option<&'static str> {
    let count = |added: &str| {
        let games = Reader::new(earlier.as_bytes().chain(added.as_bytes()));
        games.fold((0u64, 0), |(all, good), game| (all + 1, good + u64::from(game.is_ok())))
    };
    let (all, good) = count("");
    let has_empty_line =
        earlier.is_empty() || earlier.ends_with("\n\n") || earlier.ends_with("\n\r\n");
    let choices = [if has_empty_line { "" } else { "\n\n" }, "\n*\n\n"];
    choices.into_iter().find(|separator| count(&format!("{separator}{pdn}")) == (all + 1, good + 1))
}
