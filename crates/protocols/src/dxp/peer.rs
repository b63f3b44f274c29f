//! The program at the other end, in the terms of a game.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crownhead_rules::{Game, History, Outcome, Side, fen};
use crownhead_search::TimeControl;

use super::socket::Socket;
use super::{Claim, DxpError, Message, Minutes};
use crate::Dialect;
use crate::line::brief;

const OWN_NAME: &str = concat!("Crownhead ", env!("CARGO_PKG_VERSION"));
const VERSION: u32 = 1;
const CONNECTING_TIME: Duration = Duration::from_secs(5);

// The codes of an answer to a request.
const ACCEPTED: u32 = 0;
const OTHER_VERSION: u32 = 1;
const NOT_THIS_GAME: u32 = 2;

pub struct Peer {
    socket: Socket,
    name: String,
    wants_no_more: bool,
}

/// What a game is played from, and how.
pub struct GameRequest<G: Game> {
    pub start: G::Position,
    /// The side that this program has.
    pub side: Side,
    pub clock: Option<TimeControl>,
}

/// What a peer does in a game.
pub enum Reply<M> {
    Move(M),
    /// It has ended the game, and that has been confirmed.
    End(Claim),
    /// It asks to go back to this many plies, and waits for [`Peer::answer_take_back`].
    TakeBack(usize),
}

impl Claim {
    pub fn of(outcome: Option<Outcome>, side: Side) -> Claim {
        match outcome {
            Some(Outcome::Win(winner)) if winner == side => Claim::Win,
            Some(Outcome::Win(_)) => Claim::Loss,
            Some(Outcome::Draw) => Claim::Draw,
            None => Claim::Unknown,
        }
    }
}

impl Peer {
    /// The program that listens at `HOST:PORT`.
    pub fn connect(address: &str) -> Result<Peer, DxpError> {
        let connect = || {
            let mut outcome = Err(io::ErrorKind::NotFound.into());
            for place in address.to_socket_addrs()? {
                outcome = outcome.or_else(|_| TcpStream::connect_timeout(&place, CONNECTING_TIME));
            }
            Peer::on(outcome?)
        };
        connect().map_err(|cause| DxpError::Unreachable { address: brief(address), cause })
    }

    pub fn on(stream: TcpStream) -> io::Result<Peer> {
        let name = stream.peer_addr()?.to_string();
        Ok(Peer { socket: Socket::new(stream)?, name, wants_no_more: false })
    }

    /// What it calls itself, or its address until it has said.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has said that the last game was its last.
    pub fn wants_no_more(&self) -> bool {
        self.wants_no_more
    }

    /// Asks for a game, as the initiator.
    pub fn request<G: Game>(
        &mut self,
        game: &G,
        terms: &GameRequest<G>,
        patience: Duration,
    ) -> Result<(), DxpError> {
        let position = Dialect::Standard.write_position(game, &terms.start);
        let is_unusual = position != format!("W{:b<20}{:e<10}{:w<20}", "", "", "");
        self.socket.send(&Message::Request {
            version: VERSION,
            name: OWN_NAME.to_owned(),
            follower: !terms.side,
            minutes: terms.clock.map(|clock| Minutes::within(clock.time)).unwrap_or_default(),
            moves: terms.clock.and_then(|clock| clock.moves).unwrap_or(0),
            position: is_unusual.then_some(position),
        })?;
        let is_stale = |message: &Message| matches!(message, Message::End { .. });
        match self.next("answer to the request for a game", patience, is_stale)? {
            Message::Answer { name, code: ACCEPTED } => self.introduce(name),
            Message::Answer { code: OTHER_VERSION, .. } => {
                return Err(DxpError::Refused("it has another version of DXP"));
            }
            Message::Answer { .. } => {
                return Err(DxpError::Refused("it will not play on these terms"));
            }
            Message::Request { .. } => return Err(DxpError::Refused("it is an initiator too")),
            other => return Err(untimely(&other)),
        }
        Ok(())
    }

