//! Runs of a user's own rules.

use crownhead_net::Model;

use crate::common::{TestDir, says};

const HOME: &str = "[rules]
base = 'english'
name = 'breakthrough'
compulsory_capture = false
start = 'W:W17-32:B1-12'";

#[test]
fn the_later_rules_go_with_the_run_and_its_model() {
    let dir = TestDir::with_configs();
    dir.write_small_config("home.toml", HOME);
    dir.run("train home.toml --out run --games 60", 0);
    dir.run("train home.toml --out run --games 90", 0);
    dir.run("train run/config.toml --out run --games 120", 0);
    let game = Model::load(dir.path("run")).unwrap().game().unwrap();
    assert_eq!(game.variant().unwrap().compulsory_capture, Some(false));
    // Release 0.1.0 would ignore these rules, so the model has a format that it refuses.
    says(&String::from_utf8_lossy(&dir.model("run")), &[r#"\"format\":2"#]);

    dir.run("eval run,nodes=50 alphabeta,depth=1 --games 2 --pdn played.pdn", 0);
    says(&dir.read("played.pdn"), &["[Variant \"breakthrough\"]", "[FEN \"W:W17,"]);
    dir.run("pdn played.pdn --game home.toml", 0);
    dir.refuses("eval run random --game breakthrough", &["by other rules"]);
    dir.refuses("analyze home.toml", &["is a config", "`alphabeta --game home.toml`"]);
    dir.write("away.toml", format!("{HOME}\ndraw_plies = 30"));
    dir.refuses(
        "eval run random --game away.toml",
        &["rules.draw_plies differs: the model has 80"],
    );
    dir.refuses("train breakthrough --out run", &["rules"]);
}

#[test]
fn a_model_stands_for_its_rules() {
    let dir = TestDir::with_configs();
    dir.write_small_config("home.toml", HOME);
    dir.run("train home.toml --out run --games 20", 0);
    for game in ["run", "run/model.safetensors"] {
        assert_eq!(dir.run(&format!("moves {game}"), 0), dir.run("moves home.toml", 0));
    }
    says(&dir.run("init run/model.safetensors", 0).0, &["compulsory_capture = false"]);
    let (_, log) = dir.run("train run/model.safetensors --games 2 --set progress.final_games=0", 0);
    says(&log, &["gives only the rules", "breakthrough"]);
    dir.write("broken.safetensors", [0xff; 100]);
    dir.refuses("moves broken.safetensors", &["not a Crownhead model"]);
}

#[test]
fn a_start_that_is_no_position_is_refused_with_its_line() {
    let dir = TestDir::with_configs();
    dir.write("odds.toml", "[rules]\nbase = 'english'\nstart = 'B:W21-33:B1-12'");
    dir.refuses("train odds.toml", &["odds.toml, line 3: rules.start", "33"]);
}
