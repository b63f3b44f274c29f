//! Connect Four as a whole program. `cargo run --release -- --help` lists its commands.

// In a copy of this crate, that file is `src/game.rs`.
#[expect(dead_code, reason = "only the game is needed, and not the example's own `main`")]
#[path = "../../../crates/cli/examples/connect_four.rs"]
mod game;

// The learner makes and drops large tensors, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    crownhead::main(game::ConnectFour::default())
}
