//! `crownhead eval`: a match, a round robin, a run's ladder, or a test of endgame technique.

mod endgames;
mod match_file;
mod match_result;
mod monitor;
mod openings;
mod standings;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use clap::value_parser;
use crownhead_arena::statistics::Sprt;
use crownhead_arena::{Arena, Ladder, Openings, Player, PlayerError, PlayerSpec};
use crownhead_net::Model;
use crownhead_pdn::Reader;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, with_game};
use crownhead_search::Playable;
use crownhead_solver::{
    DEFAULT_TABLE_PIECES, MAX_TABLE_PIECES, TableBuilder, Tables, cache_folder,
};

use super::arguments::{self, Threads};
use super::log;
use super::solve;
pub use match_result::{match_json, signed_elo};
use monitor::MatchMonitor;
pub use openings::{DEFAULT_GAMES, arena};

const PLAYERS_HELP: &str = "\
A PLAYER is a name or a model, then options after commas:
  random                      any legal move
  alphabeta,depth=6           the baseline; limits are depth, nodes and time
  rollout,sims=1000           MCTS with random playouts; limits are sims and time
  perfect                     tic-tac-toe, fox-and-geese, and english with up to four pieces;
                              with tables=N, the endgames of any draughts game
  runs/english,sims=400       a model file or a run; search is mcts, alphabeta or policy,
                              and limits are sims, nodes, depth and time
  english,level=3             a game's bundled model; any model or alphabeta takes a level
  hub,cmd=COMMAND,time=20ms   an outside engine; limits are time, depth and nodes
  dxp,address=HOST:PORT,clock=2m
                              an outside engine that listens for DXP
Any player that takes a time also takes a clock for the game: clock=60s+0.5s or clock=75/5m.
A player with no limit of its own takes its opponent's time or clock.
A search also takes threads=N, hash=MB, and tables=N for endgame tables of up to N pieces.
A model takes param.NAME=VALUE for any of the constants that `crownhead tune` fits.";

const GAMES_PER_OPENING: NonZeroUsize = NonZeroUsize::new(2).unwrap();
/// Tables that are solved just to adjudicate have at most this many entries: a few seconds' work.
const MAX_ADJUDICATION_ENTRIES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = PLAYERS_HELP)]
pub struct EvalArgs {
    /// A game's name, a config with a [rules] table, or a model for its rules [default: the model's
    /// game, or the openings', or an outside engine's, or english]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    options: EvalOptions,
}

#[derive(clap::Args)]
pub struct EvalOptions {
    /// Two players for a match, more for a round robin, or a run's folder with --ladder
    #[arg(value_name = "PLAYER", required = true, num_args = 1..=64)]
    players: Vec<String>,
    /// Games in each match [default: 200, two for each opening of a file, 40 on a ladder, at most
    /// 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=200_000))]
    games: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// Seeds the openings and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A file of PDN games, or of moves or a FEN on each line; or `start` for the game's own starts
    /// [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take the first N plies of each game of that file as its opening
    #[arg(long, value_name = "N", requires = "openings")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    plies: Option<u16>,
    /// Stop once it is clear whether the first player is ELO0 or ELO1 ahead
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Rate a run's checkpoints and the baselines on one scale
    #[arg(long, conflicts_with = "sprt")]
    ladder: bool,
    /// Give the first player this many won endgames to win against `perfect`
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=200_000))]
    #[arg(conflicts_with_all = ["games", "openings", "sprt", "ladder"])]
    endgames: Option<u32>,
    /// The longest win, in plies, among the endgames
    #[arg(long, value_name = "N", default_value_t = 60, requires = "endgames")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    max_plies: u16,
    /// The number of pieces in each endgame, both sides' together
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TABLE_PIECES as u8, requires = "endgames")]
    #[arg(value_parser = value_parser!(u8).range(2..=MAX_TABLE_PIECES as i64))]
    pieces: u8,
    /// End a game once endgame tables or both players' scores make its result clear
    #[arg(long, conflicts_with = "endgames")]
    adjudicate: bool,
    /// Save the games to this new file, with each move's score, depth and time
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Go on with the match in that file: keep its games, and play the rest
    #[arg(long, requires = "pdn")]
    resume: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(EvalArgs { game: named, options }: &EvalArgs) -> anyhow::Result<()> {
    let participants = options.participants()?;
    let game = match (named, participants.model(), &participants) {
        (None, None, Participants::Players(specs)) => {
            implied_game(options.openings.as_deref(), specs)?
        }
        (named, model, _) => choose_game(named.as_deref(), model)?,
    };
    with_game!(&game, game => participants.play(game, options))
}

#[cfg(feature = "program")]
pub fn run_on<G: Playable>(game: &G, options: &EvalOptions) -> anyhow::Result<()> {
    options.participants()?.play(game, options)
}

