//! Converts between text and the bytes of a user's file, in whatever encoding that has.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

/// A stream reads this many bytes at a time.
const BLOCK_BYTES: usize = 8192;
/// A stream's encoding is detected from this many bytes, starting at its first non-ASCII block.
const SAMPLE_BYTES: usize = 1 << 20;

/// Detects a file's encoding with chardetng, Firefox's detector. Plain ASCII counts as UTF-8, and
/// the bytes may end in the middle of a character.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(None, Utf8Detection::Allow)
}

/// The bytes as text, without a byte-order mark. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// The bytes that add this text to a file in this encoding. A character that the encoding lacks is
/// an [`InvalidInput`](io::ErrorKind::InvalidInput) error, which does not name the file.
pub fn encode(text: &str, encoding: &'static Encoding) -> io::Result<Vec<u8>> {
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(bytes).collect());
    }
    let (bytes, _, lacks_some) = encoding.encode(text);
    let is_lacking = |c: &char| encoding.encode(&c.to_string()).2;
    match lacks_some.then(|| text.chars().find(is_lacking)).flatten() {
        None => Ok(bytes.into_owned()),
        Some(lacking) => {
            let name = encoding.name();
            let advice = "save the file as UTF-8, or choose another";
            let cause = format!("its encoding, {name}, has no `{lacking}`: {advice}");
            Err(io::Error::new(io::ErrorKind::InvalidInput, cause))
        }
    }
}

/// Reads a file of at most `max_mebibytes` through a [`Stream`]. A character counts as one byte, so
/// that the limit is the same in every encoding. The error for a longer file has the kind
/// [`FileTooLarge`](io::ErrorKind::FileTooLarge). Errors do not name the file.
pub fn read(path: &Path, max_mebibytes: usize) -> io::Result<String> {
    let mut stream = Stream::new(File::open(path)?, None);
    let mut text = String::new();
    let mut characters = 0;
    while let Some(block) = stream.next_block()? {
        characters += block.chars().count();
        if characters > max_mebibytes << 20 {
            let cause = format!("it is larger than {max_mebibytes} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        text.push_str(&block);
    }
    Ok(text)
}

/// Decodes input of any length to UTF-8, with no byte-order mark and with `\n` for every line end.
pub struct Stream<R> {
    input: R,
    /// There is no decoder while all input has been ASCII, unless the encoding was given.
    decoder: Option<Decoder>,
    /// The part of the last block that [`Read`] has not yet returned.
    unread: Cursor<String>,
    /// Whether the last block ended in `\r`, which may be the first half of `\r\n`.
    after_carriage_return: bool,
    ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Stream<R> {
    /// If no `encoding` is given, [`encoding_of`] detects it. A byte-order mark always wins.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Stream<R> {
        Stream {
            input,
            decoder: encoding.map(Encoding::new_decoder),
            unread: Cursor::default(),
            after_carriage_return: false,
            ended: false,
            failure: None,
        }
    }

    /// The next block of text. An error comes after all the text before it, and ends the stream.
    pub fn next_block(&mut self) -> io::Result<Option<String>> {
        if self.ended {
            return self.failure.take().map_or(Ok(None), Err);
        }
        let mut bytes = Vec::new();
        self.take_bytes(BLOCK_BYTES, &mut bytes);
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.take_bytes(SAMPLE_BYTES, &mut bytes);
            self.decoder = Some(encoding_of(&bytes).new_decoder());
        }
        let text = match &mut self.decoder {
            None => String::from_utf8_lossy(&bytes).into_owned(),
            Some(decoder) => {
                let size = decoder.max_utf8_buffer_length(bytes.len()).expect("a block is small");
                let mut text = String::with_capacity(size);
                let _ = decoder.decode_to_string(&bytes, &mut text, self.ended);
                text
            }
        };
        let splits_a_line_end = self.after_carriage_return && text.starts_with('\n');
        self.after_carriage_return = text.ends_with('\r');
        let text = if splits_a_line_end { &text[1..] } else { &text[..] };
        Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    fn take_bytes(&mut self, count: usize, bytes: &mut Vec<u8>) {
        if !self.ended {
            let read = (&mut self.input).take(count as u64).read_to_end(bytes);
            self.ended = !read.as_ref().is_ok_and(|&length| length == count);
            self.failure = read.err();
        }
    }
}

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.unread.read(buffer)
    }
}

