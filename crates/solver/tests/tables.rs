//! Checks endgame tables against the rules and against published counts.

mod successors;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES, Game, History, Random, Side, fen, notation, with_game};
use crownhead_solver::{Exact, Solver, TableBuilder, Tables, TablesError};
use rand::RngExt;
use rayon::prelude::*;
use successors::{check, check_sample, position_with, random_position};

fn solve<G: Game>(game: &G, pieces: usize) -> Tables<G> {
    TableBuilder::obtain(game, pieces, None).unwrap()
}

fn draughts_games() -> impl Iterator<Item = AnyGame> {
    let games = GAMES.iter().map(|entry| AnyGame::named(entry.name).unwrap());
    games.filter(|game| with_game!(game, game => Variant::from_game(game).is_some()))
}

fn small(base: &str, change: impl FnOnce(&mut Variant)) -> AnyGame {
    let mut variant = Variant::new(base);
    variant.size = Some(6);
    change(&mut variant);
    AnyGame::from_variant(&variant).unwrap()
}

/// Checks the position with `pieces`, and every position with more pieces on lower squares. Returns
/// how many it checked.
fn check_all<G: Game>(game: &G, tables: &Tables<G>, pieces: &mut Vec<(usize, usize)>) -> u64 {
    let position = position_with(game, pieces, Side::BOTH[pieces.len() % 2]);
    let mut positions = u64::from(position.inspect(|it| check(game, tables, it)).is_some());
    let lowest = if pieces.len() < tables.pieces() { pieces[pieces.len() - 1].0 } else { 0 };
    for piece in 0..4 * lowest {
        pieces.push((piece / 4, piece % 4));
        positions += check_all(game, tables, pieces);
        pieces.pop();
    }
    positions
}

#[test]
fn every_value_of_up_to_three_pieces_follows_from_its_successors() {
    for game in draughts_games() {
        with_game!(&game, game => {
            let tables = solve(game, 3);
            let first_pieces = (0..4 * game.grid().squares().len()).into_par_iter();
            let checked = first_pieces.map(|it| check_all(game, &tables, &mut vec![(it / 4, it % 4)]));
            let counted = tables.stats(2).positions() + tables.stats(3).positions();
            assert_eq!(checked.sum::<u64>(), counted, "{}", game.name());
            assert!(check_sample(game, &tables, 2000) > 0, "{}", game.name());
        });
    }
}

#[test]
fn sampled_values_of_four_pieces_follow_from_their_successors() {
    let bases = ["giveaway", "corner", "russian", "italian", "frisian", "breakthrough"];
    let mut games = Vec::from(bases.map(|base| small(base, |_| {})));
    games.push(small("pool", |variant| variant.compulsory_capture = Some(false)));
    games.push(small("spanish", |variant| variant.size = Some(7)));
    for game in &games {
        with_game!(game, game => assert!(check_sample(game, &solve(game, 4), 10_000) > 0));
    }
}

#[test]
fn the_english_counts_are_those_of_an_independent_solver() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let tables = solve(game, 4);
        let counts = [2, 3, 4].map(|pieces| {
            let stats = tables.stats(pieces);
            (stats.wins, stats.draws, stats.losses, stats.longest_win)
        });
        assert_eq!(counts[0], (716, 2_370, 402, 13));
        assert_eq!(counts[1], (100_250, 8_477, 87_305, 61));
        assert_eq!(counts[2], (2_574_304, 1_717_922, 1_917_090, 109));
    });
}

/// Whether the winner's fastest moves end the game before any count does, whatever the defence.
fn ends_in_time<G: Game>(
    game: &G,
    solver: &Solver<G>,
    position: &G::Position,
    seen: &mut HashSet<String>,
) -> bool {
    let is_winner = solver.value(position).unwrap() > Exact::Draw;
    let moves = if is_winner { solver.best_moves(position).unwrap() } else { game.moves(position) };
    if moves.is_empty() || !seen.insert(format!("{position:?}")) {
        return true;
    }
    !game.is_drawn_by_count(position)
        && moves.into_iter().all(|it| ends_in_time(game, solver, &game.play(position, it), seen))
}

