//! Importing the games of another run's replay buffer, one round at a time.

use std::path::Path;

use crownhead_net::Encoding;

use super::{GameImporter, ImportedRound, ImportedRounds};
use crate::folder::{StateFolder, load_run, read_games};

pub fn open<'a, G: Encoding>(
    &GameImporter { game, layout, settings: own, .. }: &GameImporter<'a, G>,
    run: &Path,
) -> Result<ImportedRounds<'a>, String> {
    let shown = run.display();
    let (state, settings) = load_run(run, &mut drop).map_err(|error| error.to_string())?;
    if settings.game != game.name() {
        return Err(format!("{shown} is a run of {}, not {}", settings.game, game.name()));
    }
    if !settings.has_rules_of(game) {
        return Err(format!("{shown} is a run of {} by other rules", game.name()));
    }
    let shards = StateFolder::new(run).shards;
    let import = move |round| match read_games(&shards.path(round), game, layout, own) {
        Ok(encoded) => ImportedRound { encoded, warning: None },
        Err(error) => ImportedRound { warning: Some(error.reason()), ..ImportedRound::default() },
    };
    Ok(Box::new(state.shards.into_iter().map(import)))
}
