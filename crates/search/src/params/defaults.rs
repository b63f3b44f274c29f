//! Each family's constants. `docs/methods.md` says which games they were fitted to.

use crownhead_rules::Family;

use super::SearchParams;

/// Makes a table with a row for each constant into the function that reads a column of it.
macro_rules! defaults {
    ($($family:ident),+; $($name:ident: $($value:expr),+;)*) => {
        /// The family of each column.
        const COLUMNS: &[Family] = &[$(Family::$family),+];

        impl SearchParams {
            /// The constants of a model that has none of its own.
            pub fn for_family(family: Family) -> SearchParams {
                let column = COLUMNS.iter().position(|&it| it == family).expect("each has a column");
                SearchParams { $($name: [$($value),+][column],)* }
            }
        }
    };
}

defaults! {
    English, International, Turkish, Breakthrough, Giveaway, InternationalGiveaway, Other;

    aspiration_window:           49.0,   20.0,    9.6,   39.0,   25.0,   29.0,   34.0;
    rise_margin:                 76.0,  100.0,  126.0,   72.0,   60.0,  140.0,   77.0;
    fall_margin:                114.0,  227.0,  187.0,  268.0,  136.0,  191.0,  166.0;
    margin_outward:              0.06,   0.08,   0.06,   0.12,  0.038,   0.14,   0.06;
    margin_inward:               0.05,   0.08,   0.09,    0.2,   0.28,   0.27,   0.03;
    margin_sharpness:           131.0,   89.0, -10.82,   70.0,  129.0,  307.0,   82.0;
    margin_threat:              133.0,   83.0,  11.09,  200.0,   65.0,  199.0,   96.0;
    rfp_base:                    0.68,   0.38,   0.06,   0.41,   1.28,   1.58,   0.97;
    rfp_depth:                   0.95,   0.87,   1.19,   1.38,    1.4,   1.85,   0.93;
    rfp_max_depth:              10.55,   4.25,   6.09,   5.51,    5.8,  10.66,   7.64;
    razoring:                    2.97,   2.91,   3.52,   0.77,   0.41,   2.86,   2.77;
    capture_extension:           0.13,   0.32,   0.45,   0.12,   0.39,   0.67,   0.23;
    threat_extension:            0.33,   0.38,   0.18,   0.58,   0.48,    0.6,   0.38;
    threat_horizon:              1.12,   0.96,    0.8,   1.09,    0.4,    0.4,   0.79;
    mobility_extension:          1.89,   1.72,   1.26,   3.49,   3.39,   2.97,    2.2;
    lmr_base:                   -0.49,  -0.41,   -0.5,   0.12,   -0.4,   0.11,  -0.42;
    lmr_depth:                   0.08, -0.004,   0.05, -0.017,  0.028,  0.015,   0.05;
    lmr_move:                    0.27,   0.37,   0.31,   0.36,   0.18,   0.11,   0.29;
    lmr_policy:                   0.1,   0.12,   0.11,   0.14,   0.16,   0.36,   0.13;
    lmr_eval:                    0.41,   0.38,   0.32,    0.4,   0.59,   0.91,   0.31;
    lmr_cut_node:                0.77,   0.29,   0.18,   0.54,   0.18,   1.12,   0.07;
    lmr_pv_node:                0.005,   0.31,   0.13,   1.19,  -0.33,  -0.68, -0.009;
    lmr_sharpness:               0.81,  -0.54,  -0.31,   0.11,  -0.79,   -0.5,  -0.12;
    lmr_sacrifice:              -0.03,    0.4,   1.42,  0.021,   0.19,  -0.49,    0.3;
    lmr_sacrifice_share:         1.06,   0.48,   0.12,   0.36,    0.7,   1.07,    0.7;
    lmr_attack:                  0.06,   1.01,   0.94,   1.63,   0.58,   0.38,   0.38;
    lmr_root_share:              0.73,   0.57,   0.58,   0.37,   0.43,   0.56,   0.59;
    lmr_floor:                   0.49,   0.22,    0.2,  -0.26,  -0.26,   -0.8,    0.1;
    research_min:                0.69,   0.28,   0.53,   0.28,   0.23,   1.03,   0.62;
    capture_policy_depth:        2.68,   2.21,    3.0,   2.56,    3.0,    2.8,    3.0;
    history_weight:              2.22,   2.16,   2.92,   3.17,   3.57,    1.1,    2.7;
    history_rate:               0.005,  0.009,  0.009,  0.017,  0.006,  0.006,  0.004;
    killer_bonus:                1.37,   0.23,   2.17,   2.85,   1.15,   0.63,   0.11;
    table_slack:                  0.8,   0.68,   0.52,   0.77,   0.75,   0.63,   0.72;
    table_margin:               322.0,  333.0,  405.0,  642.0,  554.0,  775.0,  365.0;
    mcts_exploration:             0.5,    0.5,    0.5,    0.5,    0.5,    0.5,    0.5;
    mcts_first_play_reduction:  -0.05,  -0.05,  -0.05,  -0.05,  -0.05,  -0.05,  0.004;
    mcts_long_exploration:        0.8,    0.8,    0.8,    0.8,    0.8,    0.8,   0.88;
    mcts_long_temperature:        2.0,    2.0,    2.0,    2.0,    2.0,    2.0,   1.63;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_within_its_range() {
        for params in COLUMNS.iter().copied().map(SearchParams::for_family) {
            for param in SearchParams::ALL {
                assert!(param.range.contains(&param.get(&params)), "{}", param.name);
            }
        }
    }
}
