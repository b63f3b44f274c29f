//! The terminal game and the web board, for a program that has one game of its own.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crownhead_api::HostedGame;
use crownhead_net::Model;
use crownhead_search::{Method, Playable};
use crownhead_session::{Opponent, OpponentSource};

use crate::{errors, terminal, web};

#[derive(clap::Args)]
struct OwnOpponent {
    /// A model file or a run folder [default: runs/ and the game's name, or else the baseline AI]
    model: Option<PathBuf>,
    /// How a model searches: mcts, alphabeta or policy [default: the stronger way for its game]
    #[arg(long)]
    search: Option<Method>,
}

impl OwnOpponent {
    fn find<G: Playable>(&self, game: &G, program: &str) -> anyhow::Result<Opponent<G>> {
        let usual = Path::new("runs").join(game.name());
        let trained = usual.join(Model::FILE_NAME).exists().then_some(&usual);
        let path = self.model.as_ref().or(trained);
        let model = path.map(Model::load).transpose()?;
        let source = match path {
            Some(path) => OpponentSource::Model(path.display().to_string()),
            None => OpponentSource::Untrained(format!("{program} train")),
        };
        Ok(Opponent::new(game, source, model.as_ref(), self.search)?)
    }
}

/// The arguments of a game in the terminal.
#[derive(clap::Args)]
#[command(mut_arg("fox", |it| it.hide(true)), mut_arg("starts", |it| it.hide(true)))]
pub struct Terminal {
    #[command(flatten)]
    opponent: OwnOpponent,
    #[command(flatten)]
    options: terminal::TerminalOptions,
}

impl Terminal {
    /// Runs the subcommand. `program` is the command that starts the program, for messages.
    pub fn run<G: Playable>(self, game: &G, program: &str) -> ExitCode {
        let play = || {
            let last = self.options.last_game()?;
            let opponent = self.opponent.find(game, program)?;
            self.options.play(opponent, self.opponent.search, last.as_ref())
        };
        errors::exit_code(play())
    }
}

/// The arguments of the web board.
#[derive(clap::Args)]
pub struct Web {
    #[command(flatten)]
    opponent: OwnOpponent,
    #[command(flatten)]
    options: web::WebOptions,
}

impl Web {
    /// Runs the subcommand. `program` is the command that starts the program, for messages.
    pub fn run<G: Playable>(self, game: &G, program: &str) -> ExitCode {
        errors::exit_code(self.opponent.find(game, program).and_then(|opponent| {
            let hosted = HostedGame::new(game, move |_| Ok(opponent.clone()));
            self.options.serve(vec![hosted], game.name())
        }))
    }
}
