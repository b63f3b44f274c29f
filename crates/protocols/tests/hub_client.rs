//! The client against engines that misbehave, each a few lines of shell.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crownhead_protocols::{Client, EngineError, HubLevel, Timeouts};
use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::other_games::FoxAndGeese;
use crownhead_rules::{AnyGame, Game, History, notation, with_game};
use tempfile::TempDir;

/// An engine that starts a child, notes both process ids, and runs `on_go` for each `go`.
fn engine(folder: &Path, on_go: &str) -> String {
    let script = format!(
        r#"cd "$(dirname "$0")"
        sleep 600 >/dev/null 2>&1 &
        echo $$ $! >>ids
        while read -r word rest; do
            echo "$word $rest" >>heard
            case $word in
                hub) echo 'a "banner'; echo 'id name="Old Timer" version=2'; echo wait ;;
                init) echo ready ;;
                go) {on_go} ;;
            esac
        done"#
    );
    fs::write(folder.join("an engine"), script).unwrap();
    format!("sh '{}/an engine'", folder.display())
}

fn start(command: &str) -> Result<Client<FoxAndGeese>, EngineError> {
    Client::start(command, &FoxAndGeese::default(), Timeouts::default())
}

fn first_move(client: &mut Client<FoxAndGeese>) -> Result<String, EngineError> {
    let game = FoxAndGeese::default();
    let level = HubLevel { depth: Some(3), ..HubLevel::default() };
    let played = client.best_move(&History::new(&game, game.start()), &level)?;
    Ok(notation::write(&game, &game.start(), played))
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(30), "never true: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn assert_all_ended(folder: &Path) {
    for id in fs::read_to_string(folder.join("ids")).unwrap().split_whitespace() {
        eventually("the process has ended", || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
            matches!(state.trim_ascii(), [] | [b'Z', ..])
        });
    }
}

#[test]
fn an_engine_is_greeted_asked_and_sent_away() {
    let folder = TempDir::new().unwrap();
    let mut client =
        start(&engine(folder.path(), "echo info depth=1; echo done move=2-6")).unwrap();
    assert_eq!(client.name(), "Old Timer 2");
    client.new_game().unwrap();
    assert_eq!(first_move(&mut client).unwrap(), "2-6");
    drop(client);
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    let position = format!("BeB{}wwww", "e".repeat(26));
    let expected = format!("hub \ninit \nnew-game \npos pos={position}\nlevel depth=3\ngo think\n");
    assert!(heard.starts_with(&expected), "{heard}");
    assert_all_ended(folder.path());
}

#[test]
fn each_fault_is_named_and_the_engine_restarted() {
    for (fault, message) in [
        ("echo out of cheese >&2; exit 3", "crashed (exit status: 3); it said: out of cheese"),
        ("exec >&-; sleep 600", "closed its output"),
        ("echo done move=2-10", "moved illegally in B:W29,30,31,32:BK2: `2-10` is not legal"),
        ("echo 'error message=\"no idea\"'; echo done", "has no move; it said: no idea"),
        ("cat /dev/zero", "flooded its output"),
        ("yes \"info pv=$(printf %01000d 0)\"", "flooded its output"),
    ] {
        let folder = TempDir::new().unwrap();
        let once =
            format!("if mkdir failed 2>/dev/null; then {fault}; else echo done move=2-7; fi");
        let mut client = start(&engine(folder.path(), &once)).unwrap();
        let error = first_move(&mut client).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_all_ended(folder.path());
        assert_eq!(first_move(&mut client).unwrap(), "2-7");
    }
}

#[test]
fn silence_and_endless_chatter_are_both_a_hang() {
    for hang in ["sleep 600", "while sleep 0.01; do echo info; done"] {
        let folder = TempDir::new().unwrap();
        let timeouts = Timeouts { untimed: Duration::from_millis(100), ..Timeouts::default() };
        let command = engine(folder.path(), hang);
        let mut client = Client::start(&command, &FoxAndGeese::default(), timeouts).unwrap();
        assert!(matches!(first_move(&mut client), Err(EngineError::Hung { awaited: "done", .. })));
        assert_all_ended(folder.path());
    }
}

#[test]
fn a_command_that_is_no_engine_is_refused() {
    for (command, message) in [
        ("", "no command"),
        ("sh 'open", "open quote"),
        ("./no-such-engine hub", "`./no-such-engine`"),
        ("true", "crashed"),
    ] {
        let error = start(command).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

/// The test runs itself as the victim, with the engine's folder in this variable.
const VICTIM: &str = "CROWNHEAD_TEST_VICTIM";

#[test]
fn the_engine_ends_when_its_client_is_killed() {
    if let Some(folder) = env::var_os(VICTIM) {
        let mut client = start(&engine(folder.as_ref(), "touch thinking; sleep 600")).unwrap();
        panic!("not killed: {:?}", first_move(&mut client));
    }
    let folder = TempDir::new().unwrap();
    let mut victim = Command::new(env::current_exe().unwrap())
        .arg("the_engine_ends_when_its_client_is_killed")
        .env(VICTIM, folder.path())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    eventually("the engine thinks", || folder.path().join("thinking").exists());
    victim.kill().unwrap();
    victim.wait().unwrap();
    assert_all_ended(folder.path());
}

#[test]
fn an_engine_is_asked_for_the_games_variant_or_refused() {
    let asked = |game: AnyGame, variants: &str| {
        let folder = TempDir::new().unwrap();
        let command = engine(folder.path(), ":");
        let script = folder.path().join("an engine");
        let offer = format!("echo 'param name=variant values=\"{variants}\"'; echo wait");
        fs::write(&script, fs::read_to_string(&script).unwrap().replace("echo wait", &offer))
            .unwrap();
        let started =
            with_game!(&game, game => Client::start(&command, game, Timeouts::default()).map(drop));
        started.map_err(|error| error.to_string())?;
        let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
        Ok(heard.split_once("value=").and_then(|(_, rest)| rest.lines().next()).map(str::to_owned))
    };
    let named = |name| AnyGame::named(name).unwrap();
    let mut losing = Variant::new("international");
    losing.goal = Some(Goal::GiveAway);
    let losing = || AnyGame::from_variant(&losing).unwrap();
    let scan = "normal killer bt frisian losing";
    for (game, variant) in [
        (named("international"), "normal"),
        (named("international-giveaway"), "losing"),
        (named("breakthrough"), "bt"),
        (named("frysk"), "frisian"),
        (losing(), "losing"),
    ] {
        assert_eq!(asked(game, scan), Ok(Some(variant.to_owned())));
    }
    assert_eq!(asked(named("english"), "normal"), Ok(None));
    assert_eq!(asked(named("giveaway"), "giveaway"), Ok(Some("giveaway".to_owned())));
    let mut own = Variant::new("english");
    own.name = Some("frysk".to_owned());
    for (game, variants) in [
        (named("english"), scan),
        (named("giveaway"), ""),
        (losing(), "normal"),
        (losing(), ""),
        (AnyGame::from_variant(&own).unwrap(), "normal frisian frysk"),
    ] {
        let refusal: String = asked(game, variants).unwrap_err();
        assert!(refusal.starts_with("plays normal"), "{refusal}");
    }
}
