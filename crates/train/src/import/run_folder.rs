//! Importing the games of another run's replay buffer, one round at a time.

use std::path::Path;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};

use super::{ImportedRound, ImportedRounds};
use crate::folder::{StateFolder, read_games};

pub fn open<'a, G: Encoding>(
    game: &'a G,
    layout: Layout,
    own: &'a Settings,
    run: &Path,
) -> Result<ImportedRounds<'a>, String> {
    let shown = run.display();
    let mut states = StateFolder::new(run);
    let state = states.load(&mut drop).map_err(|error| error.to_string())?;
    let state = state.ok_or_else(|| format!("{shown} is no run: it has no saved state"))?;
    let settings = Settings::stored(&state.config).map_err(|error| error.to_string())?;
    if settings.game != game.name() {
        return Err(format!("{shown} is a run of {}, not {}", settings.game, game.name()));
    }
    if !settings.has_rules_of(game) {
        return Err(format!("{shown} is a run of {} by other rules", game.name()));
    }
    let import = move |round| match read_games(&states.shards.path(round), game, layout, own) {
        Ok(encoded) => ImportedRound { encoded, warning: None },
        Err(error) => ImportedRound { warning: Some(error.reason()), ..ImportedRound::default() },
    };
    Ok(Box::new(state.shards.into_iter().map(import)))
}
