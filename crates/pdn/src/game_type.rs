//! Interprets the tags that name a game and its result.

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES, Game, GameInfo, Outcome, Side, fen, with_game};

use crate::error::excerpt;
use crate::{Fault, Transcript};

/// The side that moves first. A result gives that side's points first.
fn first_side<G: Game>(game: &G) -> Side {
    game.to_move(&game.start())
}

/// A result as a `Result` tag writes it for this game.
pub fn result_text<G: Game>(game: &G, result: Option<Outcome>) -> &'static str {
    let scores_two_points = GameInfo::of(game).is_some_and(|info| info.scores_two_points);
    let [first_wins, draw, second_wins] =
        if scores_two_points { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match result {
        None => "*",
        Some(Outcome::Draw) => draw,
        Some(Outcome::Win(side)) if side == first_side(game) => first_wins,
        Some(Outcome::Win(_)) => second_wins,
    }
}

/// The outcome that a result stands for. Files mix `1-0` and `2-0`, so any game accepts both.
pub(crate) fn read_result<G: Game>(game: &G, text: &str) -> Option<Outcome> {
    // The writer turns a control character into a space, so both must read the same.
    let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    match text.replace(':', "-").as_str() {
        "1-0" | "2-0" => Some(Outcome::Win(first_side(game))),
        "0-1" | "0-2" => Some(Outcome::Win(!first_side(game))),
        "1/2-1/2" | "½-½" | "1-1" => Some(Outcome::Draw),
        _ => None,
    }
}

impl Transcript {
    /// Whether the tags name the game called `game`, or name no game at all.
    pub fn tags_allow(&self, game: &str) -> bool {
        self.tags().get("Variant") == Some(game)
            || self.named_game().is_ok_and(|named| named.is_none_or(|name| name == game))
    }

    /// Whether the variant `game` may replay this game, whose tags name the built-in game `tagged`.
    /// That must be the variant's base or have the same moves and goal, and the starts must agree.
    /// Both games must also give the first move to one side, because results and orientations depend on it.
    pub(crate) fn fits_variant<G: Game>(&self, tagged: &str, game: &G) -> bool {
        let (Some(variant), Ok(any)) = (game.variant(), AnyGame::named(tagged)) else {
            return false;
        };
        with_game!(&any, other => {
            let rules = Variant::from_game(other).as_ref().map(Variant::rules_signature);
            let is_related = variant.base == tagged || rules == Some(variant.rules_signature());
            let starts_alike = self.tag("FEN").is_some()
                || (variant.base == tagged && variant.start.is_none())
                || fen::write(other, &other.start()) == fen::write(game, &game.start());
            is_related && starts_alike && first_side(other) == first_side(game)
        })
    }

    /// The built-in game that the `Variant` or `GameType` tag names, if either is there.
    pub fn named_game(&self) -> Result<Option<&'static str>, Fault> {
        let variant = self.tag("Variant");
        let find = |(name, _): (&str, _)| {
            let is_portuguese = name.eq_ignore_ascii_case("portuguese");
            // PlayStrategy has `American/English`.
            let name = name.strip_suffix("/English").unwrap_or(name);
            GameInfo::find(if is_portuguese { "spanish" } else { name }).ok()
        };
        if let Some((_, line)) = variant.filter(|(name, _)| is_antidraughts(name)) {
            let message = "Antidraughts may be giveaway or international-giveaway: name the game";
            return self.give_away_game().map(Some).ok_or_else(|| self.fault(line, message));
        }
        if let Some(entry) = variant.and_then(find) {
            return Ok(Some(entry.name));
        }
        let unknown = |tag: &str, value: &str, line| {
            let value = excerpt(value);
            let advice = "give a game or its config with --game";
            self.fault(line, format!("{tag} `{value}` is not a built-in game: {advice}"))
        };
        if let Some((value, line)) = self.tag("GameType") {
            return game_by_type(value).map(Some).ok_or_else(|| unknown("GameType", value, line));
        }
        // Game servers write these names for their default game, whichever that is.
        let is_default = |name: &str| matches!(&*name.to_lowercase(), "standard" | "from position");
        match variant {
            Some((name, line)) if !is_default(name) => Err(unknown("Variant", name, line)),
            _ => Ok(None),
        }
    }

    /// Which game `Antidraughts` means, since it is played on both 8x8 and 10x10. The `GameType`
    /// tag decides, or else the numbers of the squares.
    fn give_away_game(&self) -> Option<&'static str> {
        let mut moves = self.moves();
        let is_large =
            match (self.tags().get("GameType").and_then(game_by_type), self.tags().get("FEN")) {
                (Some(name), _) => name.starts_with("international"),
                (None, None) => moves.next().is_some_and(|opening| has_square_above(30, opening)),
                (None, Some(fen)) => {
                    let lists = fen.split(':').filter(|field| field.trim().starts_with(['W', 'B']));
                    lists.chain(moves).any(|text| has_square_above(32, text)).then_some(true)?
                }
            };
        Some(if is_large { "international-giveaway" } else { "giveaway" })
    }
}

fn is_antidraughts(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("antidraughts")
}

fn has_square_above(last: u8, text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|number| number.parse().is_ok_and(|number: u8| number > last))
}

/// The game that the value of a `GameType` tag names.
fn game_by_type(value: &str) -> Option<&'static str> {
    let number: u32 = value.split(',').next()?.trim().parse().ok()?;
    GAMES.iter().find(|info| info.pdn_game_types.contains(&number)).map(|info| info.name)
}
