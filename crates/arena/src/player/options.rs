//! The options that follow a player's name: `search=mcts,sims=400`.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crownhead_net::NamedParams;
use crownhead_protocols::Parameters;
use crownhead_rules::{is_near, nearest};
use crownhead_search::{Limits, Method, SearchParams, TimeControl};
use crownhead_solver::MAX_TABLE_PIECES;

use super::PlayerError;
use super::timing::Timing;
use crate::Level;

const NAMES: [&str; 13] = [
    "search", "sims", "nodes", "depth", "time", "clock", "level", "threads", "hash", "tables",
    "cmd", "address", "grace",
];
/// The start of an option that sets one of the search's constants.
const PARAM_PREFIX: &str = "param.";
/// What lists of options and error messages call any such option.
pub(super) const PARAMS: &str = "param.NAME";
/// The options that every search accepts, beside its own limits.
pub(super) const COMMON_OPTIONS: [&str; 5] = ["time", "clock", "threads", "hash", "tables"];
const TIMES: RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);

/// Options as given, before it is known whether they suit the player.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayerOptions {
    given: Vec<&'static str>,
    search: Option<Method>,
    limits: Limits,
    level: Option<Level>,
    pub clock: Option<TimeControl>,
    pub parameters: Parameters,
    pub search_params: NamedParams,
    pub command: Option<String>,
    pub address: Option<String>,
    pub grace: Option<Duration>,
}

impl PlayerOptions {
    pub fn parse(text: &str) -> Result<PlayerOptions, PlayerError> {
        let mut options = PlayerOptions::default();
        for option in split(text) {
            let (name, value) = option.split_once('=').unwrap_or((&option, ""));
            options.set(name.trim(), value.trim()).map_err(PlayerError::Option)?;
        }
        Ok(options)
    }

    fn set(&mut self, typed: &str, value: &str) -> Result<(), String> {
        if let Some(name) = typed.to_ascii_lowercase().strip_prefix(PARAM_PREFIX) {
            return self.set_search_param(name, value);
        }
        let Some(name) = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(typed)) else {
            return Err(match suggestion(typed, NAMES) {
                Some(meant) => format!("there is no option `{typed}`: did you mean `{meant}`?"),
                None => {
                    format!(
                        "there is no option `{typed}`: the options are {}, {PARAMS}",
                        NAMES.join(", ")
                    )
                }
            });
        };
        if self.given.contains(&name) {
            return Err(format!("`{name}` is given twice"));
        }
        if value.is_empty() {
            return Err(format!("`{name}` needs a value: write `{name}=…`"));
        }
        self.given.push(name);
        match name {
            "search" => self.search = Some(value.parse()?),
            "sims" => self.limits.simulations = Some(count(name, value, 10_000_000)?),
            "nodes" => self.limits.nodes = Some(count(name, value, 1_000_000_000_000)?),
            "depth" => self.limits.depth = Some(count(name, value, 64)?),
            "time" => self.limits.time = Some(duration(name, value)?),
            "clock" => self.clock = Some(value.parse()?),
            "threads" => {
                self.parameters.threads =
                    Some(count(name, value, crownhead_search::MAX_THREADS as u64)?);
            }
            "hash" => {
                let most = crownhead_search::MAX_MEGABYTES as u64;
                self.parameters.megabytes = Some(count(name, value, most)?);
            }
            "tables" => self.parameters.pieces = Some(pieces(value)?),
            "address" => self.address = Some(value.to_owned()),
            "level" => self.level = Some(value.parse()?),
            "grace" => self.grace = Some(duration(name, value)?),
            _ => self.command = Some(value.to_owned()),
        }
        Ok(())
    }

    fn set_search_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        let names = SearchParams::ALL.iter().map(|param| param.name);
        let Some(param) = SearchParams::find(name) else {
            return Err(match suggestion(name, names.clone()) {
                Some(meant) => {
                    format!("the search has no constant `{name}`: did you mean `{meant}`?")
                }
                None => format!(
                    "the search has no constant `{name}`: it has {}",
                    Vec::from_iter(names).join(", ")
                ),
            });
        };
        let Some(number) = value.parse().ok().filter(|number| param.range.contains(number)) else {
            let (least, most) = param.range.clone().into_inner();
            return Err(format!(
                "`{PARAM_PREFIX}{name}` is a number from {least} to {most}, not `{value}`"
            ));
        };
        if self.search_params.insert(name.to_owned(), number).is_some() {
            return Err(format!("`{PARAM_PREFIX}{name}` is given twice"));
        }
        self.given.push(PARAMS);
        Ok(())
    }

    /// Refuses a constant that a search by this method would ignore.
    pub fn check_search_params(&self, method: Method) -> Result<(), String> {
        let mut given = self.search_params.keys().filter_map(|name| SearchParams::find(name));
        let Some(param) = given.find(|param| param.method() != method) else { return Ok(()) };
        Err(format!(
            "`{PARAM_PREFIX}{}` is a constant of search={}, and this player has search={method}",
            param.name,
            param.method()
        ))
    }

    /// Refuses any option that the player would ignore.
    pub fn allow(&self, player: &str, allowed: &[&str]) -> Result<(), PlayerError> {
        let Some(name) = self.given.iter().find(|name| !allowed.contains(name)) else {
            return Ok(());
        };
        let takes = if allowed.is_empty() { "no options".to_owned() } else { allowed.join(", ") };
        Err(PlayerError::Option(format!(
            "`{name}` does not apply to {player}, which takes {takes}"
        )))
    }

    /// The search that is named, or else the one that the limits belong to.
    pub fn method(&self) -> Option<Method> {
        self.search
            .or(self.limits.simulations.map(|_| Method::Mcts))
            .or(self.limits.depth.map(|_| Method::AlphaBeta))
    }

    pub fn level(&self) -> Level {
        self.level.unwrap_or(Level::TOP)
    }

    /// The limits that were given. If there are none, a level gets its thinking time, and any other
    /// player gets `default`.
    pub fn limits_or(&self, default: Limits) -> Limits {
        match self.level {
            _ if self.has_limit() => self.limits.clone(),
            Some(_) => Limits { time: Some(Level::THINKING_TIME), ..Limits::default() },
            None => default,
        }
    }

    /// The timing of a player that searches with these options. A level counts as a limit.
    pub fn timing(&self) -> Timing {
        if self.has_limit() || self.level.is_some() {
            Timing::given(self.limits.time, self.clock)
        } else {
            Timing::Unlimited
        }
    }

    fn has_limit(&self) -> bool {
        ["sims", "nodes", "depth", "time", "clock"].iter().any(|name| self.given.contains(name))
    }
}

