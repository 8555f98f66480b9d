//! A table of coordinates.

use crate::sets::{Distinct, Rows};

/// Points with the same number of coordinates, one after another.
#[derive(Debug, Clone)]
pub struct Points<T> {
    dimensions: usize,
    coordinates: Vec<T>,
}

impl<T> Points<T> {
    /// Panics unless there is a dimension, and the coordinates make whole points.
    pub fn new(dimensions: usize, coordinates: Vec<T>) -> Self {
        assert_eq!(coordinates.len() % dimensions, 0, "the last point lacks coordinates");
        Self { dimensions, coordinates }
    }

    /// Takes the coordinates in each dimension, of which there is at least one.
    pub fn from_columns(columns: &[Vec<T>]) -> Self
    where
        T: Copy,
    {
        let mut coordinates = Vec::with_capacity(columns.len() * columns[0].len());
        (0..columns[0].len()).for_each(|at| coordinates.extend(columns.iter().map(|own| own[at])));
        Self::new(columns.len(), coordinates)
    }

    pub(super) fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub(super) fn len(&self) -> usize {
        self.coordinates.len() / self.dimensions
    }

    #[inline(always)]
    pub(super) fn get(&self, point: usize) -> &[T] {
        &self.coordinates[point * self.dimensions..][..self.dimensions]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.coordinates.chunks_exact(self.dimensions)
    }
}

impl<T: Copy + Eq + Into<u64> + Send> Points<T> {
    /// The distinct points, and the place of each point among them.
    pub(super) fn distinct(&self) -> (Self, Vec<u32>) {
        let mut distinct = Distinct::new(Self::new(self.dimensions, Vec::new()));
        let places = self.iter().map(|point| distinct.number(point)).collect();
        (distinct.into_rows(), places)
    }
}

impl<T: Copy + Eq + Into<u64> + Send> Rows for Points<T> {
    type Word = T;

    fn height(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[T] {
        self.get(row)
    }

    fn push(&mut self, row: &[T]) {
        self.coordinates.extend_from_slice(row);
    }
}
