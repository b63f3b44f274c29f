//! Translates files whose board is rotated or mirrored, or whose colours are swapped.

use crownhead_rules::{Game, Grid, Piece, Setup, SetupError, Side, Square, fen};

use crate::{Tags, Transcript};

/// How a file's squares and colours map to the game's own. The default changes nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    /// The board is rotated by 180 degrees.
    pub is_rotated: bool,
    /// The board is mirrored left to right: a1 is dark in the file, and light in the game.
    pub is_mirrored: bool,
    /// The file gives the other colour to the side that moves first.
    pub swaps_colours: bool,
}

impl Transcript {
    /// The orientations to try, in order: the one that the tags declare, then the default. PlayOK
    /// declares a corner that it does not number from, so the default comes first for a file with
    /// numbered squares, unless that file also swaps the colours.
    pub(crate) fn orientations<G: Game>(&self, game: &G) -> [Orientation; 2] {
        let declared = self.declared_orientation(game);
        let has_numbers = self.tag("GameType").is_some_and(|(value, _)| value.contains(['N', 'n']));
        if has_numbers && !declared.swaps_colours {
            [Orientation::default(), declared]
        } else {
            [declared, Orientation::default()]
        }
    }

    /// The orientation that the tags declare. A full `GameType` tag such as `20,W,10,10,N2,0` has
    /// the fields: game number, first side to move, width, height, notation, and invert flag.
    fn declared_orientation<G: Game>(&self, game: &G) -> Orientation {
        let own_first_side = game.to_move(&game.start());
        let grid = game.grid();
        let has_light_a1 = grid.number(Square::new(0, 0)).is_none();
        // PlayStrategy, which writes a `P1` tag, always has a1 dark, and White at the bottom and
        // first to move.
        if self.tag("P1").is_some() && self.tag("GameType").is_none() {
            let is_rotated = own_first_side == Side::Black && grid.has_numbers();
            let is_mirrored = has_light_a1;
            return Orientation { is_rotated, is_mirrored, swaps_colours: is_rotated };
        }
        let fields =
            self.tag("GameType").map(|(value, _)| value.to_uppercase()).unwrap_or_default();
        let fields: Vec<_> = fields.split(',').map(str::trim).collect();
        let first_side = match fields.get(1) {
            Some(&"W") => Side::White,
            Some(&"B") => Side::Black,
            _ => own_first_side,
        };
        // The digit of the notation field is the corner of the first square, as seen by the side
        // that moves first. 0 and 1 are the near corners.
        let is_near = |first: Square| (first.rank == 0) == (own_first_side == Side::White);
        let is_rotated = match fields.get(4).map(|notation| notation.as_bytes()) {
            Some(&[b'N', corner @ b'0'..=b'3']) => (corner < b'2') != is_near(grid.squares()[0]),
            Some(&[b'A' | b'S', corner @ b'0'..=b'3']) => {
                (corner < b'2') != is_near(Square::new(0, 0))
            }
            _ => false,
        };
        // The invert flag is 0 if the near left corner is a playing square.
        let is_mirrored = has_light_a1 && matches!(fields.get(4..), Some(["A0" | "S0", "0"]));
        Orientation { is_rotated, is_mirrored, swaps_colours: first_side != own_first_side }
    }
}

impl Orientation {
    /// Reads one of the file's FENs as a position of the game.
    pub fn position<G: Game>(self, game: &G, text: &str) -> Result<G::Position, SetupError> {
        if self == Orientation::default() {
            return fen::read(game, text);
        }
        let setup = fen::read_setup(game, &self.mirrored(game.grid(), text))?;
        let piece = |(square, mut piece): (Square, Piece)| {
            piece.side = self.side(piece.side);
            (self.square(game.grid(), square), piece)
        };
        game.position(&Setup::new(self.side(setup.to_move), setup.pieces.into_iter().map(piece)))
    }

    /// Translates a move's squares to the game's own. A square that is off the board is unchanged.
    pub fn move_text(self, grid: &Grid, text: &str) -> String {
        if text == "pass" {
            return text.to_owned();
        }
        let text = self.mirrored(grid, text);
        if !self.is_rotated {
            return text;
        }
        let mut rotated = String::new();
        // A number is a square's number, except after a file letter, where it is a rank.
        let mut largest = grid.squares().len();
        for run in
            text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        {
            let first = run[0].to_ascii_lowercase();
            let run = String::from_utf8_lossy(run);
            if let Ok(number) = run.parse::<usize>() {
                let is_on_board = (1..=largest).contains(&number);
                rotated += &if is_on_board { largest + 1 - number } else { number }.to_string();
                largest = grid.squares().len();
            } else if (b'a'..b'a' + grid.files()).contains(&first) {
                rotated.push(char::from(b'a' + grid.files() - 1 - (first - b'a')));
                largest = grid.ranks().into();
            } else {
                rotated += &run;
            }
        }
        rotated
    }

    /// Translates the tags, so that each player is under the game's own colour.
    pub fn tags<G: Game>(self, game: &G, tags: &Tags) -> Tags {
        let mut own = Tags::default();
        for (name, value) in tags.iter() {
            let swap = |side: Side| {
                let (colour, rest) = name.split_at_checked("White".len())?;
                let names_side = colour.eq_ignore_ascii_case(&side.to_string());
                names_side.then(|| format!("{}{rest}", !side))
            };
            let swapped = Side::BOTH.into_iter().find_map(swap).filter(|_| self.swaps_colours);
            own.set(swapped.as_deref().unwrap_or(name), value);
        }
        let first_side = game.to_move(&game.start());
        for (player_tag, side) in [("P1", first_side), ("P2", !first_side)] {
            if let (Some(player), None) = (tags.get(player_tag), own.get(&side.to_string())) {
                own.set(&side.to_string(), player);
            }
        }
        own
    }

    /// Mirrors the file letters of a move or a FEN, if this orientation is mirrored. The first
    /// letter of each field of a FEN names a side, and is left alone.
    fn mirrored(self, grid: &Grid, text: &str) -> String {
        if !self.is_mirrored {
            return text.to_owned();
        }
        let mut names_a_side = text.contains(':');
        let mirror = |c: char| {
            let is_side = names_a_side;
            names_a_side = c == ':' || (is_side && !c.is_alphabetic());
            match u8::try_from(c.to_ascii_lowercase()).map(|letter| letter.wrapping_sub(b'a')) {
                Ok(file) if file < grid.files() && !is_side => {
                    char::from(b'a' + grid.files() - 1 - file)
                }
                _ => c,
            }
        };
        text.chars().map(mirror).collect()
    }

    fn side(self, side: Side) -> Side {
        if self.swaps_colours { !side } else { side }
    }

    fn square(self, grid: &Grid, square: Square) -> Square {
        let rotated = Square::new(grid.files() - 1 - square.file, grid.ranks() - 1 - square.rank);
        if self.is_rotated { rotated } else { square }
    }
}
