//! Derivations on small contexts, by looking up eight members at a time.

use fearless_simd::Simd;

use crate::sets::vector::VectorSet;
use crate::sets::{BitMatrix, Rows, bits};

/// One pass of the look-up loop takes this many groups of eight members.
const GROUPS_AT_ONCE: usize = 4;
/// The entries for each group. With just 256, the likeliest ones of all groups would fight for the
/// same place in the cache.
const ENTRIES: usize = 260;

/// For each group of eight rows of a matrix, the intersection of each of its 256 subsets.
#[derive(Debug)]
pub(crate) struct Table {
    matrix: BitMatrix,
    intersections: BitMatrix,
}

impl Table {
    /// The table of a square this long takes 1 MB. Larger ones lose to their cache misses.
    pub(crate) const MAX_LEN: usize = 512;

    /// Pads the rows of `matrix` to `width` columns.
    pub(crate) fn new(matrix: &BitMatrix, width: usize) -> Self {
        let matrix_width = matrix.width();
        let matrix = matrix.padded(width);
        let groups = matrix.height().div_ceil(8).max(1).next_multiple_of(GROUPS_AT_ONCE);
        let mut intersections = BitMatrix::zeros(ENTRIES * groups, width);
        let mut common = intersections.full_row();
        for group in 0..groups {
            let (first_row, first_entry) = (8 * group, ENTRIES * group);
            bits::fill(intersections.row_mut(first_entry), matrix_width);
            for subset in 1..1_usize << matrix.height().saturating_sub(first_row).min(8) {
                let (lowest, rest) = (subset.trailing_zeros() as usize, subset & (subset - 1));
                common.copy_from_slice(intersections.row(first_entry + rest));
                bits::intersect(&mut common, matrix.row(first_row + lowest));
                intersections.row_mut(first_entry + subset).copy_from_slice(&common);
            }
        }
        Self { matrix, intersections }
    }

    /// The padded matrix.
    pub(crate) fn matrix(&self) -> &BitMatrix {
        &self.matrix
    }

    /// The intersection of the rows in `members`.
    #[inline(always)]
    pub(crate) fn common<B: VectorSet>(&self, simd: impl Simd, members: &B) -> B {
        let mut common = members.clone();
        common.as_mut().fill(!0);
        let mut rest = self.intersections.words();
        let pass_len = GROUPS_AT_ONCE * ENTRIES * members.as_ref().len();
        for word in members.as_ref() {
            for subsets in word.to_le_bytes().as_chunks::<GROUPS_AT_ONCE>().0 {
                let Some((entries, later)) = rest.split_at_checked(pass_len) else { return common };
                for (group, &subset) in subsets.iter().enumerate() {
                    common.intersect(
                        simd,
                        members.row_in(entries, ENTRIES * group + usize::from(subset)),
                    );
                }
                rest = later;
            }
        }
        common
    }
}
