//! A DXP session in terms of games and moves.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crownhead_rules::{Game, History, Outcome, Side, fen};
use crownhead_search::TimeControl;

use super::socket::Socket;
use super::{Claim, DxpError, DxpMessage, Minutes};
use crate::Dialect;
use crate::error::excerpt;

const OWN_NAME: &str = concat!("Crownhead ", env!("CARGO_PKG_VERSION"));
const VERSION: u32 = 1;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

// The codes of an answer to a request.
const ACCEPTED: u32 = 0;
const OTHER_VERSION: u32 = 1;
const NOT_THIS_GAME: u32 = 2;

/// The program at the other end of a connection.
pub struct Peer {
    socket: Socket,
    name: String,
    wants_no_more: bool,
}

/// The terms of a game.
pub struct GameRequest<G: Game> {
    /// The starting position.
    pub start: G::Position,
    /// The side that this program has.
    pub side: Side,
    /// Each side's clock, if the game has one.
    pub clock: Option<TimeControl>,
}

/// What a peer does in a game.
pub enum Reply<M> {
    /// The peer makes this move.
    Move(M),
    /// The peer has ended the game, and has been sent the confirmation.
    End(Claim),
    /// The peer asks to go back to this many plies, and waits for [`Peer::answer_take_back`].
    TakeBack(usize),
}

impl Claim {
    /// The claim that `side` makes of this outcome.
    pub fn from_outcome(outcome: Option<Outcome>, side: Side) -> Claim {
        match outcome {
            Some(Outcome::Win(winner)) if winner == side => Claim::Win,
            Some(Outcome::Win(_)) => Claim::Loss,
            Some(Outcome::Draw) => Claim::Draw,
            None => Claim::Unknown,
        }
    }
}

impl Peer {
    /// Connects to the program that listens at `HOST:PORT`.
    pub fn connect(address: &str) -> Result<Peer, DxpError> {
        let connect = || {
            let mut outcome = Err(io::ErrorKind::NotFound.into());
            for socket_address in address.to_socket_addrs()? {
                outcome = outcome
                    .or_else(|_| TcpStream::connect_timeout(&socket_address, CONNECT_TIMEOUT));
            }
            Peer::from_stream(outcome?)
        };
        connect().map_err(|cause| DxpError::Unreachable { address: excerpt(address), cause })
    }

    /// The peer at the other end of an open connection.
    pub fn from_stream(stream: TcpStream) -> io::Result<Peer> {
        let name = stream.peer_addr()?.to_string();
        Ok(Peer { socket: Socket::new(stream)?, name, wants_no_more: false })
    }

    /// The name that the peer gave, or its address until it gives one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the peer has said that it wants no further game.
    pub fn wants_no_more(&self) -> bool {
        self.wants_no_more
    }

    /// Asks for a game, as the initiator.
    pub fn request<G: Game>(
        &mut self,
        game: &G,
        terms: &GameRequest<G>,
        timeout: Duration,
    ) -> Result<(), DxpError> {
        let position = Dialect::Standard.write_position(game, &terms.start);
        let is_unusual = position != format!("W{:b<20}{:e<10}{:w<20}", "", "", "");
        self.socket.send(&DxpMessage::Request {
            version: VERSION,
            name: OWN_NAME.to_owned(),
            follower: !terms.side,
            minutes: terms.clock.map(|clock| Minutes::round_down(clock.time)).unwrap_or_default(),
            moves: terms.clock.and_then(|clock| clock.moves).unwrap_or(0),
            position: is_unusual.then_some(position),
        })?;
        let is_stale = |message: &DxpMessage| matches!(message, DxpMessage::End { .. });
        match self.next("answer to the request for a game", timeout, is_stale)? {
            DxpMessage::Answer { name, code: ACCEPTED } => self.set_name(name),
            DxpMessage::Answer { code: OTHER_VERSION, .. } => {
                return Err(DxpError::Refused("it has another version of DXP"));
            }
            DxpMessage::Answer { .. } => {
                return Err(DxpError::Refused("it will not play on these terms"));
            }
            DxpMessage::Request { .. } => return Err(DxpError::Refused("it is an initiator too")),
            other => return Err(out_of_turn(&other)),
        }
        Ok(())
    }

