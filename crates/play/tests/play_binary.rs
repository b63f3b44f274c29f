//! `crownhead-play` as a user runs it, through pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crownhead_hub::{Client, Level, Timeouts};
use crownhead_net::{Model, Widths};
use crownhead_pdn::Reader;
use crownhead_rules::{AnyGame, GAMES, Game, History, with_game};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_crownhead-play");

/// A folder to run in.
struct Place(TempDir);

impl Place {
    fn new() -> Place {
        Place(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn with_model(game: &str) -> Place {
        let place = Place::new();
        let game = AnyGame::named(game).unwrap();
        let model = with_game!(&game, game => Model::untrained(game, Widths::default(), 1));
        fs::create_dir(place.path().join("run")).unwrap();
        place.write("run/model.safetensors", model.to_bytes());
        place
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path())
            .env_remove("CLICOLOR_FORCE");
        if !arguments.starts_with("hub") && !arguments.contains("--time") {
            command.args(["--time", "2ms"]);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The status, standard output and standard error.
    fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let mut child = self.spawn(arguments);
        // A refused command line closes the pipe first.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn play(&self, arguments: &str, input: &str) -> String {
        let (status, output, errors) = self.run(arguments, input);
        assert_eq!((status, errors.as_str()), (0, ""), "{output}");
        output
    }

    /// How many moves each game in a file has.
    fn lengths(&self, name: &str) -> Vec<usize> {
        let games = Reader::open(self.path().join(name)).unwrap();
        games.map(|game| game.unwrap().moves().count()).collect()
    }
}

#[track_caller]
fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{text}")).1;
    }
}

#[test]
fn with_no_model_the_baseline_plays_and_says_so() {
    let output = Place::new().play("", "");
    let own_back_row = "|   b   b   b   b |";
    assert_in_order(
        &output,
        &["baseline AI", "crownhead train english", "You play Black", own_back_row],
    );
    assert!(!output.contains('\u{1b}'));
}

#[test]
fn colour_can_be_forced_on_a_pipe() {
    let output =
        Command::new(BINARY).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(output.contains("\u{1b}[48;5;") && output.contains('●'), "{output}");
}

#[test]
fn a_wrong_move_is_explained_and_asked_again() {
    let input = format!("9-13\nxyzzy\n99-1\n\n{}\nmoves\nhint\n 15X22 \r\n", "1".repeat(5000));
    let output = Place::new().play("--fen B:W18:B9,15", &input);
    let told = ["you must capture: 15x22", "`xyzzy` is not a move", "off the board", "too long"];
    assert_in_order(&output, &[&told[..], &["\n15x22\n", "Try 15x22.", "Black wins"]].concat());
}

#[test]
fn undo_goes_back_to_the_players_last_turn() {
    let input = "undo\n11-15\nresign\nundo\nundo\nboard\nhelp\nquit\nmoves\n";
    let output = Place::new().play("", input);
    let start = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12\n";
    assert_in_order(&output, &["no move to take back", "White plays", "You resign", start, "hint"]);
    assert!(!output.contains("9-13"));
}

#[test]
fn the_toss_follows_the_seed_and_falls_both_ways() {
    let place = Place::new();
    let is_won = |seed| {
        let output = place.play(&format!("tic-tac-toe --side toss --seed {seed}"), "");
        assert_eq!(output.contains("You win the toss"), !output.contains("Black plays"));
        output.contains("You play Black")
    };
    let tosses: Vec<_> = (0..8).map(is_won).collect();
    assert!(tosses.contains(&true) && tosses.contains(&false));
    assert_eq!(tosses, (0..8).map(is_won).collect::<Vec<_>>());
}

#[test]
fn every_game_and_a_variant_can_be_played_to_the_end() {
    let place = Place::new();
    place.write(
        "small.toml",
        "\u{feff}[rules]\r\nbase = \"russian\"\r\nsize = 6\r\n[other]\r\nkey = 1\r\n",
    );
    place.write("plain.toml", "game = \"pool\"\n[rules]\n# size = 8");
    for name in GAMES.iter().map(|entry| entry.name).chain(["small.toml", "plain.toml"]) {
        let mut child = place.spawn(&format!("{name} --side second --time 1ms --pdn {name}.pdn"));
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let is_prompt = |line: &String| line.ends_with(':');
        while output.find(is_prompt).unwrap() == "Your move:" {
            writeln!(input, "moves").unwrap();
            let moves = output.next().unwrap();
            output.next();
            writeln!(input, "{}", moves.split(' ').next().unwrap()).unwrap();
        }
        drop(input);
        assert!(child.wait().unwrap().success());
        assert!(!place.read(&format!("{name}.pdn")).contains("[Result \"*\"]"), "{name}");
    }
}

