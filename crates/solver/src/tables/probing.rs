//! Probing endgame tables: the values of positions, and the best moves.

use std::any::Any;
use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use crownhead_rules::{Game, History, Outcome, Random};

use super::any_table_set::{AnyTableSet, with_set};
use crate::{Exact, MAX_TABLE_PIECES, ProbeResult, TableStats};

/// The value of every endgame of a draughts game, up to a number of pieces. A
/// [`TableBuilder`](crate::TableBuilder) solves them. Clones share the tables, also between
/// threads.
pub struct Tables<G> {
    set: Arc<AnyTableSet>,
    pieces: usize,
    game: PhantomData<fn() -> G>,
}

impl<G> Clone for Tables<G> {
    fn clone(&self) -> Tables<G> {
        Tables { set: Arc::clone(&self.set), ..*self }
    }
}

impl<G> fmt::Debug for Tables<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tables").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}

impl<G: Game> Tables<G> {
    pub(super) fn new(set: AnyTableSet) -> Tables<G> {
        let pieces = with_set!(&set, set => set.complete_pieces());
        Tables { set: Arc::new(set), pieces, game: PhantomData }
    }

    /// Opens the tables in the cache, up to the most pieces for which none is missing or damaged.
    /// Nothing is solved.
    pub fn solved(game: &G, cache: &Path) -> Option<Tables<G>> {
        let set = AnyTableSet::open(game, MAX_TABLE_PIECES, Some(cache)).ok()?;
        Tables::new(set).up_to(MAX_TABLE_PIECES)
    }

    /// These tables limited to at most `pieces` pieces, or `None` if that is fewer than two.
    pub fn up_to(&self, pieces: usize) -> Option<Tables<G>> {
        let pieces = pieces.min(self.pieces);
        (pieces >= 2).then(|| Tables { pieces, ..self.clone() })
    }

    /// The most pieces, of both sides together.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The size of the files in bytes.
    pub fn bytes(&self) -> u64 {
        with_set!(&*self.set, set => {
            let tables = (2..=self.pieces).flat_map(|pieces| set.tables_of(pieces));
            tables.map(|table| table.bytes.len() as u64).sum()
        })
    }

    /// How the positions with exactly `pieces` pieces turn out. Each side has at least one of them.
    pub fn stats(&self, pieces: usize) -> TableStats {
        let sizes = (2..=self.pieces).filter(|&size| size == pieces);
        with_set!(&*self.set, set => {
            let tables = sizes.flat_map(|pieces| set.tables_of(pieces));
            tables.map(|table| table.stats).fold(TableStats::default(), TableStats::plus)
        })
    }

    /// The result for the side to move, unless the position has too many pieces. It allows for the
    /// position's draw counts, but not for repetitions.
    #[inline]
    pub fn probe(&self, position: &G::Position) -> Option<ProbeResult> {
        let position: &dyn Any = position;
        with_set!(&*self.set, set => set.probe(position.downcast_ref()?, self.pieces))
    }

    /// The result for the side to move in a game in progress, allowing for repetitions too.
    pub fn judge(&self, game: &G, history: &History<G>) -> Option<ProbeResult> {
        let result = self.probe(history.position())?;
        if history.outcome(game) == Some(Outcome::Draw) {
            return Some(ProbeResult { value: Exact::Draw, is_certain: true });
        }
        let is_safe =
            matches!(result.value.plies(), None | Some(0)) || !history.has_repetition(game);
        Some(ProbeResult { is_certain: result.is_certain && is_safe, ..result })
    }

    /// Each legal move with its result for the mover, best first, if the position is in the tables.
    pub fn rank_moves(
        &self,
        game: &G,
        history: &History<G>,
    ) -> Option<Vec<(G::Move, ProbeResult)>> {
        self.probe(history.position())?;
        let mut line = history.clone();
        let mut ranked = Vec::new();
        for played in game.moves(history.position()) {
            line.play(game, played);
            let reply = self.judge(game, &line)?;
            ranked.push((played, ProbeResult { value: reply.value.before(), ..reply }));
            line.undo();
        }
        ranked.sort_by_key(|&(_, result)| Reverse(result.sort_key()));
        Some(ranked)
    }

    /// A line of best play, ignoring draw counts. It runs to the end of the game, or for a few
    /// plies if the position is drawn.
    pub fn line(&self, game: &G, start: &G::Position) -> Vec<G::Move> {
        const DRAWN_LINE_PLIES: u16 = 8;
        let Some(result) = self.probe(start) else { return Vec::new() };
        let mut position = *start;
        let next = |_| {
            let reply = |&played: &_| Some(self.probe(&game.play(&position, played))?.value);
            let best = game.moves(&position).into_iter().min_by_key(reply)?;
            position = game.play(&position, best);
            Some(best)
        };
        (0..result.value.plies().unwrap_or(DRAWN_LINE_PLIES)).map_while(next).collect()
    }

    pub(crate) fn won_endgames(
        &self,
        sizes: &[usize],
        is_wanted: &dyn Fn(u16) -> bool,
        count: usize,
        random: &mut Random,
    ) -> Vec<G::Position> {
        let sample: Box<dyn Any> = with_set!(&*self.set, set => {
            Box::new(set.won_endgames(sizes, is_wanted, count, random))
        });
        sample.downcast().map(|sample| *sample).unwrap_or_default()
    }
}
