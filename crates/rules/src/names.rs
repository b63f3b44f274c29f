/// The candidate that `typed` most likely meant, for a "did you mean" in an error.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and no name is this long.
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, candidate);
    candidates.into_iter().min_by(|one, other| likeness(other).total_cmp(&likeness(one)))
}

/// Whether `typed` could be a slip for the candidate.
pub fn is_near(typed: &str, candidate: &str) -> bool {
    strsim::jaro_winkler(&excerpt(typed), candidate) >= 0.8
}

/// Users' text as an error quotes it: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