#[test]
fn no_draw_count_spoils_a_certain_result() {
    let short_limit = small("english", |variant| variant.draw_plies = Some(8));
    // Kings that do not fly are too slow for these games' limits on endings.
    let slow = |base| small(base, |variant| variant.flying_kings = Some(false));
    for game in [short_limit, slow("international"), slow("russian"), slow("frisian")] {
        with_game!(&game, game => {
            let tables = solve(game, 4);
            let solver = Solver::from_tables(game, tables.clone());
            let random = &mut Random::new(2);
            let seen = &mut HashSet::new();
            let mut certain = 0;
            let mut spoilt = 0;
            for _ in 0..1500 {
                let Some(mut position) = random_position(game, 4, random) else { continue };
                for _ in 0..random.random_range(0..6) {
                    let moves = game.moves(&position);
                    if !moves.is_empty() {
                        position = game.play(&position, random.pick(&moves));
                    }
                }
                let result = tables.probe(&position).unwrap();
                if result.value == Exact::Draw {
                    assert!(result.is_certain);
                } else if result.is_certain {
                    assert!(ends_in_time(game, &solver, &position, seen), "{position:?}");
                    certain += 1;
                } else if spoilt == 0 {
                    spoilt += u32::from(!ends_in_time(game, &solver, &position, &mut HashSet::new()));
                }
            }
            assert!(certain > 100 && spoilt > 0, "{}: {certain}, {spoilt}", game.name());
        });
    }
}

#[test]
fn a_repetition_makes_a_win_uncertain_and_a_third_draws() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let tables = solve(game, 3);
        let mut history = History::new(game, fen::read(game, "W:WK29,K30:BK1").unwrap());
        let mut results = Vec::new();
        for _ in 0..3 {
            let result = tables.judge(game, &history).unwrap();
            results.push((result.value > Exact::Draw, result.is_certain));
            for text in ["29-25", "1-5", "25-29", "5-1"] {
                history.play(game, notation::read(game, history.position(), text).unwrap());
            }
        }
        assert_eq!(results, [(true, true), (true, false), (false, true)]);
    });
}

fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn only_what_is_missing_or_damaged_is_solved_again() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let cache = tempfile::tempdir().unwrap();
        let builder = || TableBuilder::new(game, 3, Some(cache.path())).unwrap();
        let solved_pieces = || Tables::solved(game, cache.path()).map(|tables| tables.pieces());
        let folder = builder().folder().unwrap().to_owned();
        let all_entries = builder().cost().entries;
        assert_eq!(solved_pieces(), None);
        builder().solve(&|_| {}).unwrap();
        assert_eq!((builder().cost().entries, solved_pieces()), (0, Some(3)));

        let sound = files(&folder);
        let path = folder.join("1m1k-0m1k.table");
        let bytes = fs::read(&path).unwrap();
        let mut flipped = bytes.clone();
        flipped[bytes.len() / 2] ^= 4;
        let of_another = fs::read(folder.join("0m1k-1m1k.table")).unwrap();
        for damaged in [&flipped[..], &bytes[..bytes.len() - 1], &bytes[..20], &[], &of_another] {
            fs::remove_file(&path).unwrap();
            fs::write(&path, damaged).unwrap();
            fs::write(path.with_added_extension("0.unfinished"), "half").unwrap();
            assert_eq!(solved_pieces(), Some(2));
            assert!((1..all_entries / 2).contains(&builder().cost().entries));
            builder().solve(&|_| {}).unwrap();
            assert!(files(&folder) == sound);
        }
    });
}

/// Any change to the files or their folders would leave stored tables unread, or misread.
#[test]
fn the_file_format_is_unchanged() {
    let mut lines = Vec::new();
    for game in draughts_games() {
        let cache = tempfile::tempdir().unwrap();
        with_game!(&game, game => {
            let builder = TableBuilder::new(game, 2, Some(cache.path())).unwrap();
            let folder = builder.folder().unwrap().to_owned();
            builder.solve(&|_| {}).unwrap();
            let bytes = files(&folder).into_iter().flat_map(|(_, bytes)| bytes);
            let sum = bytes.map(u64::from).fold(0, crownhead_rules::mix);
            lines.push(format!("{} {} {sum:016x}", game.name(), folder.file_name().unwrap().display()));
        });
    }
    assert_eq!(lines, Vec::from_iter(include_str!("table_files.txt").lines()));
}

#[test]
fn tables_are_found_by_the_rules_and_not_by_the_name() {
    let folder = |game: AnyGame| {
        with_game!(&game, game => {
            TableBuilder::new(game, 2, Some(Path::new("none"))).unwrap().folder().unwrap().to_owned()
        })
    };
    let plain = folder(small("english", |_| {}));
    assert_eq!(plain, folder(small("english", |variant| variant.name = Some("mine".into()))));
    assert_ne!(plain, folder(small("english", |variant| variant.flying_kings = Some(true))));
}

#[test]
fn what_cannot_be_solved_is_refused_at_once() {
    let refusal = |name, pieces| with_game!(&AnyGame::named(name).unwrap(), game => TableBuilder::new(game, pieces, None).err());
    assert!(matches!(refusal("goban", 3), Some(TablesError::NotDraughts(_))));
    assert!(matches!(refusal("english", 9), Some(TablesError::Pieces(9))));
    assert!(matches!(refusal("gothic", 8), Some(TablesError::TooLarge(6))));
}
