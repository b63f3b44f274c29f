//! Retrograde analysis: values spread backwards, ply by ply, from the ends of games.
//!
//! A capture is compulsory, so a position has only captures or only steps. Captures lead to fewer
//! pieces, which are solved first. That leaves only steps to be taken back.

use crownhead_rules::{Game, Side};

use super::{Endgame, Tables};
use crate::Exact;

/// Fills in the endgames of this many pieces, given those with fewer.
pub fn solve<G: Game>(english: &G, tables: &mut Tables, pieces: usize) {
    let open_steps = vec![0; tables.index.places()];
    let mut analysis = Analysis { tables, open_steps, settled: Vec::new() };
    analysis.survey(english, pieces);
    analysis.spread();
}

struct Analysis<'a> {
    tables: &'a mut Tables,
    /// By place: the steps not yet known to lose. 0 once the endgame is settled.
    open_steps: Vec<u8>,
    /// By the plies to the end: the places that are won or lost.
    settled: Vec<Vec<u32>>,
}

impl Analysis<'_> {
    /// Settles the endgames that have no step to make, and counts the steps of the others.
    fn survey<G: Game>(&mut self, english: &G, pieces: usize) {
        let mut moves = Vec::new();
        for place in self.tables.index.places_with(pieces) {
            let endgame = self.tables.index.endgame(place);
            if !endgame.is_legal() {
                continue;
            }
            let position = english.position(&endgame.setup(Side::Black)).expect("it is legal");
            moves.clear();
            english.generate(&position, &mut moves);
            if moves.first().is_some_and(|&first| !english.is_capture(first)) {
                self.open_steps[place] = moves.len() as u8;
                continue;
            }
            let after = |&capture| {
                let smaller = Endgame::of(&english.setup(&english.play(&position, capture)));
                self.tables.value(smaller).expect("it has fewer pieces").before()
            };
            let best = moves.iter().map(after).max();
            self.settle(place, best.unwrap_or(Exact::Loss(0)));
        }
    }

    /// Short games come first, so a position's first winning step is its fastest, and its last
    /// losing step its longest. What is never settled stays a draw.
    fn spread(&mut self) {
        let (mut plies, mut origins) = (0, Vec::new());
        while let Some(places) = self.settled.get_mut(plies).map(std::mem::take) {
            for place in places.into_iter().map(|place| place as usize) {
                let (index, value) = (&self.tables.index, self.tables.get(place).before());
                index.endgame(place).for_each_origin(|origin| origins.push(index.place(origin)));
                for origin in origins.drain(..) {
                    match self.open_steps[origin] {
                        0 => {}
                        2.. if value < Exact::Draw => self.open_steps[origin] -= 1,
                        _ => self.settle(origin, value),
                    }
                }
            }
            plies += 1;
        }
    }

    fn settle(&mut self, place: usize, value: Exact) {
        self.tables.set(place, value);
        self.open_steps[place] = 0;
        if let Some(plies) = value.plies().map(usize::from) {
            self.settled.resize_with(self.settled.len().max(plies + 1), Vec::new);
            self.settled[plies].push(place as u32);
        }
    }
}
