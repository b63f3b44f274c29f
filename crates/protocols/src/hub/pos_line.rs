//! The `pos` command, which gives a game so far as a starting position and a list of moves.

use crownhead_rules::{Game, History};

use crate::{Dialect, HubLine, ProtocolError};

impl Dialect {
    /// The `pos` line of a game in progress.
    pub fn write_history<G: Game>(self, game: &G, history: &History<G>) -> HubLine {
        let start = &history.positions()[0];
        let line = HubLine::new("pos").with("pos", self.write_position(game, start));
        let moves = self.write_moves(game, start, history.moves());
        if moves.is_empty() { line } else { line.with("moves", moves.join(" ")) }
    }

    /// The game in progress that a `pos` line gives. With no position, it is from the start.
    pub fn read_history<G: Game>(
        self,
        game: &G,
        line: &HubLine,
    ) -> Result<History<G>, ProtocolError> {
        let start = match line.get("pos") {
            None if !line.has("pos") => game.start(),
            text => self.read_position(game, text.unwrap_or_default())?,
        };
        let mut history = History::new(game, start);
        for (text, ply) in line.get("moves").unwrap_or_default().split_whitespace().zip(1..) {
            let at_ply = |error| ProtocolError(format!("move {ply} of the list: {error}"));
            history.play(game, self.read_move(game, history.position(), text).map_err(at_ply)?);
        }
        Ok(history)
    }
}
