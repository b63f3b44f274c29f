//! The routes `table/review` and `verdict`: finding the mistakes in a game.

use std::time::Duration;

use anyhow::{Context, Result};
use crownhead_arena::analysis::{self, Analyst};
use crownhead_pdn::{GameTree, Mark, NodeId};
use crownhead_rules::{Game, Side, notation};
use crownhead_search::Playable;
use crownhead_session::{Computer, StopFlag};
use serde::{Deserialize, Serialize};

use crate::scoresheet::Scoresheet;

/// The time that all the searches of one review share.
const REVIEW_TIME: Duration = Duration::from_secs(15);
/// The longest that a review's first search of a position takes.
const MAX_SEARCH_TIME: Duration = Duration::from_millis(20);

/// What a review found about one move.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// White's value after the move, from −1 to 1.
    value: f32,
    /// The mark of a mistake, such as `?`.
    mark: Option<String>,
    /// The move that should have been played in place of a mistake.
    better: Option<String>,
}

impl Verdict {
    fn new<G: Game>(game: &G, before: &G::Position, review: &analysis::Review<G::Move>) -> Verdict {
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
    stop: &StopFlag,
) -> Result<Vec<Verdict>> {
    let game = computer.opponent().game();
    let path = tree.path(end);
    let searches = analysis::searches_in_review(path.len());
    let reviews = analyst(computer, (REVIEW_TIME / searches).min(MAX_SEARCH_TIME), stop)
        .annotate(tree, end)?;
    Ok(reviews.iter().map(|it| Verdict::new(game, tree.position(path[it.ply]), it)).collect())
}

/// The verdict on a scoresheet's last move, as a review would give it.
pub fn judge<G: Playable>(
    computer: &Computer<G>,
    sheet: &Scoresheet,
    stop: &StopFlag,
) -> Result<Verdict> {
    let game = computer.opponent().game();
    let history = sheet.history(game)?;
    let review = analyst(computer, MAX_SEARCH_TIME, stop).review_last(&history)?;
    let review = review.context("there is no move to judge")?;
    Ok(Verdict::new(game, &history.positions()[review.ply], &review))
}

fn analyst<G: Playable>(computer: &Computer<G>, time: Duration, stop: &StopFlag) -> Analyst<G> {
    computer.opponent().analyst(computer.limits(time, Some(stop)))
}
