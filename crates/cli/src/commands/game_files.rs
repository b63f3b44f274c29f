//! Opening a user's PDN files, for the commands that take `--encoding`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crownhead_files::text::{self, Encoding};
use crownhead_pdn::Reader;

use super::remark::remark;

pub type Games = Reader<Box<dyn Read>>;

#[derive(clap::Args)]
pub struct EncodingArgument {
    /// The encoding of the game file, such as windows-1251 [default: UTF-8, or else Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as utf-8, windows-1251, koi8-r or iso-8859-2")
}

impl EncodingArgument {
    pub fn open(&self, path: &Path) -> io::Result<Games> {
        let file = File::open(path)?;
        Ok(Reader::new(match self.encoding {
            Some(encoding) => Box::new(text::decoded(file, encoding)),
            None => Box::new(file),
        }))
    }
}

/// Says how a file was read, unless that was beyond doubt.
pub fn note_encoding(path: &Path, games: &Games) {
    if games.has_windows_1252() {
        let path = path.display();
        let advice = "if names look wrong, give --encoding, such as windows-1251";
        remark("note", format_args!("{path} is not UTF-8, and was read as Windows-1252: {advice}"));
    }
}