    /// Waits for a game and accepts it, as the follower; none if the initiator has left.
    pub fn accept<G: Game>(
        &mut self,
        game: &G,
        timeout: Duration,
    ) -> Result<Option<GameRequest<G>>, DxpError> {
        let is_stale =
            |message: &DxpMessage| matches!(message, DxpMessage::End { is_last: false, .. });
        let request = match self.next("request for a game", timeout, is_stale) {
            Err(DxpError::Disconnected) | Ok(DxpMessage::End { .. }) => return Ok(None),
            received => received?,
        };
        let DxpMessage::Request { version, name, follower, minutes, moves, position } =
            request.clone()
        else {
            return Err(out_of_turn(&request));
        };
        self.set_name(name);
        let read = |text: String| Dialect::Standard.read_position(game, &text);
        let (code, start) = match position.map_or(Ok(game.start()), read) {
            _ if version > VERSION => {
                (OTHER_VERSION, Err("is of a later version of DXP".to_owned()))
            }
            Err(error) => (NOT_THIS_GAME, Err(format!("has {error}"))),
            Ok(start) => (ACCEPTED, Ok(start)),
        };
        self.socket.send(&DxpMessage::Answer { name: OWN_NAME.to_owned(), code })?;
        let start =
            start.map_err(|cause| DxpError::BadMessage { text: request.to_string(), cause })?;
        let clock = (!minutes.duration().is_zero()).then(|| TimeControl {
            time: minutes.duration(),
            increment: Duration::ZERO,
            moves: (moves > 0).then_some(moves),
        });
        Ok(Some(GameRequest { start, side: follower, clock }))
    }

    /// Sends a move that is legal in `position`, with the time that it took.
    pub fn send_move<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        played: G::Move,
        spent: Duration,
    ) -> Result<(), DxpError> {
        let text = Dialect::Standard.write_move(game, position, played);
        let squares = text.split(['-', 'x']).filter_map(|number| number.parse().ok()).collect();
        self.socket.send(&DxpMessage::Move { seconds: spent.as_secs_f32().round() as u32, squares })
    }

    /// Waits for what the peer does on its turn. A move is legal, but may come after the game is
    /// drawn by Crownhead's rules.
    pub fn reply<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        timeout: Duration,
    ) -> Result<Reply<G::Move>, DxpError> {
        match self.next("move", timeout, |_| false)? {
            DxpMessage::Move { squares, .. } => {
                read_move(game, history.position(), &squares).map(Reply::Move)
            }
            DxpMessage::End { claim, is_last } => {
                self.wants_no_more = is_last;
                // The peer may leave before this confirmation, and its result still stands.
                let _ = self.socket.send(&DxpMessage::End { claim: Claim::Unknown, is_last });
                Ok(Reply::End(claim))
            }
            DxpMessage::TakeBack { number, side } => {
                let black_opened = game.to_move(&history.positions()[0]) == Side::Black;
                let plies = 2 * number as usize + usize::from(side == Side::Black);
                Ok(Reply::TakeBack(plies.wrapping_sub(2 + usize::from(black_opened))))
            }
            other => Err(out_of_turn(&other)),
        }
    }

    /// Grants or refuses a [`Reply::TakeBack`].
    pub fn answer_take_back(&mut self, is_granted: bool) -> Result<(), DxpError> {
        self.socket.send(&DxpMessage::TakeBackAnswer { is_granted })
    }

    /// Ends the game, and waits until that is confirmed.
    pub fn end(&mut self, claim: Claim, timeout: Duration) -> Result<(), DxpError> {
        self.socket.send(&DxpMessage::End { claim, is_last: false })?;
        let is_no_end = |message: &DxpMessage| !matches!(message, DxpMessage::End { .. });
        let confirmation = self.next("confirmation of the game's end", timeout, is_no_end)?;
        self.wants_no_more = matches!(confirmation, DxpMessage::End { is_last: true, .. });
        Ok(())
    }

    /// The next message that is neither chat nor `ignored`.
    fn next(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        ignored: impl Fn(&DxpMessage) -> bool,
    ) -> Result<DxpMessage, DxpError> {
        let mut time_left = timeout;
        while let Some(message) = self.socket.receive(&mut time_left)? {
            if !matches!(message, DxpMessage::Chat(_)) && !ignored(&message) {
                return Ok(message);
            }
        }
        Err(DxpError::Stalled { awaited, timeout })
    }

    fn set_name(&mut self, name: String) {
        if !name.is_empty() {
            self.name = name;
        }
    }
}

fn out_of_turn(message: &DxpMessage) -> DxpError {
    DxpError::BadMessage { text: excerpt(&message.to_string()), cause: "is out of turn".to_owned() }
}

fn read_move<G: Game>(
    game: &G,
    position: &G::Position,
    squares: &[u32],
) -> Result<G::Move, DxpError> {
    let numbers: Vec<_> = squares.iter().map(u32::to_string).collect();
    let text = numbers.join(if squares.len() > 2 { "x" } else { "-" });
    Dialect::Standard.read_move(game, position, &text).map_err(|cause| DxpError::IllegalMove {
        fen: fen::write(game, position),
        cause: cause.to_string(),
    })
}
