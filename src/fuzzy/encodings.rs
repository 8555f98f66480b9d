//! The binary contexts whose concepts stand for fuzzy ones.

use std::iter::repeat_n;
use std::ops::Range;

use super::FuzzyContext;
use crate::{Decoder, Error, Ladders, Matrix, Result, Side};

impl FuzzyContext {
    /// For all fuzzy concepts: every object and every attribute becomes a ladder of `grades`.
    ///
    /// Those must rise to 1, and with 0 they must hold the residuum of any two.
    pub fn encode_all(&self, grades: &[f64]) -> Result<(Matrix, [Ladders; 2])> {
        let sides = [Side::Objects, Side::Attributes];
        let [height, width] = sides.map(|side| self.degrees(side).height() * grades.len());
        if size_of::<f64>() * height.max(width) > Matrix::MAX_SCALED_BYTES {
            return Err(Error::TooLargeToScale { height, width });
        }
        let ladders = |side| Ladders::new(side, repeat_n(grades, self.degrees(side).height()));
        let attributes = ladders(Side::Attributes);
        Ok((self.encode(grades, &attributes)?, [ladders(Side::Objects), attributes]))
    }

    /// For the concepts that crisp subsets of one side generate. That side stays as it is, and
    /// each element of the other becomes a ladder of its own degrees and 1.
    pub fn encode_generated(&self, by: Side) -> Result<(Matrix, Ladders)> {
        let table = self.degrees(by.other());
        let ladder = |element| {
            let mut values = [table.values_of(element), &[1.0]].concat();
            values.sort_unstable_by(f64::total_cmp);
            values.dedup();
            values
        };
        let ladders = Ladders::new(by.other(), (0..table.height()).map(ladder));
        let matrix = self.encode(&[1.0], &ladders)?;
        Ok((if by == Side::Objects { matrix } else { matrix.transpose() }, ladders))
    }

    /// The binary matrix with a column for each rung `(y, b)`, and a row for each element `x` of
    /// the other side with each of `shifts` as `a`. They are related when `a ⊗ b ≤ I(x, y)`.
    pub fn encode(&self, shifts: &[f64], ladders: &Ladders) -> Result<Matrix> {
        let table = self.degrees(ladders.side().other());
        let runs = |row: usize, found: &mut Vec<Range<u32>>| {
            let (mut cells, shift) = (table.row(row / shifts.len()), shifts[row % shifts.len()]);
            let run = |(column, cell): (u32, f64)| {
                ladders.up_to(column as usize, self.tidy(self.logic.residuum(shift, cell)))
            };
            if self.logic.residuum(shift, 0.0) == 0.0 {
                return found.extend(cells.map(run));
            }
            let mut next = cells.next();
            found.extend((0..ladders.width() as u32).map(|column| {
                let cell = next.take_if(|cell| cell.0 == column).inspect(|_| next = cells.next());
                run(cell.unwrap_or((column, 0.0)))
            }));
        };
        Matrix::from_runs(table.height() * shifts.len(), ladders.rungs(), runs)
    }
}
