//! Plays a transcript's main line under the rules of a game.

use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{Game, History, Outcome};

use crate::game_type::read_result;
use crate::orientation::Orientation;
use crate::transcript::{Step, WrittenMove};
use crate::tree::{GameTree, NodeId};
use crate::tree_builder::TreeBuilder;
use crate::writer::{first_ply, numbered};
use crate::{Fault, Transcript, limits};

/// Why a replay failed, and how far it got.
pub(crate) struct ReplayError {
    /// How many steps were legal. A valid `FEN` tag counts as one.
    pub legal_steps: usize,
    pub fault: Fault,
}

impl Transcript {
    /// Replays the game under the rules of `game`, whatever its tags name. The draw rules are not
    /// applied, because players often continue where a draw could be claimed.
    ///
    /// If a move could mean several captures, the later moves must rule out all but one.
    pub fn replay<G: Game>(&self, game: &G) -> Result<GameTree<G>, Fault> {
        let mut after_a_move =
            self.main.steps.iter().skip_while(|step| !matches!(step, Step::Move(_)));
        if let Some(Step::Setup { line, .. }) = after_a_move.find(|s| !matches!(s, Step::Move(_))) {
            let cause = "a new position is set up among the moves: split the game here";
            return Err(self.fault(*line, cause));
        }
        let Replay { start, readings, ambiguity, orientation, .. } =
            self.replay_main_line(game).map_err(|error| error.fault)?;
        if let Some(ambiguity) = ambiguity {
            return Err(ambiguity);
        }
        let mut tree = GameTree::new(start);
        tree.result = self.result(game);
        tree.tags = orientation.tags(game, &self.tags);
        tree.annotation_mut(NodeId::START).comment = self.main.comment.clone();
        let mut builder = TreeBuilder { game, orientation, tree: &mut tree };
        let mut at = NodeId::START;
        for (written, &played) in self.written_moves().zip(&readings[0].moves) {
            at = builder.add_move(at, played, written);
        }
        builder.add_variations(NodeId::START, &self.main.variations);
        Ok(tree)
    }

    /// [Replays](Transcript::replay) the game, unless its tags name another built-in game.
    pub fn replay_as_tagged<G: Game>(&self, game: &G) -> Result<GameTree<G>, Fault> {
        let name = game.name();
        match self.named_game() {
            Ok(Some(tagged)) if !self.tags_allow(name) && !self.fits_variant(tagged, game) => {
                let advice = "choose that game, or change the tag";
                Err(self.fault(self.line, format!("its tags say {tagged}, not {name}: {advice}")))
            }
            _ => self.replay(game),
        }
    }

    /// The moves that were actually played, given the `tree` of this game. A problem has none,
    /// since its tree's main line is only its first variation.
    pub fn played<G: Game>(&self, game: &G, tree: &GameTree<G>) -> History<G> {
        tree.history(game, tree.path(tree.end())[self.moves().count()])
    }

    /// Checks that the main line is legal. An ambiguous capture is only a warning in a finished
    /// game. In an unfinished game it is an error, because nobody could play on from there.
    pub(crate) fn check<G: Game>(&self, game: &G) -> Result<Option<Fault>, ReplayError> {
        match self.replay_main_line(game)?.ambiguity {
            Some(fault) if self.result(game).is_none() => {
                Err(ReplayError { legal_steps: self.main.steps.len() + 1, fault })
            }
            ambiguity => Ok(ambiguity),
        }
    }

    fn result<G: Game>(&self, game: &G) -> Option<Outcome> {
        let stated = [self.tag("Result").map(|(value, _)| value), self.end.as_deref()];
        stated.into_iter().find_map(|text| read_result(game, text?))
    }

