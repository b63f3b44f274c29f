//! Levels of play, from one that a beginner can beat to full strength.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crownhead_net::Wdl;
use crownhead_net::math::{gumbel_noise, ln};
use crownhead_rules::{Game, History, Outcome, Random};
use crownhead_search::{Equipment, Limits, SearchResult, Searcher};
use rand::seq::SliceRandom;

/// How well the computer plays. It reads from its number or its name: `3` or `casual`.
///
/// The weak levels search a ply or two past each move, and then choose at random among the best
/// few. The more a move seems to cost, the less likely it is, so they make many small mistakes and
/// few blunders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level weakens the search.
#[derive(Clone, Copy)]
enum Handicap {
    /// Searches `depth` plies past each move, and picks one with a probability proportional to
    /// `exp(−√(cost / scale))`. A move's cost is how far its [`half_log_odds`] are below those
    /// of the best move.
    Noisy {
        depth: u32,
        scale: f32,
    },
    /// Plays the best move that a search of this many nodes finds.
    NodeLimit {
        nodes: u64,
    },
    FullStrength,
}

const LEVELS: [(&str, &str, Handicap); 6] = [
    ("beginner", "Makes a bad mistake every few moves", Handicap::Noisy { depth: 1, scale: 0.6 }),
    ("novice", "Makes a bad mistake or two in a game", Handicap::Noisy { depth: 1, scale: 0.12 }),
    ("casual", "Seldom blunders, but can be outplayed", Handicap::Noisy { depth: 1, scale: 0.025 }),
    ("club", "Makes only small mistakes", Handicap::Noisy { depth: 2, scale: 0.004 }),
    ("expert", "Plays the best move of a short search", Handicap::NodeLimit { nodes: 2000 }),
    ("master", "Full strength, for all of its thinking time", Handicap::FullStrength),
];

/// How many of the best moves a noisy level chooses from.
const CANDIDATES: usize = 6;
/// The most nodes that a noisy level spends on judging one move.
const MAX_NOISY_NODES: u64 = 200;
/// Costs are capped so that blunders still happen. Otherwise nobody could win a game as small as
/// tic-tac-toe.
const MAX_COST: f32 = 3.0;

impl Level {
    /// Full strength.
    pub const TOP: Level = Level(LEVELS.len() as u8);

    /// The time for a move at full strength, unless other limits are given.
    pub const THINKING_TIME: Duration = Duration::from_secs(1);

    /// Every level, the weakest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (1..=Level::TOP.0).map(Level)
    }

    /// The level's number, from 1.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The level's name, in one word.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// What to expect of the level, in one line.
    pub fn description(self) -> &'static str {
        self.entry().1
    }

    /// Wraps a searcher so that it plays at this level. It still keeps within the limits of each
    /// search. Only the top level needs more than a few milliseconds for a move.
    pub fn handicap<G: Game>(
        self,
        game: &G,
        searcher: Box<dyn Searcher<G>>,
    ) -> Box<dyn Searcher<G>> {
        Box::new(HandicappedSearcher { game: game.clone(), searcher, handicap: self.entry().2 })
    }

    fn entry(self) -> (&'static str, &'static str, Handicap) {
        LEVELS[usize::from(self.0) - 1]
    }
}

impl Default for Level {
    /// The default level is `casual`.
    fn default() -> Level {
        Level(3)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let text = text.trim();
        let is_meant =
            |level: &Level| text.parse() == Ok(level.0) || level.name().eq_ignore_ascii_case(text);
        Level::all().find(is_meant).ok_or_else(|| {
            let names: Vec<_> = Level::all().map(Level::name).collect();
            format!("a level is a number from 1 to {}, or one of {}", names.len(), names.join(", "))
        })
    }
}

struct HandicappedSearcher<G> {
    game: G,
    searcher: Box<dyn Searcher<G>>,
    handicap: Handicap,
}

impl<G: Game> Searcher<G> for HandicappedSearcher<G> {
    fn new_game(&mut self) {
        self.searcher.new_game();
    }

