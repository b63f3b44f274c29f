//! Parses the text that names a player, such as `alphabeta,depth=6`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use crownhead_models::Bundled;
use crownhead_net::{Model, NamedParams};
use crownhead_protocols::{Client, EngineError, Timeouts, dxp};
use crownhead_rules::{AnyGame, with_game};
use crownhead_search::{Method, TimeControl};

use super::options::{COMMON_OPTIONS, PARAMS, PlayerOptions, starts_an_option, suggestion};
use super::{PlayerError, SearchOptions};

const NAMES: [&str; 6] = ["random", "alphabeta", "rollout", "perfect", "hub", "dxp"];

/// The most bytes that a player's text may have.
const MAX_BYTES: usize = 8192;

/// A player as a user names it, checked but not yet tied to a game: a name, a model's path or the
/// game of a bundled model, then options after commas. Reading one loads its model, and starts no
/// engine.
///
/// ```
/// use crownhead_arena::PlayerSpec;
///
/// assert!("alphabeta,depth=6".parse::<PlayerSpec>().is_ok());
/// let refused = "alphabeta,dept=6".parse::<PlayerSpec>().unwrap_err();
/// assert_eq!(refused.to_string(), "there is no option `dept`: did you mean `depth`?");
/// ```
#[derive(Clone)]
pub struct PlayerSpec {
    pub(super) text: String,
    pub(super) kind: PlayerKind,
    pub(super) options: PlayerOptions,
}

#[derive(Clone)]
pub(super) enum PlayerKind {
    Random,
    AlphaBeta,
    Rollout,
    Perfect,
    Model(Arc<Model>),
    Hub { command: String },
    Dxp { address: String, control: TimeControl },
}

impl PlayerSpec {
    /// The model, if the player is one. It knows its game.
    pub fn model(&self) -> Option<&Model> {
        match &self.kind {
            PlayerKind::Model(model) => Some(model),
            _ => None,
        }
    }

    /// The model, and the search that the options choose, for tuning. Any other player is refused,
    /// and so is any option but the search and its constants.
    pub(crate) fn model_to_tune(&self, default: Method) -> Result<(&Model, Method), PlayerError> {
        let refuse = |reason: &str| PlayerError::Option(format!("`{}` {reason}", self.text));
        let model =
            self.model().ok_or_else(|| refuse("is no model, and only a model can be tuned"))?;
        self.options.allow("tuning", &["search", PARAMS])?;
        let method = self.options.method().unwrap_or(default);
        if method == Method::Policy {
            return Err(refuse("does not search, so it has no constants to tune"));
        }
        self.options.check_search_params(method).map_err(PlayerError::Option)?;
        Ok((model, method))
    }

    /// The search's constants that the options set.
    pub(crate) fn search_params(&self) -> &NamedParams {
        &self.options.search_params
    }

    /// The game of an outside engine that cannot play English checkers, for a match whose game
    /// nothing else names. A Hub engine is started, and asked.
    pub fn engines_game(&self) -> Result<Option<AnyGame>, PlayerError> {
        let named = |name| AnyGame::named(name).expect("the game is built in");
        let command = match &self.kind {
            PlayerKind::Hub { command } => command,
            PlayerKind::Dxp { .. } => return Ok(Some(named("international"))),
            _ => return Ok(None),
        };
        let started = with_game!(&named("english"), game => {
            Client::start(command, game, Timeouts::default()).map(drop)
        });
        let player = self.text.clone();
        match started {
            Ok(()) => Ok(None),
            Err(EngineError::OtherGame { offered, .. }) => {
                // `normal` is the protocol's word for International.
                let is_normal = offered.iter().any(|name| name == "normal");
                let own = offered.iter().find_map(|name| AnyGame::named(name).ok());
                let game = is_normal.then(|| named("international")).or(own);
                game.map(Some).ok_or_else(|| {
                    let offered = offered.join(", ");
                    let advice = "name that game, or the config that has its rules";
                    PlayerError::Option(format!("`{player}` plays {offered}: {advice}"))
                })
            }
            Err(cause) => Err(PlayerError::Engine { player, cause: Box::new(cause) }),
        }
    }

    /// For how many pieces the player asks for endgame tables, if it asks for any.
    pub fn table_pieces(&self) -> Option<usize> {
        let is_outside = matches!(self.kind, PlayerKind::Hub { .. });
        self.options.parameters.pieces.filter(|&pieces| pieces > 0 && !is_outside)
    }

    /// The megabytes that the player's `hash` option asks for.
    pub fn megabytes(&self) -> Option<usize> {
        self.options.parameters.megabytes
    }

