//! All of a run's settings, and how they are written as a config file.

use std::fmt;
use std::time::Duration;

use crownhead_rules::draughts::Variant;
use crownhead_selfplay::{Job, SearchSettings, SelfPlaySettings};
use crownhead_settings::{Key, OutOfRange};
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::assignment::normalise_key;
use crate::tables::{
    LearnerSettings, NetworkSettings, ProgressSettings, RunSettings, StorageSettings,
};

/// How long a run trains, in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// The run trains for this long.
    Time(Duration),
    /// The run trains until it has played this many games.
    Games(u64),
}

/// Every setting of a run. `Display` writes them as a commented config file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the key or the table of that name")]
pub struct Settings {
    pub game: String,
    pub rules: Variant,
    pub run: RunSettings,
    pub network: NetworkSettings,
    pub search: SearchSettings,
    pub selfplay: SelfPlaySettings,
    pub learner: LearnerSettings,
    pub progress: ProgressSettings,
    pub storage: StorageSettings,
}

/// The tables' keys, in the order in which they are written.
pub fn keys() -> impl Iterator<Item = Key> {
    let tables = [
        Variant::KEYS,
        RunSettings::KEYS,
        NetworkSettings::KEYS,
        SearchSettings::KEYS,
        SelfPlaySettings::KEYS,
        LearnerSettings::KEYS,
        ProgressSettings::KEYS,
        StorageSettings::KEYS,
    ];
    tables.concat().into_iter()
}

impl Settings {
    /// How long the run trains.
    pub fn budget(&self) -> Budget {
        let time = self.run.time.map_or(Duration::ZERO, |time| time.0);
        self.run.games.map_or(Budget::Time(time), Budget::Games)
    }

    /// A job of `games` self-play games. `progress` is the share of the budget spent, from 0 to 1.
    pub fn job(&self, seed: u64, games: usize, progress: f64) -> Job {
        Job::new(seed, games, self.search.at_progress(progress), self.selfplay)
    }

    pub(crate) fn check_ranges(&self) -> Result<(), OutOfRange> {
        self.rules.check_ranges()?;
        self.run.check_ranges()?;
        self.network.check_ranges()?;
        self.search.check_ranges()?;
        self.selfplay.check_ranges()?;
        self.learner.check_ranges()?;
        self.progress.check_ranges()?;
        self.storage.check_ranges()
    }

    /// Each of the tables' keys, with its value if it is set.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Key, Option<Value>)> {
        // The settings go through JSON, since a TOML integer cannot hold every `u64`.
        let tables = serde_json::to_value(self).expect("plain data");
        keys().map(move |key| {
            let value = match key.0.split('.').fold(&tables, |table, name| &table[name]) {
                base if key.0 == "rules.base" && base == "" => None,
                whole if whole.is_u64() && !whole.is_i64() => Some(whole.to_string().into()),
                other => Value::try_from(other).ok(),
            };
            (key, value)
        })
    }

    /// The usual spelling of a `table.key`, and its value as `--set` takes it, if it has one.
    pub fn get(&self, key: &str) -> Option<(&'static str, String)> {
        let wanted = normalise_key(key);
        let ((key, _), value) = self.values().find(|((key, _), _)| *key == wanted)?;
        Some((key, to_argument(value)?))
    }

    /// Each setting whose value differs from that in `earlier`.
    pub fn changes_from(&self, earlier: &Settings) -> Vec<SettingChange> {
        let change = |(((key, _), old), (_, new))| {
            (old != new).then(|| SettingChange {
                key,
                from: to_argument(old),
                to: to_argument(new),
            })
        };
        earlier.values().zip(self.values()).filter_map(change).collect()
    }
}

/// A setting's old and new values, as `--set` takes them. `Display` writes `table.key: old -> new`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingChange {
    /// The setting's key, as `table.name`.
    pub key: &'static str,
    /// The earlier value, if it was set.
    pub from: Option<String>,
    /// The new value, if it is set.
    pub to: Option<String>,
}

impl SettingChange {
    /// Whether the change is only to how a run is stored, which leaves its training as it was.
    pub fn is_of_storage(&self) -> bool {
        self.key.starts_with("storage.")
    }
}

impl fmt::Display for SettingChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [&self.from, &self.to].map(|it| it.as_deref().unwrap_or("not set"));
        write!(formatter, "{}: {from} -> {to}", self.key)
    }
}

fn to_argument(value: Option<Value>) -> Option<String> {
    match value? {
        Value::String(text) => Some(text),
        other => Some(to_toml(other)),
    }
}

fn to_toml(value: Value) -> String {
    match value {
        // Every float setting is an `f32`, which prints with fewer digits than its `f64`.
        Value::Float(fraction) => format!("{:?}", fraction as f32),
        other => other.to_string(),
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(file, |_| false)
    }
}

impl Settings {
    /// Writes a commented config file, in which some keys may be left without a value.
    pub(crate) fn write(
        &self,
        file: &mut fmt::Formatter<'_>,
        is_left_out: impl Fn(&str) -> bool,
    ) -> fmt::Result {
        let advice = "Any key may be left out, or changed with --set table.key=value.";
        writeln!(file, "# A Crownhead config. {advice}")?;
        let is_variant = !self.rules.base.is_empty();
        if !is_variant {
            writeln!(file, "game = {}", Value::from(self.game.as_str()))?;
        }
        let mut last_table = "";
        for ((key, comment), value) in self.values() {
            let (table, name) = key.split_once('.').unwrap_or_default();
            if table == "rules" && !is_variant {
                continue;
            }
            if std::mem::replace(&mut last_table, table) != table {
                writeln!(file, "\n[{table}]")?;
            }
            comment.iter().try_for_each(|line| writeln!(file, "#{line}"))?;
            match value.filter(|_| !is_left_out(key)) {
                Some(value) => writeln!(file, "{name} = {}", to_toml(value))?,
                None => writeln!(file, "# {name} = ...")?,
            }
        }
        Ok(())
    }
}
