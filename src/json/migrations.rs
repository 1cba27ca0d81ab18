//! Opening what earlier releases stored. The rest of the core knows only the newest format.

use serde_json::{Value, json};

use crate::rules::options::{OptionSpec, Options};

/// A built-in variant's own option, which was in effect true before format 3.
const SKIP_FORCED_PASS: &str = "skip_forced_pass";

/// The options that Remeld always wrote in formats 1 and 2.
const ALWAYS_WRITTEN: [&str; 8] =
    ["packs", "jokers", "hand_size", "joker_rule", "ace", "max_play", "match_deals", "match_target"];

/// The value that each other option had, where a file of format 1 or 2 leaves it out.
fn left_out_before_format_3(written: &Options) -> Value {
    json!({
        "suits": 4,
        "ranks": 13,
        "min_run": 3,
        "min_group": 3,
        "runs": true,
        "groups": true,
        "repeat_suits": false,
        "jokers_per_meld": (written["joker_rule"] == "frozen").then_some(1),
        "group_joker": "declared",
        "opening_jokers": "count",
        "opening_then_table": false,
    })
}

/// The options of a file in `format`, as they are named and meant today. `own` are those that the variant declares.
///
/// A file that another program wrote may name only a few options. The rest are then the variant's.
pub(crate) fn options(format: u64, mut written: Options, own: &[OptionSpec]) -> Options {
    if format < 3
        && ALWAYS_WRITTEN.iter().all(|&name| written.contains_key(name))
        && let Value::Object(left_out) = left_out_before_format_3(&written)
    {
        let is_plugins = |name: &String| own.iter().any(|spec| spec.formerly.as_ref() == Some(name));
        for (name, value) in left_out.into_iter().filter(|(name, _)| !is_plugins(name)) {
            written.entry(name).or_insert(value);
        }
    }
    // These defaults have changed, so even a file with few options keeps the old ones.
    for (name, value) in [("match_winner", "points"), ("tied_winners", "each")] {
        if format < 3 && own.iter().all(|spec| spec.formerly.as_deref() != Some(name)) {
            written.entry(name).or_insert(value.into());
        }
    }
    if format < 3 && own.iter().any(|spec| spec.name == SKIP_FORCED_PASS) {
        written.entry(SKIP_FORCED_PASS).or_insert(true.into());
    }
    for spec in own {
        if !written.contains_key(&spec.name)
            && let Some(value) = spec.formerly.as_ref().and_then(|name| written.remove(name))
        {
            written.insert(spec.name.clone(), value);
        }
    }
    written
}

/// The options to use in place of `written`, if those give a file in `format` a duty to play that it did not have.
///
/// This cannot be told before the options `in_force` are known: Shanghai's `must_play` was `always` all along.
pub(crate) fn without_new_duty(format: u64, written: &Options, in_force: &Options) -> Option<Options> {
    let is_new = format < 3 && !written.contains_key("must_play") && *in_force.get("must_play")? == "empty_stock";
    is_new.then(|| written.clone().into_iter().chain([("must_play".into(), "never".into())]).collect())
}
