//! The games of `run.learn_from`, in portions. Each round takes the next, until none is left.

mod pdn_file;
mod run_folder;

use std::iter;
use std::path::Path;

use crownhead_net::Encoding;
use crownhead_selfplay::GameRecord;

use crate::TrainError;

/// Some games, and a warning about any that had to be left out.
#[derive(Default)]
pub struct Portion {
    pub games: Vec<GameRecord>,
    pub warning: Option<String>,
}

pub type Portions<'a> = Box<dyn Iterator<Item = Portion> + 'a>;

/// The portions after those that so many rounds have taken. A new run refuses a source that it cannot
/// use; one that is under way goes on without.
pub fn open<'a, G: Encoding>(
    game: &'a G,
    sources: &[String],
    own_folder: &Path,
    rounds: u64,
    warn: &mut dyn FnMut(String),
) -> Result<Portions<'a>, TrainError> {
    let mut opened = Vec::new();
    for source in sources {
        match open_one(game, Path::new(source), own_folder) {
            Ok(portions) => opened.push(portions),
            Err(fault) if rounds > 0 => warn(format!("run.learn_from: {fault}: going on without")),
            Err(fault) => return Err(TrainError::Refused(format!("run.learn_from: {fault}"))),
        }
    }
    let mut portions = opened.into_iter().flatten();
    portions.by_ref().take(rounds as usize).for_each(drop);
    Ok(Box::new(portions))
}

fn open_one<'a, G: Encoding>(
    game: &'a G,
    path: &Path,
    own_folder: &Path,
) -> Result<Portions<'a>, String> {
    let shown = path.display();
    let place = path.canonicalize().map_err(|error| format!("cannot read {shown}: {error}"))?;
    if own_folder.canonicalize().is_ok_and(|own| own == place) {
        return Err(format!("{shown} is this run's own folder"));
    }
    let mut portions =
        if path.is_dir() { run_folder::open(game, path)? } else { pdn_file::open(game, path)? };
    let first = portions.next().unwrap_or_default();
    if first.games.is_empty() {
        return Err(first.warning.unwrap_or_else(|| format!("{shown} has no games")));
    }
    Ok(Box::new(iter::once(first).chain(portions)))
}
