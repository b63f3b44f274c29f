//! What the computer thinks: its move, the candidates in a position, and a game's mistakes.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, ensure};
use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Level, Player};
use crownhead_net::Wdl;
use crownhead_rules::{Game, History, Random, Side, notation, with_game};
use crownhead_search::{Limits, Playable, Searcher, Verdict};
use serde::{Deserialize, Serialize};

use super::api::Stop;
use super::house::House;
use super::routes::Move;
use super::scoresheet::Scoresheet;
use crate::opponent::Opponent;
use crate::table_rules::Clock;

/// The time that the searches of one analysis share.
const ANALYSIS: Duration = Duration::from_millis(500);
/// The time that the searches of one review share.
const REVIEW: Duration = Duration::from_secs(15);
/// The most that one of those searches gets.
const LONGEST_SEARCH: Duration = Duration::from_millis(60);
/// The most legal moves that an analysis ranks.
const MOST_CANDIDATES: usize = 1000;
/// The plies of a candidate's line that are shown.
const LONGEST_LINE: usize = 8;
const MOST_THREADS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    sheet: Scoresheet,
    level: Option<String>,
    /// The clock's time for a move, if there is a clock.
    move_seconds: Option<NonZero<u32>>,
}

pub fn choose(house: &House, turn: Turn, stop: &Stop) -> anyhow::Result<Move> {
    let level = turn.level.map_or(Ok(Level::default()), |level| level.parse());
    let level = level.map_err(anyhow::Error::msg)?;
    let on_the_clock = |seconds: NonZero<u32>| {
        let clock =
            Clock { per_move: Duration::from_secs(seconds.get().into()), ..Clock::TOURNAMENT };
        clock.thinking_time(house.thinking_time)
    };
    let mut limits = Limits::time(turn.move_seconds.map_or(house.thinking_time, on_the_clock));
    limits.stop = Some(Arc::clone(stop));
    let opponent = house.opponent(&turn.sheet.game)?;
    with_game!(&opponent.game, game => {
        let history = turn.sheet.history(game)?;
        ensure!(history.outcome(game).is_none(), "the game is over");
        let mut random = house.random(history.moves().len());
        let verdict = opponent.searcher_at(game, level).search(&history, &limits, &mut random);
        Ok(Move::new(game, history.position(), verdict.context("no move was found")?.best))
    })
}

#[derive(Serialize)]
pub struct Analysis {
    /// Every legal move, the best first.
    candidates: Vec<Candidate>,
}

/// A move, and the prospect of the side that makes it.
#[derive(Serialize)]
struct Candidate {
    r#move: Move,
    line: Vec<String>,
    value: f32,
    wdl: Option<Wdl>,
    proven_plies: Option<i32>,
}

pub fn analyse(house: &House, sheet: Scoresheet, stop: &Stop) -> anyhow::Result<Analysis> {
    let opponent = house.opponent(&sheet.game)?;
    with_game!(&opponent.game, game => {
        let history = sheet.history(game)?;
        let (position, count) = (history.position(), game.moves(history.position()).len());
        ensure!(count <= MOST_CANDIDATES, "more than {MOST_CANDIDATES} moves are too many to rank");
        let analyst = analyst(&opponent, game, ANALYSIS / count.max(1) as u32, stop)?;
        let ranked = in_own_pool(|| analyst.rank_moves(&history))??;
        let candidates = ranked.into_iter().map(|ranked| Candidate {
            r#move: Move::new(game, position, ranked.line[0]),
            line: notation::write_line(game, position, &ranked.line[..ranked.line.len().min(LONGEST_LINE)]),
            value: ranked.prospect.value,
            wdl: ranked.prospect.wdl,
            proven_plies: ranked.prospect.proven_plies,
        });
        Ok(Analysis { candidates: candidates.collect() })
    })
}

#[derive(Serialize)]
pub struct Review {
    /// The game, with its mistakes marked.
    sheet: Scoresheet,
    /// White's prospect after each move, from −1 to 1.
    values: Vec<f32>,
}

pub fn review(house: &House, sheet: Scoresheet, stop: &Stop) -> anyhow::Result<Review> {
    const SEARCHES_A_PLY: u32 = 3;
    let opponent = house.opponent(&sheet.game)?;
    with_game!(&opponent.game, game => {
        let mut record = sheet.record(game)?;
        let searches = SEARCHES_A_PLY * record.history.moves().len().max(1) as u32;
        let analyst = analyst(&opponent, game, REVIEW / searches, stop)?;
        let reviews = in_own_pool(|| analyst.annotate(&mut record))??;
        let values = reviews.iter().map(|review| {
            let is_white = game.to_move(&record.history.positions()[review.ply]) == Side::White;
            review.played.prospect.value * if is_white { 1.0 } else { -1.0 }
        });
        Ok(Review { values: values.collect(), sheet: Scoresheet::of(game, &record)? })
    })
}

fn analyst<G: Playable>(
    opponent: &Opponent,
    game: &G,
    share: Duration,
    stop: &Stop,
) -> anyhow::Result<Analyst<G>> {
    let name = opponent.description();
    let (opponent, own_game, stop) = (opponent.clone(), game.clone(), Arc::clone(stop));
    let player = Player::searching(&name, Limits::time(share.min(LONGEST_SEARCH)), move || {
        Box::new(Awaited { searcher: opponent.searcher(&own_game), stop: Arc::clone(&stop) })
    });
    Ok(Analyst::new(game, player)?)
}

/// A searcher that begins no search once its answer is no longer awaited.
struct Awaited<G> {
    searcher: Box<dyn Searcher<G>>,
    stop: Stop,
}

impl<G: Game> Searcher<G> for Awaited<G> {
    fn new_game(&mut self) {
        self.searcher.new_game();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        let is_awaited = !self.stop.load(Ordering::Relaxed);
        is_awaited.then(|| self.searcher.search(history, limits, random))?
    }
}

/// In a shared pool, one tab's review would keep another tab's analysis waiting.
fn in_own_pool<T: Send>(job: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(job))
}
