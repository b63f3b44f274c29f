//! Monte Carlo tree search and alpha-beta over any evaluator.
