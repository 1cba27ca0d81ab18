//! Drawing values in a notebook.

use pyo3::prelude::*;

/// The body of every `_repr_html_`. The drawing is Python's, and is loaded on first use.
pub fn draw(value: &Bound<PyAny>) -> PyResult<String> {
    value.py().import("remeld._display.html")?.call_method1("draw", (value,))?.extract()
}
