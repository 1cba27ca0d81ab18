//! The crate's source, parsed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::{Item, UseTree, Visibility};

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

/// Each name that `lib.rs` exports, and the top module that it comes from.
pub fn exports() -> BTreeMap<String, String> {
    let mut exports = BTreeMap::new();
    for item in parse(Path::new("lib.rs")).items {
        if let Item::Use(syn::ItemUse { vis: Visibility::Public(_), tree: UseTree::Path(path), .. }) = item {
            exports.extend(names(&path.tree).into_iter().map(|name| (name, path.ident.to_string())));
        }
    }
    exports
}

fn names(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names(&path.tree),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(names).collect(),
        _ => panic!("lib.rs exports each item by its own name"),
    }
}
