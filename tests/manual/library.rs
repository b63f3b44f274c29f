//! The Rust of `docs/library.md`, which `build.rs` takes from the page.

use std::sync::Arc;

use crownhead::*;

#[path = "../../examples/connect-four/src/game/mod.rs"]
mod game;

use game::ConnectFour;

#[expect(dead_code, reason = "`examples/connect-four` is this program, and has its own tests")]
mod program {
    use super::ConnectFour;

    include!(concat!(env!("OUT_DIR"), "/program.rs"));
}

#[test]
fn the_pages_steps_run_in_order() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    let summary: Summary = include!(concat!(env!("OUT_DIR"), "/steps.rs"));
    assert_eq!(summary.metrics.games, 20);
    assert_eq!(Model::load("runs/connect-four")?.game_name(), "connect-four");
    Ok(())
}
