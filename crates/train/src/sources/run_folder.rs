//! Another run's replay window, a round of it at a time.

use std::path::Path;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};

use super::{Portion, Portions};
use crate::folder::StateFolder;

pub fn open<'a, G: Encoding>(
    game: &'a G,
    layout: Layout,
    own: &'a Settings,
    run: &Path,
) -> Result<Portions<'a>, String> {
    let shown = run.display();
    let mut states = StateFolder::of(run);
    let state = states.load(&mut drop).map_err(|error| error.to_string())?;
    let state = state.ok_or_else(|| format!("{shown} is no run: it has no saved state"))?;
    let settings = Settings::stored(&state.config).map_err(|error| error.to_string())?;
    if settings.game != game.name() {
        return Err(format!("{shown} is a run of {}, not {}", settings.game, game.name()));
    }
    if !settings.has_rules_of(game) {
        return Err(format!("{shown} is a run of {} by other rules", game.name()));
    }
    let portion = move |round| match states.games(round, game, layout, own) {
        Ok(played) => Portion { played, warning: None },
        Err(fault) => Portion { warning: Some(fault), ..Portion::default() },
    };
    Ok(Box::new(state.shards.into_iter().map(portion)))
}
