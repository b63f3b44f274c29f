//! Connect Four, as a game of your own: checked, trained and evaluated through the library.
//!
//! ```sh
//! cargo run --release --example connect_four -- run.time=1m
//! ```

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use crownhead::{Arena, Config, Event, Model, Network, Openings, Player, Tally, Training};
use crownhead::{Encoding, Heuristic, Inputs, Layout, Symmetry};
use crownhead::{Game, Grid, Outcome, Piece, Route, Setup, SetupError, Side, Square};

const FILES: u8 = 7;
const RANKS: u8 = 6;
/// A set of squares has eight bits for each file. The two to spare keep lines from wrapping round.
const BOARD: u64 = 0x003f_3f3f_3f3f_3f3f;
const FLOOR: u64 = 0x0001_0101_0101_0101;
/// The distance in bits to the next square up, across and along each diagonal.
const STRIDES: [u32; 4] = [1, 8, 7, 9];
const PLANE: usize = 8 * FILES as usize;
const PLANES: usize = 5;

/// The game. It has no options, so it holds only its board.
#[derive(Clone)]
pub struct ConnectFour(Grid);

impl Default for ConnectFour {
    fn default() -> ConnectFour {
        ConnectFour(Grid::all_squares(FILES, RANKS))
    }
}

/// The discs of the player to move, and those of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    own: u64,
    other: u64,
}

impl Position {
    fn occupied(self) -> u64 {
        self.own | self.other
    }

    /// The lowest empty square of each file.
    fn landings(self) -> u64 {
        (self.occupied() + FLOOR) & BOARD
    }

    /// The empty squares that would give these discs four in a row.
    fn threats(self, discs: u64) -> u64 {
        let along = |stride: u32| {
            let below = |steps: u32| discs << (steps * stride);
            let above = |steps: u32| discs >> (steps * stride);
            below(1) & below(2) & (below(3) | above(1))
                | above(1) & above(2) & (above(3) | below(1))
        };
        STRIDES.into_iter().fold(0, |all, stride| all | along(stride)) & BOARD & !self.occupied()
    }
}

fn has_four(discs: u64) -> bool {
    STRIDES.into_iter().any(|stride| {
        let pairs = discs & discs >> stride;
        pairs & pairs >> (2 * stride) != 0
    })
}

fn bit(square: Square) -> u64 {
    1 << (8 * square.file + square.rank)
}

impl Game for ConnectFour {
    type Position = Position;
    /// The square on which the disc lands.
    type Move = Square;

    fn name(&self) -> &str {
        "connect-four"
    }

    fn grid(&self) -> &Grid {
        &self.0
    }

    fn start(&self) -> Position {
        Position::default()
    }

    fn to_move(&self, position: &Position) -> Side {
        if position.occupied().count_ones().is_multiple_of(2) { Side::White } else { Side::Black }
    }

    fn generate(&self, position: &Position, moves: &mut Vec<Square>) {
        if !has_four(position.other) {
            let heights = position.occupied().to_le_bytes().map(|file| file.count_ones() as u8);
            let tops = (0..FILES).zip(heights).map(|(file, height)| Square::new(file, height));
            moves.extend(tops.filter(|square| square.rank < RANKS));
        }
    }

    fn play(&self, position: &Position, square: Square) -> Position {
        Position { own: position.other, other: position.own | bit(square) }
    }

    fn final_outcome(&self, position: &Position) -> Outcome {
        if has_four(position.other) { Outcome::Win(!self.to_move(position)) } else { Outcome::Draw }
    }

    fn key(&self, position: &Position) -> u64 {
        // The sum marks each file's height with one bit, and has the mover's discs below it.
        crownhead::mix(0, position.occupied() + FLOOR + position.own)
    }

    fn setup(&self, position: &Position) -> Setup {
        let to_move = self.to_move(position);
        let disc = |&square: &Square| {
            let side = if position.own & bit(square) != 0 { to_move } else { !to_move };
            (position.occupied() & bit(square) != 0).then_some((square, Piece::man(side)))
        };
        Setup::new(to_move, self.grid().squares().iter().filter_map(disc))
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        setup.check(self.grid(), 21)?;
        let discs = |side| setup.pieces_of(side).map(|(square, _)| bit(square)).sum();
        let position = Position { own: discs(setup.to_move), other: discs(!setup.to_move) };
        let lead = u32::from(setup.to_move == Side::Black);
        let fault = if setup.pieces.iter().any(|(_, piece)| piece.king) {
            "there are no kings"
        } else if position.occupied() & (position.occupied() + FLOOR) != 0 {
            "a disc has an empty square below it"
        } else if position.other.count_ones() != position.own.count_ones() + lead {
            "White begins, and the sides take turns"
        } else if has_four(position.own) {
            "the side to move has won already"
        } else {
            return Ok(position);
        };
        Err(SetupError::new(fault))
    }

