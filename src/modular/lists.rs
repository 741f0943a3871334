//! Many short lists of indices in one allocation.

use std::ops::Index;

#[derive(Debug, Clone)]
pub(crate) struct Lists {
    /// List `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }

    /// Adds a list, whose indices must fit in 32 bits.
    pub fn push(&mut self, list: impl IntoIterator<Item = usize>) {
        self.items.extend(list.into_iter().map(|item| item as u32));
        self.bounds.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The length of all lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0]..bounds[1]])
    }

    /// For each index below `count`, the lists that hold it, in ascending order.
    pub fn transposed(&self, count: usize) -> Self {
        // Each bound starts one place late, and moves up to its own value as its list is filled.
        let mut bounds = vec![0; count + 2];
        self.items.iter().for_each(|&item| bounds[item as usize + 2] += 1);
        (2..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        let mut items = vec![0; self.items.len()];
        for (list, index) in self.iter().zip(0..) {
            for &item in list {
                let next = &mut bounds[item as usize + 1];
                items[*next] = index;
                *next += 1;
            }
        }
        bounds.pop();
        Self { bounds, items }
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline(always)]
    fn index(&self, list: usize) -> &[u32] {
        &self.items[self.bounds[list]..self.bounds[list + 1]]
    }
}