/// The players of an evaluation: those of a run's ladder, or those that the user named.
enum Participants {
    Ladder(Box<Ladder>),
    Players(Vec<PlayerSpec>),
}

impl Participants {
    fn model(&self) -> Option<&Model> {
        match self {
            Participants::Ladder(ladder) => Some(ladder.newest()),
            Participants::Players(specs) => specs.iter().find_map(PlayerSpec::model),
        }
    }

    fn play<G: Playable>(self, game: &G, options: &EvalOptions) -> anyhow::Result<()> {
        options.threads.install(|| match self {
            Participants::Ladder(ladder) => {
                round_robin(game, &ladder.players(game)?, Some(&ladder), options)
            }
            Participants::Players(specs) => evaluate(game, specs, options),
        })
    }
}

/// The game that is named, or else the model's, or else English checkers.
pub fn choose_game(named: Option<&str>, model: Option<&Model>) -> anyhow::Result<AnyGame> {
    match (named, model) {
        (None, Some(model)) => Ok(model.game()?),
        _ => arguments::game(named.unwrap_or("english")),
    }
}

/// The game of a match that names none and has no model: the one that the first opening's tags
/// name, or else an outside engine's, or else English checkers.
pub fn implied_game<'a>(
    openings: Option<&Path>,
    players: impl IntoIterator<Item = &'a PlayerSpec>,
) -> Result<AnyGame, PlayerError> {
    if let Some(game) = openings.and_then(game_of_openings) {
        return Ok(game);
    }
    let of_an_engine = players.into_iter().find_map(|spec| spec.engines_game().transpose());
    of_an_engine.unwrap_or_else(|| Ok(AnyGame::named("english").expect("the game is built in")))
}

/// The game that the tags of the file's first opening name. Errors are ignored here, since they are
/// reported when the whole file is read.
fn game_of_openings(path: &Path) -> Option<AnyGame> {
    // A stream can be read only once.
    let first = Reader::open(path.is_file().then_some(path)?).ok()?.next()?.ok()?;
    AnyGame::named(first.named_game().ok()??).ok()
}

impl EvalOptions {
    fn participants(&self) -> anyhow::Result<Participants> {
        if !self.ladder {
            return Ok(Participants::Players(self.specs()?));
        }
        let [run] = self.players.as_slice() else {
            bail!("--ladder takes one run's folder, and chooses the players itself");
        };
        Ok(Participants::Ladder(Box::new(Ladder::from_run(run)?)))
    }

    fn specs(&self) -> anyhow::Result<Vec<PlayerSpec>> {
        let parse =
            |(text, number): (&String, _)| text.parse().with_context(|| format!("player {number}"));
        let specs: Vec<_> = self.players.iter().zip(1..).map(parse).collect::<Result<_, _>>()?;
        ensure!(
            specs.len() > 1,
            "name an opponent too, such as `alphabeta`, or give a run with --ladder"
        );
        let is_for_two = self.sprt.is_some() || self.endgames.is_some();
        ensure!(specs.len() == 2 || !is_for_two, "--sprt and --endgames take two players");
        Ok(specs)
    }

    fn arena<G: Playable>(&self, game: &G, players: &[Player<G>]) -> anyhow::Result<Arena<G>> {
        let default = if self.sprt.is_some() {
            10_000
        } else if self.ladder {
            40
        } else {
            DEFAULT_GAMES
        };
        let requested = self.games.map(|games| games as usize);
        if let Some(games) = requested.filter(|games| games % 2 == 1) {
            log::note(format_args!("games come in pairs, so {games} becomes {}", games + 1));
        }
        let pairs = requested.unwrap_or(default).div_ceil(2);
        if pairs > 1000 && self.openings.is_none() {
            log::note(format_args!("choosing {pairs} openings first"));
        }
        let plies = self.plies.map(usize::from);
        let openings = self.openings.as_deref();
        let mut arena = arena(game, openings, plies, requested, default, self.seed)?;
        if let Some(sprt) = self.sprt {
            arena = arena.with_sprt(sprt);
        }
        if self.adjudicate {
            arena = arena.with_adjudication(tables_to_adjudicate(game, players));
        }
        Ok(arena)
    }
}

/// The largest endgame tables that are quick to solve or that a player has. Larger ones in the
/// cache are ignored, so that the same seed gives the same games whatever the cache holds.
fn tables_to_adjudicate<G: Playable>(game: &G, players: &[Player<G>]) -> Option<Tables<G>> {
    let is_quick = |&pieces: &usize| {
        TableBuilder::new(game, pieces, None)
            .is_ok_and(|it| it.cost().entries <= MAX_ADJUDICATION_ENTRIES)
    };
    let pieces = (2..=DEFAULT_TABLE_PIECES).rfind(is_quick)?;
    let quick = TableBuilder::obtain(game, pieces, cache_folder().as_deref()).ok();
    players.iter().filter_map(Player::tables).cloned().chain(quick).max_by_key(Tables::pieces)
}

