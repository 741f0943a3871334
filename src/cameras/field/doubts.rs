//! What a site may say, but is more likely a slip. Each sort gets one note, which names its first feature.

use std::collections::{BTreeMap, BTreeSet};

use crate::Note;
use crate::cameras::model::Feature;
use crate::words::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    NoCell,
    Overhang,
    OpensNothing,
    Covered,
    Waived,
    Unchecked,
    FlatMask,
}

impl Doubt {
    /// Its note's kind, and the words that follow the feature's label.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NoCell => {
                ("idle-feature", "holds no cell: it is off the site, or too thin to hold a cell's centre")
            }
            Self::Overhang => ("cut-feature", "reaches past the site's `size_m`, and that part is left out"),
            Self::OpensNothing => {
                ("idle-feature", "opens nothing: it must lie on a wall, and come after that wall in the file")
            }
            Self::Covered => ("idle-feature", "is wholly covered by features that come after it in the file"),
            Self::Waived => (
                "idle-feature",
                "is partly under a later zone with no `cover`, and its requirement does not hold there",
            ),
            Self::Unchecked => (
                "unchecked-private",
                "has no cell off the walls, so a camera may show it; draw a window's area just before the window",
            ),
            Self::FlatMask => {
                ("flat-mask", "has a `mask`, which takes heights; on this flat site no camera may show it")
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Doubts<'a>(BTreeMap<Doubt, Vec<&'a Feature>>);

impl<'a> Doubts<'a> {
    pub fn add(&mut self, doubt: Doubt, feature: &'a Feature) {
        self.0.entry(doubt).or_default().push(feature);
    }

    /// The places in the file of the features that have a doubt.
    pub fn of(&self, doubt: Doubt) -> BTreeSet<usize> {
        self.0.get(&doubt).into_iter().flatten().map(|feature| feature.index).collect()
    }

    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.0.iter().filter_map(|(doubt, features)| {
            let first = features.iter().min_by_key(|feature| feature.index)?.label();
            let others = match features.len() - 1 {
                0 => String::new(),
                more => format!("; so too for {}", counted(more, "more feature")),
            };
            let (kind, what) = doubt.words();
            Some(Note::new(kind, format!("{first} {what}{others}")))
        })
    }
}
