//! Measures how many English positions a second the bundled network evaluates, policy included.
//!
//! It reads a FEN from each line of standard input. `scripts/python_speed.py` compares the Python
//! package with it.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crownhead_net::{Encoding, Inference, Model, Network, math};
use crownhead_rules::{AnyGame, fen, with_game};

const TIME: Duration = Duration::from_secs(2);

fn main() -> Result<(), Box<dyn Error>> {
    let any = AnyGame::named("english")?;
    let model = crownhead_models::find(&any).ok_or("it has no bundled model")?.model()?;
    let fens = std::io::read_to_string(std::io::stdin())?;
    println!("{:.0}", with_game!(&any, game => rate(game, &model, &fens))?);
    Ok(())
}

fn rate<G: Encoding>(game: &G, model: &Model, fens: &str) -> Result<f64, Box<dyn Error>> {
    let positions =
        fens.lines().map(|line| fen::read(game, line)).collect::<Result<Vec<_>, _>>()?;
    let mut inference = Inference::new(Network::new(model, game)?.into());
    let mut moves = Vec::new();
    let mut policy = Vec::new();
    let start = Instant::now();
    while start.elapsed() < TIME {
        for position in &positions {
            moves.clear();
            game.generate(position, &mut moves);
            policy.resize(moves.len(), 0.0);
            black_box(inference.evaluate(game, position, &moves, &mut policy));
            math::softmax(&mut policy);
            black_box(&policy);
        }
    }
    Ok(inference.evaluations() as f64 / start.elapsed().as_secs_f64())
}
