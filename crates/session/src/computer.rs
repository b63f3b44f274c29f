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
pub type StopFlag = Arc<AtomicBool>;

/// The longest that the computer thinks about an offer of a draw.
const DRAW_OFFER_TIME: Duration = Duration::from_millis(200);
/// The computer accepts a draw if its chance of winning is below this.
const DRAW_WIN_CHANCE: f32 = 0.1;
/// The computer also accepts a draw if its value, from −1 to 1, is below this.
const DRAW_VALUE: f32 = -0.25;
/// The baseline AI estimates no chance of winning. It accepts a draw in an even position once the
/// game has lasted this many plies.
const MIN_DRAW_PLIES: usize = 40;

/// An [`Opponent`] in the middle of a game. It keeps its searcher from one move to the next, so
/// that the transposition table or the search tree is reused.
pub struct Computer<G> {
    opponent: Opponent<G>,
    pub(crate) time: Duration,
    timer: Timer,
    /// The searcher is made at the first move, since most requests of the web board need none.
    cached: Option<CachedSearcher<G>>,
}

struct CachedSearcher<G> {
    searcher: Box<dyn Searcher<G>>,
    level: Level,
    /// The keys of the game's positions, up to the one that was last searched.
    keys: Vec<u64>,
}

impl<G: Playable> Computer<G> {
    /// A computer that thinks for at most `time` about a move, as measured by `timer`.
    pub fn new(opponent: Opponent<G>, time: Duration, timer: Timer) -> Computer<G> {
        Computer { opponent, time, timer, cached: None }
    }

    /// The model or baseline AI that chooses the moves.
    pub fn opponent(&self) -> &Opponent<G> {
        &self.opponent
    }

    /// The limits of a search that may take `time`, as measured by the computer's timer.
    pub fn limits(&self, time: Duration, stop: Option<&StopFlag>) -> Limits {
        Limits { timer: self.timer, stops: Vec::from_iter(stop.cloned()), ..Limits::time(time) }
    }

    /// Chooses a move, unless the game is over. The searcher is not reused after another game or
    /// after an undo, so a seed gives the same game whatever was played before.
    pub(crate) fn choose(
        &mut self,
        history: &History<G>,
        level: Level,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<G::Move> {
        let earlier = &history.keys()[..history.moves().len()];
        let goes_on = |it: &CachedSearcher<G>| it.level == level && earlier.starts_with(&it.keys);
        let mut searcher = match self.cached.take().filter(goes_on) {
            Some(cached) => cached.searcher,
            None => self.opponent.searcher_at(level),
        };
        let result = searcher.search(history, limits, random);
        self.cached = Some(CachedSearcher { searcher, level, keys: history.keys().to_vec() });
        result.map(|result| result.best)
    }

    /// Whether the computer, playing `side`, accepts a draw.
    pub(crate) fn accepts_draw(&self, history: &History<G>, side: Side) -> bool {
        let limits = Limits { thorough: true, ..self.limits(self.time.min(DRAW_OFFER_TIME), None) };
        let found = self.opponent.searcher().search(history, &limits, &mut Random::new(0));
        let Some(result) = found else { return false };
        let is_mover = self.opponent.game().to_move(history.position()) == side;
        let value = if is_mover { result.value } else { -result.value };
        let has_little_hope = match result.wdl {
            Some(Wdl { win, loss, .. }) => (if is_mover { win } else { loss }) < DRAW_WIN_CHANCE,
            None => value <= 0.0 && history.moves().len() >= MIN_DRAW_PLIES,
        };
        has_little_hope || value < DRAW_VALUE
    }

    /// The best of the allowed moves, at full strength. A hint has a searcher of its own, so it
    /// does not affect the computer's later moves.
    pub(crate) fn hint(
        &self,
        history: &History<G>,
        allowed: &[G::Move],
        time: Duration,
    ) -> Option<G::Move> {
        let legal = self.opponent.game().moves(history.position()).len();
        if allowed.len() == legal {
            let limits = self.limits(time, None);
            let result = self.opponent.searcher().search(history, &limits, &mut Random::new(0));
            return result.map(|result| result.best);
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
    struct LastMoveSearcher(InARow);

    impl Searcher<InARow> for LastMoveSearcher {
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
        let history = |indices: &[usize]| {
            let mut history = History::new(&game, game.start());
            for &index in indices {
                history.play(&game, game.moves(history.position())[index]);
            }
            history
        };
        // Black has two of the top row, and its first legal move completes it.
        let now = history(&[0, 2, 0, 1]);
        let is_kept = |searched: &[usize], level| {
            let mut computer =
                Computer::new(Opponent::baseline(&game), Duration::ZERO, Timer::default());
            let keys = history(searched).keys().to_vec();
            let searcher = Box::new(LastMoveSearcher(game.clone()));
            computer.cached = Some(CachedSearcher { searcher, level, keys });
            let played = computer.choose(&now, Level::TOP, &Limits::depth(2), &mut Random::new(1));
            assert_eq!(computer.cached.unwrap().keys, now.keys());
            played != game.moves(now.position()).first().copied()
        };
        assert!(is_kept(&[0, 2], Level::TOP));
        assert!(!is_kept(&[0, 2], Level::default()));
        assert!(!is_kept(&[0, 3], Level::TOP));
        assert!(!is_kept(&[0, 2, 0, 1], Level::TOP));
    }
}
