//! Runs of equal values, which in a floor plan are long.

use std::ops::Range;

/// How many values at the front are the same as the first. Whole blocks are compared at once.
#[inline]
pub(super) fn run_length<T: Copy + Eq>(values: &[T]) -> usize {
    let Some(&first) = values.first() else { return 0 };
    let (blocks, _) = values.as_chunks::<8>();
    let whole = 8 * blocks.iter().take_while(|&&block| block == [first; 8]).count();
    whole + values[whole..].iter().take_while(|&&value| value == first).count()
}

/// Each run's value and indexes.
#[inline]
pub(super) fn runs<T: Copy + Eq>(values: &[T]) -> impl Iterator<Item = (T, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, &value) = (end, values.get(end)?);
        end += run_length(&values[start..]);
        Some((value, start..end))
    })
}
