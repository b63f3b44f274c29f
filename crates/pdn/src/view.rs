//! Files that see the board from another side than Crownhead does.

use crownhead_rules::{Game, Grid, Piece, Setup, SetupError, Side, Square, fen};

use crate::{Tags, Transcript};

/// How a file's squares and colours stand to the game's own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct View {
    /// The board is turned half round.
    pub is_turned: bool,
    /// The file's algebraic squares have a1 dark, where the game's own have it light.
    pub is_mirrored: bool,
    /// The file calls the side that opens by the other colour.
    pub swaps_colours: bool,
}

impl Transcript {
    /// The views to try: the declared one and then the usual one. PlayOK declares a corner that it
    /// does not number from, so where only that differs, the usual view comes first.
    pub(crate) fn views<G: Game>(&self, game: &G) -> [View; 2] {
        let declared = self.declared_view(game);
        let has_numbers = self.tag("GameType").is_some_and(|(value, _)| value.contains(['N', 'n']));
        if has_numbers && !declared.swaps_colours {
            [View::default(), declared]
        } else {
            [declared, View::default()]
        }
    }

    fn declared_view<G: Game>(&self, game: &G) -> View {
        let own_opener = game.to_move(&game.start());
        let grid = game.grid();
        let has_light_a1 = grid.number(Square::new(0, 0)).is_none();
        // In every game, PlayStrategy has a1 dark, and White at the bottom and first to move.
        if self.tag("P1").is_some() && self.tag("GameType").is_none() {
            let differs = own_opener == Side::Black && grid.has_numbers();
            return View { is_turned: differs, is_mirrored: has_light_a1, swaps_colours: differs };
        }
        let fields =
            self.tag("GameType").map(|(value, _)| value.to_uppercase()).unwrap_or_default();
        let fields: Vec<_> = fields.split(',').map(str::trim).collect();
        let opener = match fields.get(1) {
            Some(&"W") => Side::White,
            Some(&"B") => Side::Black,
            _ => own_opener,
        };
        // The notation's digit is the corner of the first square, as the opener sees the board.
        let is_near = |first: Square| (first.rank == 0) == (own_opener == Side::White);
        let is_turned = match fields.get(4).map(|notation| notation.as_bytes()) {
            Some(&[b'N', corner @ b'0'..=b'3']) => (corner < b'2') != is_near(grid.squares()[0]),
            Some(&[b'A' | b'S', corner @ b'0'..=b'3']) => {
                (corner < b'2') != is_near(Square::new(0, 0))
            }
            _ => false,
        };
        // The last field is 0 where the near left corner is played on.
        let is_mirrored = has_light_a1 && matches!(fields.get(4..), Some(["A0" | "S0", "0"]));
        View { is_turned, is_mirrored, swaps_colours: opener != own_opener }
    }
}

impl View {
    pub fn position<G: Game>(self, game: &G, text: &str) -> Result<G::Position, SetupError> {
        if self == View::default() {
            return fen::read(game, text);
        }
        let setup = fen::read_setup(game, &self.mirrored(game.grid(), text))?;
        let piece = |(square, mut piece): (Square, Piece)| {
            piece.side = self.side(piece.side);
            (self.square(game.grid(), square), piece)
        };
        game.position(&Setup::new(self.side(setup.to_move), setup.pieces.into_iter().map(piece)))
    }

    /// A move with the game's own names for its squares. What is off the board stays as it is.
    pub fn move_text(self, grid: &Grid, text: &str) -> String {
        if text == "pass" {
            return text.to_owned();
        }
        let text = self.mirrored(grid, text);
        if !self.is_turned {
            return text;
        }
        let mut turned = String::new();
        let mut largest = grid.squares().len();
        for run in
            text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        {
            let first = run[0].to_ascii_lowercase();
            let run = String::from_utf8_lossy(run);
            if let Ok(number) = run.parse::<usize>() {
                let is_on_board = (1..=largest).contains(&number);
                turned += &if is_on_board { largest + 1 - number } else { number }.to_string();
                largest = grid.squares().len();
            } else if (b'a'..b'a' + grid.files()).contains(&first) {
                turned.push(char::from(b'a' + grid.files() - 1 - (first - b'a')));
                largest = grid.ranks().into();
            } else {
                turned += &run;
            }
        }
        turned
    }

    /// The tags, with each player under the game's own colour for his side.
    pub fn tags<G: Game>(self, game: &G, tags: &Tags) -> Tags {
        let mut own = Tags::default();
        for (name, value) in tags.iter() {
            let of_side = |side: Side| {
                let (colour, rest) = name.split_at_checked("White".len())?;
                let is_its = colour.eq_ignore_ascii_case(&side.to_string());
                is_its.then(|| format!("{}{rest}", !side))
            };
            let swapped = Side::BOTH.into_iter().find_map(of_side).filter(|_| self.swaps_colours);
            own.set(swapped.as_deref().unwrap_or(name), value);
        }
        let opener = game.to_move(&game.start());
        for (seat, side) in [("P1", opener), ("P2", !opener)] {
            if let (Some(player), None) = (tags.get(seat), own.get(&side.to_string())) {
                own.set(&side.to_string(), player);
            }
        }
        own
    }

    /// A move or a FEN with its files mirrored. In a FEN, the letter after a colon is no file.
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
        let turned = Square::new(grid.files() - 1 - square.file, grid.ranks() - 1 - square.rank);
        if self.is_turned { turned } else { square }
    }
}
