//! Reads the cache of release 0.1.0: one file of English endgames of up to four pieces, a byte
//! each.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crownhead_rules::draughts::{Draughts, Position};
use crownhead_rules::{Bitboard, Game, Side};
use crownhead_storage::envelope;

use super::entry::Entry;

const FILE_NAME: &str = "english-endgames-v1.bin";
const KIND: &envelope::Magic = b"CROWNEND";
const HEADER_BYTES: usize = 16;
const ENTRIES: usize = 9_659_392;
/// The mover's and the other side's numbers of pieces in each of the file's blocks, in order.
const BLOCKS: [(usize, usize); 6] = [(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1)];

/// The file's values, by index. Each is an [`Entry`], and none is uncertain.
pub struct TablesV1(Vec<u8>);

impl TablesV1 {
    pub const MAX_PIECES: usize = 4;
    /// The most plies without progress in any fastest win of these endgames.
    pub const MAX_QUIET: u8 = 54;

    /// Reads the values, if the folder has a valid file for this game.
    pub fn load<B: Bitboard>(cache: &Path, game: &Draughts<B>) -> Option<TablesV1> {
        if game.name() != "english" || game.variant().is_some() {
            return None;
        }
        let mut file = File::open(cache.join(FILE_NAME)).ok()?;
        let mut header = [0; HEADER_BYTES];
        let mut values = vec![0; ENTRIES];
        file.read_exact(&mut header).ok()?;
        file.read_exact(&mut values).ok()?;
        (envelope::header(KIND, 1, &values) == header).then_some(TablesV1(values))
    }

    /// The entry of a position with White to move.
    pub fn entry<B: Bitboard>(&self, game: &Draughts<B>, position: &Position<B>) -> Entry {
        Entry(self.0[file_index(game, position)].into())
    }
}

/// A position's index in the file. Each side is a set of 64 bits: 32 for men and 32 for kings.
fn file_index<B: Bitboard>(game: &Draughts<B>, position: &Position<B>) -> usize {
    let [mover, other] = [Side::White, Side::Black].map(|side| {
        let squares = |set| game.board().indexed(set, Side::Black).words()[0];
        squares(position.men(side)) | squares(position.kings(side)) << 32
    });
    let sizes = (mover.count() as usize, other.count() as usize);
    let earlier = BLOCKS.into_iter().take_while(|&block| block != sizes);
    let start: usize = earlier.map(|(mover, other)| choose(64, mover) * choose(64, other)).sum();
    start + rank(mover) * choose(64, sizes.1) + rank(other)
}

/// A set's rank in the combinatorial number system.
fn rank(set: u64) -> usize {
    set.bits().zip(1..).map(|(bit, nth)| choose(bit.into(), nth)).sum()
}

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

#[cfg(test)]
mod tests {
    use crownhead_rules::AnyGame;

    use super::super::material::Material;
    use super::super::table_set::TableSet;
    use super::*;

    /// The header of the file that release 0.1.0 writes. It ends in the checksum of the values.
    const RELEASED_HEADER: &[u8] = b"CROWNEND\x01\0\0\0\x07\x88\x37\x55";

    #[test]
    fn the_released_file_holds_what_is_solved_today_and_is_converted() {
        let Ok(AnyGame::Draughts(game)) = AnyGame::named("english") else { unreachable!() };
        let mut solved = TableSet::open(&game, 4, None);
        solved.complete(&|_| {}).unwrap();
        let materials = || (2..=4).flat_map(|pieces| Material::all(&game, pieces));
        let mut values = vec![0; ENTRIES];
        for table in materials().filter_map(|material| solved.table(material)) {
            for at in 0..table.layout.entries() as usize {
                let Some(position) = solved.indexer.position(&table.layout, at) else { continue };
                values[file_index(&game, &position)] = table.entry(at).0.try_into().unwrap();
            }
        }
        assert_eq!(envelope::header(KIND, 1, &values), RELEASED_HEADER);
        let quiet = materials().filter_map(|material| Some(solved.table(material)?.max_quiet));
        assert_eq!(quiet.max(), Some(TablesV1::MAX_QUIET.into()));

        let cache = tempfile::tempdir().unwrap();
        std::fs::write(cache.path().join(FILE_NAME), [RELEASED_HEADER, &values].concat()).unwrap();
        let converted = TableSet::open(&game, 5, Some(cache.path()));
        assert_eq!(converted.complete_pieces(), 4);
        for material in materials() {
            let [old, new] = [&converted, &solved].map(|set| set.table(material).unwrap());
            assert_eq!(old.stats, new.stats);
            assert!((0..old.layout.entries() as usize).all(|at| old.entry(at) == new.entry(at)));
        }
    }
}
