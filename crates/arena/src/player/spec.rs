use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use crownhead_models::Bundled;
use crownhead_net::Model;
use crownhead_rules::{AnyGame, nearest};
use crownhead_search::Limits;

use super::options::{Options, starts_an_option};
use super::{PlayerError, SearchOptions};
use crate::Level;

const NAMES: [&str; 5] = ["random", "alphabeta", "rollout", "perfect", "hub"];

/// The most bytes that a player's text may have.
const LONGEST: usize = 8192;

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
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Random,
    AlphaBeta(Level, Limits),
    Rollout(Limits),
    Perfect,
    Model(Arc<Model>, SearchOptions),
    Hub { command: String, grace: Option<Duration>, limits: Limits },
}

impl PlayerSpec {
    /// The model, if the player is one. It knows its game.
    pub fn model(&self) -> Option<&Model> {
        match &self.kind {
            Kind::Model(model, _) => Some(model),
            _ => None,
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<PlayerSpec, PlayerError> {
        if text.len() > LONGEST {
            return Err(PlayerError::Option(format!("a player has at most {LONGEST} bytes")));
        }
        let (first, options) = text.split_once(',').unwrap_or((text, ""));
        let kind = match NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(first.trim())) {
            Some(name) => built_in(name, Options::parse(options)?)?,
            None => model(text, first, options)?,
        };
        Ok(PlayerSpec { text: text.to_owned(), kind })
    }
}

/// A model on disk comes before the bundled one that has the same name.
fn model(text: &str, first: &str, after_first: &str) -> Result<Kind, PlayerError> {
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
            (options.parse()?, Model::load(path)?)
        }
    };
    Ok(Kind::Model(Arc::new(model), options))
}

fn built_in(name: &str, options: Options) -> Result<Kind, PlayerError> {
    let (allowed, kind): (&[_], _) = match name {
        "random" => (&[], Kind::Random),
        "perfect" => (&[], Kind::Perfect),
        "alphabeta" => (
            &["depth", "nodes", "time", "level"],
            Kind::AlphaBeta(
                options.level.unwrap_or(Level::TOP),
                options.limits_or(|limits| limits.depth = Some(6)),
            ),
        ),
        "rollout" => (
            &["sims", "time"],
            Kind::Rollout(options.limits_or(|limits| limits.simulations = Some(1000))),
        ),
        _ => {
            let missing = "`hub` needs the engine's command, as in hub,cmd=./engine,time=20ms";
            let command = options.command.clone().ok_or(PlayerError::Option(missing.to_owned()))?;
            let limits = options.limits_or(|limits| limits.time = Some(Duration::from_millis(100)));
            (
                &["cmd", "time", "depth", "nodes", "grace"],
                Kind::Hub { command, grace: options.grace, limits },
            )
        }
    };
    options.allow(&format!("`{name}`"), allowed)?;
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
        let nearest = nearest(typed, NAMES.into_iter().chain(bundled)).unwrap_or_default();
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
