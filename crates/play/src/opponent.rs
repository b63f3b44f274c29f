//! Who plays for the computer: a model, or the baseline AI in a game that has none.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use crownhead_net::{Model, Network};
use crownhead_rules::AnyGame;
use crownhead_rules::draughts::Variant;
use crownhead_search::{Method, Playable, Searcher};

/// The most bytes that a config file may have.
const LONGEST_CONFIG: u64 = 1 << 20;

#[derive(clap::Args)]
#[group(id = "opponent")]
pub struct Arguments {
    /// A model file, a run folder, a game's name, or a config file [default: english]
    #[arg(value_name = "MODEL|GAME")]
    name: Option<PathBuf>,
    /// How a model searches: mcts, alphabeta or policy [default: the stronger way for its game]
    #[arg(long)]
    search: Option<Method>,
}

pub struct Opponent {
    pub game: AnyGame,
    /// What the user called it.
    pub name: String,
    model: Option<Model>,
    search: Option<Method>,
}

impl Arguments {
    /// The opponent that the user named, if any.
    pub fn named(&self) -> anyhow::Result<Option<Opponent>> {
        let Some(path) = &self.name else { return Ok(None) };
        let name = path.to_string_lossy();
        let is_run = path.join(Model::FILE_NAME).exists();
        let (game, model) = match AnyGame::named(&name) {
            Ok(game) if !is_run && !path.is_file() => (game, None),
            Err(unknown) if !path.exists() && !name.contains(['/', '\\', '.']) => bail!(unknown),
            _ if path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) =>
            {
                (configured_game(path).with_context(|| name.to_string())?, None)
            }
            _ => {
                let model = Model::load(path)?;
                (model.game()?, Some(model))
            }
        };
        Ok(Some(Opponent { game, name: name.into_owned(), model, search: self.search }))
    }

    /// The opponent for a game that comes with no model of the user's.
    pub fn for_game(&self, game: AnyGame) -> Opponent {
        Opponent { name: game.name().to_owned(), game, model: None, search: self.search }
    }

    pub fn by_default(&self) -> anyhow::Result<Opponent> {
        Ok(self.for_game(AnyGame::named("english")?))
    }
}

impl Opponent {
    pub fn has_model(&self) -> bool {
        self.model.is_some()
    }

    /// The search that plays `game`, which is the one inside [`Opponent::game`].
    pub fn searcher<G: Playable>(&self, game: &G) -> anyhow::Result<Box<dyn Searcher<G>>> {
        let Some(model) = &self.model else { return Ok(crownhead_search::baseline(game)) };
        let method = self.search.unwrap_or_else(|| game.default_search());
        Ok(crownhead_search::network(game, Arc::new(Network::new(model, game)?), method))
    }
}

/// The game of a training config. Its other settings are the trainer's business.
fn configured_game(path: &Path) -> anyhow::Result<AnyGame> {
    #[derive(serde::Deserialize)]
    struct Config {
        game: Option<String>,
        #[serde(default)]
        rules: toml::Table,
    }

    let mut text = String::new();
    if File::open(path)?.take(LONGEST_CONFIG + 1).read_to_string(&mut text)? as u64 > LONGEST_CONFIG
    {
        bail!("a config has at most {LONGEST_CONFIG} bytes");
    }
    let Config { game, mut rules } = toml::from_str(&text)?;
    if rules.is_empty() {
        return Ok(AnyGame::named(&game.context("it names no game: add game = \"english\"")?)?);
    }
    if let Some(game) = game {
        rules.entry("base").or_insert(game.into());
    }
    Ok(AnyGame::from_variant(&rules.try_into::<Variant>().context("[rules]")?)?)
}
