//! A search's reports of progress, and its use of a custom timer.

use std::cell::Cell;
use std::time::Duration;

use crownhead_rules::other_games::Pyramids;
use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Searcher, Timer, baseline, rollout};

type Make = fn(&Pyramids) -> Box<dyn Searcher<Pyramids>>;

#[test]
fn progress_is_what_a_shorter_search_answers_and_changes_nothing() {
    let game = Pyramids::default();
    let history = History::new(&game, game.start());
    let cases: [(Make, Vec<Limits>); 2] = [
        (baseline, [1, 2, 3, 4].map(Limits::depth).into()),
        (rollout, [1024, 2048, 2100].map(Limits::simulations).into()),
    ];
    for (make, stages) in cases {
        let alone = |limits| make(&game).search(&history, limits, &mut Random::new(1)).unwrap();
        let mut reported = Vec::new();
        let last = make(&game).search_with_progress(
            &history,
            stages.last().unwrap(),
            &mut Random::new(1),
            &mut |result| reported.push(result.clone()),
        );
        reported.extend(last);
        assert_eq!(reported, Vec::from_iter(stages.iter().map(alone)));
    }
}

#[test]
fn a_search_ends_by_the_timer_that_it_is_handed() {
    thread_local!(static HOURS: Cell<u64> = const { Cell::new(0) });
    let game = Pyramids::default();
    let history = History::new(&game, game.start());
    let mut limits = Limits::time(Duration::from_hours(5));
    limits.timer = Timer::new(|| Duration::from_hours(HOURS.replace(HOURS.get() + 1)));
    limits.nodes = Some(100_000);
    let cases: [(Make, u64); 2] = [(baseline, 128), (rollout, 16)];
    for (make, nodes_between_readings) in cases {
        let result = make(&game).search(&history, &limits, &mut Random::new(1)).unwrap();
        assert_eq!(result.nodes, 5 * nodes_between_readings);
    }
}
