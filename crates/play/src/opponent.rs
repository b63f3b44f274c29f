//! Who plays for the computer: a given model, the bundled one, or else the baseline AI.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Level, Player};
use crownhead_net::{Model, Network};
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, Entry, with_game};
use crownhead_search::{Limits, Method, Playable, Searcher};

/// The most bytes that a config file may have.
const LONGEST_CONFIG: u64 = 1 << 20;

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

#[derive(Clone)]
pub struct Opponent {
    pub game: AnyGame,
    /// The path that the user gave, or else the game's name.
    pub name: String,
    network: Option<Arc<Network>>,
    is_bundled: bool,
    search: Option<Method>,
}

impl Arguments {
    /// The opponent that the user named, if any.
    pub fn named(&self) -> anyhow::Result<Option<Opponent>> {
        let Some(path) = &self.name else { return Ok(None) };
        let name = path.to_string_lossy().into_owned();
        let is_run = path.join(Model::FILE_NAME).exists();
        let is_config = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        Ok(Some(match AnyGame::named(&name) {
            Ok(game) if !is_run && !path.is_file() => self.for_game(game)?,
            Err(unknown) if !path.exists() && !name.contains(['/', '\\', '.']) => bail!(unknown),
            _ if is_config => {
                let opponent = self.for_game(configured_game(path).context(name.clone())?)?;
                if opponent.is_bundled { opponent } else { Opponent { name, ..opponent } }
            }
            _ => {
                let model = Model::load(path)?;
                Opponent { name, is_bundled: false, ..self.with(model.game()?, Some(&model))? }
            }
        }))
    }

    /// The game's bundled model, or the baseline AI if it has none.
    pub fn for_game(&self, game: AnyGame) -> anyhow::Result<Opponent> {
        let model = crownhead_models::find(&game).map(|bundled| bundled.model()).transpose()?;
        self.with(game, model.as_ref())
    }

    pub fn by_default(&self) -> anyhow::Result<Opponent> {
        self.for_game(AnyGame::named("english")?)
    }

    fn with(&self, game: AnyGame, model: Option<&Model>) -> anyhow::Result<Opponent> {
        let prepare = |model| with_game!(&game, game => Network::new(model, game)).map(Arc::new);
        let network = model.map(prepare).transpose()?;
        let (name, is_bundled) = (game.name().to_owned(), network.is_some());
        Ok(Opponent { game, name, network, is_bundled, search: self.search })
    }
}

/// Where a method takes a game, that is the one inside [`Opponent::game`].
impl Opponent {
    pub fn has_model(&self) -> bool {
        self.network.is_some()
    }

    pub fn is_bundled(&self) -> bool {
        self.is_bundled
    }

    /// The game's name for people.
    pub fn title(&self) -> &str {
        Entry::find(self.game.name()).map_or(self.game.name(), |entry| entry.title)
    }

    pub fn description(&self) -> String {
        match (self.has_model(), self.is_bundled) {
            (true, true) => "the bundled model".to_owned(),
            (true, false) => format!("the model {}", self.name),
            (false, _) => "the baseline AI".to_owned(),
        }
    }

    /// The command that trains a model, if the baseline AI stands in for one.
    pub fn training_command(&self) -> Option<String> {
        let trainable = match self.game.variant() {
            Some(_) => shlex::try_quote(&self.name).unwrap_or_default(),
            None => self.game.name().into(),
        };
        (!self.has_model()).then(|| format!("crownhead train {trainable}"))
    }

    /// The search at full strength.
    pub fn searcher<G: Playable>(&self, game: &G) -> Box<dyn Searcher<G>> {
        let Some(network) = &self.network else { return crownhead_search::baseline(game) };
        let method = self.search.unwrap_or_else(|| game.default_search());
        crownhead_search::network(game, Arc::clone(network), method)
    }

    pub fn searcher_at<G: Playable>(&self, game: &G, level: Level) -> Box<dyn Searcher<G>> {
        level.restrain(game, self.searcher(game))
    }

    /// An analyst at full strength, each of whose searches has these limits.
    pub fn analyst<G: Playable>(&self, game: &G, limits: Limits) -> Analyst<G> {
        let (opponent, own_game) = (self.clone(), game.clone());
        let player =
            Player::searching(&self.description(), limits, move || opponent.searcher(&own_game));
        Analyst::new(game, player).expect("a search says how good a move is")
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
