//! Opening a user's PDN files, for the commands that take `--encoding`.

use std::fs::File;
use std::io;
use std::path::Path;

use crownhead_pdn::Reader;
use crownhead_storage::output;
use crownhead_storage::text::Encoding;

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of the game file, such as windows-1251 [default: found from its bytes]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as utf-8, windows-1251, koi8-r or iso-8859-2")
}

impl EncodingArgs {
    pub fn open(&self, path: &Path) -> io::Result<Reader<File>> {
        if output::is_standard_output(path) {
            let cause = "the output goes into it too, and would be read again: send that elsewhere";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Ok(Reader::with_encoding(File::open(path)?, self.encoding))
    }
}
