//! Each top module uses only those before it. Any `crate::` or `super::` path counts, in a function or a macro too.

use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use crate::source;

const LAYERS: [&str; 12] = [
    "chance",
    "interrupt",
    "cards",
    "rules",
    "judge",
    "search",
    "deal",
    "bots",
    "batch",
    "training",
    "json",
    "bindings",
];

/// The first name of each path in `code` that starts at the crate's root, from `depth` modules below it.
fn names_from_root(code: TokenStream, depth: usize) -> Vec<String> {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let is = |at: usize, word: &str| tokens.get(at).is_some_and(|token| token.to_string() == word);
    let leads_on = |at: usize, word| is(at, word) && is(at + 1, ":") && is(at + 2, ":");
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            names.extend(names_from_root(group.stream(), depth + usize::from(at >= 2 && is(at - 2, "mod"))));
        } else if leads_on(at, "crate") {
            names.extend(first_names(&tokens[at + 3]));
        } else if (0..depth).all(|step| leads_on(at + 3 * step, "super")) {
            names.extend(first_names(&tokens[at + 3 * depth]));
        }
    }
    names
}

fn first_names(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = token else { return vec![token.to_string()] };
    let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
    tokens.split(|token| token.to_string() == ",").filter_map(<[_]>::first).flat_map(first_names).collect()
}

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|&known| known == module).unwrap_or_else(|| panic!("{module} has no place in LAYERS"))
}

#[test]
fn top_modules_import_one_way() {
    let (exports, mut upward) = (source::exports(), Vec::new());
    for path in source::files(Path::new("")).into_iter().filter(|path| path != Path::new("lib.rs")) {
        let module = path.with_extension("");
        let own = layer(module.iter().next().unwrap().to_str().unwrap());
        let depth = module.iter().filter(|&part| part != "mod").count();
        let names = names_from_root(source::parse(&path).to_token_stream(), depth);
        let above = names.iter().filter(|&name| layer(exports.get(name).unwrap_or(name)) > own);
        upward.extend(above.map(|name| format!("{} uses {name}", path.display())));
    }
    assert!(upward.is_empty(), "{}", upward.join("\n"));
}

#[test]
fn every_kind_of_path_to_the_root_is_seen() {
    let code = "use crate::{a::{x, y}, B}; use super::near; pub(crate) fn f() { m!(super::super::c::z); }
        mod inner { use super::super::near; use super::super::super::d; }";
    assert_eq!(names_from_root(code.parse().unwrap(), 2), ["a", "B", "c", "d"]);
}
