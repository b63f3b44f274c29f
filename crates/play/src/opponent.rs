//! Who plays for the computer: a given model, the bundled one, or else the baseline AI.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use crownhead_net::{Model, ModelError};
use crownhead_rules::AnyGame;
use crownhead_search::{Method, Playable};
use crownhead_session::{Opponent, Source};
use crownhead_solver::{Tables, cache_folder};

#[derive(clap::Args, Clone)]
#[group(id = "opponent")]
pub struct Arguments {
    /// A game's name, a model file, a run folder, or a config file [default: english]
    #[arg(value_name = "MODEL|GAME")]
    name: Option<PathBuf>,
    /// How a model searches: mcts, alphabeta or policy [default: the stronger way for its game]
    #[arg(long)]
    pub search: Option<Method>,
}

/// An opponent that has been found, for a game whose type is not yet known.
pub struct Choice {
    pub game: AnyGame,
    pub source: Source,
    pub model: Option<Model>,
    search: Option<Method>,
}

impl Arguments {
    #[cfg(feature = "page")]
    pub fn new(name: Option<PathBuf>) -> Arguments {
        Arguments { name, search: None }
    }

    /// The opponent that the user named, if any.
    pub fn named(&self) -> anyhow::Result<Option<Choice>> {
        let Some(path) = &self.name else { return Ok(None) };
        let name = path.to_string_lossy().into_owned();
        let is_run = path.join(Model::FILE_NAME).exists();
        let is_config = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let choice = match AnyGame::named(&name) {
            Ok(game) if !is_run && !path.is_file() => self.for_game(game)?,
            Err(unknown) if !path.exists() && !name.contains(['/', '\\', '.']) => bail!(unknown),
            _ if is_config => {
                let choice = self.for_game(crownhead_config::game_of(path)?)?;
                let is_variant = choice.game.variant().is_some();
                if is_variant {
                    Choice { source: Source::Baseline(name), ..choice }
                } else {
                    choice
                }
            }
            _ => {
                let model = Model::load(path)?;
                let source = Source::Model(name);
                Choice { game: model.game()?, source, model: Some(model), search: self.search }
            }
        };
        if !matches!(choice.source, Source::Model(_)) {
            let stem = path.file_stem().filter(|_| is_config);
            offer_run(
                &Path::new("runs").join(stem.unwrap_or(choice.game.name().as_ref())),
                &choice,
            );
        }
        Ok(Some(choice))
    }

    /// The game's bundled model, or the baseline AI if it has none.
    pub fn for_game(&self, game: AnyGame) -> Result<Choice, ModelError> {
        let model = crownhead_models::find(&game).map(|bundled| bundled.model()).transpose()?;
        let source = match model {
            Some(_) => Source::Bundled,
            None => Source::Baseline(game.name().to_owned()),
        };
        Ok(Choice { game, source, model, search: self.search })
    }

    pub fn named_or_default(&self) -> anyhow::Result<Choice> {
        self.named()?.map_or_else(|| self.by_default(), Ok)
    }

    pub fn by_default(&self) -> anyhow::Result<Choice> {
        Ok(self.for_game(AnyGame::named("english")?)?)
    }
}

impl Choice {
    /// With the endgame tables that have been solved. `game` is the one inside [`Choice::game`].
    pub fn opponent<G: Playable>(&self, game: &G) -> Result<Opponent<G>, ModelError> {
        let opponent = Opponent::new(game, self.source.clone(), self.model.as_ref(), self.search)?;
        Ok(opponent.with_tables(cache_folder().and_then(|cache| Tables::solved(game, &cache))))
    }

    /// The same, with a note of its tables for whoever started the program.
    pub fn announced_opponent<G: Playable>(&self, game: &G) -> Result<Opponent<G>, ModelError> {
        let opponent = self.opponent(game)?;
        if let Some(tables) = opponent.equipment().tables {
            let reach = format!("{} endgames of up to {} pieces", game.name(), tables.pieces());
            let _ = writeln!(io::stderr(), "note: full strength uses the tables of {reach}.");
        }
        Ok(opponent)
    }
}

/// Whoever names a config or a game may have meant the run that `crownhead train` made of it.
fn offer_run(run: &Path, choice: &Choice) {
    if Model::load(run).and_then(|model| model.game()).is_ok_and(|game| game == choice.game) {
        let run = run.display();
        let note =
            format!("note: {run} has a model of this game. To play that, name the folder instead.");
        let _ = writeln!(io::stderr(), "{note}");
    }
}
