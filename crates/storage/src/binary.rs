//! Serialises values in bincode's standard encoding. No other module uses bincode directly.

use bincode::enc::write::SizeWriter;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Encodes a value's fields in their order, without their names.
///
/// # Panics
/// If the value is not plain data: a sequence of unknown length, or a `Serialize` that fails.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let config = bincode::config::standard();
    // Measuring first is faster for a large value: a growing buffer touches far more fresh memory.
    let mut size = SizeWriter::default();
    bincode::serde::encode_into_writer(value, &mut size, config).expect("plain data");
    let mut bytes = vec![0; size.bytes_written];
    bincode::serde::encode_into_slice(value, &mut bytes, config)
        .expect("it has just been measured");
    bytes
}

/// Decodes `bytes`, if they are exactly one value that takes at most `MAX_BYTES` once decoded. Each
/// number counts at its full width.
pub fn decode<T: DeserializeOwned, const MAX_BYTES: usize>(bytes: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<MAX_BYTES>();
    let (value, used) = bincode::serde::decode_from_slice(bytes, config).ok()?;
    (used == bytes.len()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_whole_value_within_the_limit_is_decoded() {
        let bytes = encode(&"checkers");
        assert_eq!(bytes, b"\x08checkers");
        assert_eq!(decode::<String, 64>(&bytes).as_deref(), Some("checkers"));
        assert_eq!(decode::<String, 4>(&bytes), None);
        assert_eq!(decode::<String, 64>(b"\x08checker"), None);
        assert_eq!(decode::<String, 64>(b"\x08checkers!"), None);
    }
}
