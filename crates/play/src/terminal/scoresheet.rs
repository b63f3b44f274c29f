//! The moves so far, numbered as in a saved game.

use crownhead_rules::{Game, History, notation};

pub fn list<G: Game>(game: &G, history: &History<G>) -> String {
    let start = &history.positions()[0];
    let mut names = notation::write_line(game, start, history.moves());
    if names.is_empty() {
        return "No move has been made yet.".to_owned();
    }
    if game.to_move(start) != game.to_move(&game.start()) {
        names.insert(0, "...".to_owned());
    }
    let width = names.iter().step_by(2).map(String::len).max().unwrap_or_default();
    let row = |(number, pair): (usize, &[String])| {
        let reply = pair.get(1).map_or("", String::as_str);
        format!("{number:3}. {:width$}  {reply}", pair[0]).trim_end().to_owned()
    };
    (1..).zip(names.chunks(2)).map(row).collect::<Vec<_>>().join("\n")
}
