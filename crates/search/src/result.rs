//! What a search returns.

use crownhead_net::Wdl;
use crownhead_solver::Exact;

/// What a search found, from the side of the player to move.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult<M> {
    /// The move to play.
    pub best: M,
    /// The principal variation: the expected line, starting with that move.
    pub line: Vec<M>,
    /// The expected result, from −1 to 1.
    pub value: f32,
    /// The chances, where the search has them.
    pub wdl: Option<Wdl>,
    /// The most plies to a forced win, or to a forced loss if negative. There may be a shorter way.
    pub proven_plies: Option<i32>,
    /// Whether endgame tables show the move to draw.
    pub is_proven_draw: bool,
    /// The depth reached.
    pub depth: u32,
    /// The nodes or simulations spent.
    pub nodes: u64,
    /// The network's probability for the move, where [`Limits::lines`](crate::Limits::lines) is set.
    pub prior: Option<f32>,
    /// The next best moves in order, if [`Limits::lines`](crate::Limits::lines) asks for more than one.
    pub others: Vec<SearchResult<M>>,
    /// The number of MCTS simulations that went through this move.
    pub(crate) visits: f32,
}

impl<M: Copy> SearchResult<M> {
    /// A move with a level value and no work behind it, for a search of your own to fill in.
    pub fn new(best: M) -> SearchResult<M> {
        SearchResult {
            best,
            line: vec![best],
            value: 0.0,
            wdl: None,
            proven_plies: None,
            is_proven_draw: false,
            depth: 0,
            nodes: 0,
            prior: None,
            others: Vec::new(),
            visits: 0.0,
        }
    }

    /// One result for each of its moves, the best first.
    pub fn into_lines(mut self) -> Vec<SearchResult<M>> {
        let mut lines = std::mem::take(&mut self.others);
        lines.insert(0, self);
        lines
    }

    /// Joins the results for several moves, the best first. There must be at least one.
    pub(crate) fn from_lines(mut lines: Vec<SearchResult<M>>) -> SearchResult<M> {
        let best = lines.remove(0);
        SearchResult { others: lines, ..best }
    }

    pub(crate) fn with_work_of(self, other: &SearchResult<M>) -> SearchResult<M> {
        SearchResult { depth: other.depth, nodes: other.nodes, ..self }
    }

    /// Sets the value and the chances to a certain win or loss, if one is proven.
    pub(crate) fn with_proof_applied(self) -> SearchResult<M> {
        let Some(plies) = self.proven_plies else { return self };
        let wdl = if plies > 0 { Wdl::WIN } else { Wdl::LOSS };
        SearchResult { value: wdl.value(), wdl: Some(wdl), ..self }
    }

    /// Sets the value that endgame tables give the move.
    pub(crate) fn with_exact_value(self, value: Exact) -> SearchResult<M> {
        let proven_plies = match value {
            Exact::Win(plies) => Some(i32::from(plies)),
            Exact::Draw => None,
            Exact::Loss(plies) => Some(-i32::from(plies)),
        };
        let is_proven_draw = value == Exact::Draw;
        SearchResult { value: 0.0, wdl: Some(Wdl::DRAW), proven_plies, is_proven_draw, ..self }
            .with_proof_applied()
    }
}
