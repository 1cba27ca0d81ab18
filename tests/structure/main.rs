//! Checks that the imports of the crate run one way.

mod imports;
mod source;
