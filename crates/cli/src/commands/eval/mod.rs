//! `crownhead eval`: a match, a round robin, a run's ladder, or a test of endgame technique.

mod duel;
mod endgames;
mod game_file;
mod standings;
mod steward;

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use crownhead_arena::statistics::Sprt;
use crownhead_arena::{Arena, Ladder, Openings, Player, PlayerSpec};
use crownhead_net::Model;
use crownhead_rules::{AnyGame, with_game};
use crownhead_search::Playable;
use crownhead_solver::MOST_PIECES;

use super::arguments::{self, Threads};
use steward::Steward;
pub use steward::remark;

const PLAYERS: &str = "\
A PLAYER is a name or a model, then options after commas:
  random                      any legal move
  alphabeta,depth=6           the baseline; limits are depth, nodes and time
  rollout,sims=1000           MCTS with random playouts; limits are sims and time
  perfect                     tic-tac-toe, fox-and-geese, and english with up to four pieces
  runs/english,sims=400       a model file or a run; search is mcts, alphabeta or policy,
                              and limits are sims, nodes, depth and time
  english,level=3             a game's bundled model; any model or alphabeta takes a level
  hub,cmd=COMMAND,time=20ms   an outside engine; limits are time, depth and nodes";

#[derive(clap::Args)]
#[command(after_help = PLAYERS)]
pub struct Arguments {
    /// Two players for a match, more for a round robin, or a run's folder with --ladder
    #[arg(value_name = "PLAYER", required = true, num_args = 1..=64)]
    players: Vec<String>,
    /// A game's name, or a config with a [rules] table [default: the model's game, or english]
    #[arg(long)]
    game: Option<String>,
    /// Games in each match [default: 200, two for each opening of a file, 40 on a ladder, at most
    /// 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=200_000))]
    games: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// Seeds the openings and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A file of PDN games or FEN lines, or `start` for the game's own starts [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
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
    #[arg(long, value_name = "N", default_value_t = MOST_PIECES as u8, requires = "endgames")]
    #[arg(value_parser = value_parser!(u8).range(2..=MOST_PIECES as i64))]
    pieces: u8,
    /// Save the games to this file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.count()).build();
    pool.map_err(super::exit::failure)?.install(|| {
        if arguments.ladder {
            let [run] = arguments.players.as_slice() else {
                bail!("--ladder takes one run's folder, and chooses the players itself");
            };
            let ladder = Ladder::of_run(run)?;
            let game = game_of(arguments.game.as_deref(), Some(ladder.newest()))?;
            return with_game!(&game, game => {
                round_robin(game, &ladder.players(game)?, Some(&ladder), arguments)
            });
        }
        let specs = arguments.specs()?;
        let game = game_of(arguments.game.as_deref(), specs.iter().find_map(PlayerSpec::model))?;
        with_game!(&game, game => evaluate(game, &specs, arguments))
    })
}

/// The game that is named, or else the model's, or else English checkers.
pub fn game_of(named: Option<&str>, model: Option<&Model>) -> anyhow::Result<AnyGame> {
    match (named, model) {
        (None, Some(model)) => Ok(model.game()?),
        _ => arguments::game(named.unwrap_or("english")),
    }
}

impl Arguments {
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

    fn arena<G: Playable>(&self, game: &G) -> anyhow::Result<Arena<G>> {
        let usual = if self.sprt.is_some() {
            10_000
        } else if self.ladder {
            40
        } else {
            200
        };
        let asked = self.games.map(|games| games as usize);
        if let Some(games) = asked.filter(|games| games % 2 == 1) {
            remark("note", format_args!("games come in pairs, so {games} becomes {}", games + 1));
        }
        let games = asked.unwrap_or(usual);
        let (openings, games) = match &self.openings {
            None => {
                let pairs = games.div_ceil(2);
                if pairs > 1000 {
                    remark("note", format_args!("choosing {pairs} openings first"));
                }
                (Openings::generate(game, pairs, self.seed), games)
            }
            Some(path) if path.as_os_str() == "start" => (Openings::starts(game), games),
            Some(path) => {
                let openings = Openings::read(game, path)?;
                let games = asked.unwrap_or(2 * openings.lines().len());
                (openings, games)
            }
        };
        let arena = Arena::new(game, openings).with_games(games).with_seed(self.seed);
        Ok(match self.sprt {
            Some(sprt) => arena.with_sprt(sprt),
            None => arena,
        })
    }
}

