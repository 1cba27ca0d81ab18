//! Generates `python/remeld/schemas.json` from the Rust types. It is built only for tests.
//!
//! `REMELD_UPDATE=1 cargo test --lib shapes` writes it anew. The published schemas, the TypeScript types and the
//! manual's tables are made from that file by `REMELD_UPDATE=1 pytest tests/bindings/test_shapes.py tests/test_docs.py`.

use std::path::Path;

use serde_json::{Value, json};

use super::answers::Hinted;
use super::catalogue::Catalogue;
use super::documents::{FORMAT, PlayDocument, SeatView};
use super::failure::ErrorData;
use super::methods::{Command, Question};
use super::moves::Move;
use super::python_methods::PythonCommand;
use super::results::*;

fn catalogue() -> Value {
    let mut catalogue = Catalogue::new();
    Question::describe(&mut catalogue);
    Command::describe(&mut catalogue);
    PythonCommand::describe(&mut catalogue);
    let Catalogue { mut read, mut written, methods } = catalogue;
    let documents = json!({
        "view": written.subschema_for::<SeatView>(),
        "public-view": written.subschema_for::<PublicView>(),
        "event": written.subschema_for::<Event>(),
        "action": written.subschema_for::<Action>(),
        "move": read.subschema_for::<Move>(),
        "refusal": written.subschema_for::<Refusal>(),
        "draft": written.subschema_for::<Draft>(),
        "public-draft": written.subschema_for::<PublicDraft>(),
        "hint": written.subschema_for::<Hinted<PlayDocument>>(),
        "result": written.subschema_for::<DealResult>(),
        "match-result": written.subschema_for::<MatchResult>(),
    });
    written.subschema_for::<ErrorData>();
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    json!({"format": FORMAT, "documents": documents, "methods": methods, "$defs": definitions})
}

#[test]
fn the_committed_schemas_are_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("python/remeld/schemas.json");
    if std::env::var_os("REMELD_UPDATE").is_some() {
        std::fs::write(&path, format!("{:#}\n", catalogue())).unwrap();
    }
    let committed: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(committed == catalogue(), "run `REMELD_UPDATE=1 cargo test --lib shapes`");
}