/// How a network plays. It reads from text such as `search=mcts,sims=400`, which may be empty.
#[derive(Clone, Debug, Default)]
pub struct SearchOptions(pub(super) PlayerOptions);

impl FromStr for SearchOptions {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<SearchOptions, PlayerError> {
        let options = PlayerOptions::parse(text)?;
        let with = |own: &[_]| [&["search"], own, &["level"], &COMMON_OPTIONS, &[PARAMS]].concat();
        let (search, allowed) = match options.method() {
            Some(Method::Mcts) => ("search=mcts", with(&["sims", "nodes"])),
            Some(Method::AlphaBeta) => ("search=alphabeta", with(&["depth", "nodes"])),
            Some(Method::Policy) => ("search=policy", vec!["search"]),
            _ => ("a network", with(&["sims", "nodes", "depth"])),
        };
        options.allow(search, &allowed)?;
        Ok(SearchOptions(options))
    }
}

/// The name of which `typed` may be a misspelling.
pub(super) fn suggestion<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest(typed, names).filter(|name| is_near(&typed.to_lowercase(), name))
}

/// Whether the text after a comma opens with `word=`.
pub(super) fn starts_an_option(text: &str) -> bool {
    let is_word = |name: &str| {
        name.starts_with(PARAM_PREFIX)
            || !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic())
    };
    text.split_once('=').is_some_and(|(name, _)| is_word(name.trim()))
}

/// Splits the options at commas. A comma stays part of a `cmd=` value if it is within quotes, or if
/// no `word=` follows it.
fn split(text: &str) -> Vec<String> {
    let mut options: Vec<String> = Vec::new();
    for piece in text.split(',') {
        let command = options.last_mut().filter(|last| last.trim_start().starts_with("cmd="));
        match command {
            _ if piece.trim().is_empty() && command.as_ref().is_none_or(|c| is_closed(c)) => {}
            Some(command) if !is_closed(command) || !starts_an_option(piece) => {
                *command += &format!(",{piece}");
            }
            _ => options.push(piece.to_owned()),
        }
    }
    options
}

/// Whether every quote that the text opens is closed.
fn is_closed(text: &str) -> bool {
    let quotes = text.chars().filter(|c| ['"', '\''].contains(c));
    let still_open = quotes.fold(None, |open, quote| match open {
        None => Some(quote),
        Some(opener) => (opener != quote).then_some(opener),
    });
    still_open.is_none()
}

fn count<T: TryFrom<u64>>(name: &str, value: &str, most: u64) -> Result<T, String> {
    let count = value.replace('_', "").parse().ok().filter(|count| (1..=most).contains(count));
    count
        .and_then(|count| T::try_from(count).ok())
        .ok_or_else(|| format!("`{name}` is a whole number from 1 to {most}, not `{value}`"))
}

fn pieces(value: &str) -> Result<usize, String> {
    value.parse().ok().filter(|pieces| matches!(pieces, 0 | 2..=MAX_TABLE_PIECES)).ok_or_else(|| {
        format!("`tables` is a number of pieces from 2 to {MAX_TABLE_PIECES}, or 0 for none, not `{value}`")
    })
}

fn duration(name: &str, value: &str) -> Result<Duration, String> {
    humantime::parse_duration(value).ok().filter(|time| TIMES.contains(time)).ok_or_else(|| {
        format!("`{name}` is from 1ms to 24h and needs its unit, as in {name}=20ms, not `{value}`")
    })
}
