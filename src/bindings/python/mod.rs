//! The Python bindings: conversion only. Their doc comments are what `help()` shows, and `tests/test_help.py` runs the
//! examples. An argument that may be None has its real default in a `text_signature`.
#![expect(clippy::doc_lazy_continuation, reason = "the examples are Python's doctests, not quotations")]

mod action;
mod arguments;
mod arranging;
mod batch;
mod cards;
mod deal;
mod deal_class;
mod documents;
mod encoding;
mod episodes;
mod errors;
mod html;
mod interrupts;
mod melds;
mod options;
mod pauses;
mod play;
mod playouts;
mod position;
mod protocols;
mod records;
mod requests;
mod rules;
mod scoring;
mod searching;
mod solving;
mod text;
mod turn_log;
mod values;
mod vetoed_questions;
mod vetoes;
mod view;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

// No test runs on a free-threaded Python, so the module does not claim to be safe there.
#[pymodule(gil_used = true)]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    interrupts::install();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("ERROR_KINDS", PyTuple::new(module.py(), crate::cards::ErrorKind::TABLE)?)?;
    module.add("JSON_FORMAT", crate::json::documents::FORMAT)?;
    module.add("MOST_STEPS", crate::json::requests::MOST_STEPS)?;
    module.add("MAX_MOVES", crate::MAX_MOVES)?;
    module.add("SEAT_MEASURES", PyTuple::new(module.py(), crate::batch::SEAT_MEASURES)?)?;
    module.add("TURN_FIELDS", PyTuple::new(module.py(), crate::batch::TURN_FIELDS)?)?;
    module.add("COMMON_OPTIONS", crate::rules::options::COMMON_JSON)?;
    module.add_class::<action::PyAction>()?;
    module.add_class::<arranging::PyArrangements>()?;
    module.add_class::<batch::NativeBot>()?;
    module.add_class::<pauses::Pauses>()?;
    module.add_class::<cards::PyCard>()?;
    module.add_class::<cards::PyCardSet>()?;
    module.add_class::<deal::Editor>()?;
    module.add_class::<deal::PyDeal>()?;
    module.add_class::<encoding::Encoding>()?;
    module.add_class::<encoding::PyChoice>()?;
    module.add_class::<episodes::Episodes>()?;
    module.add_class::<interrupts::Cancellation>()?;
    module.add_class::<melds::PyMeld>()?;
    module.add_class::<melds::Table>()?;
    module.add_class::<play::PyHint>()?;
    module.add_class::<play::PyPlay>()?;
    module.add_class::<playouts::PyPlayouts>()?;
    module.add_class::<position::PyPlays>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<records::PyRecord>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<view::PyView>()?;
    module.add_function(wrap_pyfunction!(arranging::arrange, module)?)?;
    module.add_function(wrap_pyfunction!(arranging::arrangements, module)?)?;
    module.add_function(wrap_pyfunction!(arranging::count_arrangements, module)?)?;
    module.add_function(wrap_pyfunction!(arranging::leftovers, module)?)?;
    module.add_function(wrap_pyfunction!(batch::play_deals, module)?)?;
    module.add_function(wrap_pyfunction!(batch::play_matches, module)?)?;
    module.add_function(wrap_pyfunction!(deal::shows_cards, module)?)?;
    module.add_function(wrap_pyfunction!(documents::action_json, module)?)?;
    module.add_function(wrap_pyfunction!(documents::answer_json, module)?)?;
    module.add_function(wrap_pyfunction!(documents::arranged_json, module)?)?;
    module.add_function(wrap_pyfunction!(requests::read_request, module)?)?;
    module.add_class::<requests::PyQuestion>()?;
    module.add_function(wrap_pyfunction!(documents::event_json, module)?)?;
    module.add_function(wrap_pyfunction!(documents::hint_json, module)?)?;
    module.add_function(wrap_pyfunction!(documents::hinted_json, module)?)?;
    module.add_function(wrap_pyfunction!(documents::view_json, module)?)?;
    module.add_function(wrap_pyfunction!(errors::raise_from, module)?)?;
    module.add_function(wrap_pyfunction!(turn_log::log_turns, module)?)?;
    module.add_function(wrap_pyfunction!(cards::register_colours, module)?)?;
    module.add_function(wrap_pyfunction!(melds::name_tile, module)?)?;
    module.add_function(wrap_pyfunction!(melds::restored, module)?)?;
    module.add_function(wrap_pyfunction!(options::apply_options, module)?)?;
    module.add_function(wrap_pyfunction!(options::check_option, module)?)?;
    module.add_function(wrap_pyfunction!(options::option_expects, module)?)?;
    module.add_function(wrap_pyfunction!(options::stored_options, module)?)?;
    module.add_function(wrap_pyfunction!(options::without_new_duty, module)?)?;
    module.add_function(wrap_pyfunction!(records::read_move, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::count_deal, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::match_score, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::next_starter, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::score_seats, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::score_teams, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::settle_match, module)?)?;
    module.add_function(wrap_pyfunction!(text::cards_in, module)?)?;
    module.add_function(wrap_pyfunction!(text::in_order, module)?)?;
    module.add_function(wrap_pyfunction!(text::split_table, module)?)?;
    module.add_function(wrap_pyfunction!(solving::answer_lines, module)?)?;
    module.add_function(wrap_pyfunction!(solving::best_plays, module)?)
}
