//! Resuming, under a later release whose defaults differ.

use super::*;

const LATER: &[Edition] = &[EDITIONS[0], second];

fn second(game: &str, given: &Settings) -> Settings {
    let mut settings = EDITIONS[0](game, given);
    settings.network.hidden = 1024;
    settings.learner.uses = 1.5;
    settings.learner.lambda = 0.5;
    settings
}

fn request(source: impl AsRef<Path>, changes: &[&str]) -> Request {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Request::load(source.as_ref(), &changes).unwrap().0
}

fn stored(changes: &[&str]) -> Settings {
    let started = request("english", &[&["edition=1", "run.seed=7"], changes].concat());
    Settings::stored(&started.settings.to_string()).unwrap()
}

fn changes_on_resuming(stored: &Settings, changes: &[&str]) -> Vec<String> {
    request("english", changes).resuming_among(stored, LATER).unwrap().changes_from(stored)
}

#[test]
fn a_new_run_takes_the_newest_defaults_and_keeps_them() {
    let new = resolve("english", &[], LATER).unwrap();
    assert_eq!((new.network.hidden, new.learner.uses), (1024, 1.5));
    assert!(new.to_string().contains("\nedition = 2\n"));
    assert_eq!(request("english", &[]).resuming_among(&new, LATER), Ok(new));
}

#[test]
fn a_stored_run_keeps_its_defaults_its_seed_and_its_network() {
    for started in [&[][..], &["network.hidden=256"], &["network.kind=resnet", "network.blocks=1"]]
    {
        let stored = stored(started);
        assert_eq!(request("english", &[]).resuming_among(&stored, LATER), Ok(stored));
    }
}

#[test]
fn what_is_given_takes_effect() {
    let given = ["run.games=5", "run.seed=8", "network.hidden=256", "learner.uses=2"];
    let changes = [
        "run.time: \"10m\" -> not set",
        "run.games: not set -> 5",
        "run.seed: 7 -> 8",
        "network.hidden: 512 -> 256",
        "learner.uses: 4.0 -> 2.0",
    ];
    assert_eq!(changes_on_resuming(&stored(&[]), &given), changes);
}

#[test]
fn what_is_not_given_again_goes_back_to_the_runs_own_default() {
    assert_eq!(
        changes_on_resuming(&stored(&["learner.uses=9"]), &[]),
        ["learner.uses: 9.0 -> 4.0"]
    );
}

#[test]
fn a_key_that_a_runs_own_config_lacks_has_the_default_of_its_edition() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lambda = |text: &str| {
        std::fs::write(&file, text).unwrap();
        resolve("english", &gather(Some(file.path()), &[]).unwrap(), LATER).unwrap().learner.lambda
    };
    assert_eq!(lambda("version = '0.1.0'\ngame = 'english'"), 0.85);
    assert_eq!(lambda("version = '0.2.0'\ngame = 'english'\nedition = 2"), 0.5);
    assert_eq!(lambda("game = 'english'"), 0.5);
}

#[test]
fn a_run_of_a_later_edition_is_refused() {
    let error = Settings::stored("game = 'english'\nedition = 99").unwrap_err().to_string();
    assert!(error.contains("line 2: edition: ") && error.contains("update Crownhead"), "{error}");
}
