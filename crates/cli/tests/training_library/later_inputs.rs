//! Connect Four, once its author has given it a second version of the inputs.

use std::path::Path;

use crownhead::train::export_samples_of;
use crownhead::{Config, Encoding, Model, Playable, Training};

use crate::connect_four::ConnectFour;
use crate::faulty::{Faulty, Mistake};

fn improved(breaks_the_first: bool) -> Faulty {
    Faulty(ConnectFour::default(), Mistake::LaterInputs { breaks_the_first })
}

/// The version of the inputs of the model that a run ends with.
fn train<G: Playable>(game: &G, run: &Path, changes: &[&str]) -> Result<u32, String> {
    let config = crate::quick_config(game, changes);
    Training::new(game, &config, run).run(|_| {}).map_err(|error| error.to_string())?;
    Ok(Model::load(run).unwrap().weights().layout.version.number())
}

#[test]
fn a_new_run_takes_the_newest_inputs_and_never_asks_for_the_first() {
    let game = improved(true);
    let resnet = ["network.kind=resnet", "network.blocks=1", "network.channels=16"];
    for network in [&[][..], &resnet] {
        let folder = tempfile::tempdir().unwrap();
        let run = &folder.path().join("run");
        for budget in ["run.games=20", "run.games=24"] {
            assert_eq!(train(&game, run, &[network, &[budget]].concat()), Ok(2));
        }
        let samples = folder.path().join("samples");
        assert!(export_samples_of(&game, run, &samples, &mut |it| panic!("{it}")).unwrap() > 0);
        let refused = train(&ConnectFour::default(), run, &[]).unwrap_err();
        assert!(refused.contains("connect-four has no inputs of version 2"), "{refused}");
    }
}

#[test]
fn an_older_run_keeps_its_inputs_and_hands_them_on() {
    let folder = tempfile::tempdir().unwrap();
    let [old, heir, again] = ["old", "heir", "again"].map(|run| folder.path().join(run));
    assert_eq!(train(&ConnectFour::default(), &old, &["run.games=20"]), Ok(1));

    let game = improved(false);
    assert_eq!(train(&game, &old, &["run.games=24"]), Ok(1));
    let refused = train(&game, &old, &["network.inputs=2"]).unwrap_err();
    assert!(refused.contains("another network (network.inputs: not set -> 2)"), "{refused}");

    let start = &format!("run.start_from={}", old.display());
    let refused = train(&game, &heir, &[start, "network.inputs=2"]).unwrap_err();
    assert!(refused.contains("needs [network] to say inputs = 1"), "{refused}");
    assert_eq!(train(&game, &heir, &[start, "run.games=4"]), Ok(1));

    let config = Config::for_game(&game, Some(&old.join("config.toml")), &[]).unwrap();
    Training::new(&game, &config, &again).run(|_| {}).unwrap();
    assert_eq!(Model::load(again).unwrap().weights().layout, game.layout());
}
