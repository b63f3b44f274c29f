//! What the configs and runs of releases 0.1.0 and 0.1.1 meant by the keys that they left out.

use crownhead_rules::AnyGame;

use crate::assignment::{Assignment, ConfigError};
use crate::settings::Settings;
use crate::tables::NetworkKind;
use crate::value::normalised_text;

/// The default draw limit of a variant of Czech in releases 0.1.0 and 0.1.1.
const FORMER_CZECH_PLIES: u16 = 80;

/// The keys that the runs of earlier releases may lack, each with the value that trains as they did.
/// A key that is added later belongs here too, if its default changes how a run trains.
pub fn absent_keys() -> Vec<Assignment> {
    ["network.patterns", "search.minimax_share", "search.inner_nodes"]
        .map(|key| Assignment::implied(key, 0))
        .into()
}

/// The values that a config's `edition` key implies. Release 0.1.1 wrote `edition = 2`, which
/// implies none, and read `edition = 1` as the smaller defaults of release 0.1.0.
pub fn edition_values(
    game: &str,
    given: &Settings,
    assignments: &[Assignment],
) -> Result<Vec<Assignment>, ConfigError> {
    let Some(edition) = assignments.iter().rfind(|it| it.key == "edition") else {
        return Ok(Vec::new());
    };
    match normalised_text(&edition.value).as_str() {
        "1" if given.network.kind == NetworkKind::Sparse && game != "tic-tac-toe" => Ok(vec![
            Assignment::implied("run.round_samples", 15_000),
            Assignment::implied("network.hidden", if game == "english" { 512 } else { 256 }),
            Assignment::implied("network.policy", 64),
            Assignment::implied("network.patterns", 0),
            Assignment::implied("learner.batch_size", 512),
            Assignment::implied("learner.window_samples", 2_500_000),
            Assignment::implied("progress.games", 40),
            Assignment::implied("progress.time_share", 0.02),
            Assignment::implied("storage.save_every", 5),
        ]),
        "1" | "2" => Ok(Vec::new()),
        _ => Err(edition.error("only editions 1 and 2 were released: leave this key out")),
    }
}

/// The `stored` variant of Czech, if it differs from `asked` only by the old default draw limit.
pub fn former_czech(stored: &Settings, asked: &Settings) -> Option<AnyGame> {
    let mut rules = asked.rules.clone();
    let limit = rules.draw_plies.replace(FORMER_CZECH_PLIES);
    let is_former = rules.base == "czech" && limit == Some(30);
    (is_former && rules == stored.rules).then(|| stored.built_in_game())?
}
