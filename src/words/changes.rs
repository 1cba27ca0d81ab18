//! What differs between two sets of rules, found by comparing their words.

use super::prose::capitalised;

/// A heading and its paragraphs. A paragraph that starts with "- " is an item of a list.
pub type Section = (String, Vec<String>);

/// For each section that differs, its heading, and its new sentences or else those that are gone.
pub(crate) fn changes(before: &[Section], now: &[Section]) -> Vec<(String, String)> {
    let change = |((heading, old), (_, new)): (&Section, &Section)| {
        let (old, new) = (sentences(old), sentences(new));
        let words = match [lacking(&new, &old), lacking(&old, &new)] {
            [added, _] if !added.is_empty() => added,
            [_, gone] if !gone.is_empty() => format!("No longer: {gone}"),
            _ => return None,
        };
        Some((heading.clone(), words))
    };
    before.iter().zip(now).filter_map(change).collect()
}

/// Those of `all` that `others` lack, as one paragraph.
fn lacking(all: &[String], others: &[String]) -> String {
    all.iter().filter(|&sentence| !others.contains(sentence)).cloned().collect::<Vec<_>>().join(" ")
}

fn sentences(paragraphs: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for paragraph in paragraphs {
        let whole = paragraph.strip_prefix("- ").map(|item| capitalised(item.trim_end_matches('.')) + ".");
        found.extend(whole.as_ref().unwrap_or(paragraph).split_inclusive(". ").map(|one| one.trim_end().into()));
    }
    found
}
