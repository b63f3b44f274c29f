//! The `crownhead-play` command.

fn main() -> std::process::ExitCode {
    crownhead_play::run(std::env::args_os().collect())
}
