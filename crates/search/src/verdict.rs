use crownhead_net::Wdl;
use crownhead_solver::Exact;

/// What a search found, from the side of the player to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<M> {
    /// The move to play.
    pub best: M,
    /// The expected line, from that move on.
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
    /// The next best moves in order, where that asks for more than one line.
    pub others: Vec<Verdict<M>>,
    /// MCTS's simulations of this move.
    pub(crate) visits: f32,
}

impl<M: Copy> Verdict<M> {
    /// A move with a level value and no work behind it, for a search of your own to fill in.
    pub fn of(best: M) -> Verdict<M> {
        Verdict {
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

    /// The verdicts on all its moves in one list, the best first.
    pub fn into_lines(mut self) -> Vec<Verdict<M>> {
        let mut lines = std::mem::take(&mut self.others);
        lines.insert(0, self);
        lines
    }

    /// The reverse. There is at least one line.
    pub(crate) fn of_lines(mut lines: Vec<Verdict<M>>) -> Verdict<M> {
        let best = lines.remove(0);
        Verdict { others: lines, ..best }
    }

    pub(crate) fn with_work_of(self, other: &Verdict<M>) -> Verdict<M> {
        Verdict { depth: other.depth, nodes: other.nodes, ..self }
    }

    /// The verdict with a proven result shown as certain.
    pub(crate) fn settled(self) -> Verdict<M> {
        let Some(plies) = self.proven_plies else { return self };
        let wdl = if plies > 0 { Wdl::WIN } else { Wdl::LOSS };
        Verdict { value: wdl.value(), wdl: Some(wdl), ..self }
    }

    /// The verdict on a move that is known to have this value.
    pub(crate) fn exactly(self, value: Exact) -> Verdict<M> {
        let proven_plies = match value {
            Exact::Win(plies) => Some(i32::from(plies)),
            Exact::Draw => None,
            Exact::Loss(plies) => Some(-i32::from(plies)),
        };
        let is_proven_draw = value == Exact::Draw;
        Verdict { value: 0.0, wdl: Some(Wdl::DRAW), proven_plies, is_proven_draw, ..self }.settled()
    }
}
