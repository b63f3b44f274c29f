//! Configs as people save them, and as they get them wrong.

use crownhead_rules::GAMES;

use crate::common::{TestDir, says};

/// The config as `init` prints it, with every setting written out.
fn init_output(dir: &TestDir, config: impl AsRef<[u8]>) -> String {
    dir.write("ma config à moi.toml", config);
    dir.run("init ma~config~à~moi.toml", 0).0
}

#[test]
fn the_shipped_configs_are_the_defaults() {
    let dir = TestDir::with_configs();
    let shipped = |name: &str| {
        let path = format!("{}/../../configs/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
    };
    for game in GAMES {
        let (defaults, _) = dir.run(&format!("init {}", game.name), 0);
        assert_eq!(init_output(&dir, shipped(game.name)), defaults);
    }
    says(&init_output(&dir, shipped("checkers-6x6")), &["size = 6", "rows = 2"]);
}

#[test]
fn what_init_prints_reads_back_the_same() {
    let dir = TestDir::with_configs();
    for game in GAMES {
        let (config, _) = dir.run(&format!("init {}", game.name), 0);
        assert_eq!(init_output(&dir, &config), config);
    }
    let variant = "[rules]\nbase = 'russian'\nsize = 10\n[run]\ngames = 5\nseed = '18446744073709551615'\n\
        start_from = 'C:\\runs\\\"été\"'\n[storage]\ndisk_limit = '1GiB'\nsave_every = 0.25";
    let config = init_output(&dir, variant);
    says(&config, &["size = 10", "flying_kings = true", "games = 5", "= 1073741824", "\"250ms\""]);
    assert_eq!(init_output(&dir, &config), config);
}

#[test]
fn a_config_reads_the_same_however_it_is_saved() {
    let dir = TestDir::with_configs();
    let clean = "game = \"english\"\n[run]\nstart_from = \"runs/été\"\n[search]\nroot = \"puct\"\n";
    let expected = init_output(&dir, clean);
    says(&expected, &["runs/été", "root = \"puct\""]);
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 6] = [
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.chars().map(|latin| latin as u8).collect(),
        clean.replace('\n', "\r").into(),
        "Game = 'Checkers'\nRUN.Start-From = 'runs/été'\n[Search]\nROOT = 'PUCT'".into(),
    ];
    for config in saved {
        assert_eq!(init_output(&dir, config), expected);
    }
}

#[test]
fn times_are_read_as_people_write_them() {
    let dir = TestDir::with_configs();
    for (meant, spellings) in [
        ("10m", ["'10m'", "600", "'600'", "'10M'", "'10 minutes'"]),
        ("1h30m", ["'1h30m'", "5400.0", "'1.5h'", "'1H 30M'", "'90min'"]),
    ] {
        for time in spellings {
            let config = init_output(&dir, format!("game = 'english'\n[run]\ntime = {time}"));
            says(&config, &[&format!("\ntime = \"{meant}\"\n")]);
        }
    }
}

#[test]
fn a_fault_is_refused_with_its_line_its_key_and_the_remedy() {
    let dir = TestDir::with_configs();
    for (lines, message) in [
        (
            "[learner]\nlerning_rate = 1",
            "learner.lerning_rate: there is no such key: did you mean learner.learning_rate?",
        ),
        (
            "[search]\nbatch_size = 64",
            "search.batch_size: there is no such key: did you mean learner.batch_size?",
        ),
        ("[learner]\nlambda = 1.5", "learner.lambda: 1.5 is out of range: use 0 to 1"),
        ("[learner]\nlambda = nan", "learner.lambda: NaN is out of range"),
        ("[learner]\nbatch_size = -1", "learner.batch_size: -1 is out of range"),
        ("[learner]\nbatch_size = 'many'", "learner.batch_size: `many` is not a whole number"),
        ("[network]\nhidden = 100", "network.hidden: 100 is out of range: use a multiple of 128"),
        ("[search]\nroot = 'best'", "search.root: there is no `best`, expected `gumbel` or `puct`"),
        ("[run]\ntime = 'soon'", "run.time: `soon` is not a time such as 10m"),
        ("[run]\ngames = 0", "run.games: the budget must be more than 0"),
        ("run.time = 5\nrun.games = 5", "run.games: give run.time or run.games, not both"),
        ("run.seed = 5\nRun.Seed = 6", "run.seed: this key is given twice"),
        ("[progress]\nplayer = 'sims=lots'", "progress.player: "),
        ("[rules]\nsize = 14", "rules.size: 14 is out of range: use 6 to 12"),
        ("rules.size = 6\nrules.rows = 3", "rules.rows: 3 rows do not fit"),
        (
            "rules.goal = 'first-king'\nrules.flying_kings = true",
            "rules.flying_kings: this needs kings",
        ),
        ("[run]\nseed = = 1", ""),
    ] {
        dir.write("bad.toml", format!("game = 'english'\n{lines}\n"));
        dir.refuses("train bad.toml", &[&format!("bad.toml, line 3: {message}")]);
    }
}

#[test]
fn faults_of_the_command_line_and_of_the_whole_file_are_refused() {
    let dir = TestDir::with_configs();
    dir.write("empty.toml", "");
    dir.write("huge.toml", "#".repeat(2 << 20));
    dir.write("deep.toml", format!("game = {}", "[".repeat(100_000)));
    for (arguments, message) in [
        ("englsh", "did you mean `english`?"),
        ("missing.toml", "missing.toml: cannot read the config"),
        ("empty.toml", "no game is named"),
        ("huge.toml", "at most 1 MB"),
        ("deep.toml", "deep.toml, line 1"),
        ("english --set search.simulatons=9", "did you mean search.simulations?"),
        ("english --set search.simulations", "should be table.key=value"),
        ("english --time 5x", "`5x` is not a time"),
        ("english --time 5m --games 9", "cannot be used with"),
        ("english --threads 0", "--threads"),
        ("goban --set rules.size=6", "goban is not a draughts game"),
    ] {
        dir.refuses(&format!("train {arguments}"), &[message]);
    }
}
