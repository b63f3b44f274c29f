//! How deep each position and each move is searched. Only a search with a network uses this.
//!
//! Much of it rests on two numbers. A position's *lead* is how far its evaluation is above beta, and
//! its *lag* how far that is below alpha. Each is counted in margins, and a margin is how far one
//! ply of search may be expected to move that evaluation. [`SearchParams`] describes each constant.

use crownhead_rules::{Game, SearchHints};

use super::eval::Eval;
use super::node::{HORIZON, Node, larger, smaller};
use super::scorer::MAX_EVAL;
use crate::SearchParams;

/// No margin is smaller, whatever the constants.
const MIN_MARGIN: f32 = 10.0;
/// The depth below which razoring applies.
const RAZORING_DEPTH: f32 = 1.5;
/// The least depth at which root moves are reduced.
const ROOT_REDUCTION_DEPTH: f32 = 3.5;
/// A choice of moves costs at least a quarter of a ply, however many extensions apply.
const MAX_EXTENSION: f32 = 0.75;
/// The number of moves at which a position is neither extended nor reduced for its mobility.
const USUAL_MOVES: f32 = 8.0;
/// The lag counts as at least and at most this many margins in a late move reduction.
const LMR_LAG_RANGE: (f32, f32) = (-1.0, 3.25);

/// How a quiet position's evaluation stands to its window.
#[derive(Clone, Copy)]
pub struct Standing {
    score: f32,
    /// From −½ in a dead draw to ½ where one side must win.
    sharpness: f32,
    /// The margins by which the score may rise and fall.
    rise: f32,
    fall: f32,
}

impl Standing {
    #[inline(always)]
    pub fn new(params: &SearchParams, eval: Eval, is_threatened: bool) -> Standing {
        let score = eval.score as f32;
        let sharpness = f32::from(eval.sharpness) * (1.0 / Eval::SHARPEST) - 0.5;
        let threat = f32::from(is_threatened);
        let shared = params.margin_sharpness * sharpness + params.margin_threat * threat;
        let (ahead, behind) = (eval.score.max(0) as f32, (-eval.score).max(0) as f32);
        let margin = |base: f32, outward: f32, inward: f32| {
            let by_score = params.margin_outward * outward + params.margin_inward * inward;
            larger(base + shared + by_score, MIN_MARGIN)
        };
        let rise = margin(params.rise_margin, ahead, behind);
        let fall = margin(params.fall_margin, behind, ahead);
        Standing { score, sharpness, rise, fall }
    }

    /// The score to return in place of a search, if none is likely to change the outcome.
    #[inline(always)]
    pub fn prune(&self, params: &SearchParams, node: Node) -> Option<i32> {
        if node.is_pv() | (node.beta.abs() >= MAX_EVAL) {
            return None;
        }
        // Reverse futility pruning: the lead is more than the plies that are left can lose.
        let needed = larger(params.rfp_base + params.rfp_depth * larger(node.depth, HORIZON), 0.0);
        let at_worst = self.score - needed * self.fall;
        if (at_worst >= node.beta as f32) & (node.depth <= params.rfp_max_depth) {
            return Some(at_worst as i32);
        }
        // Razoring: one more ply will not make up the lag.
        let at_best = self.score + params.razoring * self.rise;
        ((at_best < node.alpha as f32) & (node.depth < RAZORING_DEPTH)).then_some(at_best as i32)
    }

    /// The position's part in its moves' reductions. Late moves seldom make up a lag.
    #[inline]
    pub fn reduction(&self, params: &SearchParams, node: Node) -> f32 {
        // An evaluation says nothing about the length of a proof.
        let is_proof = node.alpha.abs().max(node.beta.abs()) >= MAX_EVAL;
        let lag = if is_proof { 0.0 } else { (node.alpha as f32 - self.score) / self.rise };
        let lag = smaller(larger(lag, LMR_LAG_RANGE.0), LMR_LAG_RANGE.1);
        params.lmr_eval * lag - params.lmr_sharpness * self.sharpness
    }
}

/// What a move does to the captures on the board.
#[derive(Clone, Copy, Default)]
pub struct MoveKind {
    /// The opponent must now capture, as after each step of a combination.
    pub is_sacrifice: bool,
    /// The move threatens a capture.
    pub is_attack: bool,
}

impl MoveKind {
    /// The kind of the move that led to `next`.
    #[inline(always)]
    pub fn of<G: Game>(game: &G, next: &G::Position) -> MoveKind {
        let opponent = game.to_move(next);
        let is_sacrifice = game.search_hints().must_capture(next, opponent);
        let is_attack = !is_sacrifice & game.search_hints().must_capture(next, !opponent);
        MoveKind { is_sacrifice, is_attack }
    }
}

/// The depth at which a node's moves are searched. `extension` is what the position's threats or
/// captures have earned, and `quiet_moves` counts its moves unless they are captures.
#[inline]
pub fn depth_for_moves(
    params: &SearchParams,
    node: Node,
    extension: f32,
    quiet_moves: Option<usize>,
) -> f32 {
    // Few moves are cheap to search, and may run out.
    let scarcity = quiet_moves.map_or(0.0, |moves| 1.0 / moves as i32 as f32 - 1.0 / USUAL_MOVES);
    node.depth + smaller(extension + params.mobility_extension * scarcity, MAX_EXTENSION)
}

/// The part of a late move reduction that all the moves of a node share.
#[inline]
pub fn node_reduction(params: &SearchParams, node: Node) -> f32 {
    params.lmr_base + params.lmr_depth * node.depth + params.lmr_cut_node * f32::from(node.is_cut)
        - params.lmr_pv_node * f32::from(node.is_pv())
}

/// A move's own part of its late move reduction, when it is tried after `moves_tried` others. Its
/// `order_score` is 0 for the most promising move, and negative for the rest. `sqrt_depth` is the
/// square root of the node's depth.
#[inline]
pub fn move_reduction(
    params: &SearchParams,
    sqrt_depth: f32,
    moves_tried: usize,
    order_score: f32,
    kind: MoveKind,
) -> f32 {
    let lateness =
        params.lmr_move * (moves_tried as i32 as f32).sqrt() - params.lmr_policy * order_score;
    let plies = lateness * sqrt_depth;
    // The policy has learnt from searches that were too short to see most combinations.
    let for_sacrifice = (1.0 - params.lmr_sacrifice_share) * plies + params.lmr_sacrifice;
    plies
        - for_sacrifice * f32::from(kind.is_sacrifice)
        - params.lmr_attack * f32::from(kind.is_attack)
}

/// The late move reduction of a root move, where a mistake costs the most.
pub fn root_reduction(
    params: &SearchParams,
    depth: f32,
    moves_tried: usize,
    order_score: f32,
    kind: MoveKind,
) -> f32 {
    if depth < ROOT_REDUCTION_DEPTH {
        return 0.0;
    }
    let plies = move_reduction(params, depth.sqrt(), moves_tried, order_score, kind);
    (params.lmr_root_share * plies).clamp(0.0, depth - 2.0)
}