fn evaluate<G: Playable>(
    game: &G,
    specs: &[PlayerSpec],
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let mut players = Vec::new();
    for (spec, name) in specs.iter().zip(distinct_names(&arguments.players)) {
        players.push(Player::new(spec, game)?.named(&name));
    }
    match (players.as_slice(), arguments.endgames) {
        ([player, defender], Some(count)) => {
            won_endgames(game, [player, defender], count as usize, arguments)
        }
        ([first, second], None) => duel(game, [first, second], arguments),
        _ => round_robin(game, &players, None, arguments),
    }
}

/// A player that is entered twice gets its place after its name.
fn distinct_names(texts: &[String]) -> impl Iterator<Item = String> {
    texts.iter().zip(1..).map(|(text, place)| {
        let has_twin = texts.iter().filter(|&other| other == text).count() > 1;
        if has_twin { format!("{text} #{place}") } else { text.clone() }
    })
}

fn duel<G: Playable>(
    game: &G,
    players: [&Player<G>; 2],
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let arena = arguments.arena(game)?;
    warn_of_partial_solvers(players);
    let mut steward = Steward::new(arena.games(), arguments)?;
    let arena = arena.with_stop(steward.stop());
    let tally =
        arena.play_watched(players, &mut |played, tally| steward.watch(game, played, tally))?;
    steward.conclude(|| duel::print(game.name(), players.map(Player::name), &tally, arguments))
}

fn round_robin<G: Playable>(
    game: &G,
    players: &[Player<G>],
    ladder: Option<&Ladder>,
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let arena = arguments.arena(game)?;
    warn_of_partial_solvers(players);
    let matches = players.len() * (players.len() - 1) / 2;
    let mut steward = Steward::new(matches * arena.games(), arguments)?;
    let arena = arena.with_stop(steward.stop());
    let tournament =
        arena.round_robin(players, &mut |played, tally| steward.watch(game, played, tally))?;
    steward.conclude(|| standings::print(game.name(), &tournament, ladder, arguments))
}

fn won_endgames<G: Playable>(
    game: &G,
    players: [&Player<G>; 2],
    count: usize,
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let Arguments { pieces, max_plies, seed, .. } = *arguments;
    let solver = players[1].solver().context("--endgames needs `perfect` as the second player")?;
    ensure!(
        !solver.solves_whole_game(),
        "--endgames is for english; {} is solved whole, so use `--openings start`",
        game.name()
    );
    let endgames = Openings::won_endgames(game, solver, pieces.into(), max_plies, count, seed)
        .with_context(|| {
            format!("no endgame of {pieces} pieces is won that fast: raise --max-plies")
        })?;
    let found = endgames.lines().len();
    if found < count {
        remark("note", format_args!("there are only {found} such endgames"));
    }
    let mut steward = Steward::new(found, arguments)?;
    let arena = Arena::new(game, endgames).with_seed(seed).with_stop(steward.stop());
    let tally =
        arena.play_as_mover(players, &mut |played, tally| steward.watch(game, played, tally))?;
    steward.conclude(|| endgames::print(game.name(), players[0].name(), &tally, arguments))
}

fn warn_of_partial_solvers<'a, G: Playable>(players: impl IntoIterator<Item = &'a Player<G>>) {
    let mut solvers = players.into_iter().filter_map(Player::solver);
    if solvers.any(|solver| !solver.solves_whole_game()) {
        let advice = "to test endgames, use --endgames N";
        remark(
            "warning",
            format_args!("`perfect` moves at random above {MOST_PIECES} pieces; {advice}"),
        );
    }
}
