//! Tables of weights, added a vector at a time.

use std::ops::Add;

/// A number wide enough for any word's weight.
pub(super) trait Cost:
    Copy + Default + Ord + Add<Output = Self> + Into<u32> + TryFrom<u32> + Send + Sync
{
}
impl Cost for u16 {}
impl Cost for u32 {}

pub(super) const WIDTH: usize = 32;
pub(super) type Vector<C> = [C; WIDTH];

/// Sets `sum` to the sum of the starts of `sources`, taking several in each pass.
#[inline(always)]
pub(super) fn sum_into<'a, C: Cost + 'a>(
    sum: &mut [Vector<C>],
    mut sources: impl Iterator<Item = &'a [Vector<C>]>,
) {
    match (sources.next(), sources.next(), sources.next()) {
        (Some(a), Some(b), Some(c)) => pass(sum, false, [a, b, c]),
        (Some(a), Some(b), None) => return pass(sum, false, [a, b]),
        (Some(a), None, _) => return pass(sum, false, [a]),
        (None, ..) => return pass(sum, false, []),
    }
    while let Some(a) = sources.next() {
        match sources.next() {
            Some(b) => pass(sum, true, [a, b]),
            None => return pass(sum, true, [a]),
        }
    }
}

#[inline(always)]
fn pass<C: Cost, const N: usize>(sums: &mut [Vector<C>], adds: bool, sources: [&[Vector<C>]; N]) {
    for (index, sum) in sums.iter_mut().enumerate() {
        let mut total = if adds { *sum } else { [C::default(); WIDTH] };
        for source in sources {
            for lane in 0..WIDTH {
                total[lane] = total[lane] + source[index][lane];
            }
        }
        *sum = total;
    }
}
