//! `crownhead._native`, which the Python in `../crownhead` wraps and documents.

mod batch;
mod board;
mod diagram;
mod errors;
mod long_call;
mod matches;
mod model;
mod programs;
mod rules;
mod training;

// The learner makes and drops large tensors all the time, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::{PyBoard, restore_board},
        errors::IllegalMoveError,
        matches::play_match,
        model::PyModel,
        programs::{run_player, run_trainer},
        training::{export_samples, train},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