    /// Replays the main line in the first orientation that makes it legal. If neither does, the
    /// error is from the one that got further.
    fn replay_main_line<'a, G: Game>(&'a self, game: &'a G) -> Result<Replay<'a, G>, ReplayError> {
        let [first, second] = self.orientations(game);
        match self.replay_in_orientation(game, first) {
            Err(error) if second != first => match self.replay_in_orientation(game, second) {
                Err(other) if other.legal_steps <= error.legal_steps => Err(error),
                other => other,
            },
            replayed => replayed,
        }
    }

    fn replay_in_orientation<'a, G: Game>(
        &'a self,
        game: &'a G,
        orientation: Orientation,
    ) -> Result<Replay<'a, G>, ReplayError> {
        let mut replay = Replay::new(self, game, orientation);
        let mut legal_steps = 0;
        if let Some((fen, line)) = self.tag("FEN") {
            replay.set_up(fen, line).map_err(|fault| ReplayError { legal_steps, fault })?;
            legal_steps += 1;
        }
        for (step, legal_steps) in self.main.steps.iter().zip(legal_steps..) {
            let taken = match step {
                Step::Setup { fen, line } => replay.set_up(fen, *line),
                Step::Move(written) => replay.play(written),
            };
            taken.map_err(|fault| ReplayError { legal_steps, fault })?;
        }
        Ok(replay)
    }
}

/// A replay in progress. It follows several readings at once after an ambiguous capture.
struct Replay<'a, G: Game> {
    transcript: &'a Transcript,
    game: &'a G,
    orientation: Orientation,
    start: G::Position,
    readings: Vec<Reading<G>>,
    /// The latest ambiguous move, for as long as there are several readings.
    ambiguity: Option<Fault>,
}

/// One interpretation of the moves so far.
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
    fn new(transcript: &'a Transcript, game: &'a G, orientation: Orientation) -> Replay<'a, G> {
        let start = game.start();
        let readings = vec![Reading { position: start, moves: Vec::new() }];
        Replay { transcript, game, orientation, start, readings, ambiguity: None }
    }

    fn set_up(&mut self, text: &str, line: u64) -> Result<(), Fault> {
        if let Some(ambiguity) = self.ambiguity.take() {
            return Err(ambiguity);
        }
        self.start = self.orientation.position(self.game, text).map_err(|error| {
            let name = self.game.name();
            self.transcript.fault(line, format!("the FEN is no position of {name}: {error}"))
        })?;
        self.readings = vec![Reading { position: self.start, moves: Vec::new() }];
        Ok(())
    }

    fn play(&mut self, written: &WrittenMove) -> Result<(), Fault> {
        let game = self.game;
        let plies = self.readings[0].moves.len();
        let text = self.orientation.move_text(game.grid(), &written.text);
        let mut last_error = None;
        for reading in std::mem::take(&mut self.readings) {
            match notation::read(game, &reading.position, &text) {
                Ok(played) => self.readings.push(reading.after(game, played)),
                Err(ref error @ MoveError::Ambiguous(ref names)) => {
                    let read = |name: &String| notation::read(game, &reading.position, name).ok();
                    let forks = names.iter().filter_map(read);
                    self.readings.extend(forks.map(|played| reading.clone().after(game, played)));
                    self.ambiguity = Some(self.fault(written, plies, error));
                }
                Err(error) => last_error = Some(error),
            }
        }
        match (self.readings.len(), last_error) {
            (0, Some(error)) => Err(self.fault(written, plies, &error)),
            (2..=limits::MAX_READINGS, _) => Ok(()),
            (1, _) => {
                self.ambiguity = None;
                Ok(())
            }
            _ => self.ambiguity.take().map_or(Ok(()), Err),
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
        let transformed = match self.orientation {
            Orientation { is_rotated: true, .. } => ", with the file's board turned round",
            Orientation { is_mirrored: true, .. } => ", with the file's board mirrored",
            _ => "",
        };
        let message = format!("{shown} is {verdict} in {name}{tagged}{transformed}: {error}");
        self.transcript.fault(written.line, message)
    }
}
