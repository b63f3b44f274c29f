//! Applies assignments to settings, and suggests a correction for an unknown key.

use crownhead_rules::{is_near, nearest};
use toml::{Table, Value};

use crate::assignment::{Assignment, ConfigError, error_at};
use crate::settings::{Settings, keys};
use crate::value::Lenient;

const BUDGET_KEYS: [&str; 2] = ["run.time", "run.games"];

impl Settings {
    /// These settings, changed by the assignments in their order.
    pub(crate) fn with(&self, assignments: &[Assignment]) -> Result<Settings, ConfigError> {
        let mut values = Table::from_iter([("game".to_owned(), self.game.as_str().into())]);
        values.extend(self.values().filter_map(|((key, _), value)| Some((key.to_owned(), value?))));
        let mut settings = self.clone();
        // The values are checked after the file and after each argument, so that a later value
        // cannot hide an error in an earlier one.
        for layer in assignments.chunk_by(|one, other| one.in_file && other.in_file) {
            layer.iter().try_for_each(|assignment| assign(&mut values, assignment))?;
            settings = serde_path_to_error::deserialize(Lenient(nested(&values)))
                .map_err(|error| error_at(layer, &[&key_of(error.path())], error.inner()))?;
            if let Err((key, reason)) = Settings::check_ranges(&settings) {
                return Err(error_at(layer, &[key], reason));
            }
            if let Some(second) = layer.iter().filter(|it| BUDGET_KEYS.contains(&&*it.key)).nth(1) {
                return Err(second.error("give run.time or run.games, not both"));
            }
        }
        Ok(settings)
    }
}

/// The key in a serde error's path, without any list index such as `[2]`.
fn key_of(path: &serde_path_to_error::Path) -> String {
    path.to_string().chars().take_while(|&letter| letter != '[').collect()
}

fn assign(values: &mut Table, assignment: &Assignment) -> Result<(), ConfigError> {
    let key = assignment.key.as_str();
    // A run's own config.toml has the `version` of the program that wrote it, and
    // `migration` reads the `edition` of older files.
    if !["game", "edition", "version"].contains(&key) && !keys().any(|(known, _)| known == key) {
        return Err(assignment.error(format!("there is no such key: {}", advice(key))));
    }
    // A run has one budget: the one given last.
    if BUDGET_KEYS.contains(&key) {
        values.retain(|other, _| !BUDGET_KEYS.contains(&other));
    }
    values.insert(key.to_owned(), assignment.value.clone());
    Ok(())
}

/// Puts the value of each `table.name` in its table.
fn nested(values: &Table) -> Value {
    let mut top = Table::from_iter([("rules".to_owned(), Table::new().into())]);
    for (key, value) in values.clone() {
        let Some((table, name)) = key.split_once('.') else {
            top.insert(key, value);
            continue;
        };
        if let Value::Table(table) = top.entry(table).or_insert(Table::new().into()) {
            table.insert(name.to_owned(), value);
        }
    }
    top.into()
}

/// The advice for an unknown key: the nearest key, or its table's keys if none is near.
fn advice(unknown: &str) -> String {
    let closest = closest_key(unknown);
    let (table, name) = unknown.rsplit_once('.').unwrap_or(("", unknown));
    let in_table = |(key, _): (&'static str, _)| key.strip_prefix(table)?.strip_prefix('.');
    let names: Vec<_> = keys().filter_map(in_table).collect();
    if names.is_empty() || closest.rsplit('.').next().is_some_and(|known| is_near(name, known)) {
        format!("did you mean {closest}?")
    } else {
        format!("[{table}] has {}", names.join(", "))
    }
}

/// The key that is most like an unknown one. Names are compared without their tables, since the
/// wrong table is a common mistake.
fn closest_key(unknown: &str) -> &'static str {
    let (table, name) = unknown.rsplit_once('.').unwrap_or(("", unknown));
    let mut known: Vec<_> = keys().map(|(key, _)| key).chain(["game"]).collect();
    known.sort_by_key(|key| !key.starts_with(table));
    let name_of = |key: &'static str| key.rsplit('.').next();
    let name = nearest(name, known.iter().copied().filter_map(name_of));
    known.into_iter().find(|key| name_of(key) == name).unwrap_or_default()
}