impl<R: Read> BufRead for Stream<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.fill_buf()?.is_empty() {
            let Some(block) = self.next_block()? else { break };
            self.unread = Cursor::new(block);
        }
        self.unread.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.unread.consume(count);
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{
        IBM866, ISO_8859_2, KOI8_R, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    };

    use super::*;

    fn streamed(bytes: &[u8]) -> String {
        io::read_to_string(Stream::new(bytes, None)).unwrap()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_wherever_a_block_ends() {
        for padding in BLOCK_BYTES - 12..=BLOCK_BYTES {
            let clean = " ".repeat(padding) + "René\n\nété\n";
            for line_end in ["\n", "\r\n", "\r"] {
                let text = clean.replace('\n', line_end);
                let marked = format!("\u{feff}{text}");
                for (text, encoding) in [
                    (&text, UTF_8),
                    (&text, WINDOWS_1252),
                    (&marked, UTF_8),
                    (&marked, UTF_16LE),
                    (&marked, UTF_16BE),
                ] {
                    assert_eq!(streamed(&encode(text, encoding).unwrap()), clean);
                }
            }
        }
    }

    #[test]
    fn names_are_kept_however_late_they_come() {
        let russian = "[Event \"Турнир\"]\n[White \"Иванов\"]\n[Black \"Петров\"]\n";
        let czech = "[Event \"Mistrovství ČR\"]\n[White \"Dvořák, Jiří\"]\n[Black \"Šťastný\"]\n";
        let western = "[Event \"Coupe d’été\"]\n[White \"Müller\"]\n[Black \"João Peña\"]\n";
        for (names, encodings) in [
            (russian, [WINDOWS_1251, KOI8_R, IBM866].as_slice()),
            (czech, &[WINDOWS_1250, ISO_8859_2]),
            (western, &[WINDOWS_1252, UTF_8]),
        ] {
            for earlier_games in [0, SAMPLE_BYTES / 4] {
                let text = "1. 11-15 *\n".repeat(earlier_games) + names;
                for &encoding in encodings {
                    let bytes = encode(&text, encoding).unwrap();
                    assert!(streamed(&bytes) == text, "{encoding:?}");
                    assert!(decode(&bytes) == text, "{encoding:?}");
                }
            }
        }
    }

    #[test]
    fn a_character_may_lie_across_the_end_of_the_sample_or_of_the_file() {
        let text = "高".repeat(SAMPLE_BYTES / 2);
        assert!(streamed(text.as_bytes()) == text);
        assert_eq!(decode(&"Иван".as_bytes()[..7]), "Ива\u{fffd}");
    }

    #[test]
    fn a_named_encoding_is_taken_unless_the_file_has_a_mark() {
        let read = |bytes: &[u8]| io::read_to_string(Stream::new(bytes, Some(KOI8_R))).unwrap();
        assert_eq!(read(b"Ren\xe9"), "RenИ");
        assert_eq!(read("\u{feff}René".as_bytes()), "René");
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_named() {
        let error = encode("Иван – René", WINDOWS_1251).unwrap_err().to_string();
        assert!(error.starts_with("its encoding, windows-1251, has no `é`"), "{error}");
    }

    #[test]
    fn the_text_before_an_error_is_kept() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("broken"))
            }
        }
        let mut stream = Stream::new("{é} 11-15".as_bytes().chain(Broken), None);
        assert_eq!(stream.next_block().unwrap().unwrap(), "{é} 11-15");
        assert_eq!(stream.next_block().unwrap_err().to_string(), "broken");
        assert!(stream.next_block().unwrap().is_none());
    }

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = "é".repeat(1 << 20);
        std::fs::write(&file, &text).unwrap();
        assert!(read(file.path(), 1).unwrap() == text);
        std::fs::write(&file, vec![b' '; (1 << 20) + 1]).unwrap();
        assert_eq!(read(file.path(), 1).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }
}
