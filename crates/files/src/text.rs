//! A user's file as text, whatever its encoding and line ends.
//!
//! A byte-order mark is dropped, and may announce UTF-16. Otherwise the text is UTF-8, and any byte
//! that cannot be is Windows-1252, because collections of games are pasted together from many files.
//! Every line ends in `\n`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use encoding_rs::Encoding;
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const BLOCK: usize = 8192;

/// The text of a file, if it has at most so many mebibytes. A character counts as one byte, so that
/// the limit is the same in every encoding. The error for a longer file has the kind
/// [`FileTooLarge`](io::ErrorKind::FileTooLarge). No error names the file.
pub fn read(path: &Path, most_mebibytes: usize) -> io::Result<String> {
    let mut text = String::new();
    let mut characters = 0;
    for block in Blocks::new(File::open(path)?) {
        let block = block?;
        characters += block.chars().count();
        if characters > most_mebibytes << 20 {
            let cause = format!("it is larger than {most_mebibytes} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        text.push_str(&block);
    }
    Ok(text)
}

/// A stream in this encoding, as UTF-8. A byte-order mark comes before the encoding.
pub fn decoded<R: Read>(input: R, encoding: &'static Encoding) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input)
}

/// The text of a stream, a few thousand characters at a time. An error is the last item, and
/// follows all the text that came before it.
pub struct Blocks<R> {
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a character that the last block cut short.
    undecoded: Vec<u8>,
    after_return: bool,
    has_windows_1252: bool,
    ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Blocks<R> {
    /// Starts at the stream's first byte. It needs no buffer.
    pub fn new(input: R) -> Blocks<R> {
        Blocks {
            bytes: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            undecoded: Vec::new(),
            after_return: false,
            has_windows_1252: false,
            ended: false,
            failure: None,
        }
    }

    /// Whether any byte so far could not be UTF-8.
    pub fn has_windows_1252(&self) -> bool {
        self.has_windows_1252
    }

    fn decode_block(&mut self) -> String {
        let mut block = std::mem::take(&mut self.undecoded);
        let read = (&mut self.bytes).take(BLOCK as u64).read_to_end(&mut block);
        self.ended = !matches!(read, Ok(BLOCK));
        self.failure = read.err();
        let mut text = String::with_capacity(block.len());
        let mut chunks = block.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            text.push_str(chunk.valid());
            if chunks.peek().is_none() && !self.ended {
                self.undecoded = chunk.invalid().to_vec();
            } else {
                self.has_windows_1252 |= !chunk.invalid().is_empty();
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        }
        text
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        if self.ended {
            return self.failure.take().map(Err);
        }
        let text = self.decode_block();
        let splits_a_line_end = self.after_return && text.starts_with('\n');
        self.after_return = text.ends_with('\r');
        Some(Ok(text[usize::from(splits_a_line_end)..].replace("\r\n", "\n").replace('\r', "\n")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> String {
        Blocks::new(bytes).map(Result::unwrap).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_wherever_a_block_ends() {
        for padding in BLOCK - 12..=BLOCK {
            let clean = " ".repeat(padding) + "René\n\nété\n";
            for line_end in ["\n", "\r\n", "\r"] {
                let text = clean.replace('\n', line_end);
                let marked = format!("\u{feff}{text}");
                for file in [
                    text.clone().into_bytes(),
                    marked.clone().into_bytes(),
                    text.chars().map(|latin| latin as u8).collect(),
                    marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                ] {
                    assert_eq!(decode(&file), clean);
                }
            }
        }
    }

    #[test]
    fn encodings_may_be_mixed() {
        assert_eq!(decode(&["é高".as_bytes(), b"\x80\xe9"].concat()), "é高€é");
    }

    #[test]
    fn the_text_before_an_error_is_kept() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("broken"))
            }
        }
        let mut blocks = Blocks::new(b"11-15".chain(Broken));
        assert_eq!(blocks.next().unwrap().unwrap(), "11-15");
        assert_eq!(blocks.next().unwrap().unwrap_err().to_string(), "broken");
        assert!(blocks.next().is_none());
    }

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, vec![0xe9; 1 << 20]).unwrap();
        assert_eq!(read(file.path(), 1).unwrap(), "é".repeat(1 << 20));
        std::fs::write(&file, vec![b' '; (1 << 20) + 1]).unwrap();
        assert_eq!(read(file.path(), 1).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }
}
