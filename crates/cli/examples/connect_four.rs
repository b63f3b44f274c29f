//! Connect Four, as a game of your own: checked, trained and evaluated by calls to the library.
//! The game itself is in `examples/connect-four`, at the top of the repository.
//!
//! ```sh
//! cargo run --release --example connect_four -- run.time=1m
//! ```

#[path = "../../../examples/connect-four/src/game/mod.rs"]
pub mod game;

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use crownhead::{Arena, Config, Event, Model, Network, Openings, Player, Tally, Training};

pub use game::ConnectFour;

/// Checks the game, trains it in `folder`, and plays the model against `random`.
pub fn run(folder: &Path, settings: &[String]) -> Result<Tally, Box<dyn Error>> {
    let game = ConnectFour::default();
    crownhead::check_game(&game, 100)?;

    let config = Config::for_game(&game, None, settings)?;
    Training::new(&game, &config, folder).run(|event| match event {
        Event::Notice(text) | Event::Warning(text) => eprintln!("{text}"),
        Event::Round { metrics, .. } => {
            if let Some(strength) = &metrics.strength {
                let games = metrics.games;
                let score = 100.0 * strength.score;
                eprintln!("{games} games: {score:.0}% against {}", strength.opponent);
            }
        }
        _ => {}
    })?;

    // `search=policy` plays with no search, so the match measures the network alone.
    let network = Arc::new(Network::new(&Model::load(folder)?, &game)?);
    let trained = Player::network("trained", &game, network, &"search=policy".parse()?);
    let arena = Arena::new(&game, Openings::generate(&game, 200, 1));
    Ok(arena.play([&trained, &Player::parse("random", &game)?])?)
}

fn main() -> std::process::ExitCode {
    let settings: Vec<_> = std::env::args().skip(1).collect();
    match run(Path::new("runs/connect-four"), &settings) {
        Ok(tally) => {
            println!("The bare policy scores {:.1}% against random.", 100.0 * tally.score().value);
            std::process::ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
