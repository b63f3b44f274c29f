//! DXP's messages. Each is a letter followed by fields of fixed widths.

use std::fmt;
use std::str::FromStr;

use crownhead_rules::Side;

use super::minutes::{Minutes, decimal};

pub const SQUARES: usize = 50;
const NAME_WIDTH: usize = 32;

/// One message. It is read and written without the zero byte that ends it on the wire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DxpMessage {
    /// GAMEREQ: the initiator asks for a game.
    Request {
        /// The version of the protocol.
        version: u32,
        /// The initiator's name.
        name: String,
        /// The side that the follower is to play.
        follower: Side,
        /// Each side's time. With 0 there is no clock.
        minutes: Minutes,
        /// The number of moves that the time is for. With 0 it is for the whole game.
        moves: u32,
        /// The starting position as Hub spells it, or `None` for the usual start.
        position: Option<String>,
    },
    /// GAMEACC: the follower answers a request.
    Answer {
        /// The follower's name.
        name: String,
        /// 0 accepts the game, and any other code refuses it.
        code: u32,
    },
    /// MOVE: the sender makes a move.
    Move {
        /// The time that the move took.
        seconds: u32,
        /// The start, the end, and then the captured squares.
        squares: Vec<u32>,
    },
    /// GAMEEND: the sender ends the game, or confirms its end.
    End {
        /// The result for the sender.
        claim: Claim,
        /// Whether the sender wants no further game.
        is_last: bool,
    },
    /// CHAT: a text for the other side's user.
    Chat(String),
    /// BACKREQ: the sender asks to go back to an earlier position.
    TakeBack {
        /// The move number of that position, from 1.
        number: u32,
        /// The side to move in that position.
        side: Side,
    },
    /// BACKACC: the answer to a request to go back.
    TakeBackAnswer {
        /// Whether the moves are taken back.
        is_granted: bool,
    },
}

/// How a game has ended for the sender, in the order of the protocol's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The sender names no result.
    Unknown,
    /// The sender has lost.
    Loss,
    /// The game is drawn.
    Draw,
    /// The sender has won.
    Win,
}

impl FromStr for DxpMessage {
    type Err = String;

    fn from_str(text: &str) -> Result<DxpMessage, String> {
        let mut fields = Fields(text);
        let message = match fields.take(1)? {
            "R" => DxpMessage::Request {
                version: fields.number(2)?,
                name: fields.name()?,
                follower: fields.side()?,
                minutes: fields.take(3)?.parse()?,
                moves: fields.number(3)?,
                position: fields.position()?,
            },
            "A" => DxpMessage::Answer { name: fields.name()?, code: fields.number(1)? },
            "M" => DxpMessage::Move {
                seconds: decimal(fields.take(4)?)?.round() as u32,
                squares: fields.squares()?,
            },
            "E" => DxpMessage::End { claim: fields.claim()?, is_last: fields.number(1)? != 0 },
            "C" => return Ok(DxpMessage::Chat(fields.0.to_owned())),
            "B" => DxpMessage::TakeBack { number: fields.number(3)?, side: fields.side()? },
            "K" => DxpMessage::TakeBackAnswer { is_granted: fields.number(1)? == 0 },
            _ => return Err("is no DXP message".to_owned()),
        };
        match fields.0.trim() {
            "" => Ok(message),
            _ => Err("goes on after its last field".to_owned()),
        }
    }
}

/// A cursor over the fields of a message that have not been read yet.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn take(&mut self, width: usize) -> Result<&'a str, String> {
        let (field, rest) = self.0.split_at_checked(width).ok_or("ends too soon")?;
        self.0 = rest;
        Ok(field)
    }

    fn number(&mut self, width: usize) -> Result<u32, String> {
        let field = self.take(width)?;
        field.trim().parse().map_err(|_| format!("has `{field}` for a number"))
    }

    fn name(&mut self) -> Result<String, String> {
        Ok(self.take(NAME_WIDTH)?.trim().to_owned())
    }

    fn side(&mut self) -> Result<Side, String> {
        match self.take(1)? {
            "W" => Ok(Side::White),
            "Z" => Ok(Side::Black),
            other => Err(format!("has `{other}` for a colour, W or Z")),
        }
    }

    fn claim(&mut self) -> Result<Claim, String> {
        let claims = [Claim::Unknown, Claim::Loss, Claim::Draw, Claim::Win];
        let code = self.number(1)?;
        claims.get(code as usize).copied().ok_or_else(|| format!("has `{code}` for a result"))
    }

    fn squares(&mut self) -> Result<Vec<u32>, String> {
        let mut squares = vec![self.number(2)?, self.number(2)?];
        for _ in 0..self.number(2)? {
            squares.push(self.number(2)?);
        }
        Ok(squares)
    }

    fn position(&mut self) -> Result<Option<String>, String> {
        match self.take(1)? {
            "A" => Ok(None),
            "B" => Ok(Some(self.take(1 + SQUARES)?.replace('z', "b").replace('Z', "B"))),
            other => Err(format!("has `{other}` for the kind of start, A or B")),
        }
    }
}

