use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_net::{Encoding, Inference, Model, Network, Widths};
use crownhead_rules::booklet::InARow;
use crownhead_rules::{AnyGame, GAMES, Outcome, Side, with_game};
use crownhead_selfplay::Settings;

use super::*;

/// A round of two jobs, and the second one's ticket and games.
fn round<G: Encoding>(game: &G) -> (Intake, Ticket, Yield) {
    let mut settings = Settings::default();
    (settings.simulations, settings.endgame_share) = (2, 0.3);
    let intake = Intake::new("run", 7, 3, b"model", &[1, 2].map(|it| Job::new(it, 6, settings)));
    let Order { ticket, job, .. } = wire::open(&intake.missing(1).1[1]).unwrap();
    let network = Network::new(&Model::untrained(game, Widths::default(), 1), game).unwrap();
    let harvest = job.play(game, &mut Inference::new(Arc::new(network)), &AtomicBool::new(false));
    (intake, ticket, Yield { busy_microseconds: 5, harvest: harvest.unwrap() })
}

fn deliveries<G: Game>(intake: &mut Intake, game: &G, parts: &[Part]) -> Vec<Delivery> {
    parts.iter().filter_map(|part| intake.receive(game, &wire::seal(part)).unwrap()).collect()
}

#[test]
fn honest_games_pass_in_every_game_and_count_once() {
    for entry in GAMES {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            let (mut intake, ticket, played) = round(game);
            let twice = [1, 2].map(|worker| played.parts(&ticket, worker, 1 << 19)).concat();
            let [delivery] = &deliveries(&mut intake, game, &twice)[..] else { panic!() };
            assert_eq!((delivery.job, &delivery.harvest), (1, &played.harvest));
            assert_eq!(intake.missing(1).1.len(), 1);
        });
    }
}

#[test]
fn a_large_result_comes_in_parts_and_needs_them_all() {
    let game = InARow::tic_tac_toe();
    let (mut intake, ticket, played) = round(&game);
    let [mut first, second] = [1, 2].map(|worker| played.parts(&ticket, worker, 50));
    first.remove(2);
    assert!(deliveries(&mut intake, &game, &first).is_empty());
    assert!(deliveries(&mut intake, &game, &second[..2]).is_empty());
    let mixed: Vec<_> = [&second[..3], &first[..], &second[3..]].concat();
    assert_eq!(deliveries(&mut intake, &game, &mixed)[0].harvest, played.harvest);
}

#[test]
fn a_result_of_an_earlier_round_or_start_is_dropped_quietly() {
    let game = InARow::tic_tac_toe();
    let (mut intake, ticket, played) = round(&game);
    for late in [Ticket { round: 2, model: 0, ..ticket.clone() }, Ticket { trainer: 6, ..ticket }] {
        assert!(deliveries(&mut intake, &game, &played.parts(&late, 1, 1 << 19)).is_empty());
    }
    assert_eq!(intake.missing(1).1.len(), 2);
}

#[test]
fn a_faulty_result_is_set_aside_and_its_job_stays_open() {
    let game = InARow::tic_tac_toe();
    let refused = |spoil: fn(&mut Ticket, &mut Harvest), mangle: fn(&mut Part), words: &str| {
        let (mut intake, mut ticket, mut played) = round(&game);
        let honest = played.parts(&ticket, 2, 1 << 19);
        spoil(&mut ticket, &mut played.harvest);
        let mut part = played.parts(&ticket, 1, 1 << 19).remove(0);
        mangle(&mut part);
        let fault = intake.receive(&game, &wire::seal(&part)).unwrap_err();
        assert!(fault.worker == Some(1) && fault.reason.contains(words), "{fault:?}");
        assert_eq!(deliveries(&mut intake, &game, &honest).len(), 1);
    };
    let spoilt = |spoil, words| refused(spoil, |_| {}, words);
    spoilt(|ticket, _| ticket.run = "other".to_owned(), "another run");
    spoilt(|ticket, _| ticket.model ^= 1, "another model");
    spoilt(|ticket, _| ticket.job = 2, "never posted");
    spoilt(|ticket, _| ticket.round += 1, "never posted");
    spoilt(|_, harvest| harvest.games.truncate(5), "5 games");
    spoilt(|_, harvest| harvest.games[0].plies[0].played = 9, "ply 1");
    spoilt(|_, harvest| harvest.games[0].start = Some("nonsense".to_owned()), "not valid");
    spoilt(|_, harvest| harvest.games[0].cut_short ^= true, "result");
    spoilt(|_, harvest| harvest.tally.entropy = f64::NAN, "counts");
    spoilt(|_, harvest| harvest.tally.searches = u64::MAX, "counts");
    let all_won = |_: &mut Ticket, harvest: &mut Harvest| {
        harvest.games.iter_mut().for_each(|game| game.outcome = Outcome::Win(Side::White));
    };
    spoilt(all_won, "result");
    let sure_of_both = |_: &mut Ticket, harvest: &mut Harvest| {
        let last = harvest.games[0].plies.iter_mut().rev().find_map(|ply| ply.search.as_mut());
        let search = last.unwrap();
        let (policy, certain) = (search.policy(), [251, 255, 255].repeat(4));
        *search = wire::decode(&[&[policy.len() as u8], policy, &certain].concat()).unwrap();
    };
    spoilt(sure_of_both, "chances");
    refused(|_, _| {}, |part| part.total = usize::MAX, "32 MiB");
    refused(|_, _| {}, |part| part.bytes.push(0), "malformed");
}

#[test]
fn the_last_two_jobs_for_each_thread_are_not_early() {
    let intake = Intake::new("run", 7, 3, b"model", &[Job::new(1, 6, Settings::default()); 5]);
    let early = |threads| -> Vec<_> {
        let orders = intake.missing(threads).1;
        orders.iter().map(|order| wire::open::<Order>(order).unwrap().is_early).collect()
    };
    assert_eq!(early(1), [true, true, true, false, false]);
    assert_eq!(early(2), [true, false, false, false, false]);
    assert_eq!([early(0), early(3)], [[false; 5]; 2]);
}