    fn equip(&mut self, equipment: &Equipment<G>) {
        self.searcher.equip(equipment);
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        self.search_with_progress(history, limits, random, &mut |_| {})
    }

    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        progress: &mut dyn FnMut(&SearchResult<G::Move>),
    ) -> Option<SearchResult<G::Move>> {
        let mut limits = limits.clone();
        let at_most = |given: Option<u64>, most: u64| Some(given.map_or(most, |n| n.min(most)));
        let (depth, scale) = match self.handicap {
            Handicap::Noisy { depth, scale } => (depth, scale),
            Handicap::NodeLimit { nodes } => {
                limits.nodes = at_most(limits.nodes, nodes);
                return self.searcher.search_with_progress(history, &limits, random, progress);
            }
            Handicap::FullStrength => {
                return self.searcher.search_with_progress(history, &limits, random, progress);
            }
        };
        limits.depth = Some(limits.depth.map_or(depth, |given| given.min(depth)));
        limits.nodes = at_most(limits.nodes, MAX_NOISY_NODES);
        limits.thorough = true;
        let searches = self.game.moves(history.position()).len() as u32 + 1;
        limits.time = limits.time.map(|time| time / searches);
        let best = self.searcher.search(history, &limits, random)?;
        if limits.lines > 0 {
            return Some(best);
        }
        let mut chosen = self.choose(history, &limits, scale, random)?;
        chosen.depth = best.depth;
        chosen.nodes = best.nodes;
        Some(if chosen.best == best.best { best } else { chosen })
    }
}

impl<G: Game> HandicappedSearcher<G> {
    /// Searches each move, and samples one as [`Handicap::Noisy`] describes.
    fn choose(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        scale: f32,
        random: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        let mover = self.game.to_move(history.position());
        let mut moves = self.game.moves(history.position());
        // Equal moves must have equal chances of being among the candidates.
        moves.shuffle(random);
        let mut line = history.clone();
        let mut rated = Vec::new();
        for played in moves {
            line.play(&self.game, played);
            rated.push(match line.outcome(&self.game) {
                Some(won) if won == Outcome::Win(mover) => {
                    return Some(game_over(played, Wdl::WIN));
                }
                Some(Outcome::Win(_)) => (-MAX_VALUE, game_over(played, Wdl::LOSS)),
                Some(Outcome::Draw) => (0.0, game_over(played, Wdl::DRAW)),
                None if line.occurrences() > 1 => (0.0, game_over(played, Wdl::DRAW)),
                None => {
                    let reply = self.searcher.search(&line, limits, random)?;
                    (-half_log_odds(&reply), result_from_reply(played, reply))
                }
            });
            line.undo();
        }
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        let best = rated.first()?.0;
        // The Gumbel-max trick: adding Gumbel noise and taking the greatest draws each move in
        // proportion to exp(−penalty).
        let mut draw = |value: f32| {
            let penalty = ((best - value).min(MAX_COST) / scale).sqrt();
            gumbel_noise(random) - penalty
        };
        let noisy = rated.into_iter().take(CANDIDATES).map(|(value, result)| (draw(value), result));
        noisy.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, result)| result)
    }
}

/// The search result for a move that ends the game.
fn game_over<M: Copy>(played: M, wdl: Wdl) -> SearchResult<M> {
    let mut result = SearchResult::new(played);
    result.value = wdl.value();
    result.wdl = Some(wdl);
    result.proven_plies = (wdl != Wdl::DRAW).then_some(wdl.value() as i32);
    result
}

/// The search result for a move, given the result of searching the opponent's reply.
fn result_from_reply<M: Copy>(played: M, reply: SearchResult<M>) -> SearchResult<M> {
    let mut result = SearchResult::new(played);
    result.line.extend(reply.line);
    // Negating zero would print as −0.
    result.value = 0.0 - reply.value;
    result.wdl = reply.wdl.map(Wdl::flipped);
    result.proven_plies = reply.proven_plies.map(|plies| -plies - plies.signum());
    result
}

/// The [`half_log_odds`] of a game that is already won. They are above those of any estimate.
const MAX_VALUE: f32 = 12.0;

/// Half the log-odds of the mover's expected score: about 1 for a man in checkers. Unlike the
/// score itself, it still tells good moves from bad in a game that is as good as won.
fn half_log_odds<M>(result: &SearchResult<M>) -> f32 {
    match result.proven_plies {
        Some(plies) => plies.signum() as f32 * (MAX_VALUE - 0.2 * plies.abs().min(20) as f32),
        None => 0.5 * ln((1.0 + result.value + 1e-6) / (1.0 - result.value + 1e-6)),
    }
}
