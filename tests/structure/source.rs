//! The crate's source, parsed.

use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn parse(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(root().join("src").join(path)).unwrap()).unwrap()
}

/// Every Rust file in `folder` and below, by its path within `src`.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join("src").join(folder)).unwrap().map(Result::unwrap);
    let found = entries.flat_map(|entry| match folder.join(entry.file_name()) {
        path if entry.path().is_dir() => files(&path),
        path => vec![path],
    });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
