//! Tests of which results the collector accepts, ignores and rejects.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_net::{Encoding, Inference, Model, Network, Widths};
use crownhead_rules::other_games::InARow;
use crownhead_rules::{AnyGame, GAMES, Outcome, Side, with_game};
use crownhead_selfplay::{InnerNode, SearchSettings, SearchTargets, SelfPlaySettings};

use super::*;

/// A round of two jobs, and the second one's id and games.
fn round<G: Encoding>(game: &G) -> (Collector, JobId, JobResult) {
    let search =
        SearchSettings { simulations: 8, candidates: 2, inner_nodes: 1, ..Default::default() };
    let settings = SelfPlaySettings { endgame_share: 0.3, ..Default::default() };
    let collector =
        Collector::new("run", 7, 3, b"model", &[1, 2].map(|it| Job::new(it, 6, search, settings)));
    let JobRequest { id, job, .. } = wire::open(&collector.missing(1).1[1]).unwrap();
    let network = Network::new(&Model::untrained(game, Widths::default(), 1), game).unwrap();
    let output = job.play(game, &mut Inference::new(Arc::new(network)), &AtomicBool::new(false));
    (collector, id, JobResult { busy_microseconds: 5, output: output.unwrap() })
}

fn deliveries<G: Game>(
    collector: &mut Collector,
    game: &G,
    parts: &[ResultPart],
) -> Vec<FinishedJob> {
    parts.iter().filter_map(|part| collector.receive(game, &wire::seal(part)).unwrap()).collect()
}

#[test]
fn honest_games_pass_in_every_game_and_count_once() {
    for entry in GAMES {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            let (mut collector, id, played) = round(game);
            let twice = [1, 2].map(|worker| played.parts(&id, worker, 1 << 19)).concat();
            let [delivery] = &deliveries(&mut collector, game, &twice)[..] else { panic!() };
            assert_eq!((delivery.job, &delivery.output), (1, &played.output));
            assert_eq!(collector.missing(1).1.len(), 1);
        });
    }
}

#[test]
fn a_large_result_comes_in_parts_and_needs_them_all() {
    let game = InARow::tic_tac_toe();
    let (mut collector, id, played) = round(&game);
    let [mut first, second] = [1, 2].map(|worker| played.parts(&id, worker, 50));
    first.remove(2);
    assert!(deliveries(&mut collector, &game, &first).is_empty());
    assert!(deliveries(&mut collector, &game, &second[..2]).is_empty());
    let mixed: Vec<_> = [&second[..3], &first[..], &second[3..]].concat();
    assert_eq!(deliveries(&mut collector, &game, &mixed)[0].output, played.output);
}

#[test]
fn a_result_of_an_earlier_round_or_start_is_dropped_quietly() {
    let game = InARow::tic_tac_toe();
    let (mut collector, id, played) = round(&game);
    for late in [JobId { round: 2, model: 0, ..id.clone() }, JobId { trainer: 6, ..id }] {
        assert!(deliveries(&mut collector, &game, &played.parts(&late, 1, 1 << 19)).is_empty());
    }
    assert_eq!(collector.missing(1).1.len(), 2);
}

#[test]
fn a_faulty_result_is_set_aside_and_its_job_stays_open() {
    let game = InARow::tic_tac_toe();
    let refused =
        |spoil: fn(&mut JobId, &mut JobOutput), mangle: fn(&mut ResultPart), words: &str| {
            let (mut collector, mut id, mut played) = round(&game);
            let honest = played.parts(&id, 2, 1 << 19);
            spoil(&mut id, &mut played.output);
            let mut part = played.parts(&id, 1, 1 << 19).remove(0);
            mangle(&mut part);
            let rejected = collector.receive(&game, &wire::seal(&part)).unwrap_err();
            assert!(rejected.worker == Some(1) && rejected.reason.contains(words), "{rejected:?}");
            assert_eq!(deliveries(&mut collector, &game, &honest).len(), 1);
        };
    let spoilt = |spoil, words| refused(spoil, |_| {}, words);
    spoilt(|id, _| id.run = "other".to_owned(), "another run");
    spoilt(|id, _| id.model ^= 1, "another model");
    spoilt(|id, _| id.job = 2, "never posted");
    spoilt(|id, _| id.round += 1, "never posted");
    spoilt(|_, output| output.games.truncate(5), "5 games");
    spoilt(|_, output| output.games[0].plies[0].played = 9, "ply 1");
    spoilt(|_, output| output.games[0].start = Some("nonsense".to_owned()), "not valid");
    spoilt(|_, output| output.games[0].cut_short ^= true, "result");
    spoilt(|_, output| output.counts.entropy = f64::NAN, "counts");
    spoilt(|_, output| output.counts.searches = u64::MAX, "counts");
    let all_won = |_: &mut JobId, output: &mut JobOutput| {
        output.games.iter_mut().for_each(|game| game.outcome = Outcome::Win(Side::White));
    };
    spoilt(all_won, "result");
    fn last_search(output: &mut JobOutput) -> &mut SearchTargets {
        output.games[0].plies.iter_mut().rev().find_map(|ply| ply.search.as_mut()).unwrap()
    }
    spoilt(|_, output| last_search(output).packed_search_wdl = [u16::MAX; 2], "chances");
    let off_the_board = |_: &mut JobId, output: &mut JobOutput| {
        last_search(output).inner_nodes.push(InnerNode { line: vec![9], packed_wdl: [0; 2] });
    };
    spoilt(off_the_board, "inner node");
    refused(|_, _| {}, |part| part.total = usize::MAX, "32 MiB");
    refused(|_, _| {}, |part| part.bytes.push(0), "malformed");
}

#[test]
fn the_last_two_jobs_for_each_thread_are_not_early() {
    let jobs = [Job::new(1, 6, Default::default(), Default::default()); 5];
    let collector = Collector::new("run", 7, 3, b"model", &jobs);
    let early = |threads| -> Vec<_> {
        let requests = collector.missing(threads).1;
        requests.iter().map(|request| wire::open::<JobRequest>(request).unwrap().is_early).collect()
    };
    assert_eq!(early(1), [true, true, true, false, false]);
    assert_eq!(early(2), [true, false, false, false, false]);
    assert_eq!([early(0), early(3)], [[false; 5]; 2]);
}
