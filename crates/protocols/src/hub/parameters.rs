//! The engine parameters that `set-param` changes, under the names that the engine Scan uses.

use std::ops::RangeInclusive;

use crownhead_rules::Game;
use crownhead_search::Equipment;

use crate::error::excerpt;
use crate::{HubLine, ProtocolError};

const THREADS: &str = "threads";
/// The base-2 logarithm of the number of entries in the transposition table.
const TABLE_SIZE: &str = "tt-size";
/// The most pieces for which endgame tables are used.
const PIECES: &str = "bb-size";

const LOG_ENTRIES_PER_MEGABYTE: usize = 16;
const DEFAULT_TABLE_SIZE: usize = 18;
const RANGES: [(&str, RangeInclusive<usize>); 3] =
    [(THREADS, 1..=crownhead_search::MAX_THREADS), (TABLE_SIZE, 16..=30), (PIECES, 0..=8)];

/// The parameters that a client sets. Each that is `None` keeps the engine's own value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parameters {
    /// The number of search threads (`threads`).
    pub threads: Option<usize>,
    /// The memory for the transposition table or the search tree (`tt-size`).
    pub megabytes: Option<usize>,
    /// The most pieces for which endgame tables are used (`bb-size`).
    pub pieces: Option<usize>,
}

impl Parameters {
    /// Whether no parameter is set.
    pub fn is_empty(self) -> bool {
        self.lines().next().is_none()
    }

    /// The `param` lines of an engine that has this equipment.
    pub(crate) fn declared<G: Game>(equipment: &Equipment<G>) -> Vec<HubLine> {
        let values = [
            equipment.threads,
            equipment.megabytes.map_or(DEFAULT_TABLE_SIZE, table_size),
            equipment.tables.as_ref().map_or(0, |tables| tables.pieces()),
        ];
        let named = |name| HubLine::new("param").with("name", name);
        let numbers = RANGES.into_iter().zip(values).map(|((name, range), value)| {
            let line = named(name).with("value", value).with("type", "int");
            line.with("min", range.start()).with("max", range.end())
        });
        // The `ponder` parameter has no effect. It only tells a client that `go ponder` works.
        numbers.chain([named("ponder").with("value", false).with("type", "bool")]).collect()
    }

    /// Takes in a `set-param` line, and ignores one that is about something else.
    pub(crate) fn set(&mut self, line: &HubLine) -> Result<(), ProtocolError> {
        let known = RANGES.into_iter().find(|(name, _)| line.get("name") == Some(name));
        let Some((name, range)) = known else { return Ok(()) };
        let text = line.get("value").unwrap_or_default();
        let Some(value) = text.parse().ok().filter(|value| range.contains(value)) else {
            let (least, most) = range.into_inner();
            let text = excerpt(text);
            return Err(ProtocolError(format!("{name} is `{text}`: give {least} to {most}")));
        };
        match name {
            THREADS => self.threads = Some(value),
            PIECES => self.pieces = Some(value),
            // Clients send back the default that they were shown. It must not shrink a search tree,
            // whose default memory is larger.
            _ if value == DEFAULT_TABLE_SIZE => self.megabytes = None,
            _ => self.megabytes = Some(check_memory(1 << (value - LOG_ENTRIES_PER_MEGABYTE))?),
        }
        Ok(())
    }

    /// The `set-param` lines.
    pub(crate) fn lines(self) -> impl Iterator<Item = HubLine> {
        let values = [self.threads, self.megabytes.map(table_size), self.pieces];
        RANGES.into_iter().zip(values).filter_map(|((name, _), value)| {
            Some(HubLine::new("set-param").with("name", name).with("value", value?))
        })
    }

    pub(crate) fn applied_to<G: Game>(self, given: &Equipment<G>) -> Equipment<G> {
        let pieces = self.pieces.unwrap_or(usize::MAX);
        Equipment {
            threads: self.threads.unwrap_or(given.threads),
            megabytes: self.megabytes.or(given.megabytes),
            tables: given.tables.as_ref().and_then(|tables| tables.up_to(pieces)),
        }
    }
}

fn check_memory(megabytes: usize) -> Result<usize, ProtocolError> {
    let refusal = || ProtocolError(format!("this machine has no {megabytes} MB for {TABLE_SIZE}"));
    crownhead_search::can_allocate(megabytes).then_some(megabytes).ok_or_else(refusal)
}

fn table_size(megabytes: usize) -> usize {
    LOG_ENTRIES_PER_MEGABYTE + megabytes.max(1).ilog2() as usize
}
