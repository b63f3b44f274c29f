//! Players, openings and matches, through the library.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_arena::statistics::{Decision, Sprt};
use crownhead_arena::{Arena, Openings, Player, PlayerSpec, Results, SearchOptions};
use crownhead_net::{Model, Network, Widths};
use crownhead_rules::other_games::{FoxAndGeese, InARow};
use crownhead_rules::{AnyGame, GAMES, Game, History, Random, Side, fen, notation, with_game};
use crownhead_search::{Limits, Playable, baseline};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn english() -> AnyGame {
    AnyGame::named("english").unwrap()
}

fn players<G: Playable>(game: &G, texts: [&str; 2]) -> [Player<G>; 2] {
    texts.map(|text| Player::parse(text, game).unwrap())
}

fn refusal(text: &str) -> String {
    text.parse::<PlayerSpec>().unwrap_err().to_string()
}

#[test]
fn wrong_players_are_explained() {
    for (text, expected) in [
        ("alfabeta,depth=3", "did you mean `alphabeta`?"),
        ("", "there is no player"),
        ("runs/none,sims=4", "no model file or run folder `runs/none`"),
        ("rollout,sim=5", "did you mean `sims`?"),
        ("rollout,depth=5", "`depth` does not apply to `rollout`"),
        ("random,time=1s", "takes no options"),
        ("alphabeta,depth=0", "from 1 to 64"),
        ("alphabeta,depth=2,depth=3", "given twice"),
        ("alphabeta,depth", "needs a value"),
        ("alphabeta,time=20", "needs its unit"),
        ("alphabeta,clock=60+1", "as in 5m, 60s+0.5s or 75/5m"),
        ("alphabeta,clock=0/5m", "as in 5m"),
        ("dxp,address=localhost:27531", "needs an address and a clock"),
        ("dxp,address=localhost:27531,clock=1m+1s", "has no increment"),
        ("dxp,address=localhost:27531,clock=10s", "from .01 to 999: try 9.6s"),
        ("alphabeta,name=Ann", "no option `name`: the options are search, sims, nodes, depth,"),
        ("xyz", "run folder `xyz`. The players are random,"),
        ("hub,time=20ms", "needs the engine's command"),
        ("hub,cmd=engine,tme=20ms", "did you mean `time`?"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
    for text in ["search=policy,sims=4", "search=mcts,depth=3", "sims=4,depth=3", "search=best"] {
        assert!(text.parse::<SearchOptions>().is_err(), "{text}");
    }
    for text in [
        "Random",
        "dxp,address=localhost:27531,clock=75/30s",
        "rollout,clock=40/1m+0.01s",
        "alphabeta, depth = 3,",
        "hub,cmd=e --x 'a,b=1' c,d,time=1s",
    ] {
        assert!(text.parse::<PlayerSpec>().is_ok(), "{text}");
    }
}

#[test]
fn a_model_is_found_under_any_path_and_keeps_to_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let game = InARow::tic_tac_toe();
    let run = folder.path().join("my run,lr=3");
    fs::create_dir(&run).unwrap();
    let model = Model::untrained(&game, Widths::default(), 1);
    fs::write(run.join(Model::FILE_NAME), model.to_bytes()).unwrap();
    for options in ["", ",search=policy", ",depth=2,time=1s"] {
        let spec: PlayerSpec = format!("{}{options}", run.display()).parse().unwrap();
        assert_eq!(spec.model(), Some(&model));
        assert!(Player::new(&spec, &game).is_ok());
        assert!(Player::new(&spec, &InARow::goban()).is_err());
    }
}

#[test]
fn every_game_has_different_undecided_openings() {
    for entry in GAMES {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            let openings = Openings::generate(game, 60, 1);
            let ends: HashSet<_> =
                openings.lines().iter().map(|line| game.key(line.position())).collect();
            assert_eq!(ends.len(), 60, "{}", entry.name);
            for line in openings.lines() {
                let result = baseline(game).search(line, &Limits::depth(2), &mut Random::new(1));
                assert_eq!(result.unwrap().proven_plies, None, "{}", entry.name);
            }
        });
    }
}

