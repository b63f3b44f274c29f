//! What the computer thinks: its move, the candidates in a position, and a game's mistakes.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Context;
use crownhead_arena::Level;
use crownhead_arena::analysis::{self, Analyst};
use crownhead_net::Wdl;
use crownhead_pdn::{GameTree, Mark, NodeId};
use crownhead_rules::{Game, Side, notation};
use crownhead_search::Playable;
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::moves::Move;
use crate::scoresheet::Scoresheet;
use crownhead_session::TableTimeControl;
use crownhead_session::{Computer, Stop};
use crownhead_session::{Session, SessionOptions};

/// The time that the searches of one review share.
const REVIEW: Duration = Duration::from_secs(15);
/// The most that a review's first search of a position gets.
const REVIEW_SEARCH: Duration = Duration::from_millis(20);
/// The most legal moves that an analysis ranks.
pub const MAX_CANDIDATES: usize = 1000;
/// The plies of a candidate's line that are shown.
const LONGEST_LINE: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub sheet: Scoresheet,
    level: Option<String>,
    /// The clock's time for a move, if there is a clock.
    move_seconds: Option<NonZero<u32>>,
    /// The most that a clock allows it.
    milliseconds: Option<u64>,
}

/// The level of this name, or else the usual one.
pub fn read_level(name: Option<&str>) -> anyhow::Result<Level> {
    name.map_or(Ok(Level::default()), str::parse).map_err(anyhow::Error::msg)
}

/// The computer's move, and at the top level the computer for its next one. At the others a seed
/// must give the same move, whatever was asked before.
pub fn choose<G: Playable>(
    computer: Computer<G>,
    turn: Turn,
    host: &Host,
    stop: &Stop,
) -> anyhow::Result<(Move, Option<Computer<G>>)> {
    let by_move = turn.move_seconds.map(|seconds| Duration::from_secs(seconds.get().into()));
    // The computer takes half of a move's time.
    let per_move = turn.milliseconds.map(|most| Duration::from_millis(most) * 2).or(by_move);
    let clock =
        per_move.map(|per_move| TableTimeControl::EachMove { per_move, grace: Duration::ZERO });
    let level = read_level(turn.level.as_deref())?;
    let terms = SessionOptions { level, clock, ..SessionOptions::default() };
    let game = computer.opponent().game();
    let history = turn.sheet.history(game)?;
    let mut random = host.random(history.moves().len());
    let tree = GameTree::from_history(game, &history);
    let mut session = Session::new(computer, tree, terms, Duration::ZERO);
    let played = session.computer_move(&mut random, Some(stop))?;
    let played = Move::new(session.game(), session.position(), played);
    Ok((played, (level == Level::TOP).then(|| session.into_computer())))
}

/// A move, and the prospect of the side that makes it.
#[derive(Serialize)]
pub struct Candidate {
    r#move: Move,
    line: Vec<String>,
    value: f32,
    wdl: Option<Wdl>,
    proven_plies: Option<i32>,
}

impl Candidate {
    pub fn of<G: Game>(
        game: &G,
        position: &G::Position,
        ranked: &analysis::Candidate<G::Move>,
    ) -> Candidate {
        Candidate {
            r#move: Move::new(game, position, ranked.line[0]),
            line: notation::write_line(
                game,
                position,
                &ranked.line[..ranked.line.len().min(LONGEST_LINE)],
            ),
            value: ranked.evaluation.value,
            wdl: ranked.evaluation.wdl,
            proven_plies: ranked.evaluation.proven_plies,
        }
    }
}

/// A review's opinion of one move.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// White's prospect after it, from −1 to 1.
    value: f32,
    /// If it is a mistake, its mark and the better move.
    mark: Option<String>,
    better: Option<String>,
}

impl Verdict {
    fn of<G: Game>(game: &G, before: &G::Position, review: &analysis::Review<G::Move>) -> Verdict {
        let sign = if game.to_move(before) == Side::White { 1.0 } else { -1.0 };
        let better = review.mark().and(review.better.as_ref());
        Verdict {
            value: sign * review.played.evaluation.value,
            mark: review.mark().map(Mark::symbol).map(str::to_owned),
            better: better.map(|better| notation::write(game, before, better.line[0])),
        }
    }
}

/// Marks the mistakes of the line that leads to `end`, and gives a verdict on each of its moves.
pub fn review_line<G: Playable>(
    computer: &Computer<G>,
    tree: &mut GameTree<G>,
    end: NodeId,
    stop: &Stop,
) -> anyhow::Result<Vec<Verdict>> {
    let game = computer.opponent().game();
    let path = tree.path(end);
    let searches = analysis::searches_in_review(path.len());
    let reviews =
        analyst(computer, (REVIEW / searches).min(REVIEW_SEARCH), stop).annotate(tree, end)?;
    Ok(reviews.iter().map(|it| Verdict::of(game, tree.position(path[it.ply]), it)).collect())
}

/// The verdict on a scoresheet's last move, as a review would give it.
pub fn judge<G: Playable>(
    computer: &Computer<G>,
    sheet: &Scoresheet,
    stop: &Stop,
) -> anyhow::Result<Verdict> {
    let game = computer.opponent().game();
    let history = sheet.history(game)?;
    let review = analyst(computer, REVIEW_SEARCH, stop).review_last(&history)?;
    let review = review.context("there is no move to judge")?;
    Ok(Verdict::of(game, &history.positions()[review.ply], &review))
}

fn analyst<G: Playable>(computer: &Computer<G>, time: Duration, stop: &Stop) -> Analyst<G> {
    computer.opponent().analyst(computer.limits(time, Some(stop)))
}
