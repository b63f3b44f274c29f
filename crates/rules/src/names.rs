//! Helpers for error messages about what a user typed.

/// The candidate that `typed` most likely meant, for a "did you mean" in an error.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes quadratic time, so the text is cut to a length that no name exceeds.
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, candidate);
    candidates.into_iter().min_by(|one, other| likeness(other).total_cmp(&likeness(one)))
}

/// Whether `typed` is similar enough to the candidate to be a misspelling of it.
pub fn is_near(typed: &str, candidate: &str) -> bool {
    strsim::jaro_winkler(&excerpt(typed), candidate) >= 0.8
}

/// Shortens a user's text and puts it on one line, for an error to quote.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let shown = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(MAX_CHARS).map(|_| '…')).collect()
}