impl fmt::Display for DxpMessage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |side: &Side| if *side == Side::White { 'W' } else { 'Z' };
        match self {
            DxpMessage::Request { version, name, follower, minutes, moves, position } => {
                let follower = letter(follower);
                write!(
                    out,
                    "R{version:02}{name:NAME_WIDTH$.NAME_WIDTH$}{follower}{minutes}{moves:03}"
                )?;
                match position {
                    Some(text) => write!(out, "B{}", text.replace('b', "z").replace('B', "Z")),
                    None => write!(out, "A"),
                }
            }
            DxpMessage::Answer { name, code } => {
                write!(out, "A{name:NAME_WIDTH$.NAME_WIDTH$}{code}")
            }
            DxpMessage::Move { seconds, squares } => {
                let (ends, captured) = squares.split_at(squares.len().min(2));
                let count = [captured.len() as u32];
                write!(out, "M{:04}", seconds.min(&9999))?;
                let numbers = [ends, &count, captured].concat();
                numbers.iter().try_for_each(|number| write!(out, "{number:02}"))
            }
            DxpMessage::End { claim, is_last } => {
                write!(out, "E{}{}", *claim as u8, u8::from(*is_last))
            }
            DxpMessage::Chat(text) => write!(out, "C{text}"),
            DxpMessage::TakeBack { number, side } => write!(out, "B{number:03}{}", letter(side)),
            DxpMessage::TakeBackAnswer { is_granted } => write!(out, "K{}", u8::from(!is_granted)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_message_has_its_fields_in_their_places() {
        let request = |position| DxpMessage::Request {
            version: 1,
            name: "Ann 2.0".to_owned(),
            follower: Side::Black,
            minutes: "005".parse().unwrap(),
            moves: 75,
            position,
        };
        let head = format!("R01{:32}Z005075", "Ann 2.0");
        let empty = "e".repeat(46);
        for (text, message) in [
            (format!("{head}A"), request(None)),
            (format!("{head}BZZ{empty}zwW"), request(Some(format!("BB{empty}bwW")))),
            (format!("A{:32}2", "Bo"), DxpMessage::Answer { name: "Bo".to_owned(), code: 2 }),
            ("M0012060100".into(), DxpMessage::Move { seconds: 12, squares: vec![6, 1] }),
            (
                "M00002817022312".into(),
                DxpMessage::Move { seconds: 0, squares: vec![28, 17, 23, 12] },
            ),
            ("E10".into(), DxpMessage::End { claim: Claim::Loss, is_last: false }),
            ("E31".into(), DxpMessage::End { claim: Claim::Win, is_last: true }),
            ("CGood game".into(), DxpMessage::Chat("Good game".to_owned())),
            ("B012W".into(), DxpMessage::TakeBack { number: 12, side: Side::White }),
            ("K1".into(), DxpMessage::TakeBackAnswer { is_granted: false }),
        ] {
            assert_eq!(message.to_string(), text);
            assert_eq!(text.parse(), Ok(message));
        }
    }

    #[test]
    fn a_faulty_message_is_explained() {
        for (text, cause) in [
            ("GET / HTTP/1.1", "is no DXP message"),
            ("M0000281901", "ends too soon"),
            ("M000028190023", "goes on after its last field"),
            ("M0000x81900", "has `x8` for a number"),
            ("E70", "has `7` for a result"),
            ("B001B", "has `B` for a colour, W or Z"),
        ] {
            assert_eq!(text.parse::<DxpMessage>(), Err(cause.to_owned()));
        }
    }
}
