//! Parsing the body of a request, according to its route.

use anyhow::{Context, bail};
use serde::de::DeserializeOwned;

use crate::computer_move::MoveRequest;
use crate::editor::EditorRequest;
use crate::lines::LinesRequest;
use crate::scoresheet::Scoresheet;
use crate::start::StartRequest;
use crate::table::{OpenRequest, TableRequest, TableState, TreeJson};

pub(super) enum RouteRequest {
    Start(StartRequest),
    Table(TableRequest),
    TableReview(TableState),
    TablePdn(TreeJson),
    Open(OpenRequest),
    Turn(Scoresheet),
    Position(EditorRequest),
    Move(MoveRequest),
    Lines(LinesRequest),
    Verdict(Scoresheet),
}

impl RouteRequest {
    pub fn read(route: &str, body: &[u8]) -> anyhow::Result<RouteRequest> {
        fn read<T: DeserializeOwned>(body: &[u8]) -> anyhow::Result<T> {
            serde_json::from_slice(body).context("the request")
        }
        Ok(match route {
            "start" => Self::Start(read(body)?),
            "turn" => Self::Turn(read(body)?),
            "position" => Self::Position(read(body)?),
            "move" => Self::Move(read(body)?),
            "lines" => Self::Lines(read(body)?),
            "verdict" => Self::Verdict(read(body)?),
            "table" => Self::Table(read(body)?),
            "table/open" => Self::Open(read(body)?),
            "table/review" => Self::TableReview(read(body)?),
            "table/pdn" => Self::TablePdn(read(body)?),
            _ => bail!("there is no such route"),
        })
    }

    /// The name of the game that the request is about.
    pub fn game(&self) -> anyhow::Result<&str> {
        Ok(match self {
            Self::Table(TableRequest { state, .. }) | Self::TableReview(state) => state.game()?,
            Self::Start(StartRequest { game, .. })
            | Self::TablePdn(TreeJson { game, .. })
            | Self::Open(OpenRequest { game, .. })
            | Self::Position(EditorRequest { game, .. }) => game,
            Self::Move(MoveRequest { sheet, .. })
            | Self::Lines(LinesRequest { sheet, .. })
            | Self::Turn(sheet)
            | Self::Verdict(sheet) => &sheet.game,
        })
    }
}
