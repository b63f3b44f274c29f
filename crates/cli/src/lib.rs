//! A self-play trainer for the games played on a checkerboard.