    /// Gives `perfect` endgame tables for this many pieces, unless its options name a number.
    pub fn set_default_tables(&mut self, pieces: usize) {
        if matches!(self.kind, PlayerKind::Perfect) {
            self.options.parameters.pieces.get_or_insert(pieces);
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<PlayerSpec, PlayerError> {
        if text.len() > MAX_BYTES {
            return Err(PlayerError::Option(format!("a player has at most {MAX_BYTES} bytes")));
        }
        let (first, options) = text.split_once(',').unwrap_or((text, ""));
        let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(first.trim()));
        let (kind, options) = match name {
            Some(name) => {
                let options = PlayerOptions::parse(options)?;
                (built_in(name, &options)?, options)
            }
            None => {
                let (model, SearchOptions(options)) = model(text, first, options)?;
                (PlayerKind::Model(Arc::new(model)), options)
            }
        };
        Ok(PlayerSpec { text: text.to_owned(), kind, options })
    }
}

/// Loads the model that `text` names. A model on disk wins over a bundled one of the same name.
fn model(
    text: &str,
    first: &str,
    after_first: &str,
) -> Result<(Model, SearchOptions), PlayerError> {
    let on_disk = split_path(text);
    let is_model = |path: &Path| path.is_file() || path.join(Model::FILE_NAME).exists();
    let (options, model) = match AnyGame::named(first.trim()) {
        Ok(game) if !on_disk.as_ref().is_ok_and(|(path, _)| is_model(path)) => {
            let bundled = crownhead_models::find(&game);
            let bundled = bundled.ok_or_else(|| PlayerError::NotBundled(game.name().into()))?;
            (after_first.parse()?, bundled.model()?)
        }
        _ => {
            let (path, options) = on_disk?;
            (options.parse()?, load(path)?)
        }
    };
    Ok((model, options))
}

fn load(path: &Path) -> Result<Model, PlayerError> {
    let is_config = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    match Model::load(path) {
        Err(_) if is_config => Err(PlayerError::Option(format!(
            "{0} is a config, not a player: name the run that was trained from it, or use `alphabeta --game {0}`",
            path.display()
        ))),
        loaded => Ok(loaded?),
    }
}

fn dxp_engine(options: &PlayerOptions) -> Result<PlayerKind, String> {
    let missing =
        "`dxp` needs an address and a clock, as in dxp,address=127.0.0.1:27531,clock=75/1m";
    let (address, control) = options.address.clone().zip(options.clock).ok_or(missing)?;
    dxp::check_clock(control)?;
    Ok(PlayerKind::Dxp { address, control })
}

fn built_in(name: &str, options: &PlayerOptions) -> Result<PlayerKind, PlayerError> {
    let with = |own: &[_]| [own, &COMMON_OPTIONS].concat();
    let (allowed, kind) = match name {
        "random" => (vec![], PlayerKind::Random),
        "perfect" => (vec!["tables"], PlayerKind::Perfect),
        "alphabeta" => (with(&["depth", "nodes", "level"]), PlayerKind::AlphaBeta),
        "rollout" => (with(&["sims"]), PlayerKind::Rollout),
        "dxp" => {
            (vec!["address", "clock", "grace"], dxp_engine(options).map_err(PlayerError::Option)?)
        }
        _ => {
            let missing = "`hub` needs the engine's command, as in hub,cmd=./engine,time=20ms";
            let command = options.command.clone().ok_or(PlayerError::Option(missing.to_owned()))?;
            (with(&["cmd", "depth", "nodes", "grace"]), PlayerKind::Hub { command })
        }
    };
    options.allow(&format!("`{name}`"), &allowed)?;
    Ok(kind)
}

/// A model's path and its options. A path may hold commas, so the longest that exists is meant.
pub(crate) fn split_path(text: &str) -> Result<(&Path, &str), PlayerError> {
    let commas = text.match_indices(',').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let splits = commas.chain([(text, "")]);
    if let Some((path, options)) = splits.clone().rfind(|(path, _)| Path::new(path).exists()) {
        return Ok((Path::new(path), options));
    }
    let typed =
        splits.clone().find(|(_, rest)| starts_an_option(rest)).map_or(text, |split| split.0);
    Err(if typed.contains(['/', '\\', '.']) {
        PlayerError::NoSuchModel(typed.into())
    } else {
        let bundled = crownhead_models::all().map(Bundled::game_name);
        let nearest = suggestion(typed, NAMES.into_iter().chain(bundled));
        PlayerError::Unknown { typed: typed.to_owned(), nearest }
    })
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl fmt::Debug for PlayerSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("PlayerSpec").field(&self.text).finish()
    }
}
