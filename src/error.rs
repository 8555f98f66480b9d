//! Everything that can go wrong in this crate.

use crate::{Lattice, Matrix, Sample};

/// The result of an operation that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, where, and what to do about it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("the cell at row {row}, column {column} lies outside a {height} x {width} matrix")]
    CellOutside { row: u32, column: u32, height: usize, width: usize },

    #[error("{len} bytes are not the packed bits of a {height} x {width} matrix")]
    PackedLength { len: usize, height: usize, width: usize },

    #[error(
        "line {line}: {token:?} is not an item; a FIMI file holds non-negative integers \
         separated by spaces"
    )]
    NotAnItem { line: usize, token: String },

    #[error(
        "line 1: these are cells of 0 and 1, but a FIMI file lists the items of each object; \
         read it with format=\"cross\" and separator=\" \""
    )]
    CrossTable,

    #[error(
        "line {line}: a cell opens with a quote, but does not end with one; a quote inside a cell \
         is written twice"
    )]
    Quote { line: usize },

    #[error("line {line}: {fault}")]
    Row { line: usize, fault: String },

    #[error("the workers do not run the same job; is the same version of fcamc on each?")]
    Garbled,

    #[error("{0} do not fit together")]
    Mismatch(&'static str),
    #[error("p_object must lie strictly between 0 and 1, not {0}")]
    Probability(f64),

    #[error("{found} {what} are more than the limit of {limit}")]
    TooMany { what: &'static str, found: u64, limit: u64 },

    #[error("there is not enough memory for {0}")]
    OutOfMemory(&'static str),

    #[error(
        "the two chains of draw {draw} had not met after max_steps={max_steps} steps, as can \
         happen on large dense contexts. Restarting would change the law, so raise max_steps, \
         or use Monotonic(steps), which stops after a fixed number of steps"
    )]
    StepLimit { draw: u64, max_steps: u64 },

    #[error("draw {draw} met the constraints in none of {attempts} attempts")]
    Rejected { draw: u64, attempts: u64 },

    #[error(
        "the acceptance rate of this chain is about {}, which is too low to draw {wanted} such \
         concepts. It has drawn {}, kept as this error's sample. Uniform() and Weighted() search \
         for concepts instead of rejecting them",
        percent(*rate),
        drawn.draws.len()
    )]
    TooRare { wanted: usize, rate: f64, drawn: Box<Sample> },

    #[error(
        "{wanted} concepts were asked for, but the number that {} is {} (an acceptance rate of {}), \
         kept as this error's sample. {}",
        if drawn.effective_size.is_none() { "qualify" } else { "a thinned search found with any weight" },
        drawn.draws.len(),
        percent(drawn.draws.len() as f64 / *wanted as f64),
        if drawn.effective_size.is_none() {
            "Ask for fewer, or use concepts() to list all"
        } else {
            "Raise the budget of Uniform() or Weighted(), or narrow the search with constraints"
        }
    )]
    TooFewConcepts { wanted: usize, drawn: Box<Sample> },

    #[error("the weights of the concepts are all zero")]
    ZeroWeights,

    #[error(
        "there are too many concepts to list in the memory that is free, or in the limit of {} MB. \
         Ask for fewer with min_support, or use count, iter_concepts or sample",
        max_bytes / 1_000_000
    )]
    TooManyToList { max_bytes: usize },

    #[error(
        "there are too many concepts for a lattice, which takes at most {} million of them and {} \
         MB, or less if memory is short. Ask for fewer with min_support, or use count, sample or \
         lower_neighbors",
        Lattice::MAX_CONCEPTS / 1_000_000,
        max_bytes / 1_000_000
    )]
    TooManyToOrder { max_bytes: usize },

    #[error(
        "there are more than {limit} concepts, which would take hours to count. Ask for fewer \
         with min_support, or use sample"
    )]
    TooManyToCount { limit: u64 },

    #[error(
        "there are too many proto-fuzzy concepts to list in the memory that is free, or in the \
         limit of {} MB. Ask for fewer with min_level, or round the degrees with grades=",
        max_bytes / 1_000_000
    )]
    TooManyProtoConcepts { max_bytes: usize },

    #[error(
        "{concepts} concepts with {width} numbers each do not fit in the memory that is free, or \
         in the limit of {} MB. Decode a slice of them at a time",
        max_bytes / 1_000_000
    )]
    TooManyToDecode { concepts: usize, width: usize, max_bytes: usize },

    #[error(
        "the binary encoding would have {height} x {width} cells, and take more than the limit of \
         {} MB",
        Matrix::MAX_SCALED_BYTES / 1_000_000
    )]
    TooLargeToScale { height: usize, width: usize },

    #[error(
        "{neighbors} different rows lie within delta of one row, which is too many for the exact \
         search; leave out exact=True, or round the values"
    )]
    TooCrowded { neighbors: usize },

    #[error("the run was interrupted")]
    Interrupted,
}

/// Two significant digits, however small the `share`.
fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-1.0 - share.log10().floor()).max(0.0) as usize } else { 0 };
    format!("{:.decimals$}%", 100.0 * share)
}

/// Refuses parts that come from a file or a pickle, unless they `fit`.
pub(crate) fn check_fit(fit: bool, what: &'static str) -> Result<()> {
    if fit { Ok(()) } else { Err(Error::Mismatch(what)) }
}

/// Refuses a count of `what` that is past its limit.
pub(crate) fn at_most(limit: u64, found: u64, what: &'static str) -> Result<()> {
    if found > limit { Err(Error::TooMany { what, found, limit }) } else { Ok(()) }
}
