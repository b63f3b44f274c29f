//! Where self-play games begin. Varied, roughly even starts teach the most.

use crownhead_rules::{Game, History, Random, SearchHints};
use crownhead_search::mcts::Evaluator;
use rand::RngExt;

use crate::SelfPlaySettings;

/// The most starts that are drawn for one game. The last is taken even if it is lopsided.
const MAX_ATTEMPTS: usize = 4;

/// Chooses the unsearched beginning of the next game: a random endgame, a branch off the `previous`
/// game, or a random opening. The game is not over at that point.
pub fn choose<G: Game>(
    game: &G,
    settings: &SelfPlaySettings,
    previous: Option<&History<G>>,
    evaluator: &mut impl Evaluator<G>,
    random: &mut Random,
) -> History<G> {
    let roll = random.random::<f32>();
    let wants_endgame = roll < settings.endgame_share;
    let previous = previous.filter(|_| roll < settings.endgame_share + settings.branch_share);
    let mut chosen = None;
    for _ in 0..MAX_ATTEMPTS {
        let endgame = wants_endgame.then(|| game.search_hints().random_endgame(random)).flatten();
        let history = match (endgame, previous) {
            (Some(position), _) => History::new(game, position),
            (None, Some(previous)) => branch(game, previous, random),
            (None, None) => opening(game, settings.opening_plies, random),
        };
        let Ok(moves) = history.turn(game) else { continue };
        let mut logits = vec![0.0; moves.len()];
        let chances = evaluator.evaluate(game, history.position(), &moves, &mut logits, random);
        chosen = Some(history);
        // An endgame is kept however lopsided, since its purpose is to teach how to win a won game.
        if endgame.is_some() || chances.value().abs() <= settings.most_lopsided {
            break;
        }
    }
    chosen.unwrap_or_else(|| History::new(game, game.start()))
}

/// One of the starting positions, followed by 0 to `max_plies` random moves.
fn opening<G: Game>(game: &G, max_plies: u32, random: &mut Random) -> History<G> {
    let mut history = History::new(game, random.pick(&game.starts()));
    for _ in 0..random.random_range(0..=max_plies as usize) {
        play_at_random(game, &mut history, random);
    }
    play_forced_moves(game, history)
}

/// The previous game up to a random ply, followed by a random move. Searches meet such positions
/// all the time, but good play would never reach them.
fn branch<G: Game>(game: &G, previous: &History<G>, random: &mut Random) -> History<G> {
    let mut history = previous.clone();
    for _ in 0..=random.random_range(0..previous.moves().len()) {
        history.undo();
    }
    play_at_random(game, &mut history, random);
    play_forced_moves(game, history)
}

fn play_at_random<G: Game>(game: &G, history: &mut History<G>, random: &mut Random) {
    if let Ok(moves) = history.turn(game) {
        history.play(game, random.pick(&moves));
    }
}

/// Plays on to a position with a choice. The network is trained only on those, so it cannot judge
/// whether any other start is lopsided.
fn play_forced_moves<G: Game>(game: &G, mut history: History<G>) -> History<G> {
    while let Ok(&[forced]) = history.turn(game).as_deref() {
        history.play(game, forced);
    }
    history
}

#[cfg(test)]
mod tests {
    use crownhead_net::Wdl;
    use crownhead_rules::other_games::InARow;

    use super::*;

    /// Finds every position won, and counts them.
    struct Optimist(usize);

    impl<G: Game> Evaluator<G> for Optimist {
        fn evaluate(
            &mut self,
            _: &G,
            _: &G::Position,
            _: &[G::Move],
            _: &mut [f32],
            _: &mut Random,
        ) -> Wdl {
            self.0 += 1;
            Wdl::WIN
        }
    }

    #[test]
    fn a_lopsided_opening_is_drawn_again_where_it_stands_in_for_an_endgame() {
        let settings = SelfPlaySettings {
            endgame_share: 1.0,
            opening_plies: 2,
            ..SelfPlaySettings::default()
        };
        let mut optimist = Optimist(0);
        choose(&InARow::tic_tac_toe(), &settings, None, &mut optimist, &mut Random::new(1));
        assert_eq!(optimist.0, MAX_ATTEMPTS);
    }
}