#[test]
fn english_openings_give_no_man_away() {
    with_game!(&english(), game => {
        let mut searcher = baseline(game);
        let mut value = |line: &_| {
            searcher.search(line, &Limits::depth(8), &mut Random::new(1)).unwrap().value.abs()
        };
        let a_man_down = fen::read(game, "B:W21-32:B2-12").unwrap();
        let man = value(&History::new(game, a_man_down));
        let openings = Openings::generate(game, 100, 1);
        let lopsided = openings.lines().iter().filter(|line| value(line) > man * 0.75).count();
        assert!(lopsided <= 3, "{lopsided}");
    });
}

#[test]
fn a_small_game_runs_out_of_openings_and_the_match_goes_on() {
    let game = InARow::tic_tac_toe();
    let openings = Openings::generate(&game, 5000, 1);
    assert!((100..1200).contains(&openings.lines().len()), "{}", openings.lines().len());
    let arena = Arena::new(&game, openings).with_games(3001);
    let tally = arena.play(players(&game, ["random", "random"]).each_ref()).unwrap();
    assert_eq!(tally.games(), 3002);
}

#[test]
fn a_match_is_the_same_on_any_number_of_threads() {
    with_game!(&english(), game => {
        let network = Network::new(&Model::untrained(game, Widths::default(), 1), game).unwrap();
        let options = "search=mcts,sims=20".parse().unwrap();
        let first = Player::network("untrained", game, Arc::new(network), &options);
        let second = Player::parse("alphabeta,depth=3", game).unwrap();
        let play = |threads, seed| on_threads(threads, || {
            let sprt = Sprt::new(0.0, 50.0).unwrap();
            let openings = Openings::generate(game, 200, seed);
            let arena = Arena::new(game, openings).with_seed(seed).with_sprt(sprt);
            let mut games = Vec::new();
            let tally = arena.play_watched([&first, &second], &mut |played, _| {
                games.push((played.number, played.history.keys().to_vec()));
            }).unwrap();
            assert_eq!(sprt.decide(&tally.pairs()), Some(Decision::H0));
            assert!(tally.games() < 200 && tally.distinct_games() == tally.games());
            games
        });
        let games = play(1, 1);
        assert!(games == play(3, 1) && games != play(3, 2));
    });
}

#[test]
fn colours_are_swapped_and_repeats_are_noticed() {
    let game = FoxAndGeese::default();
    let arena = Arena::new(&game, Openings::starts(&game));
    let tally = arena.play(players(&game, ["perfect", "perfect"]).each_ref()).unwrap();
    assert_eq!(tally.results_as(FoxAndGeese::GEESE), Results { wins: 8, draws: 0, losses: 0 });
    assert_eq!(tally.results_as(FoxAndGeese::FOX), Results { wins: 0, draws: 0, losses: 8 });
    assert_eq!(tally.pair_counts(), [0, 0, 8, 0, 0]);

    let game = InARow::tic_tac_toe();
    let network = Network::new(&Model::untrained(&game, Widths::default(), 1), &game).unwrap();
    let policy =
        Player::network("policy", &game, Arc::new(network), &"search=policy".parse().unwrap());
    let tally =
        Arena::new(&game, Openings::starts(&game)).with_games(40).play([&policy; 2]).unwrap();
    assert!(tally.distinct_games() == 1 && tally.warning_of_repeats(["a", "b"]).is_some());
    assert_eq!(tally.results_as(Side::Black).games(), 20);
}

#[test]
fn a_network_is_refused_a_constant_of_another_search() {
    let game = InARow::tic_tac_toe();
    let network = Network::new(&Model::untrained(&game, Widths::default(), 1), &game).unwrap();
    let options = "param.razoring=1".parse().unwrap();
    let player = Player::network("mcts", &game, Arc::new(network), &options);
    let error = Arena::new(&game, Openings::starts(&game)).play([&player; 2]).unwrap_err();
    assert!(error.to_string().contains("a constant of search=alphabeta"), "{error}");
}

