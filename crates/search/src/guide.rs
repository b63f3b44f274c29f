//! What endgame tables tell a search at its root, and add to its answer.

use crownhead_rules::{Game, History};
use crownhead_solver::{Exact, Finding, Tables};

use crate::{Limits, Verdict};

pub struct Guide<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    tables: Option<&'a Tables<G>>,
    /// If the root is in the tables: the moves that are worth searching, best first.
    candidates: Vec<(G::Move, Finding)>,
}

impl<'a, G: Game> Guide<'a, G> {
    pub fn new(
        game: &'a G,
        tables: Option<&'a Tables<G>>,
        history: &'a History<G>,
        allowed: &[G::Move],
        lines: usize,
    ) -> Guide<'a, G> {
        let ranked = tables.and_then(|tables| tables.rank_moves(game, history));
        let mut candidates = ranked.unwrap_or_default();
        candidates.retain(|(played, _)| allowed.contains(played));
        // Among equal moves a search can choose the one that asks the most of the opponent. Where a
        // count may run out, the distance does not say which is best.
        let is_as_good = |best: Finding, other: Finding| match best.is_certain {
            true => other == best,
            false => !other.is_certain && (other.value > Exact::Draw) == (best.value > Exact::Draw),
        };
        let equals = candidates.iter().take_while(|(_, it)| is_as_good(candidates[0].1, *it));
        candidates.truncate(if lines > 1 { lines } else { equals.count() });
        Guide { game, root: history.position(), tables, candidates }
    }

    /// The moves to which the search is held, if it is.
    pub fn moves(&self) -> Option<Vec<G::Move>> {
        let moves = self.candidates.iter().map(|&(played, _)| played);
        (!self.candidates.is_empty()).then(|| moves.collect())
    }

    /// The tables that the search is to probe. Among certain candidates they would show no difference.
    pub fn tables_to_probe(&self) -> Option<&'a Tables<G>> {
        self.tables.filter(|_| self.candidates.first().is_none_or(|(_, best)| !best.is_certain))
    }

    /// The answer, if it takes no search. In play, a draw still does.
    pub fn answer(&self, limits: &Limits) -> Option<Verdict<G::Move>> {
        self.candidates.first()?;
        let verdict = |&(played, finding): &(_, Finding)| {
            finding.certain().filter(|&value| value != Exact::Draw || limits.thorough)?;
            Some(Verdict::of(played))
        };
        let wanted = self.candidates.iter().take(limits.lines.max(1));
        Some(Verdict::of_lines(wanted.map(verdict).collect::<Option<_>>()?))
    }

    /// Puts in what the tables know.
    pub fn amend(&self, lines: &mut [Verdict<G::Move>]) {
        let Some(tables) = self.tables else { return };
        if let [only] = lines {
            self.see_to_progress(only);
        }
        let place = |played| self.candidates.iter().position(|&(it, _)| it == played);
        lines.sort_by_key(|verdict| place(verdict.best));
        for verdict in lines {
            let after = self.game.play(self.root, verdict.best);
            let known = match place(verdict.best) {
                Some(place) => self.candidates[place].1.certain(),
                None => tables.probe(&after).and_then(Finding::certain).map(Exact::before),
            };
            if let Some(value) = known {
                *verdict = Verdict::of(verdict.best).exactly(value).with_work_of(verdict);
            }
            if known.is_some() || verdict.proven_plies.is_some() {
                self.finish_line(tables, &mut verdict.line);
            }
        }
    }

    /// In doubt the distance decides, unless the search has found a proof, or a draw for the loser.
    fn see_to_progress(&self, verdict: &mut Verdict<G::Move>) {
        let Some(&(first, best)) = self.candidates.first() else { return };
        let escapes = best.value < Exact::Draw && verdict.value == 0.0;
        if !self.candidates.contains(&(verdict.best, best))
            && verdict.proven_plies.is_none()
            && !escapes
        {
            verdict.best = first;
            verdict.line = vec![first];
        }
    }

    /// From where a line enters the tables, it is theirs.
    fn finish_line(&self, tables: &Tables<G>, line: &mut Vec<G::Move>) {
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
