//! Each top module uses only those before it, and the files of no folder import each other in a circle.
//! Any path counts, in a function or a macro too, and a re-export leads to the file that defines the name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use crate::source;

const LAYERS: [&str; 18] = [
    "chance",
    "sorting",
    "interrupt",
    "cards",
    "rules",
    "judge",
    "search",
    "deal",
    "draft",
    "words",
    "score",
    "game",
    "bots",
    "batch",
    "advice",
    "training",
    "json",
    "bindings",
];

/// The names along a path. That of a module starts below the crate's root.
type Names = Vec<String>;

/// Each file by its module, with the paths that it names, all made to start at the root.
struct Crate(BTreeMap<Names, File>);

struct File {
    paths: Vec<Names>,
    /// The paths of its `use` items, which other files can go through.
    uses: Vec<Names>,
}

impl Crate {
    fn of_source() -> Crate {
        Crate::new(source::files(Path::new("")).iter().map(|path| (path.as_path(), source::parse(path))))
    }

    fn new<'a>(files: impl Iterator<Item = (&'a Path, syn::File)>) -> Crate {
        let file = |(path, code): (&Path, syn::File)| {
            let mut module: Names = path.with_extension("").iter().map(|name| name.to_str().unwrap().into()).collect();
            module.pop_if(|name| name == "mod" || name == "lib");
            let (mut children, mut uses) = (Vec::new(), TokenStream::new());
            for item in &code.items {
                match item {
                    syn::Item::Mod(child) => children.push(child.ident.to_string()),
                    syn::Item::Use(item) => item.to_tokens(&mut uses),
                    _ => {}
                }
            }
            let [paths, uses] = [code.to_token_stream(), uses].map(|code| paths_in(code, &module, &children));
            (module, File { paths, uses })
        };
        Crate(files.map(file).collect())
    }

    /// The file that defines what `path` names.
    fn home(&self, path: &[String]) -> Names {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap();
        let (module, rest) = path.split_at(length);
        let reexport = self.0[module].uses.iter().find(|used| used.last() == rest.first() && !path.starts_with(used));
        reexport.map_or(module.to_vec(), |used| self.home(&[used, &rest[1..]].concat()))
    }

    /// For each folder, which of its entries import which. A subfolder is one entry, and `mod.rs` is "mod".
    fn imports(&self) -> BTreeMap<Names, BTreeSet<(String, String)>> {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, file) in &self.0 {
            for to in file.paths.iter().map(|path| self.home(path)).filter(|to| to != from) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let entry = |module: &Names| module.get(shared).map_or("mod".into(), String::clone);
                imports.entry(from[..shared].to_vec()).or_default().insert((entry(from), entry(&to)));
            }
        }
        imports
    }

    /// Each import that is part of a circle.
    fn circles(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (folder, imports) in self.imports() {
            for (from, to) in &imports {
                let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
                while let Some(entry) = pending.pop() {
                    let next = imports.iter().filter(|import| import.0 == *entry).map(|import| &import.1);
                    pending.extend(next.filter(|&next| reached.insert(next)));
                }
                found.extend(reached.contains(from).then(|| format!("{}: {from} uses {to}", folder.join("/"))));
            }
        }
        found
    }
}

/// The paths in `code` that lead into the crate. The code is in `module`, which has the submodules `children`.
fn paths_in(code: TokenStream, module: &[String], children: &[String]) -> Vec<Names> {
    let (tokens, mut paths): (Vec<TokenTree>, _) = (code.into_iter().collect(), Vec::new());
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        let mut length = 1;
        match rest {
            [keyword, name, TokenTree::Group(body), ..] if keyword.to_string() == "mod" => {
                paths.extend(paths_in(body.stream(), &[module, &[name.to_string()]].concat(), &[]));
                length = 3;
            }
            [TokenTree::Group(group), ..] => paths.extend(paths_in(group.stream(), module, children)),
            [TokenTree::Ident(_), ..] if is_separator(&rest[1..]) => {
                let (written, name) = (expand(rest, &mut length), first.to_string());
                if ["crate", "super", "self"].contains(&&*name) || children.contains(&name) {
                    paths.extend(written.iter().map(|path| from_root(path, module)));
                }
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    paths
}

fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), _, ..] if a.as_char() == ':' && b.as_char() == ':')
}

/// The paths that `tokens` start with, as `a::{b, c}` has two. `length` grows by the tokens after the first.
fn expand(tokens: &[TokenTree], length: &mut usize) -> Vec<Names> {
    match tokens {
        [TokenTree::Group(group), ..] => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            let parts = inner.split(|token| token.to_string() == ",").filter(|part| !part.is_empty());
            parts.flat_map(|part| expand(part, &mut 0)).collect()
        }
        [name, rest @ ..] if is_separator(rest) => {
            *length += 3;
            expand(&rest[2..], length).into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect()
        }
        _ => vec![vec![tokens[0].to_string()]],
    }
}

fn from_root(path: &[String], module: &[String]) -> Names {
    let mut names = module.to_vec();
    for name in path {
        match name.as_str() {
            "crate" => names.clear(),
            "super" => drop(names.pop()),
            "self" => {}
            _ => names.push(name.clone()),
        }
    }
    names
}

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|&known| known == module).unwrap_or_else(|| panic!("{module} has no place in LAYERS"))
}

#[test]
fn top_modules_import_one_way() {
    let imports = &Crate::of_source().imports()[&Names::new()];
    let upward: Vec<_> = imports.iter().filter(|(from, to)| from != "mod" && layer(to) > layer(from)).collect();
    assert!(upward.is_empty(), "{upward:?}");
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let circles = Crate::of_source().circles();
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn a_circle_is_seen_through_every_kind_of_path() {
    let circles = |last: &str| {
        let files = [
            ("lib.rs", "mod a; pub use a::First;"),
            ("a/mod.rs", "mod first; mod inner; mod last; pub use first::First; struct Shared;"),
            ("a/first.rs", "use super::{inner::{self, deep::Deep}}; pub struct First;"),
            ("a/inner/mod.rs", "pub mod deep;"),
            ("a/inner/deep.rs", "fn f() { m!(super::super::last::g()); }"),
            ("a/last.rs", last),
        ];
        Crate::new(files.into_iter().map(|(path, code)| (Path::new(path), syn::parse_file(code).unwrap()))).circles()
    };
    assert_eq!(circles("use std::first::First; mod tests { use super::*; }"), [""; 0]);
    for closing in ["use crate::First;", "fn g(x: super::First) {}", "mod tests { use super::super::first::*; }"] {
        assert_eq!(circles(closing), ["a: first uses inner", "a: inner uses last", "a: last uses first"]);
    }
    assert!(circles("use super::Shared;").contains(&"a: last uses mod".into()));
}
