//! `crownhead-play hub`.

use std::io::{BufRead, BufReader, Write};

use crownhead_protocols::{Client, HubLevel, Timeouts};
use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::{AnyGame, GAMES, Game, History, with_game};
use crownhead_solver::TableBuilder;

use crate::folder::{BINARY, TestFolder, assert_in_order};

#[test]
fn the_engine_names_its_model_and_the_variants_it_can_play() {
    let folder = TestFolder::with_model("frisian");
    let greeting = |arguments| folder.play(arguments, "hub\n");
    assert_in_order(&greeting("hub run"), &["model=run\n", "values=frisian\n", "wait"]);
    assert_in_order(
        &greeting("hub"),
        &[
            "game=english model=bundled\n",
            "values=\"english normal brazilian russian frisian losing bt frysk\"",
        ],
    );
    let russian = greeting("hub russian");
    assert!(russian.contains("game=russian") && !russian.contains("variant"));
    folder.write("own.toml", "[rules]\nbase = 'english'\nsize = 6");
    assert_in_order(&greeting("hub own.toml"), &["game=english-variant model=none rules="]);
}

#[test]
fn the_engine_takes_scans_parameters_and_uses_the_tables_that_are_solved() {
    let folder = TestFolder::new();
    with_game!(&AnyGame::named("english").unwrap(), game => {
        TableBuilder::obtain(game, 3, Some(&folder.path().join("cache"))).unwrap();
    });
    let think = format!("pos pos=WB{}WWee\nlevel nodes=200\ngo think\n", "e".repeat(27));
    let answer = |parameters: &[&str]| {
        let lines: String = parameters.iter().map(|it| format!("set-param name={it}\n")).collect();
        let (_, output, errors) = folder.run("hub", &format!("hub\n{lines}{think}"));
        assert_eq!(errors, "");
        output
    };
    let declared = ["name=threads value=1 ", "name=tt-size value=18 ", "name=bb-size value=3 "];
    assert_in_order(&answer(&[]), &[&declared[..], &["wait", "score=99.", "done move="]].concat());
    let without = answer(&["bb-size value=0", "threads value=2", "tt-size value=16"]);
    assert!(without.contains("done move=") && !without.contains("score=99."), "{without}");
    assert_in_order(
        &answer(&["threads value=0"]),
        &["threads is `0`: give 1 to 256", "done move="],
    );
    let (_, _, notes) = folder.run("english", "");
    assert!(notes.contains("english endgames of up to 3 pieces"), "{notes}");
}

#[test]
fn the_engine_plays_whole_games_for_a_client() {
    let folder = TestFolder::with_model("english");
    let run = folder.path().join("run");
    let model = |search| ("english", format!("'{}' --search {search}", run.display()));
    let games = GAMES.iter().map(|entry| (entry.name, entry.name.to_owned()));
    let level = HubLevel { nodes: Some(50), ..HubLevel::default() };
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
    assert_in_order(&TestFolder::new().play("hub", &input), &["done move=1-"]);
}

#[test]
fn russian_is_played_on_request() {
    let input = "set-param name=variant value=russian\npos pos=Wbeeeeeeeeeeeeeeeeweeebeeeeeeeeee";
    let output = TestFolder::new().play("hub", &format!("{input}\nlevel depth=2\ngo think\n"));
    // In English a man does not capture backwards.
    assert_in_order(&output, &["done move=18x25x22"]);
}

#[test]
fn an_engine_for_another_game_is_refused_before_play() {
    let refusal = |game, engine| {
        with_game!(&AnyGame::named(game).unwrap(), game => {
            let command = format!("'{BINARY}' hub {engine}");
            Client::start(&command, game, Timeouts::default()).err().map(|error| error.to_string())
        })
    };
    assert_eq!(refusal("english", "international").unwrap(), "plays international, not english");
    assert_eq!(refusal("giveaway", "english").unwrap(), "plays english, not giveaway");
    assert_eq!(refusal("russian", "international"), None);
    assert_eq!(refusal("giveaway", "giveaway"), None);
}

