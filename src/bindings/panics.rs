//! Keeping a panic from a caller that cannot unwind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, Failure};

/// A panic that reached C would end the process.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Panicked(words.unwrap_or("no reason was given").into()).into())
    })
}

#[test]
fn a_panic_becomes_an_error() {
    let failure = guarded::<()>(|| panic!("seat {} is lost", std::hint::black_box(9))).unwrap_err();
    assert_eq!((failure.number(), failure.to_string()), (-32603, "the engine panicked: seat 9 is lost".into()));
}