#[test]
fn a_repeated_game_is_no_further_evidence() {
    with_game!(&english(), game => {
        let players = players(game, ["english,nodes=2000", "english,search=policy"]);
        let sprt = Sprt::new(0.0, 100.0).unwrap();
        let arena = |games| Arena::new(game, Openings::starts(game)).with_games(games).with_sprt(sprt);
        let [once, often] = [2, 100].map(|games| arena(games).play(players.each_ref()).unwrap());
        assert_eq!((often.games(), often.distinct_games()), (100, 2));
        assert!(often.score().value > 0.5 && often.score().value == once.score().value);
        assert!((often.score().margin() - once.score().margin()).abs() < 1e-9);
        assert!((sprt.llr(&often.pairs()) - sprt.llr(&once.pairs())).abs() < 1e-9);
        let [once, often] = [2, 100].map(|games| {
            let tournament = arena(games).round_robin(&players, &mut |_, _| {}).unwrap();
            tournament.ratings(Some(1)).unwrap()[0]
        });
        assert!((often.low - once.low).abs() < 1e-6 && (often.high - once.high).abs() < 1e-6);
    });
}

#[test]
fn a_flag_stops_a_match_at_a_whole_pair() {
    let game = InARow::tic_tac_toe();
    let stop = Arc::new(AtomicBool::new(false));
    let arena = Arena::new(&game, Openings::starts(&game)).with_games(1000).with_stop(stop.clone());
    let players = players(&game, ["random", "random"]);
    let tally = on_threads(1, || {
        arena.play_watched(players.each_ref(), &mut |played, _| {
            stop.fetch_or(played.number == 5, Ordering::Relaxed);
        })
    });
    assert_eq!(tally.unwrap().games(), 6);
}

#[test]
fn a_round_robin_ranks_by_depth() {
    with_game!(&english(), game => {
        let players = ["alphabeta,depth=1", "alphabeta,depth=4", "random"]
            .map(|text| Player::parse(text, game).unwrap());
        let arena = Arena::new(game, Openings::generate(game, 20, 1));
        let tournament = arena.round_robin(&players, &mut |_, _| {}).unwrap();
        let ratings = tournament.ratings(Some(0)).unwrap();
        assert!(ratings[1].low > 0.0 && ratings[2].high < 0.0, "{ratings:?}");
        let results = tournament.results(2);
        assert!(results.games() == 80 && results.losses > 60, "{results}");
    });
}

fn read_openings(bytes: &[u8]) -> Result<Vec<String>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    with_game!(&english(), game => {
        let openings = Openings::read(game, &file, None).map_err(|error| error.to_string())?;
        Ok(openings.lines().iter().map(|line| fen::write(game, line.position())).collect())
    })
}

#[test]
fn openings_are_read_however_they_are_saved() {
    let expected = ["W:W21,22:B1,9", "B:W18,21:B1,5"].map(str::to_owned).to_vec();
    let fens = "# Two\r\nW:W21,22:B1,9 % first\r\n\r\n\"B:W18,21:B1,5.\"";
    let pdn = "[FEN \"B:W21,22:B1,5\"]\n1. 5-9 {B: plays} *\n\n[FEN \"W:W21,22:B1,5\"]\n22-18 *";
    for text in [fens, pdn, &fens.replace('\n', "")] {
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
            assert_eq!(read_openings(bytes), Ok(expected.clone()), "{text}");
        }
    }
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    for (text, expected) in [
        ("", "neither a PDN game nor a FEN"),
        ("B:W21:B1\n\nB:W33:B1", "line 3: "),
        ("My openings\nB:W21:B1", "start a comment with #"),
        ("B:W21:B1\nB:W21:B", "line 2: this game is over"),
        ("11-15 *\n11-15 22-18 9-13 *", "game 2, line 2: "),
    ] {
        let error = read_openings(text.as_bytes()).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_players_own_stop_ends_its_searches_in_a_match() {
    with_game!(&english(), game => {
        let endless = Limits { stops: vec![Arc::new(AtomicBool::new(true))], ..Limits::default() };
        let own = game.clone();
        let player = Player::searching("hurried", endless, move || baseline(&own));
        let arena = Arena::new(game, Openings::starts(game)).with_games(2);
        let Results { wins, draws, losses, .. } = arena.play([&player, &player]).unwrap().results();
        assert_eq!(wins + draws + losses, 2);
    });
}

#[test]
fn a_drawn_opening_gives_no_man_away_by_a_forced_exchange() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        for seed in 0..300 {
            let line = Openings::draw(game, game.start(), 3, &mut Random::new(seed)).unwrap();
            let names = notation::write_line(game, &game.start(), line.moves()).join(" ");
            assert!(!["12-16 22-17 10-14", "12-16 21-17 10-14"].contains(&&*names), "seed {seed}");
        }
    });
}
