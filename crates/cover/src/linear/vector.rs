//! A row of the inverse of a basis. In a small problem it soon fills up. In a roster or a tiling with thousands of
//! items it stays mostly 0, and holding it whole would take the square of that.

/// Entries that are smaller than this are rounding errors.
pub(crate) const NOISE: f64 = 1e-12;
/// A vector is held whole once more than one entry in this many is not 0.
const SPARSE: usize = 8;

#[derive(Clone)]
pub(crate) enum Vector {
    /// The entries that are not 0, by their places.
    Sparse(Vec<(u32, f64)>),
    Dense(Vec<f64>),
}

impl Vector {
    pub fn from_entries(entries: impl ExactSizeIterator<Item = f64>) -> Self {
        let length = entries.len();
        Self::from_sparse((0..).zip(entries).filter(|(_, entry)| entry.abs() > NOISE).collect(), length)
    }

    pub fn from_sparse(entries: Vec<(u32, f64)>, length: usize) -> Self {
        if SPARSE * entries.len() <= length {
            return Self::Sparse(entries);
        }
        let mut dense = vec![0.0; length];
        Self::Sparse(entries).add_to(&mut dense, 1.0);
        Self::Dense(dense)
    }

    /// The words that it takes, which is also about the work of a pass over it.
    pub fn words(&self) -> usize {
        match self {
            Self::Sparse(entries) => 2 * entries.len(),
            Self::Dense(entries) => entries.len(),
        }
    }

    #[inline]
    pub fn get(&self, place: u32) -> f64 {
        match self {
            Self::Sparse(entries) => {
                entries.binary_search_by_key(&place, |entry| entry.0).map_or(0.0, |found| entries[found].1)
            }
            Self::Dense(entries) => entries[place as usize],
        }
    }

    pub fn dot(&self, other: &[f64]) -> f64 {
        match self {
            Self::Sparse(entries) => {
                entries.iter().map(|&(place, entry)| entry * other[place as usize]).sum()
            }
            Self::Dense(entries) => dot(entries, other),
        }
    }

    pub fn squared_length(&self) -> f64 {
        match self {
            Self::Sparse(entries) => entries.iter().map(|(_, entry)| entry * entry).sum(),
            Self::Dense(entries) => dot(entries, entries),
        }
    }

    /// Adds a multiple of itself to `sums`.
    pub fn add_to(&self, sums: &mut [f64], factor: f64) {
        match self {
            Self::Sparse(entries) => {
                entries.iter().for_each(|&(place, entry)| sums[place as usize] += factor * entry)
            }
            Self::Dense(entries) => {
                sums.iter_mut().zip(entries).for_each(|(sum, entry)| *sum += factor * entry)
            }
        }
    }

    /// Adds a multiple of another vector. Both have this length.
    pub fn add(&mut self, other: &Self, factor: f64, length: usize) {
        match (&mut *self, other) {
            (Self::Dense(own), _) => other.add_to(own, factor),
            (Self::Sparse(own), Self::Sparse(more)) => {
                *self = Self::from_sparse(merged(own, more, factor), length)
            }
            (Self::Sparse(_), Self::Dense(more)) => {
                let mut sums: Vec<f64> = more.iter().map(|entry| factor * entry).collect();
                self.add_to(&mut sums, 1.0);
                *self = Self::Dense(sums);
            }
        }
    }
}

fn merged(own: &[(u32, f64)], more: &[(u32, f64)], factor: f64) -> Vec<(u32, f64)> {
    let mut sums = Vec::with_capacity(own.len() + more.len());
    let mut own = own.iter().copied().peekable();
    for &(place, entry) in more {
        sums.extend(std::iter::from_fn(|| own.next_if(|earlier| earlier.0 < place)));
        let sum = factor * entry + own.next_if(|same| same.0 == place).map_or(0.0, |same| same.1);
        sums.extend((sum.abs() > NOISE).then_some((place, sum)));
    }
    sums.extend(own);
    sums
}

/// Keeps eight sums, so that the compiler may use vectors.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let (left, left_over) = left.as_chunks::<8>();
    let (right, right_over) = right.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        (0..8).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum::<f64>() + left_over.iter().zip(right_over).map(|(left, right)| left * right).sum::<f64>()
}
