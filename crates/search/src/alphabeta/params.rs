//! The constants that steer alpha-beta when it has a network. The baseline uses only
//! `HISTORY_DIVISOR`. A score is in thousandths of the log-odds of the mover's expected points.

/// The first depth that is searched with an aspiration window.
pub const ASPIRATION_MIN_DEPTH: i32 = 4;
/// The window reaches `ASPIRATION_DELTA + |last score| / ASPIRATION_SCORE_DIVISOR` to either side.
pub const ASPIRATION_DELTA: i32 = 22;
pub const ASPIRATION_SCORE_DIVISOR: i32 = 16;
/// The window grows by this factor whenever the score falls outside it.
pub const ASPIRATION_GROWTH: i32 = 3;

/// The futility margin is how far a score may be expected to move in one ply. Scores move more in
/// decided positions, so it is `FUTILITY_MARGIN + |beta| / FUTILITY_SCORE_DIVISOR`.
pub const FUTILITY_MARGIN: i32 = 125;
pub const FUTILITY_SCORE_DIVISOR: i32 = 10;
/// The greatest depth at which reverse futility pruning applies.
pub const RFP_MAX_DEPTH: i32 = 4;
/// Razoring skips the last ply if the static evaluation is this many futility margins below alpha.
pub const RAZORING_MARGINS: i32 = 3;

/// The weight of a move's rank in the order, in its late move reduction.
pub const LMR_MOVE_WEIGHT: f32 = 0.34;
/// The weight, in the reduction, of how far a move's ordering score is behind the best move's.
pub const LMR_POLICY_WEIGHT: f32 = 0.19;
/// The further plies of reduction for each futility margin that the static evaluation is below
/// alpha.
pub const LMR_EVAL_WEIGHT: f32 = 0.22;
/// The shortfall below alpha counts as at least and at most this many futility margins.
pub const LMR_SHORTFALL_RANGE: (f32, f32) = (-1.0, 3.0);
/// Root moves get this share of the usual reduction, since a mistake costs the most there.
pub const LMR_ROOT_SHARE: f32 = 0.55;
/// The first depth at which root moves are reduced.
pub const LMR_ROOT_MIN_DEPTH: i32 = 4;

/// The weight of a move's history score, from −1 to 1, beside its logit.
pub const HISTORY_WEIGHT: f32 = 1.4;
/// A cut-off moves a history score `depth² / HISTORY_DIVISOR` of the way to ±1, and at most half.
pub const HISTORY_DIVISOR: f32 = 128.0;
