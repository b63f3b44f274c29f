//! Game files in Portable Draughts Notation, read and written.
