//! From shadows on two classes to the points that cast both.
//!
//! Each of the two shadows gives a key and half a point. If the keys differ, no point casts both.
//! Otherwise those that do are the sum of the halves, plus anything that neither class sees.

use rustc_hash::FxHashMap;

use super::list::Entry;
use super::view::View;
use crate::gf2::coset::CLASSES;
use crate::gf2::linear::Echelon;

/// An entry of the partner class, ready to be joined.
#[derive(Clone, Copy)]
pub(super) struct Partner {
    /// Its half's shadows on the two other classes.
    pub casts: [u64; 2],
    pub weight: u32,
    /// Its position in its list.
    pub index: u32,
}

/// One class's way to the entries of a partner class.
pub(super) struct Join<'a> {
    pub partner: usize,
    /// The two classes that take no part.
    pub others: [usize; 2],
    /// A basis of the points that neither class sees.
    pub unseen: Vec<u128>,
    own: usize,
    views: &'a [View; CLASSES],
    preimages: Echelon,
    /// By key, lightest first.
    partners: FxHashMap<u128, Vec<Partner>>,
}

impl<'a> Join<'a> {
    pub fn new(views: &'a [View; CLASSES], own: usize, partner: usize) -> Self {
        let (preimages, unseen) = Echelon::inverting(views[own].unseen.iter().copied(), |point| {
            views[partner].shadow(point).into()
        });
        let other =
            (0..CLASSES).find(|&class| class != own && class != partner).expect("there are four classes");
        let others = [other, own ^ partner ^ other];
        Self { partner, others, unseen, own, views, preimages, partners: FxHashMap::default() }
    }

    /// Makes an entry of the partner class available. Entries must come lightest first.
    pub fn admit(&mut self, index: usize, entry: Entry) {
        let (key, half) = self.preimages.reduce(entry.shadow.into());
        let partner = Partner { casts: self.casts(half), weight: entry.weight as u32, index: index as u32 };
        self.partners.entry(key).or_default().push(partner);
    }

    /// An own shadow's half of the point, and the partners that fit it and are no heavier than `most`.
    pub fn matches(&self, shadow: u64, most: u64) -> (u128, &[Partner]) {
        let point = self.views[self.own].lift(shadow);
        let (key, correction) = self.preimages.reduce(self.views[self.partner].shadow(point).into());
        let partners = self.partners.get(&key).map_or(&[][..], Vec::as_slice);
        (
            point ^ correction,
            &partners[..partners.partition_point(|partner| u64::from(partner.weight) <= most)],
        )
    }

    pub fn partner_half(&self, shadow: u64) -> u128 {
        self.preimages.reduce(shadow.into()).1
    }

    /// A point's shadows on the two other classes.
    pub fn casts(&self, point: u128) -> [u64; 2] {
        self.others.map(|class| self.views[class].shadow(point))
    }
}
