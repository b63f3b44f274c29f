//! Who plays for the computer: a given model, the bundled one, or else the baseline AI.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use crownhead_net::{Model, ModelError};
use crownhead_rules::AnyGame;
use crownhead_search::{Method, Playable};
use crownhead_session::{Opponent, OpponentSource};
use crownhead_solver::{Tables, cache_folder};

#[derive(clap::Args, Clone)]
pub struct OpponentArgs {
    /// A game's name, a model file, a run folder, or a config file [default: english]
    #[arg(value_name = "MODEL|GAME")]
    name: Option<PathBuf>,
    /// How a model searches: mcts, alphabeta or policy [default: the stronger way for its game]
    #[arg(long)]
    pub search: Option<Method>,
}

/// An opponent that has been found, for a game whose type is not yet known.
pub struct OpponentChoice {
    pub game: AnyGame,
    pub source: OpponentSource,
    pub model: Option<Model>,
    search: Option<Method>,
}

impl OpponentArgs {
    #[cfg(feature = "page")]
    pub fn new(name: Option<PathBuf>) -> OpponentArgs {
        OpponentArgs { name, search: None }
    }

    /// The opponent that the user named, if any.
    pub fn named(&self) -> anyhow::Result<Option<OpponentChoice>> {
        let Some(path) = &self.name else { return Ok(None) };
        let name = path.to_string_lossy().into_owned();
        let is_run = path.join(Model::FILE_NAME).exists();
        let is_config = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let choice = match AnyGame::named(&name) {
            Ok(game) if !is_run && !path.is_file() => self.for_game(game)?,
            Err(unknown) if !path.exists() && !name.contains(['/', '\\', '.']) => bail!(unknown),
            _ if is_config => {
                let mut choice = self.for_game(crownhead_config::read_game(path)?)?;
                if choice.game.variant().is_some() {
                    choice.source = OpponentSource::Baseline(name);
                }
                choice
            }
            _ => {
                let model = Model::load(path)?;
                let (game, source) = (model.game()?, OpponentSource::Model(name));
                OpponentChoice { game, source, model: Some(model), search: self.search }
            }
        };
        if !matches!(choice.source, OpponentSource::Model(_)) {
            let stem = path.file_stem().filter(|_| is_config);
            let run = Path::new("runs").join(stem.unwrap_or(choice.game.name().as_ref()));
            suggest_run(&run, &choice);
        }
        Ok(Some(choice))
    }

    /// The game's bundled model, or the baseline AI if it has none.
    pub fn for_game(&self, game: AnyGame) -> Result<OpponentChoice, ModelError> {
        let model = crownhead_models::find(&game).map(|bundled| bundled.model()).transpose()?;
        let source = match model {
            Some(_) => OpponentSource::Bundled,
            None => OpponentSource::Baseline(game.name().to_owned()),
        };
        Ok(OpponentChoice { game, source, model, search: self.search })
    }

    pub fn named_or_default(&self) -> anyhow::Result<OpponentChoice> {
        self.named()?.map_or_else(|| self.by_default(), Ok)
    }

    pub fn by_default(&self) -> anyhow::Result<OpponentChoice> {
        Ok(self.for_game(AnyGame::named("english")?)?)
    }
}

impl OpponentChoice {
    /// Builds the opponent, with any endgame tables that have been solved. `game` is the one inside
    /// [`OpponentChoice::game`].
    pub fn opponent<G: Playable>(&self, game: &G) -> Result<Opponent<G>, ModelError> {
        let opponent = Opponent::new(game, self.source.clone(), self.model.as_ref(), self.search)?;
        Ok(opponent.with_tables(cache_folder().and_then(|cache| Tables::solved(game, &cache))))
    }

    /// Builds the opponent, and prints a note if it has endgame tables.
    pub fn announced_opponent<G: Playable>(&self, game: &G) -> Result<Opponent<G>, ModelError> {
        let opponent = self.opponent(game)?;
        if let Some(tables) = opponent.equipment().tables {
            let reach = format!("{} endgames of up to {} pieces", game.name(), tables.pieces());
            let _ = writeln!(io::stderr(), "note: full strength uses the tables of {reach}.");
        }
        Ok(opponent)
    }
}

/// Prints a note if `run` has a model of the chosen game. A user who names a config or a game may
/// have meant the run that `crownhead train` made from it.
fn suggest_run(run: &Path, choice: &OpponentChoice) {
    if Model::load(run).and_then(|model| model.game()).is_ok_and(|game| game == choice.game) {
        let run = run.display();
        let note =
            format!("note: {run} has a model of this game. To play that, name the folder instead.");
        let _ = writeln!(io::stderr(), "{note}");
    }
}