#[test]
fn a_kept_game_is_taken_up_in_place_and_a_finished_one_is_left() {
    let place = Place::new();
    place.play("russian --pdn kept.pdn", "c3-d4\n");
    assert_eq!(place.lengths("kept.pdn"), [2]);
    let output = place.play("--pdn kept.pdn", "undo\ng3-h4\nresign\n");
    assert_in_order(&output, &["Russian draughts", "Taking up", "You resign"]);
    let finished = place.read("kept.pdn");
    assert_in_order(&finished, &["[White \"Human\"]", "[Result \"0-1\"]", "1. g3-h4"]);
    place.play("--pdn kept.pdn --side second", "");
    assert!(place.read("kept.pdn").starts_with(&finished));
    assert_eq!(place.lengths("kept.pdn"), [2, 1]);
}

#[test]
fn saving_never_harms_what_a_file_holds() {
    let place = Place::new();
    let others = "[Event \"Old\"]\r\n1. 11-15 (1. 9-13) (1. 9-14) 22-18 *";
    place.write("old games.pdn", others);
    place.write("notes.txt", "Buy milk & eggs");
    place.write("wide.pdn", b"\xff\xfe*\0");
    let input =
        "save \"old games.pdn\"\n11-15\nsave\nsave notes.txt\nsave wide.pdn\nsave no/where\n";
    let output = place.play("", input);
    assert_in_order(
        &output,
        &["Saved", "Saved", "other than games", "UTF-16", "cannot save to no/where"],
    );
    assert!(place.read("old games.pdn").starts_with(others));
    assert_eq!(place.lengths("old games.pdn"), [2, 2]);
    assert_eq!(place.read("notes.txt"), "Buy milk & eggs");

    place.write("data.json", "{}");
    assert_in_order(&place.play("", "save data.json\n"), &["other than games"]);

    place.write("theirs.pdn", others);
    place.play("--pdn theirs.pdn", "moves\n");
    assert_eq!(place.read("theirs.pdn"), others);
    place.play("--pdn theirs.pdn", "15x22\n");
    assert_eq!(place.lengths("theirs.pdn"), [2, 4]);
}

#[test]
fn wrong_input_is_named_with_status_2() {
    let place = Place::new();
    place.write("broken.safetensors", "not a model");
    place.write("bad.pdn", "1. 11-15 22-18 2. 9-13 *");
    place.write("bad.toml", "game = \"english\"\n[rules]\nsize = 99");
    for (arguments, cause) in [
        ("englsh", "did you mean `english`?"),
        ("hub runs/nothing", "runs/nothing"),
        ("broken.safetensors", "broken.safetensors"),
        ("bad.toml", "bad.toml: rules.size"),
        ("--fen B:W33:B1", "square 33 is off the board"),
        ("english --pdn bad.pdn", "you must capture"),
        ("--pdn no/where.pdn", "no/where.pdn"),
        ("--time 5", "such as 500ms"),
        ("--search deep", "use mcts"),
    ] {
        let (status, output, errors) = place.run(arguments, "");
        assert_eq!((status, output.as_str()), (2, ""), "{arguments}");
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for (arguments, input) in [("", "help\n"), ("hub", "hub\n")] {
        let place = Place::new();
        let mut child = place.spawn(arguments);
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_model_brings_its_own_game() {
    let place = Place::with_model("italian");
    for arguments in ["run", "run/model.safetensors --search mcts", "run --search alphabeta"] {
        let output = place.play(arguments, "21-18\n");
        assert_in_order(&output, &["Italian draughts, against the model run", "Black plays"]);
    }
}

#[test]
fn the_engine_names_its_model_and_the_variants_it_can_play() {
    let place = Place::with_model("frisian");
    let greeting = |arguments| place.play(arguments, "hub\n");
    assert_in_order(&greeting("hub run"), &["model=run\n", "values=frisian\n", "wait"]);
    assert_in_order(&greeting("hub"), &["model=none\n", "values=\"english normal frisian\""]);
    assert!(greeting("hub russian").ends_with("game=russian model=none\nwait\n"));
}

#[test]
fn the_engine_plays_whole_games_for_a_client() {
    let place = Place::with_model("english");
    let run = place.path().join("run");
    let model = |search| ("english", format!("'{}' --search {search}", run.display()));
    let baselines = GAMES.iter().map(|entry| (entry.name, entry.name.to_owned()));
    let mut level = Level::default();
    level.nodes = Some(50);
    for (name, arguments) in baselines.chain(["mcts", "alphabeta"].map(model)) {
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

#[test]
fn burn_is_not_among_the_dependencies() {
    let arguments = "tree --offline --package crownhead-play --edges normal,build --prefix none";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    assert!(tree.contains("crownhead-net"), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(!tree.lines().any(|package| package.starts_with("burn")), "{tree}");
}
