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
/// The weak levels look a little way past each move, and then choose among the best few by lot.
/// The more a move seems to cost, the less likely it is, so they slip often and blunder seldom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

#[derive(Clone, Copy)]
enum Manner {
    /// Searches `depth` plies past each move. One that costs `slip` more than the best, in the
    /// units of [`standing`], is e times less likely.
    Fallible {
        depth: u32,
        slip: f32,
    },
    /// Plays the best move that a search of this many nodes finds.
    Hasty {
        nodes: u64,
    },
    Unrestrained,
}

const LEVELS: [(&str, &str, Manner); 6] = [
    ("beginner", "Makes a bad mistake every few moves", Manner::Fallible { depth: 1, slip: 0.6 }),
    ("novice", "Makes a bad mistake or two in a game", Manner::Fallible { depth: 1, slip: 0.12 }),
    ("casual", "Seldom blunders, but can be outplayed", Manner::Fallible { depth: 1, slip: 0.025 }),
    ("club", "Makes only small mistakes", Manner::Fallible { depth: 2, slip: 0.004 }),
    ("expert", "Plays the best move of a short search", Manner::Hasty { nodes: 2000 }),
    ("master", "Full strength, for all of its thinking time", Manner::Unrestrained),
];

/// How many of the best moves a fallible level chooses from.
const CANDIDATES: usize = 6;
/// The most nodes that a fallible level spends on one move.
const GLANCE: u64 = 200;
/// Past this cost a blunder is no less likely, or nobody could win a game as small as tic-tac-toe.
const WORST_COST: f32 = 3.0;

impl Level {
    /// Full strength.
    pub const TOP: Level = Level(LEVELS.len() as u8);

    /// The time for a move at full strength, unless other limits are given.
    pub const THINKING_TIME: Duration = Duration::from_secs(1);

    /// Every level, the weakest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (1..=Level::TOP.0).map(Level)
    }

    /// Its number, from 1.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its name, in one word.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// What to expect of it, in one line.
    pub fn description(self) -> &'static str {
        self.entry().1
    }

    /// The searcher, held to this level. It still keeps within the limits that it is given, of
    /// which only the top level needs more than a few milliseconds.
    pub fn restrain<G: Game>(
        self,
        game: &G,
        searcher: Box<dyn Searcher<G>>,
    ) -> Box<dyn Searcher<G>> {
        Box::new(Restrained { game: game.clone(), searcher, manner: self.entry().2 })
    }

    fn entry(self) -> (&'static str, &'static str, Manner) {
        LEVELS[usize::from(self.0) - 1]
    }
}

impl Default for Level {
    /// `casual`.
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

struct Restrained<G> {
    game: G,
    searcher: Box<dyn Searcher<G>>,
    manner: Manner,
}

impl<G: Game> Searcher<G> for Restrained<G> {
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
        let (depth, slip) = match self.manner {
            Manner::Fallible { depth, slip } => (depth, slip),
            Manner::Hasty { nodes } => {
                limits.nodes = at_most(limits.nodes, nodes);
                return self.searcher.search_with_progress(history, &limits, random, progress);
            }
            Manner::Unrestrained => {
                return self.searcher.search_with_progress(history, &limits, random, progress);
            }
        };
        limits.depth = Some(limits.depth.map_or(depth, |given| given.min(depth)));
        limits.nodes = at_most(limits.nodes, GLANCE);
        limits.thorough = true;
        let searches = self.game.moves(history.position()).len() as u32 + 1;
        limits.time = limits.time.map(|time| time / searches);
        let best = self.searcher.search(history, &limits, random)?;
        if limits.lines > 0 {
            return Some(best);
        }
        let mut chosen = self.choose(history, &limits, slip, random)?;
        chosen.depth = best.depth;
        chosen.nodes = best.nodes;
        Some(if chosen.best == best.best { best } else { chosen })
    }
}

impl<G: Game> Restrained<G> {
    fn choose(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        slip: f32,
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
                Some(won) if won == Outcome::Win(mover) => return Some(ending(played, Wdl::WIN)),
                Some(Outcome::Win(_)) => (-PROVEN, ending(played, Wdl::LOSS)),
                Some(Outcome::Draw) => (0.0, ending(played, Wdl::DRAW)),
                None if line.occurrences() > 1 => (0.0, ending(played, Wdl::DRAW)),
                None => {
                    let reply = self.searcher.search(&line, limits, random)?;
                    (-standing(&reply), leading_to(played, reply))
                }
            });
            line.undo();
        }
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        let best = rated.first()?.0;
        // Adding Gumbel noise and taking the greatest draws each in proportion to exp(−penalty).
        let mut draw = |worth: f32| {
            let penalty = ((best - worth).min(WORST_COST) / slip).sqrt();
            gumbel_noise(random) - penalty
        };
        let lots =
            rated.into_iter().take(CANDIDATES).map(|(worth, verdict)| (draw(worth), verdict));
        lots.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, verdict)| verdict)
    }
}

/// The verdict on a move that ends the game.
fn ending<M: Copy>(played: M, result: Wdl) -> SearchResult<M> {
    let mut verdict = SearchResult::new(played);
    verdict.value = result.value();
    verdict.wdl = Some(result);
    verdict.proven_plies = (result != Wdl::DRAW).then_some(result.value() as i32);
    verdict
}

/// The verdict on a move, from that on the reply.
fn leading_to<M: Copy>(played: M, reply: SearchResult<M>) -> SearchResult<M> {
    let mut verdict = SearchResult::new(played);
    verdict.line.extend(reply.line);
    // Negating zero would print as −0.
    verdict.value = 0.0 - reply.value;
    verdict.wdl = reply.wdl.map(Wdl::flipped);
    verdict.proven_plies = reply.proven_plies.map(|plies| -plies - plies.signum());
    verdict
}

/// The [`standing`] of a game that is won now, which is above that of any estimate.
const PROVEN: f32 = 12.0;

/// Half the log-odds of the mover's expected score: about 1 for a man in checkers. Unlike the
/// score itself, it still tells good moves from bad in a game that is as good as won.
fn standing<M>(verdict: &SearchResult<M>) -> f32 {
    match verdict.proven_plies {
        Some(plies) => plies.signum() as f32 * (PROVEN - 0.2 * plies.abs().min(20) as f32),
        None => 0.5 * ln((1.0 + verdict.value + 1e-6) / (1.0 - verdict.value + 1e-6)),
    }
}
