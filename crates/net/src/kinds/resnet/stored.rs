//! A ResNet's keys in a model's description. Files depend on these types: never change them.

use serde::{Deserialize, Serialize};

use super::tower::Tower;
use crate::Planes;

#[derive(Serialize, Deserialize)]
pub struct ResnetKeysV1 {
    tower: TowerV1,
}

#[derive(Serialize, Deserialize)]
struct TowerV1 {
    blocks: usize,
    channels: usize,
    head: usize,
    planes: PlanesV1,
}

#[derive(Serialize, Deserialize)]
struct PlanesV1 {
    count: usize,
    squares: Vec<[u8; 2]>,
}

impl From<&Tower> for ResnetKeysV1 {
    fn from(tower: &Tower) -> ResnetKeysV1 {
        let Tower { blocks, channels, head, planes: Planes { count, squares } } = tower.clone();
        ResnetKeysV1 {
            tower: TowerV1 { blocks, channels, head, planes: PlanesV1 { count, squares } },
        }
    }
}

impl From<ResnetKeysV1> for Tower {
    fn from(stored: ResnetKeysV1) -> Tower {
        let TowerV1 { blocks, channels, head, planes: PlanesV1 { count, squares } } = stored.tower;
        Tower { blocks, channels, head, planes: Planes { count, squares } }
    }
}
