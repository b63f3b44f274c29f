//! Tests of the settings with which a stored run resumes.

use crownhead_config::{Config, FileValues, Settings};
use crownhead_rules::other_games::InARow;

fn config(text: Option<&str>, changes: &[&str]) -> Config {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text.unwrap_or_default()).unwrap();
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Config::for_game(&InARow::goban(), text.map(|_| file.path()), &changes).unwrap()
}

/// Resumes a run of `first` with `second`, and returns the changes made and those overruled.
fn resumed(first: &Config, second: &Config) -> [Vec<String>; 2] {
    let stored = Settings::stored(&first.settings().to_string()).unwrap();
    let read: FileValues = first.file_values().unwrap_or_default();
    let resumed = second.resuming(&InARow::goban(), &stored, Some(&read)).unwrap();
    [resumed.settings.changes_from(&stored), resumed.overruled]
        .map(|changes| changes.iter().map(ToString::to_string).collect())
}

#[test]
fn only_what_is_given_changes_even_where_a_default_follows_the_budget() {
    let first = config(None, &["run.games=50", "learner.lambda=1", "network.kind=resnet"]);
    assert_eq!(resumed(&first, &config(None, &[])), [[""; 0]; 2]);
    let short = config(None, &["run.games=50"]);
    let [changes, _] = resumed(&short, &config(None, &["run.time=1h", "learner.uses=2"]));
    let budget = ["run.time: not set -> 1h", "run.games: 50 -> not set"];
    assert_eq!(changes, [&budget[..], &["learner.uses: 4.0 -> 2.0"]].concat());
}

#[test]
fn a_line_of_the_file_counts_when_it_is_new_to_the_run() {
    let file = "learner.lambda = 0.5\nlearner.uses = 3";
    let first = config(Some(file), &["learner.lambda=1"]);
    let [changes, overruled] = resumed(&first, &config(Some(&file.replace('3', "2")), &[]));
    assert_eq!(changes, ["learner.uses: 3.0 -> 2.0"]);
    assert_eq!(overruled, ["learner.lambda: 1.0 -> 0.5"]);
    let [changes, overruled] = resumed(&first, &config(Some("learner.lambda = 0.25"), &[]));
    assert_eq!((changes, overruled.len()), (vec!["learner.lambda: 1.0 -> 0.25".to_owned()], 0));
}
