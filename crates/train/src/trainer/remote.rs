//! A round's games, when a cluster's workers play them.

use std::sync::atomic::Ordering;

use crownhead_arena::Stopwatch;
use crownhead_cluster::{Dispatcher, News};
use crownhead_net::Encoding;

use crate::error::Halt;
use crate::played::{Gathered, Played};
use crate::pool::guarded;
use crate::round::Round;
use crate::{Event, TrainError};

/// Waits for the jobs that have been posted, and encodes each as it comes.
pub fn gather<G: Encoding>(
    round: &Round<G>,
    jobs: usize,
    dispatcher: &mut Dispatcher,
    clock: &Stopwatch,
    watcher: &mut dyn FnMut(Event),
) -> Result<Played, Halt> {
    let mut gathered = Gathered::default();
    while gathered.jobs < jobs {
        if round.stop.load(Ordering::Relaxed) {
            return Err(Halt::Stopped);
        }
        clock.hold(!dispatcher.has_workers());
        guarded(|| {
            if let Some(delivery) = dispatcher.receive(round.game).map_err(TrainError::from)? {
                let played = Played { busy: delivery.busy, ..round.encode(delivery.harvest)? };
                gathered.add(delivery.job, played);
            }
            Ok(())
        })?;
        dispatcher.news().for_each(|news| watcher(news.into()));
    }
    clock.hold(false);
    Ok(gathered.played)
}

impl From<News> for Event<'_> {
    fn from(news: News) -> Self {
        match news {
            News::Notice(notice) => Event::Notice(notice),
            News::Warning(warning) => Event::Warning(warning),
        }
    }
}
