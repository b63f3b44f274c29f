//! All the tables together, and how they are written.

use std::fmt;

use serde::{Deserialize, Serialize};
use toml::Value;

use crate::tables::{Key, Learner, Network, Progress, Rules, Run, Search, SelfPlay, Storage};

/// Every setting of a run. `Display` writes them as a commented config file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the key or the table of that name")]
pub struct Settings {
    pub game: String,
    /// The edition of the defaults that these started from, if it is not the first.
    pub(crate) edition: Option<usize>,
    pub rules: Rules,
    pub run: Run,
    pub network: Network,
    pub search: Search,
    pub selfplay: SelfPlay,
    pub learner: Learner,
    pub progress: Progress,
    pub storage: Storage,
}

/// The tables' keys, in the order in which they are written.
pub fn keys() -> impl Iterator<Item = Key> {
    let tables = [
        Rules::KEYS,
        Run::KEYS,
        Network::KEYS,
        Search::KEYS,
        SelfPlay::KEYS,
        Learner::KEYS,
        Progress::KEYS,
        Storage::KEYS,
    ];
    tables.concat().into_iter()
}

impl Settings {
    /// The first key that is out of its range, with the reason.
    pub(crate) fn fault(&self) -> Option<(&'static str, String)> {
        let tables = [
            self.rules.faults(),
            self.run.faults(),
            self.network.faults(),
            self.search.faults(),
            self.selfplay.faults(),
            self.learner.faults(),
            self.progress.faults(),
            self.storage.faults(),
        ];
        tables.into_iter().flatten().flatten().next()
    }

    /// Each of the tables' keys, with its value if it is set.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Key, Option<Value>)> {
        // By way of JSON, since TOML's own integers have only 63 bits.
        let tables = serde_json::to_value(self).expect("plain data");
        keys().map(move |key| {
            let value = match key.0.split('.').fold(&tables, |table, name| &table[name]) {
                whole if whole.is_u64() && !whole.is_i64() => Some(whole.to_string().into()),
                other => Value::try_from(other).ok(),
            };
            (key, value)
        })
    }

    /// Each setting that differs from an earlier one, as `table.key: old -> new`.
    pub fn changes_from(&self, earlier: &Settings) -> Vec<String> {
        let shown = |value: Option<Value>| value.map_or("not set".to_owned(), written);
        let change = |(((key, _), old), (_, new))| {
            (old != new).then(|| format!("{key}: {} -> {}", shown(old), shown(new)))
        };
        earlier.values().zip(self.values()).filter_map(change).collect()
    }
}

fn written(value: Value) -> String {
    match value {
        // Every fraction is an `f32`, which has a shorter spelling.
        Value::Float(fraction) => format!("{:?}", fraction as f32),
        other => other.to_string(),
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = "Any key may be left out, or changed with --set table.key=value.";
        writeln!(file, "# A Crownhead config. {advice}")?;
        let is_variant = self.rules.base.is_some();
        if !is_variant {
            writeln!(file, "game = {}", Value::from(self.game.as_str()))?;
        }
        if let Some(edition) = self.edition {
            writeln!(file, "# The edition of the defaults, for the keys that are left out.")?;
            writeln!(file, "edition = {edition}")?;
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
            match value {
                Some(value) => writeln!(file, "{name} = {}", written(value))?,
                None => writeln!(file, "# {name} = ...")?,
            }
        }
        Ok(())
    }
}
