//! Asks a bundled model for a move, with the library's features off. `.ci/lean` runs this.

use crownhead::{AnyGame, History, Limits, Method, Network, Random, with_game};
use crownhead::{fen, models, notation, search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let any = AnyGame::named("english")?;
    let model = models::find(&any).ok_or("english has no bundled model")?.model()?;
    let best = with_game!(&any, game => {
        let history = History::new(game, fen::read(game, "W:W23,24,28:B15,16")?);
        let mut searcher = search::network(game, Network::new(&model, game)?.into(), Method::Mcts);
        let verdict = searcher.search(&history, &Limits::simulations(400), &mut Random::new(1));
        notation::write(game, history.position(), verdict.ok_or("there is no move")?.best)
    });
    assert_eq!(best, "24-19", "White gives up a man to take two");
    println!("The bundled model plays {best}.");
    Ok(())
}
