//! The one model under every variant: buttons, and the lights that each of them changes.

use std::sync::Arc;

use crate::lists::Lists;

/// Where a board's buttons come from.
#[derive(Debug, Clone)]
pub(super) enum Buttons {
    /// One on each light, changing the cells of the rules' pattern.
    Pattern,
    /// One on each light, changing the cells listed for it: a game of Flip.
    Flip(Arc<Lists>),
    /// A row of named buttons beside the board, changing the cells listed for each.
    Wired { names: Arc<[String]>, cells: Arc<Lists> },
}

impl Buttons {
    /// For each button, the cells that it changes, as positions in reading order.
    pub fn listed(&self) -> Option<&Lists> {
        match self {
            Self::Pattern => None,
            Self::Flip(cells) | Self::Wired { cells, .. } => Some(cells),
        }
    }

    pub fn names(&self) -> Option<&Arc<[String]>> {
        match self {
            Self::Wired { names, .. } => Some(names),
            _ => None,
        }
    }
}
