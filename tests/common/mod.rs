//! The variants' rules, as Python prints them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use remeld::Rules;

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn json(variant: &str) -> String {
    fs::read_to_string(data(&format!("rules/{variant}.json"))).unwrap()
}

pub fn rules(variant: &str) -> Arc<Rules> {
    Arc::new(Rules::from_json(&json(variant)).unwrap())
}

pub fn variants() -> Vec<String> {
    let stem = |entry: fs::DirEntry| entry.path().file_stem().unwrap().to_string_lossy().into_owned();
    let mut names: Vec<String> = fs::read_dir(data("rules")).unwrap().flatten().map(stem).collect();
    names.sort();
    names
}
