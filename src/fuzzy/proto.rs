//! Proto-fuzzy concepts: the concepts of all cuts, each at the highest level at which it is one.
//!
//! At that level, a concept holds a cell with just that degree. So each search needs only the rows
//! and columns that can share a concept with such a cell, which are few if the levels are many.

use super::{Degrees, FuzzyContext};
use crate::concept_set::check_members;
use crate::memory::Allowance;
use crate::random::scramble;
use crate::sets::{Rows, sorted};
use crate::{Constraints, Context, Error, Execution, ListMatrix, Matrix, Result, Side};

/// Concepts of cuts. The extent of each is what its intent derives in its cut.
#[derive(Debug, Clone)]
pub struct ProtoConcepts {
    /// A row for each concept.
    pub intents: ListMatrix,
    /// The level of each cut.
    pub levels: Vec<f64>,
    /// The size of each extent.
    pub supports: Vec<u32>,
}

impl ProtoConcepts {
    pub(crate) fn new(width: usize) -> Self {
        Self { intents: ListMatrix::new(width), levels: Vec::new(), supports: Vec::new() }
    }

    pub(crate) fn push(&mut self, intent: impl Iterator<Item = u32>, level: f64, support: usize) {
        self.intents.push_members(intent);
        self.levels.push(level);
        self.supports.push(support as u32);
    }

    fn append(&mut self, other: Self) -> Result<()> {
        self.intents.append(&other.intents, 0..other.levels.len())?;
        self.levels.extend(other.levels);
        self.supports.extend(other.supports);
        Ok(())
    }

    fn bytes(&self) -> usize {
        20 * self.levels.len() + 4 * self.intents.count_ones()
    }
}

/// A degree, its object and its attribute.
type Cell = (f64, u32, u32);

impl FuzzyContext {
    /// For each of `intents`, the objects that have all of it to its level or more.
    pub fn extents_at(
        &self,
        intents: &Matrix,
        levels: &[f64],
        execution: &mut Execution,
    ) -> Result<ListMatrix> {
        let mut extents = ListMatrix::new(self.degrees(Side::Objects).height());
        execution.alone(|watch| {
            levels.iter().enumerate().try_for_each(|(row, &level)| {
                extents.push(&self.extent_at(&intents.row(row), level));
                check_members(extents.count_ones() as u64)?;
                watch.check()
            })
        })?;
        Ok(extents)
    }

    fn extent_at(&self, attributes: &[u32], level: f64) -> Vec<u32> {
        let columns = self.degrees(Side::Attributes);
        let having = |&attribute: &u32| columns.reaching(attribute as usize, level).collect();
        let common = |mut extent: Vec<u32>, more: Vec<u32>| {
            sorted::intersect(&mut extent, &more);
            extent
        };
        let extent = attributes.iter().filter(|_| level > 0.0).map(having).reduce(common);
        extent.unwrap_or_else(|| (0..columns.width() as u32).collect())
    }

    /// Those from `min_level` up whose intent has all of `containing`, highest level first.
    ///
    /// It fails if they would take more than `max_bytes`, or a third of the memory that is free.
    pub fn proto_concepts(
        &self,
        min_level: f64,
        containing: &[u32],
        max_bytes: usize,
        execution: &mut Execution,
    ) -> Result<ProtoConcepts> {
        let (cells, allowance) = (self.cells_from(min_level), Allowance::new(max_bytes));
        let mut levels: Vec<_> = cells.chunk_by(|a, b| a.0 == b.0).enumerate().collect();
        // In a random order, a level with far too many concepts comes early if there are any.
        levels.sort_by_key(|&(rank, _)| scramble(rank as u64 + 1));
        let (mut parts, mut bytes, mut count) = (Vec::new(), 0, 0);
        let too_many = Error::TooManyProtoConcepts { max_bytes };
        execution.in_stages(levels, |(rank, cells), execution| {
            let room = allowance.bytes(bytes).saturating_sub(bytes);
            let part = self.born_at(cells, containing, room, execution)?.ok_or(too_many.clone())?;
            (bytes, count) = (bytes + part.bytes(), count + part.levels.len());
            parts.push((rank, part));
            Ok(count)
        })?;
        parts.sort_unstable_by_key(|&(rank, _)| rank);

        let mut all = self.with_an_empty_side(containing);
        parts.into_iter().try_for_each(|(_, part)| all.append(part))?;
        let table = self.degrees(Side::Objects);
        if min_level == 0.0 && table.parts().1.len() < table.height() * table.width() {
            all.push(0..table.width() as u32, 0.0, table.height());
        }
        Ok(all)
    }