    fn route(&self, _position: &Position, square: Square) -> Route {
        Route::over([square])
    }
}

impl Encoding for ConnectFour {
    fn layout(&self) -> Layout {
        // A square has a disc, or else at most a landing and a threat by each side.
        Layout::new(PLANES * PLANE, 2 * self.grid().squares().len() + usize::from(FILES), PLANE)
    }

    fn inputs(&self, position: &Position, inputs: &mut Inputs) {
        let Position { own, other } = *position;
        let planes: [u64; PLANES] =
            [own, other, position.landings(), position.threats(own), position.threats(other)];
        for (number, plane) in planes.into_iter().enumerate() {
            inputs.set_plane(number * PLANE, plane);
        }
    }

    fn policy_rows(&self, _position: &Position, square: Square, mut row: impl FnMut(usize)) {
        row(bit(square).trailing_zeros() as usize);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let mirror = |index: usize| {
            let plane = index / PLANE;
            let file = index % PLANE / 8;
            let rank = index % 8;
            plane * PLANE + 8 * (usize::from(FILES) - 1 - file) + rank
        };
        vec![Symmetry::new(self.layout(), mirror, mirror)]
    }
}

/// Threats, and discs in the middle file.
impl Heuristic for ConnectFour {
    fn estimate(&self, position: &Position) -> i32 {
        let middle = |discs: u64| discs.to_le_bytes()[3].count_ones();
        let worth = |discs| (40 * position.threats(discs).count_ones() + 10 * middle(discs)) as i32;
        worth(position.own) - worth(position.other)
    }
}

/// Checks the game, trains it in `folder`, and plays the model against `random`.
pub fn run(folder: &Path, settings: &[String]) -> Result<Tally, Box<dyn Error>> {
    let game = ConnectFour::default();
    crownhead::check_game(&game, 100)?;

    let config = Config::for_game(&game, None, settings)?;
    Training::new(&game, &config, folder).run(|event| match event {
        Event::Notice(text) | Event::Warning(text) => eprintln!("{text}"),
        Event::Round { metrics, .. } => {
            if let Some(it) = &metrics.strength {
                let games = metrics.games;
                let score = 100.0 * it.score;
                eprintln!("{games} games: {score:.0}% against {}", it.opponent);
            }
        }
        _ => {}
    })?;

    // With no search, the score is all the network's own.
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

// The examples of docs/library.md, in their order.
fn library_page() -> Result<(), Box<dyn std::error::Error>> {
use crownhead::*;
let game = ConnectFour::default();
crownhead::check_game(&game, 100)?;
let config = Config::for_game(&game, None, &["run.time=1m".into()])?;
let summary = Training::new(&game, &config, "runs/connect-four").run(|event| {
    if let Event::Round { metrics, .. } = event {
        eprintln!("{} games", metrics.games);
    }
})?;
let network = Arc::new(Network::new(&Model::load("runs/connect-four")?, &game)?);
let trained = Player::network("trained", &game, network.clone(), &"search=mcts,sims=400".parse()?);
let arena = Arena::new(&game, Openings::generate(&game, 200, 1));
let tally = arena.play([&trained, &Player::parse("alphabeta,depth=6", &game)?])?;
println!("{:.1}%", 100.0 * tally.score().value);
let mut history = History::new(&game, game.start());
history.play(&game, notation::read(&game, history.position(), "d1")?);
let mut searcher = search::network(&game, network, Method::Mcts);
if let Some(verdict) = searcher.search(&history, &Limits::simulations(800), &mut Random::new(1)) {
    println!("{}", notation::write(&game, history.position(), verdict.best));
}
let any = AnyGame::named("english")?;
let model = crownhead::models::find(&any).ok_or("it has no bundled model")?.model()?;
with_game!(&any, game => {
    let mut searcher = search::network(game, Network::new(&model, game)?.into(), Method::Mcts);
    let history = History::new(game, game.start());
    if let Some(verdict) = searcher.search(&history, &Limits::simulations(800), &mut Random::new(1)) {
        println!("{}", notation::write(game, history.position(), verdict.best));
    }
});
Ok(())
}