#[test]
fn an_engine_for_another_variant_of_the_same_name_is_refused() {
    let folder = TestFolder::new();
    folder.write("own.toml", "[rules]\nbase = 'english'");
    let command = format!("'{BINARY}' hub '{}'", folder.path().join("own.toml").display());
    let refusal = |goal| {
        let mut variant = Variant::new("english");
        variant.goal = Some(goal);
        with_game!(&AnyGame::from_variant(&variant).unwrap(), game => {
            Client::start(&command, game, Timeouts::default()).err().map(|error| error.to_string())
        })
    };
    assert_eq!(refusal(Goal::Ordinary), None);
    assert_eq!(refusal(Goal::GiveAway).unwrap(), "plays by other rules, not english-variant");
}

#[test]
fn losing_and_breakthrough_are_played_on_request() {
    let done = |variant, squares: &[(usize, u8)]| {
        let mut board = [b'e'; 50];
        squares.iter().for_each(|&(square, piece)| board[square - 1] = piece);
        let position = format!("pos pos=W{}", String::from_utf8_lossy(&board));
        let input = format!(
            "set-param name=variant value={variant}\n{position}\nlevel depth=3\ngo think\n"
        );
        TestFolder::new().play("hub", &input)
    };
    assert_in_order(
        &done("losing", &[(22, b'b'), (33, b'w')]),
        &["score=99.98", "done move=33-28"],
    );
    assert_in_order(
        &done("bt", &[(6, b'w'), (20, b'b'), (45, b'w')]),
        &["score=99.99", "done move=6-1"],
    );
}

/// The last `info` and the `done` of a short search, without the time that it took.
fn findings(arguments: &str, commands: &str) -> Vec<String> {
    let folder = TestFolder::new();
    let mut engine = folder.spawn(arguments);
    let mut input = engine.stdin.take().unwrap();
    writeln!(input, "{commands}\nlevel depth=3\ngo think").unwrap();
    let mut lines = Vec::new();
    for line in BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap) {
        let words = line.split(' ').filter(|word| !word.starts_with("time="));
        lines.push(words.collect::<Vec<_>>().join(" "));
        if line.starts_with("done") {
            break;
        }
    }
    drop(input);
    engine.wait().unwrap();
    assert!(lines.last().unwrap().starts_with("done move="), "{lines:?}");
    lines.split_off(lines.len() - 2)
}

/// The start of a game with `men` men a side on a board of `squares` squares.
fn start(men: usize, squares: usize) -> String {
    let empty = "e".repeat(squares - 2 * men);
    format!("pos pos=W{}{empty}{}", "b".repeat(men), "w".repeat(men))
}

#[test]
fn an_engine_with_no_game_named_plays_international_on_ten_by_ten() {
    let large = start(20, 50);
    assert_eq!(findings("hub", &large), findings("hub international", &large));
    let small = start(12, 32);
    assert_eq!(findings("hub", &format!("{large}\n{small}")), findings("hub english", &small));
    let russian = format!("set-param name=variant value=russian\n{large}\n");
    assert_in_order(&TestFolder::new().play("hub", &russian), &["no position of russian"]);
}

#[test]
fn frisian_from_the_start_of_frysk_is_played_by_frysks_model() {
    let frisian = "set-param name=variant value=frisian";
    let frysk = format!("{} moves=46-41", start(5, 50));
    let asked = findings("hub", &format!("{frisian}\n{frysk}"));
    assert_eq!(asked, findings("hub frysk", &frysk));
    let full = start(20, 50);
    let afterwards = findings("hub", &format!("{frisian}\n{frysk}\n{full}"));
    assert_eq!(afterwards, findings("hub frisian", &full));
}

#[test]
fn lidraughts_bot_is_understood_in_either_dialect() {
    let settings = "set-param name=variant value=russian\nset-param name=initial-time value=60.0";
    for moves in ["", " moves=22-18"] {
        let commands = format!("{settings}\n{}{moves}", start(12, 32));
        assert_eq!(findings("hub --dialect=pydraughts", &commands), findings("hub", &commands));
    }
}
