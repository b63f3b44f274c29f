//! `crownhead-play hub`.

use crownhead_hub::{Client, Level, Timeouts};
use crownhead_rules::{AnyGame, GAMES, Game, History, with_game};

use crate::place::{BINARY, Place, assert_in_order};

#[test]
fn the_engine_names_its_model_and_the_variants_it_can_play() {
    let place = Place::with_model("frisian");
    let greeting = |arguments| place.play(arguments, "hub\n");
    assert_in_order(&greeting("hub run"), &["model=run\n", "values=frisian\n", "wait"]);
    assert_in_order(
        &greeting("hub"),
        &["game=english model=bundled\n", "values=\"english normal frisian\""],
    );
    assert!(greeting("hub russian").ends_with("game=russian model=none\nwait\n"));
}

#[test]
fn the_engine_plays_whole_games_for_a_client() {
    let place = Place::with_model("english");
    let run = place.path().join("run");
    let model = |search| ("english", format!("'{}' --search {search}", run.display()));
    let games = GAMES.iter().map(|entry| (entry.name, entry.name.to_owned()));
    let mut level = Level::default();
    level.nodes = Some(50);
    for (name, arguments) in games.chain(["mcts", "alphabeta"].map(model)) {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            let command = format!("'{BINARY}' hub {arguments}");
            let mut client = Client::start(&command, game, Timeouts::default()).unwrap();
            let mut history = History::new(game, game.start());
            while history.outcome(game).is_none() {
                history.play(game, client.best_move(&history, &level).unwrap());
            }
            assert!(history.moves().len() >= 5, "{name}");
        });
    }
}

#[test]
fn the_engine_moves_where_a_draw_could_be_claimed() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(25);
    let input = format!("pos pos=BB{}W moves=\"{shuffle}\"\ngo think\n", "e".repeat(30));
    assert_in_order(&Place::new().play("hub", &input), &["done move=1-"]);
}
