//! `crownhead-play hub`: the opponent as an engine for GUIs and bots.

use std::io;
use std::process::ExitCode;

use crownhead_hub::{Budget, Engine, Server, Thinker, Thought, variant_name};
use crownhead_rules::{AnyGame, GAMES, Game, History, Random, with_game};
use crownhead_search::{Limits, Searcher};

use crate::opponent::{self, Opponent};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    opponent: opponent::Arguments,
    /// How the client spells positions and moves on an 8×8 board
    #[arg(long, default_value = "standard")]
    dialect: Dialect,
    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dialect {
    Standard,
    Pydraughts,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let named = self.opponent.named()?;
        let is_tied = |named: &Opponent| {
            (named.has_model() && !named.is_bundled()) || variant_name(named.game.name()).is_none()
        };
        let offers_variants = !named.as_ref().is_some_and(is_tied);
        let opponent = named.map_or_else(|| self.opponent.by_default(), Ok)?;
        let model = match (opponent.has_model(), opponent.is_bundled()) {
            (true, true) => "bundled",
            (true, false) => &opponent.name,
            (false, _) => "none",
        };
        let mut server =
            Server::new("Crownhead", env!("CARGO_PKG_VERSION"), self.engine(&opponent))
                .with_id("game", opponent.game.name())
                .with_id("model", model);
        let is_offered = |name: &&str| {
            offers_variants && variant_name(name).is_some() && *name != opponent.game.name()
        };
        for name in GAMES.iter().map(|entry| entry.name).filter(is_offered) {
            server =
                server.with_variant(self.engine(&self.opponent.for_game(AnyGame::named(name)?)?));
        }
        server.run(io::stdin(), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }

    fn engine(&self, opponent: &Opponent) -> Engine {
        let dialect = match self.dialect {
            Dialect::Standard => crownhead_hub::Dialect::Standard,
            Dialect::Pydraughts => crownhead_hub::Dialect::Pydraughts,
        };
        with_game!(&opponent.game, game => {
            let player = Player { searcher: opponent.searcher(game), random: Random::new(self.seed) };
            Engine::new(game, dialect, player)
        })
    }
}

struct Player<G> {
    searcher: Box<dyn Searcher<G>>,
    random: Random,
}

impl<G: Game> Thinker<G> for Player<G> {
    fn new_game(&mut self) {
        self.searcher.new_game();
    }

    fn think(&mut self, history: &History<G>, budget: &Budget) -> Option<Thought<G::Move>> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.time) = (budget.depth, budget.nodes, budget.time);
        (limits.stop, limits.thorough) = (Some(budget.stop.clone()), budget.is_analysis);
        let verdict = self.searcher.search(history, &limits, &mut self.random)?;
        let mut thought = Thought::of(verdict.best);
        thought.sequel = verdict.line.into_iter().skip(1).collect();
        (thought.value, thought.proven_plies) = (verdict.value, verdict.proven_plies);
        (thought.depth, thought.nodes) = (verdict.depth, verdict.nodes);
        Some(thought)
    }
}
