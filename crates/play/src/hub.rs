//! `crownhead-play hub`: the opponent as an engine for GUIs and bots.

use std::io;
use std::process::ExitCode;

use crownhead_protocols::{Engine, Server};
use crownhead_rules::{GAMES, GameInfo, Random, with_game};
use crownhead_session::OpponentSource;

use crate::opponent::{OpponentArgs, OpponentChoice};

/// lidraughts-bot asks for these games by their own names, which the protocol does not define.
const OTHER_LIDRAUGHTS_GAMES: [&str; 3] = ["russian", "brazilian", "frysk"];

#[derive(clap::Args)]
pub struct HubArgs {
    #[command(flatten)]
    opponent: OpponentArgs,
    /// How the client spells positions and moves on an 8×8 board
    #[arg(long, default_value = "standard")]
    dialect: Dialect,
    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dialect {
    /// The game's own numbers and colours, as pydraughts 0.5 and lidraughts-bot have them too
    Standard,
    /// As pydraughts 0.6 has them
    Pydraughts,
}

impl HubArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let named = self.opponent.named()?;
        let is_fixed_to_one_game = |named: &OpponentChoice| {
            let info = with_game!(&named.game, game => GameInfo::of(game));
            let has_variant = info.is_some_and(|info| info.hub_variant.is_some());
            matches!(named.source, OpponentSource::Model(_)) || !has_variant
        };
        let offers_variants = !named.as_ref().is_some_and(is_fixed_to_one_game);
        let choice = named.map_or_else(|| self.opponent.by_default(), Ok)?;
        let model = match &choice.source {
            OpponentSource::Bundled => "bundled",
            OpponentSource::Model(name) => name,
            OpponentSource::Baseline(_) | OpponentSource::Untrained(_) => "none",
        };
        let mut server = Server::new("Crownhead", env!("CARGO_PKG_VERSION"), self.engine(&choice)?)
            .with_id("game", choice.game.name())
            .with_id("model", model);
        let is_offered = |info: &&GameInfo| {
            let has_clients =
                info.hub_variant.is_some() || OTHER_LIDRAUGHTS_GAMES.contains(&info.name);
            offers_variants && has_clients && info.name != choice.game.name()
        };
        for info in GAMES.iter().filter(is_offered) {
            let other = self.opponent.for_game(info.game())?;
            server = server.with_variant(self.engine(&other)?);
        }
        server.run(io::stdin(), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }

    fn engine(&self, choice: &OpponentChoice) -> anyhow::Result<Engine> {
        let dialect = match self.dialect {
            Dialect::Standard => crownhead_protocols::Dialect::Standard,
            Dialect::Pydraughts => crownhead_protocols::Dialect::Pydraughts,
        };
        with_game!(&choice.game, game => {
            // No note about endgame tables is printed, since some clients read the error stream as
            // part of the protocol.
            let opponent = choice.opponent(game)?;
            let random = Random::new(self.seed);
            Ok(Engine::new(game, dialect, opponent.searcher(), random, opponent.equipment()))
        })
    }
}
