//! Root probing: the use of endgame tables before and after a search.
//!
//! If the root is in the tables, they rank its moves, and only the best are searched. Afterwards
//! they correct the values and complete the lines. A finding is *uncertain* if a draw count may run
//! out before the win.

use crownhead_rules::{Game, History};
use crownhead_solver::{Exact, ProbeResult, Tables};

use crate::{Limits, SearchResult};

pub struct RootProbe<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    tables: Option<&'a Tables<G>>,
    /// If the root is in the tables: the moves that are worth searching, best first.
    candidates: Vec<(G::Move, ProbeResult)>,
}

impl<'a, G: Game> RootProbe<'a, G> {
    pub fn new(
        game: &'a G,
        tables: Option<&'a Tables<G>>,
        history: &'a History<G>,
        allowed: &[G::Move],
        lines: usize,
    ) -> RootProbe<'a, G> {
        let ranked = tables.and_then(|tables| tables.rank_moves(game, history));
        let mut candidates = ranked.unwrap_or_default();
        candidates.retain(|(played, _)| allowed.contains(played));
        // All equal moves are kept, so that the search can choose the hardest for the opponent.
        // Uncertain wins all count as equal, since the shortest need not be the safest.
        let is_as_good = |best: ProbeResult, other: ProbeResult| match best.is_certain {
            true => other == best,
            false => !other.is_certain && (other.value > Exact::Draw) == (best.value > Exact::Draw),
        };
        let equals = candidates.iter().take_while(|(_, it)| is_as_good(candidates[0].1, *it));
        candidates.truncate(if lines > 1 { lines } else { equals.count() });
        RootProbe { game, root: history.position(), tables, candidates }
    }

    /// The only moves that need searching, if the root is in the tables.
    pub fn moves(&self) -> Option<Vec<G::Move>> {
        let moves = self.candidates.iter().map(|&(played, _)| played);
        (!self.candidates.is_empty()).then(|| moves.collect())
    }

    /// The tables to probe within the search. If the candidates are certain there are none, since
    /// probing would give them all the same score.
    pub fn tables_to_probe(&self) -> Option<&'a Tables<G>> {
        self.tables.filter(|_| self.candidates.first().is_none_or(|(_, best)| !best.is_certain))
    }

    /// The result, if the tables give it without a search. In play, a draw is still searched, to
    /// find the move that sets the opponent the most problems.
    pub fn answer(&self, limits: &Limits) -> Option<SearchResult<G::Move>> {
        self.candidates.first()?;
        let result = |&(played, finding): &(_, ProbeResult)| {
            finding.certain().filter(|&value| value != Exact::Draw || limits.thorough)?;
            Some(SearchResult::new(played))
        };
        let wanted = self.candidates.iter().take(limits.lines.max(1));
        Some(SearchResult::from_lines(wanted.map(result).collect::<Option<_>>()?))
    }

    /// Replaces the search's values by the tables' where those are certain, and completes the lines.
    pub fn correct(&self, lines: &mut [SearchResult<G::Move>]) {
        let Some(tables) = self.tables else { return };
        if let [only] = lines {
            self.ensure_progress(only);
        }
        let rank_of = |played| self.candidates.iter().position(|&(it, _)| it == played);
        lines.sort_by_key(|result| rank_of(result.best));
        for result in lines {
            let after = self.game.play(self.root, result.best);
            let known = match rank_of(result.best) {
                Some(index) => self.candidates[index].1.certain(),
                None => tables.probe(&after).and_then(ProbeResult::certain).map(Exact::before),
            };
            if let Some(value) = known {
                *result =
                    SearchResult::new(result.best).with_exact_value(value).with_work_of(result);
            }
            if known.is_some() || result.proven_plies.is_some() {
                self.extend_line(tables, &mut result.line);
            }
        }
    }

    /// Plays the tables' best move in place of the search's, which could shuffle without progress
    /// among uncertain wins. The search's move stays if it is proven, or saves a lost position.
    fn ensure_progress(&self, result: &mut SearchResult<G::Move>) {
        let Some(&(first, best)) = self.candidates.first() else { return };
        let escapes = best.value < Exact::Draw && result.value == 0.0;
        if !self.candidates.contains(&(result.best, best))
            && result.proven_plies.is_none()
            && !escapes
        {
            result.best = first;
            result.line = vec![first];
        }
    }

    /// From the first position of a line that the tables are certain of, follows their best play.
    fn extend_line(&self, tables: &Tables<G>, line: &mut Vec<G::Move>) {
        let mut position = *self.root;
        for ply in 0..line.len() {
            position = self.game.play(&position, line[ply]);
            if tables.probe(&position).is_some_and(|finding| finding.is_certain) {
                line.truncate(ply + 1);
                return line.extend(tables.line(self.game, &position));
            }
        }
    }
}
