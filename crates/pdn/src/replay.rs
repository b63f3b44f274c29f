//! Playing a transcript's main line under the rules of a game.

use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{Game, History, Outcome};

use crate::game_type::read_result;
use crate::transcript::{Step, WrittenMove};
use crate::tree::{GameTree, NodeId};
use crate::variations::Grafter;
use crate::view::View;
use crate::writer::{first_ply, numbered};
use crate::{Fault, Transcript, limits};

/// Where a replay stopped.
pub(crate) struct Stop {
    /// How many steps were good; a good `FEN` tag counts as one.
    pub progress: usize,
    pub fault: Fault,
}

impl Transcript {
    /// The game under these rules, whatever its tags name. Players go on where a draw could be
    /// claimed, so the draw rules are not applied.
    ///
    /// Where a move fits two captures, the later moves must rule out all but one.
    pub fn replay<G: Game>(&self, game: &G) -> Result<GameTree<G>, Fault> {
        let mut after_a_move =
            self.main.steps.iter().skip_while(|step| !matches!(step, Step::Move(_)));
        if let Some(Step::Setup { line, .. }) = after_a_move.find(|s| !matches!(s, Step::Move(_))) {
            let cause = "a new position is set up among the moves: split the game here";
            return Err(self.fault(*line, cause));
        }
        let Replay { start, readings, doubt, view, .. } =
            self.follow(game).map_err(|stop| stop.fault)?;
        if let Some(doubt) = doubt {
            return Err(doubt);
        }
        let mut tree = GameTree::new(start);
        tree.result = self.result(game);
        tree.tags = view.tags(game, &self.tags);
        tree.annotation_mut(NodeId::START).comment = self.main.comment.clone();
        let mut grafter = Grafter { game, view, tree: &mut tree };
        let mut at = NodeId::START;
        for (written, &played) in self.written_moves().zip(&readings[0].moves) {
            at = grafter.add_move(at, played, written);
        }
        grafter.add_variations(NodeId::START, &self.main.variations);
        Ok(tree)
    }

    /// As [`Transcript::replay`], but refuses a game whose tags name another built-in one.
    pub fn replay_as_tagged<G: Game>(&self, game: &G) -> Result<GameTree<G>, Fault> {
        let name = game.name();
        match self.named_game() {
            Ok(Some(tagged)) if !self.may_be_of(name) && !self.suits_variant(tagged, game) => {
                let advice = "choose that game, or change the tag";
                Err(self.fault(self.line, format!("its tags say {tagged}, not {name}: {advice}")))
            }
            _ => self.replay(game),
        }
    }

    /// The moves that were played, given this game's tree. A problem has none: its tree's main line
    /// is only its first variation.
    pub fn played<G: Game>(&self, game: &G, tree: &GameTree<G>) -> History<G> {
        tree.history(game, tree.path(tree.end())[self.moves().count()])
    }

    /// Whether the main line is legal. A finished game is so even with a capture left in doubt,
    /// which is then returned; an unfinished one is not, for nobody could play on from it.
    pub(crate) fn check<G: Game>(&self, game: &G) -> Result<Option<Fault>, Stop> {
        match self.follow(game)?.doubt {
            Some(fault) if self.result(game).is_none() => {
                Err(Stop { progress: self.main.steps.len() + 1, fault })
            }
            doubt => Ok(doubt),
        }
    }

    fn result<G: Game>(&self, game: &G) -> Option<Outcome> {
        let stated = [self.tag("Result").map(|(value, _)| value), self.end.as_deref()];
        stated.into_iter().find_map(|text| read_result(game, text?))
    }

    /// In the first view that makes the game legal. The fault is that of the one that gets further.
    fn follow<'a, G: Game>(&'a self, game: &'a G) -> Result<Replay<'a, G>, Stop> {
        let [first, second] = self.views(game);
        match self.follow_in(game, first) {
            Err(stop) if second != first => match self.follow_in(game, second) {
                Err(other) if other.progress <= stop.progress => Err(stop),
                other => other,
            },
            followed => followed,
        }
    }

