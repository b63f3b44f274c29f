//! Exact values for small games and English endgames.