fn evaluate<G: Playable>(
    game: &G,
    mut specs: Vec<PlayerSpec>,
    options: &EvalOptions,
) -> anyhow::Result<()> {
    if options.endgames.is_some() && Variant::from_game(game).is_some() {
        specs.iter_mut().for_each(|spec| spec.set_default_tables(options.pieces.into()));
    }
    arguments::check_hash(&specs, options.threads.count())?;
    solve::solve_for_players(game, &specs)?;
    let mut players = Vec::new();
    for (spec, name) in specs.iter().zip(distinct_names(&options.players)) {
        players.push(Player::new(spec, game)?.named(&name));
    }
    let outcome = match (players.as_array(), options.endgames) {
        (Some(two), Some(count)) => won_endgames(game, two, count as usize, options),
        (Some(two), None) => play_match(game, two, options),
        (None, _) => round_robin(game, &players, None, options),
    };
    match (outcome, players.iter().find_map(Player::disconnection)) {
        (Err(interruption), Some(cause)) => {
            Err(super::exit::failure(anyhow!("{interruption}: {cause}")))
        }
        (outcome, _) => outcome,
    }
}

/// The players' names. A player that is entered twice gets its number too, as in `random #2`.
fn distinct_names(texts: &[String]) -> impl Iterator<Item = String> {
    texts.iter().zip(1..).map(|(text, number)| {
        let is_repeated = texts.iter().filter(|&other| other == text).count() > 1;
        if is_repeated { format!("{text} #{number}") } else { text.clone() }
    })
}

fn play_match<G: Playable>(
    game: &G,
    players: &[Player<G>; 2],
    options: &EvalOptions,
) -> anyhow::Result<()> {
    let arena = options.arena(game, players)?;
    warn_of_partial_solvers(players);
    let mut monitor = MatchMonitor::new(arena.games(), options)?;
    let arena = monitor.attach(game, arena, players, GAMES_PER_OPENING)?;
    let players = players.each_ref();
    let tally =
        arena.play_watched(players, &mut |played, tally| monitor.watch(game, played, tally))?;
    let names = players.map(Player::name);
    monitor.finish(|| match_result::print(game.name(), names, &tally, arena.openings(), options))
}

fn round_robin<G: Playable>(
    game: &G,
    players: &[Player<G>],
    ladder: Option<&Ladder>,
    options: &EvalOptions,
) -> anyhow::Result<()> {
    let arena = options.arena(game, players)?;
    warn_of_partial_solvers(players);
    let matches = players.len() * (players.len() - 1) / 2;
    let mut monitor = MatchMonitor::new(matches * arena.games(), options)?;
    let arena = monitor.attach(game, arena, players, GAMES_PER_OPENING)?;
    let tournament =
        arena.round_robin(players, &mut |played, tally| monitor.watch(game, played, tally))?;
    monitor.finish(|| standings::print(game.name(), &tournament, ladder, arena.openings(), options))
}

fn won_endgames<G: Playable>(
    game: &G,
    players: &[Player<G>; 2],
    count: usize,
    options: &EvalOptions,
) -> anyhow::Result<()> {
    let EvalOptions { pieces, max_plies, seed, .. } = *options;
    let solver = players[1].solver().context("--endgames needs `perfect` as the second player")?;
    let tables = solver.tables().with_context(|| {
        let advice = "so use `--openings start`";
        format!("--endgames is for draughts games; {} is solved whole, {advice}", game.name())
    })?;
    ensure!(
        tables.pieces() >= pieces.into(),
        "`{}` knows endgames of up to {} pieces: lower --pieces",
        players[1].name(),
        tables.pieces()
    );
    let endgames = Openings::won_endgames(game, solver, pieces.into(), max_plies, count, seed)
        .with_context(|| {
            format!("no endgame of {pieces} pieces is won that fast: raise --max-plies")
        })?;
    let found = endgames.lines().len();
    if found < count {
        log::note(format_args!("there are only {found} such endgames"));
    }
    let mut monitor = MatchMonitor::new(found, options)?;
    let arena = Arena::new(game, endgames).with_seed(seed);
    let arena = monitor.attach(game, arena, players, NonZeroUsize::MIN)?;
    let players = players.each_ref();
    let tally =
        arena.play_as_mover(players, &mut |played, tally| monitor.watch(game, played, tally))?;
    monitor.finish(|| endgames::print(game.name(), players[0].name(), &tally, options))
}

fn warn_of_partial_solvers<G: Playable>(players: &[Player<G>]) {
    let tables = players.iter().filter_map(|player| player.solver()?.tables());
    if let Some(pieces) = tables.map(Tables::pieces).min() {
        let advice = "to test endgames, use --endgames N";
        log::warning(format_args!("`perfect` moves at random above {pieces} pieces; {advice}"));
    }
}