    fn follow_in<'a, G: Game>(&'a self, game: &'a G, view: View) -> Result<Replay<'a, G>, Stop> {
        let mut replay = Replay::new(self, game, view, game.start());
        let mut progress = 0;
        if let Some((fen, line)) = self.tag("FEN") {
            replay.set_up(fen, line).map_err(|fault| Stop { progress, fault })?;
            progress += 1;
        }
        for (step, progress) in self.main.steps.iter().zip(progress..) {
            let taken = match step {
                Step::Setup { fen, line } => replay.set_up(fen, *line),
                Step::Move(written) => replay.play(written),
            };
            taken.map_err(|fault| Stop { progress, fault })?;
        }
        Ok(replay)
    }
}

/// Every way of reading the moves so far. There is one, unless a move has fitted two captures.
struct Replay<'a, G: Game> {
    transcript: &'a Transcript,
    game: &'a G,
    view: View,
    start: G::Position,
    readings: Vec<Reading<G>>,
    /// While there are several readings: the last move at which they parted.
    doubt: Option<Fault>,
}

#[derive(Clone)]
struct Reading<G: Game> {
    position: G::Position,
    moves: Vec<G::Move>,
}

impl<G: Game> Reading<G> {
    fn after(mut self, game: &G, played: G::Move) -> Reading<G> {
        self.position = game.play(&self.position, played);
        self.moves.push(played);
        self
    }
}

impl<'a, G: Game> Replay<'a, G> {
    fn new(
        transcript: &'a Transcript,
        game: &'a G,
        view: View,
        start: G::Position,
    ) -> Replay<'a, G> {
        let readings = vec![Reading { position: start, moves: Vec::new() }];
        Replay { transcript, game, view, start, readings, doubt: None }
    }

    fn set_up(&mut self, text: &str, line: u64) -> Result<(), Fault> {
        if let Some(doubt) = self.doubt.take() {
            return Err(doubt);
        }
        let start = self.view.position(self.game, text).map_err(|error| {
            let name = self.game.name();
            self.transcript.fault(line, format!("the FEN is no position of {name}: {error}"))
        })?;
        *self = Replay::new(self.transcript, self.game, self.view, start);
        Ok(())
    }

    fn play(&mut self, written: &WrittenMove) -> Result<(), Fault> {
        let game = self.game;
        let plies = self.readings[0].moves.len();
        let text = self.view.move_text(game.grid(), &written.text);
        let mut refusal = None;
        for reading in std::mem::take(&mut self.readings) {
            match notation::read(game, &reading.position, &text) {
                Ok(played) => self.readings.push(reading.after(game, played)),
                Err(ref error @ MoveError::Ambiguous(ref names)) => {
                    let read = |name: &String| notation::read(game, &reading.position, name).ok();
                    let forks = names.iter().filter_map(read);
                    self.readings.extend(forks.map(|played| reading.clone().after(game, played)));
                    self.doubt = Some(self.fault(written, plies, error));
                }
                Err(error) => refusal = Some(error),
            }
        }
        match (self.readings.len(), refusal) {
            (0, Some(error)) => Err(self.fault(written, plies, &error)),
            (2..=limits::READINGS, _) => Ok(()),
            (count, _) => self.doubt.take().filter(|_| count != 1).map_or(Ok(()), Err),
        }
    }

    fn fault(&self, written: &WrittenMove, plies: usize, error: &MoveError) -> Fault {
        let shown = numbered(first_ply(self.game, &self.start) + plies, true, &written.text);
        let name = self.game.name();
        let tagged = match self.transcript.named_game() {
            Ok(Some(other)) if other != name => format!(" (the tags say {other})"),
            _ => String::new(),
        };
        let verdict =
            if matches!(error, MoveError::Ambiguous(_)) { "ambiguous" } else { "illegal" };
        let turned = match self.view {
            View { is_turned: true, .. } => ", with the file's board turned round",
            View { is_mirrored: true, .. } => ", with the file's board mirrored",
            _ => "",
        };
        self.transcript
            .fault(written.line, format!("{shown} is {verdict} in {name}{tagged}{turned}: {error}"))
    }
}
