use crownhead_rules::Outcome;

/// Why a player makes no move.
pub(crate) enum NoMove {
    /// It reads on from "it".
    Fault(String),
    Resigns,
    /// By DXP's custom, a game ends when the clock's moves have been made. The result is the
    /// arbiter's.
    StopsAfter(u32, Option<Outcome>),
}
