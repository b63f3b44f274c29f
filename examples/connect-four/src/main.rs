//! Connect Four as a whole program. `cargo run --release -- --help` lists its commands.

mod game;

// The learner makes and drops large tensors, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    crownhead::main(game::ConnectFour::default())
}
