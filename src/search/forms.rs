//! Each search is compiled in several forms, which give the same answers.

/// WebAssembly has fewer forms, since its size matters more than the last of its speed.
pub const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");
