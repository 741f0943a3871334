//! Many short lists in one allocation.

use std::ops::{Index, Range};

#[derive(Debug, Clone)]
pub(crate) struct Lists<T = u32> {
    items: Vec<T>,
    /// List `i` runs from `starts[i]` to `starts[i + 1]`.
    starts: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    /// Sorts `entries`, each a list's number and an item, into `count` lists, keeping their order.
    pub fn grouped(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Default + Clone,
    {
        let mut starts = vec![0; count + 2];
        entries.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![T::default(); starts[count + 1]];
        entries.for_each(|(list, item)| {
            items[starts[list + 1]] = item;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { items, starts }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list lies among [`Self::items`].
    #[inline(always)]
    pub fn span(&self, list: usize) -> Range<usize> {
        self.starts[list]..self.starts[list + 1]
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.starts.capacity() * size_of::<usize>()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }
}

impl Lists {
    /// Adds a list of indices, which must fit in 32 bits.
    pub fn push_indices(&mut self, list: impl IntoIterator<Item = usize>) {
        self.push(list.into_iter().map(|index| index as u32));
    }

    /// For each index below `count`, the lists that hold it, in ascending order.
    pub fn transposed(&self, count: usize) -> Self {
        let lists = self.iter().zip(0..);
        Self::grouped(
            count,
            lists.flat_map(|(list, number)| list.iter().map(move |&at| (at as usize, number))),
        )
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.span(list)]
    }
}

impl<T> std::ops::IndexMut<usize> for Lists<T> {
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        let span = self.span(list);
        &mut self.items[span]
    }
}
