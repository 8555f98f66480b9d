//! The one place where the crate's errors become Python exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

use crate::Error;

create_exception!(
    fcamc,
    StepLimitError,
    PyRuntimeError,
    "A coupling chain took ``max_steps`` steps, and its two ends had not met."
);

create_exception!(
    fcamc,
    TooManyConceptsError,
    PyValueError,
    "The concepts that were asked for are too many to order, to list or even to count."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::StepLimit { .. } => StepLimitError::new_err(message),
            Error::TooManyToList { .. }
            | Error::TooManyToOrder { .. }
            | Error::TooManyToCount { .. }
            | Error::TooManyToDecode { .. }
            | Error::TooManyProtoConcepts { .. } => TooManyConceptsError::new_err(message),
            Error::OutOfMemory(_) => PyMemoryError::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(message),
            _ => PyValueError::new_err(message),
        }
    }
}
