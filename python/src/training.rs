//! The compiled part of `crownhead.train` and `crownhead.samples`.

use std::path::PathBuf;
use std::sync::Arc;

use crownhead::{Config, Device, Event, Training, commands, with_game};
use pyo3::prelude::*;

use crate::errors;
use crate::long_call::{self, Caller};

/// The arguments of `crownhead.train`, with the settings written as for `--set`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TrainRequest {
    config: PathBuf,
    out: Option<PathBuf>,
    changes: Vec<String>,
    threads: Option<usize>,
    device: String,
}

/// Tells `listener` of each "notice", "warning" and "round", and returns the run's folder and its
/// last metrics. Metrics are JSON.
#[pyfunction]
pub fn train(
    py: Python<'_>,
    request: TrainRequest,
    listener: Py<PyAny>,
) -> PyResult<(PathBuf, String)> {
    let listener = Arc::new(listener);
    long_call::run(py, request.threads, move |caller| {
        let device: Device = request.device.parse().map_err(errors::input)?;
        let (config, any) =
            Config::load(&request.config, &request.changes).map_err(errors::input)?;
        let folder =
            request.out.unwrap_or_else(|| commands::run_folder(&request.config, any.name()));
        let watch = |event: Event| match event {
            Event::Notice(text) => notify(caller, &listener, "notice", text),
            Event::Warning(text) => notify(caller, &listener, "warning", text),
            Event::Round { metrics, .. } => {
                notify(caller, &listener, "round", serde_json::json!(metrics).to_string());
            }
            _ => {}
        };
        let summary = with_game!(&any, game => {
            let mut training = Training::new(game, &config, &folder).with_device(device);
            if let Some(threads) = request.threads {
                training = training.with_threads(threads);
            }
            training.with_stop(caller.stop.clone()).run(watch)
        });
        let metrics = summary.map_err(errors::training)?.metrics;
        Ok((folder, serde_json::json!(metrics).to_string()))
    })
}

#[pyfunction]
pub fn export_samples(
    py: Python<'_>,
    run: PathBuf,
    out: PathBuf,
    listener: Py<PyAny>,
) -> PyResult<usize> {
    let listener = Arc::new(listener);
    long_call::run(py, None, move |caller| {
        let mut warn = |text| notify(caller, &listener, "warning", text);
        crownhead::train::export_samples(&run, &out, &mut warn).map_err(errors::training)
    })
}

fn notify(caller: &Caller, listener: &Arc<Py<PyAny>>, kind: &'static str, text: String) {
    let listener = listener.clone();
    caller.ask(move |py| listener.call1(py, (kind, text)).map(drop));
}
