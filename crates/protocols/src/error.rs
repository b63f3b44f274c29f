//! The error for text that cannot be read, and how errors quote such text.

/// Why a line, or a position, move or limit in it, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProtocolError(pub(crate) String);

/// The other end's text as an error quotes it: short, and harmless to a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 160;
    let shown = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(MAX_CHARS).map(|_| '…')).collect()
}
