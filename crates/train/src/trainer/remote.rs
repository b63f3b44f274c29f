//! Collecting a round's games from a cluster's workers.

use std::sync::atomic::Ordering;

use crownhead_arena::Stopwatch;
use crownhead_cluster::{Dispatcher, LogMessage};
use crownhead_net::Encoding;

use crate::encoded_games::{EncodedGames, OrderedGames};
use crate::error::RoundAbort;
use crate::pool::catch_panic;
use crate::round::Round;
use crate::{Event, TrainError};

/// Waits for the results of the posted jobs, and encodes each as it arrives.
pub fn gather<G: Encoding>(
    round: &Round<G>,
    jobs: usize,
    dispatcher: &mut Dispatcher,
    clock: &Stopwatch,
    on_event: &mut dyn FnMut(Event),
) -> Result<EncodedGames, RoundAbort> {
    let mut ordered = OrderedGames::default();
    while ordered.jobs < jobs {
        if round.stop.load(Ordering::Relaxed) {
            return Err(RoundAbort::Stopped);
        }
        clock.set_paused(!dispatcher.has_workers());
        catch_panic(|| {
            if let Some(delivery) = dispatcher.receive(round.game).map_err(TrainError::from)? {
                let encoded =
                    EncodedGames { busy: delivery.busy, ..round.encode(delivery.output)? };
                ordered.add(delivery.job, encoded);
            }
            Ok(())
        })?;
        dispatcher.take_log().for_each(|message| on_event(message.into()));
    }
    clock.set_paused(false);
    Ok(ordered.encoded)
}

impl From<LogMessage> for Event<'_> {
    fn from(message: LogMessage) -> Self {
        match message {
            LogMessage::Notice(notice) => Event::Notice(notice),
            LogMessage::Warning(warning) => Event::Warning(warning),
        }
    }
}
