//! Tests of reading the configs of releases 0.1.0 and 0.1.1.

use crownhead_config::{Config, SettingChange, Settings};

const FIRST_EDITION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/first_edition.toml");

fn settings(source: &str, changes: &[&str]) -> Result<Settings, String> {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    let loaded = Config::load(source.as_ref(), &changes).map_err(|error| error.to_string());
    Ok(loaded?.0.settings().clone())
}

#[test]
fn a_run_from_before_patterns_has_none() {
    let text = std::fs::read_to_string(FIRST_EDITION).unwrap();
    assert_eq!(Settings::stored(&text).unwrap().network.patterns, 0);
    let own = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&own, format!("version = '0.1.0'\n{text}")).unwrap();
    let again = settings(own.path().to_str().unwrap(), &[]).unwrap();
    assert_eq!(again, Settings::stored(&text).unwrap());
}

#[test]
fn a_run_of_release_0_1_1_searches_and_learns_as_it_did() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
    let path = format!("{fixtures}/releases/0.1.1/runs/czech/config.toml");
    let stored = Settings::stored(&std::fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!((stored.search.minimax_share, stored.search.inner_nodes), (0.0, 0));
    assert_eq!(settings(&path, &[]).unwrap().search, stored.search);
}

#[test]
fn edition_1_stands_for_the_smaller_defaults_of_the_first_release() {
    let released = Settings::stored(&std::fs::read_to_string(FIRST_EDITION).unwrap()).unwrap();
    let now = settings("english", &["edition=1", "run.time=10m"]).unwrap();
    assert_eq!(now.network, released.network);
    assert_eq!((now.run.round_samples, now.learner.batch_size), (15_000, 512));
    assert_eq!(now.learner.window_samples, 2_500_000);
    let larger = settings("international", &["edition=1", "learner.batch_size=64"]).unwrap();
    assert_eq!((larger.network.hidden, larger.network.policy), (256, 64));
    assert_eq!(larger.learner.batch_size, 64);
}

#[test]
fn edition_2_changes_nothing_and_no_edition_is_written() {
    let named = settings("english", &["edition=2"]).unwrap();
    assert_eq!(named.changes_from(&settings("english", &[]).unwrap()), [] as [SettingChange; 0]);
    assert!(!named.to_string().contains("edition"));
    assert!(settings("english", &["edition=3"]).unwrap_err().contains("leave this key out"));
}
