//! Turns errors into exceptions: `ValueError` for wrong input, and `RuntimeError` for a failure.

use std::fmt::Display;

use crownhead::TrainError;
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

pyo3::create_exception!(
    crownhead,
    IllegalMoveError,
    PyValueError,
    "The text names no legal move, or more than one."
);

pub fn input(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

pub fn failure(cause: impl Display) -> PyErr {
    PyRuntimeError::new_err(format!("{cause:#}"))
}

pub fn training(error: TrainError) -> PyErr {
    if error.is_input() { input(error) } else { failure(error) }
}
