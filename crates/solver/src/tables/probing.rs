use std::any::Any;
use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use crownhead_rules::{Game, History, Outcome, Random};

use super::any_set::{AnySet, with_set};
use super::census::Census;
use super::finding::Finding;
use super::material::LARGEST_TABLES;
use crate::Exact;

/// The value of every endgame of a draughts game, up to a number of pieces. A [`Plan`](crate::Plan)
/// solves them. Clones share the tables, also between threads.
pub struct Tables<G> {
    set: Arc<AnySet>,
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
    pub(super) fn of(set: AnySet) -> Tables<G> {
        let pieces = with_set!(&set, set => set.complete_pieces());
        Tables { set: Arc::new(set), pieces, game: PhantomData }
    }

    /// Those that the cache has, up to the first that is missing or damaged. Nothing is solved.
    pub fn solved(game: &G, cache: &Path) -> Option<Tables<G>> {
        Tables::of(AnySet::open(game, LARGEST_TABLES, Some(cache)).ok()?).up_to(LARGEST_TABLES)
    }

    /// The same, with no more than so many pieces, if that leaves any.
    pub fn up_to(&self, pieces: usize) -> Option<Tables<G>> {
        let pieces = pieces.min(self.pieces);
        (pieces >= 2).then(|| Tables { pieces, ..self.clone() })
    }

    /// The most pieces, of both sides together.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The size of the files.
    pub fn bytes(&self) -> u64 {
        with_set!(&*self.set, set => {
            let tables = (2..=self.pieces).flat_map(|pieces| set.tables_of(pieces));
            tables.map(|table| table.bytes.len() as u64).sum()
        })
    }

    /// How the positions with exactly so many pieces turn out. Each side has one or more.
    pub fn census(&self, pieces: usize) -> Census {
        let sizes = (2..=self.pieces).filter(|&size| size == pieces);
        with_set!(&*self.set, set => {
            let tables = sizes.flat_map(|pieces| set.tables_of(pieces));
            tables.map(|table| table.census).fold(Census::default(), Census::plus)
        })
    }

    /// The finding for the side to move, unless the position has too many pieces. It knows the
    /// position's draw counts, but not of any repetition.
    #[inline]
    pub fn probe(&self, position: &G::Position) -> Option<Finding> {
        let position: &dyn Any = position;
        with_set!(&*self.set, set => set.probe(position.downcast_ref()?, self.pieces))
    }

    /// The finding for the side to move in a game under way, by all the rules.
    pub fn judge(&self, game: &G, history: &History<G>) -> Option<Finding> {
        let finding = self.probe(history.position())?;
        if history.outcome(game) == Some(Outcome::Draw) {
            return Some(Finding { value: Exact::Draw, is_certain: true });
        }
        let is_safe =
            matches!(finding.value.plies(), None | Some(0)) || !history.has_repetition(game);
        Some(Finding { is_certain: finding.is_certain && is_safe, ..finding })
    }

    /// Each legal move with its finding for the mover, best first, if the position has one.
    pub fn rank_moves(&self, game: &G, history: &History<G>) -> Option<Vec<(G::Move, Finding)>> {
        self.probe(history.position())?;
        let mut line = history.clone();
        let mut ranked = Vec::new();
        for played in game.moves(history.position()) {
            line.play(game, played);
            let reply = self.judge(game, &line)?;
            ranked.push((played, Finding { value: reply.value.before(), ..reply }));
            line.undo();
        }
        ranked.sort_by_key(|&(_, finding)| Reverse(finding.merit()));
        Some(ranked)
    }

    /// Best play from here, with no regard to draw counts: to the end, or a few plies of a draw.
    pub fn line(&self, game: &G, start: &G::Position) -> Vec<G::Move> {
        const DRAWN_LINE: u16 = 8;
        let Some(finding) = self.probe(start) else { return Vec::new() };
        let mut position = *start;
        let next = |_| {
            let reply = |&played: &_| Some(self.probe(&game.play(&position, played))?.value);
            let best = game.moves(&position).into_iter().min_by_key(reply)?;
            position = game.play(&position, best);
            Some(best)
        };
        (0..finding.value.plies().unwrap_or(DRAWN_LINE)).map_while(next).collect()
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
