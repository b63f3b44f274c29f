//! Each family's constants. Those of alpha-beta were fitted by SPSA, to one bundled model of the
//! family, and a few were then adjusted by hand.

use crownhead_rules::Family;

use super::SearchParams;

/// Makes a table with a row for each constant into the function that reads a column of it.
macro_rules! defaults {
    ($($family:ident),+; $($name:ident: $($value:expr),+;)*) => {
        impl SearchParams {
            /// The constants of a model that has none of its own.
            pub fn for_family(family: Family) -> SearchParams {
                const COLUMNS: &[Family] = &[$(Family::$family),+];
                let column = COLUMNS.iter().position(|&it| it == family).expect("each has a column");
                SearchParams { $($name: [$($value),+][column],)* }
            }
        }
    };
}

defaults! {
    English, International, Turkish, Giveaway, Other;

    aspiration_window:           48.0,   20.0,    9.6,   25.0,   34.0;
    rise_margin:                 75.0,   90.0,  126.0,   60.0,   77.0;
    fall_margin:                136.0,  216.0,  187.0,  136.0,  166.0;
    margin_outward:              0.08,   0.09,   0.06,  0.038,   0.06;
    margin_inward:               0.05,    0.1,   0.09,   0.28,   0.03;
    margin_sharpness:           111.0,   33.0, -10.82,  129.0,   82.0;
    margin_threat:              107.0,   85.0,  11.09,   65.0,   96.0;
    rfp_base:                    0.69,   0.34,   0.06,   1.28,   0.97;
    rfp_depth:                   0.96,   0.84,   1.19,    1.4,   0.93;
    rfp_max_depth:              10.11,   3.31,   6.09,    5.8,   7.64;
    razoring:                     2.8,   3.13,   3.52,   0.41,   2.77;
    lead_reduction:              0.47,   0.17,   0.42,  0.021,   0.44;
    lag_reduction:               0.16,   0.11,   0.05,   0.06,   0.08;
    max_node_reduction:           1.9,   5.13,   4.71,   0.94,   3.73;
    iir:                         1.08,   1.29,   0.81,   0.72,   1.43;
    capture_extension:           0.07,   0.38,   0.45,   0.39,   0.23;
    threat_extension:            0.38,   0.39,   0.18,   0.48,   0.38;
    threat_horizon:              0.91,   0.68,    0.8,    0.4,   0.79;
    mobility_extension:          1.95,   1.63,   1.26,   3.39,    2.2;
    lmr_base:                    -0.5,  -0.37,   -0.5,   -0.4,  -0.42;
    lmr_depth:                   0.09,  0.009,   0.05,  0.028,   0.05;
    lmr_move:                    0.24,   0.37,   0.31,   0.18,   0.29;
    lmr_policy:                   0.1,   0.11,   0.11,   0.16,   0.13;
    lmr_eval:                    0.33,   0.31,   0.32,   0.59,   0.31;
    lmr_cut_node:                0.56,   0.37,   0.18,   0.18,   0.07;
    lmr_pv_node:                -0.31,   0.29,   0.13,  -0.33, -0.009;
    lmr_sharpness:                1.0,   -0.3,  -0.31,  -0.79,  -0.12;
    lmr_sacrifice:               0.07,   0.52,   1.42,   0.19,    0.3;
    lmr_sacrifice_share:         0.92,   0.48,   0.12,    0.7,    0.7;
    lmr_attack:                 -0.04,    0.8,   0.94,   0.58,   0.38;
    lmr_root_share:               0.6,   0.49,   0.58,   0.43,   0.59;
    lmr_floor:                   0.54,   0.15,    0.2,  -0.26,    0.1;
    research_min:                0.94,   0.31,   0.53,   0.23,   0.62;
    history_weight:               2.3,   2.47,   2.92,   3.57,    2.7;
    history_rate:               0.005,  0.009,  0.009,  0.006,  0.004;
    killer_bonus:                1.19,    0.2,   2.17,   1.15,   0.11;
    table_slack:                  0.8,   0.51,   0.52,   0.75,   0.72;
    table_margin:               353.0,  337.0,  405.0,  554.0,  365.0;
    mcts_exploration:             0.5,    0.5,    0.5,    0.5,    0.5;
    mcts_first_play_reduction:  -0.05,  -0.05,  -0.05,  -0.05,  -0.05;
    mcts_long_exploration:        0.8,    0.8,    0.8,    0.8,    0.8;
    mcts_long_temperature:        2.0,    2.0,    2.0,    2.0,    2.0;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_within_its_range() {
        use Family::*;
        for params in
            [English, International, Turkish, Giveaway, Other].map(SearchParams::for_family)
        {
            for param in SearchParams::ALL {
                assert!(param.range.contains(&param.get(&params)), "{}", param.name);
            }
        }
    }
}