    /// Waits for a game and accepts it, as the follower; none if the initiator has left.
    pub fn accept<G: Game>(
        &mut self,
        game: &G,
        patience: Duration,
    ) -> Result<Option<GameRequest<G>>, DxpError> {
        let is_stale = |message: &Message| matches!(message, Message::End { is_last: false, .. });
        let request = match self.next("request for a game", patience, is_stale) {
            Err(DxpError::Vanished) | Ok(Message::End { .. }) => return Ok(None),
            received => received?,
        };
        let Message::Request { version, name, follower, minutes, moves, position } =
            request.clone()
        else {
            return Err(untimely(&request));
        };
        self.introduce(name);
        let read = |text: String| Dialect::Standard.read_position(game, &text);
        let (code, start) = match position.map_or(Ok(game.start()), read) {
            _ if version > VERSION => {
                (OTHER_VERSION, Err("is of a later version of DXP".to_owned()))
            }
            Err(error) => (NOT_THIS_GAME, Err(format!("has {error}"))),
            Ok(start) => (ACCEPTED, Ok(start)),
        };
        self.socket.send(&Message::Answer { name: OWN_NAME.to_owned(), code })?;
        let start =
            start.map_err(|cause| DxpError::Rubbish { text: request.to_string(), cause })?;
        let clock = (!minutes.duration().is_zero()).then(|| TimeControl {
            time: minutes.duration(),
            increment: Duration::ZERO,
            moves: (moves > 0).then_some(moves),
        });
        Ok(Some(GameRequest { start, side: follower, clock }))
    }

    pub fn send_move<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        played: G::Move,
        spent: Duration,
    ) -> Result<(), DxpError> {
        let text = Dialect::Standard.write_move(game, position, played);
        let squares = text.split(['-', 'x']).filter_map(|number| number.parse().ok()).collect();
        self.socket.send(&Message::Move { seconds: spent.as_secs_f32().round() as u32, squares })
    }

    /// What it does on its turn. A move is legal, but may come after a draw by Crownhead's rules.
    pub fn reply<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        patience: Duration,
    ) -> Result<Reply<G::Move>, DxpError> {
        match self.next("move", patience, |_| false)? {
            Message::Move { squares, .. } => {
                read_move(game, history.position(), &squares).map(Reply::Move)
            }
            Message::End { claim, is_last } => {
                self.wants_no_more = is_last;
                // It may leave without waiting for this, and its result still stands.
                let _ = self.socket.send(&Message::End { claim: Claim::Unknown, is_last });
                Ok(Reply::End(claim))
            }
            Message::TakeBack { number, side } => {
                let black_opened = game.to_move(&history.positions()[0]) == Side::Black;
                let plies = 2 * number as usize + usize::from(side == Side::Black);
                Ok(Reply::TakeBack(plies.wrapping_sub(2 + usize::from(black_opened))))
            }
            other => Err(untimely(&other)),
        }
    }

    pub fn answer_take_back(&mut self, is_granted: bool) -> Result<(), DxpError> {
        self.socket.send(&Message::TakeBackAnswer { is_granted })
    }

    /// Ends the game, and waits until that is confirmed.
    pub fn end(&mut self, claim: Claim, patience: Duration) -> Result<(), DxpError> {
        self.socket.send(&Message::End { claim, is_last: false })?;
        let is_no_end = |message: &Message| !matches!(message, Message::End { .. });
        let confirmation = self.next("confirmation of the game's end", patience, is_no_end)?;
        self.wants_no_more = matches!(confirmation, Message::End { is_last: true, .. });
        Ok(())
    }

    /// The next message that is neither chat nor `ignored`.
    fn next(
        &mut self,
        awaited: &'static str,
        patience: Duration,
        ignored: impl Fn(&Message) -> bool,
    ) -> Result<Message, DxpError> {
        let mut left = patience;
        while let Some(message) = self.socket.receive(&mut left)? {
            if !matches!(message, Message::Chat(_)) && !ignored(&message) {
                return Ok(message);
            }
        }
        Err(DxpError::Stalled { awaited, patience })
    }

    fn introduce(&mut self, name: String) {
        if !name.is_empty() {
            self.name = name;
        }
    }
}

fn untimely(message: &Message) -> DxpError {
    DxpError::Rubbish { text: brief(&message.to_string()), cause: "is out of turn".to_owned() }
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
