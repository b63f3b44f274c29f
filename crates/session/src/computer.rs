//! The computer's moves and hints.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crownhead_arena::Level;
use crownhead_net::Wdl;
use crownhead_rules::{History, Random, Side};
use crownhead_search::{Limits, Playable, Searcher, Timer};

use crate::opponent::Opponent;

/// A flag that is set when nobody waits for an answer any more.
pub type Stop = Arc<AtomicBool>;

/// The most that it thinks about an offer of a draw.
const OFFER_TIME: Duration = Duration::from_millis(200);
/// It takes a draw if its chance of winning is below this, or its value below [`WORSE`].
const SLIM: f32 = 0.1;
const WORSE: f32 = -0.25;
/// The baseline AI has no chances, so it takes a draw in a level game only after so many plies.
const LONG_GAME: usize = 40;

/// An opponent at the table. It keeps its searcher, and all that this has learnt, from one move of
/// a game to the next.
pub struct Computer<G> {
    opponent: Opponent<G>,
    time: Duration,
    timer: Timer,
    /// Made at the first move, since most requests of a page need none.
    kept: Option<Kept<G>>,
}

struct Kept<G> {
    searcher: Box<dyn Searcher<G>>,
    level: Level,
    /// Those of the game up to the position that was last searched.
    keys: Vec<u64>,
}

impl<G: Playable> Computer<G> {
    /// A computer that takes at most `time` over a move, by this timer.
    pub fn new(opponent: Opponent<G>, time: Duration, timer: Timer) -> Computer<G> {
        Computer { opponent, time, timer, kept: None }
    }

    /// Who it is.
    pub fn opponent(&self) -> &Opponent<G> {
        &self.opponent
    }

    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    /// The limits of a search that may take so long, by the computer's timer.
    pub fn limits(&self, time: Duration, stop: Option<&Stop>) -> Limits {
        let mut limits = Limits::time(time);
        limits.timer = self.timer;
        limits.stops.extend(stop.cloned());
        limits
    }

    /// Its move, if there is one. Nothing is carried over from another game or from moves that were
    /// taken back, so a seed gives the same game whatever was played before.
    pub(crate) fn choose(
        &mut self,
        history: &History<G>,
        level: Level,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<G::Move> {
        let earlier = &history.keys()[..history.moves().len()];
        let goes_on = |kept: &Kept<G>| kept.level == level && earlier.starts_with(&kept.keys);
        let mut searcher = match self.kept.take().filter(goes_on) {
            Some(kept) => kept.searcher,
            None => self.opponent.searcher_at(level),
        };
        let verdict = searcher.search(history, limits, random);
        self.kept = Some(Kept { searcher, level, keys: history.keys().to_vec() });
        verdict.map(|verdict| verdict.best)
    }

    /// Whether it would take a draw, as the player of this side.
    pub(crate) fn accepts_draw(&self, history: &History<G>, side: Side) -> bool {
        let mut limits = self.limits(self.time.min(OFFER_TIME), None);
        limits.thorough = true;
        let found = self.opponent.searcher().search(history, &limits, &mut Random::new(0));
        let Some(verdict) = found else { return false };
        let is_mover = self.opponent.game().to_move(history.position()) == side;
        let value = if is_mover { verdict.value } else { -verdict.value };
        let has_little_hope = match verdict.wdl {
            Some(Wdl { win, loss, .. }) => (if is_mover { win } else { loss }) < SLIM,
            None => value <= 0.0 && history.moves().len() >= LONG_GAME,
        };
        has_little_hope || value < WORSE
    }

    /// The best of the allowed moves, at full strength. It leaves the computer's own play as it
    /// would have been.
    pub(crate) fn hint(
        &self,
        history: &History<G>,
        allowed: &[G::Move],
        time: Duration,
    ) -> Option<G::Move> {
        let legal = self.opponent.game().moves(history.position()).len();
        if allowed.len() == legal {
            let limits = self.limits(time, None);
            let verdict = self.opponent.searcher().search(history, &limits, &mut Random::new(0));
            return verdict.map(|verdict| verdict.best);
        }
        let analyst = self.opponent.analyst(self.limits(time / legal as u32, None));
        let ranked = analyst.rank_moves(history).into_iter().flatten();
        ranked.map(|candidate| candidate.line[0]).find(|played| allowed.contains(played))
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::Game;
    use crownhead_rules::other_games::InARow;
    use crownhead_search::SearchResult;

    use super::*;

    /// Plays the last legal move, even where the first one wins.
    struct Marked(InARow);

    impl Searcher<InARow> for Marked {
        fn new_game(&mut self) {}

        fn search(
            &mut self,
            history: &History<InARow>,
            _: &Limits,
            _: &mut Random,
        ) -> Option<SearchResult<<InARow as Game>::Move>> {
            self.0.moves(history.position()).pop().map(SearchResult::new)
        }
    }

    #[test]
    fn the_searcher_is_kept_only_while_its_game_goes_on_at_its_level() {
        let game = InARow::tic_tac_toe();
        let history = |places: &[usize]| {
            let mut history = History::new(&game, game.start());
            for &place in places {
                history.play(&game, game.moves(history.position())[place]);
            }
            history
        };
        // Black has two of the top row, and its first legal move completes it.
        let now = history(&[0, 2, 0, 1]);
        let is_kept = |searched: &[usize], level| {
            let mut computer =
                Computer::new(Opponent::baseline(&game), Duration::ZERO, Timer::default());
            let keys = history(searched).keys().to_vec();
            computer.kept = Some(Kept { searcher: Box::new(Marked(game.clone())), level, keys });
            let played = computer.choose(&now, Level::TOP, &Limits::depth(2), &mut Random::new(1));
            assert_eq!(computer.kept.unwrap().keys, now.keys());
            played != game.moves(now.position()).first().copied()
        };
        assert!(is_kept(&[0, 2], Level::TOP));
        assert!(!is_kept(&[0, 2], Level::default()));
        assert!(!is_kept(&[0, 3], Level::TOP));
        assert!(!is_kept(&[0, 2, 0, 1], Level::TOP));
    }
}
