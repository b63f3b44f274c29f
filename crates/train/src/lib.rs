//! The learner, the replay window, the run folder and the training loop.