    /// The cells from `level` up that are not 0, highest first.
    fn cells_from(&self, level: f64) -> Vec<Cell> {
        let table = self.degrees(Side::Objects);
        let cells_of = |row| table.row(row).map(move |(column, at)| (at, row as u32, column));
        let mut cells: Vec<Cell> =
            (0..table.height()).flat_map(cells_of).filter(|cell| cell.0 >= level).collect();
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        cells
    }

    /// These are concepts of the cut at 1 if they are of any.
    fn with_an_empty_side(&self, containing: &[u32]) -> ProtoConcepts {
        let cut = Context::new(self.degrees(Side::Objects).cut(1.0));
        let mut ends = vec![cut.top(), cut.bottom()];
        ends.dedup();
        let mut found = ProtoConcepts::new(cut.len(Side::Attributes));
        for end in &ends {
            let (intent, support) =
                (cut.members(end, Side::Attributes), cut.size(end, Side::Objects));
            if (intent.is_empty() || support == 0) && sorted::is_subset(containing, &intent) {
                found.push(intent.iter().copied(), 1.0, support);
            }
        }
        found
    }

    /// The concepts that hold one of `cells`, which are all those of one level. There are none if
    /// they would take more than `room`.
    fn born_at(
        &self,
        cells: &[Cell],
        containing: &[u32],
        room: usize,
        execution: &mut Execution,
    ) -> Result<Option<ProtoConcepts>> {
        let (level, table) = (cells[0].0, self.degrees(Side::Objects));
        let objects = related(self.degrees(Side::Attributes), cells.iter().map(|c| c.2), level);
        let attributes = related(table, cells.iter().map(|cell| cell.1), level);
        let place = |attribute: &u32| attributes.binary_search(attribute).ok().map(|at| at as u32);
        let mut born = ProtoConcepts::new(table.width());
        let Some(containing) = containing.iter().map(place).collect() else {
            return Ok(Some(born));
        };
        let cut_at = |level| {
            let row =
                |&object: &u32| table.reaching(object as usize, level).flat_map(|a| place(&a));
            Matrix::from_rows(attributes.len(), objects.iter().map(row)).map(Context::new)
        };
        let (cut, higher) = (cut_at(level)?, cut_at(level.next_up())?);
        let wanted = Constraints { min_support: 1, containing, ..Constraints::default() };
        let concepts = match cut.concepts(&wanted, room, execution) {
            Err(Error::TooManyToList { .. }) => return Ok(None),
            concepts => concepts?,
        };
        let supports = concepts.sizes(Side::Objects, execution)?;
        execution.alone(|watch| {
            for (position, concept) in concepts.iter().enumerate() {
                let intent = cut.members(&concept, Side::Attributes);
                let support = supports[position] as usize;
                if higher.matrix(Side::Attributes).count_common(&intent) < support {
                    born.push(intent.iter().map(|&at| attributes[at as usize]), level, support);
                }
                if born.bytes() > room {
                    return Ok(None);
                } else if position % 256 == 255 {
                    watch.check()?;
                }
            }
            Ok(Some(born))
        })
    }
}

/// The columns in which any of `rows` has `level` or more, in rising order.
fn related(table: &Degrees, rows: impl Iterator<Item = u32>, level: f64) -> Vec<u32> {
    let columns = sorted::distinct(rows).into_iter();
    sorted::distinct(columns.flat_map(|row| table.reaching(row as usize, level)))
}
