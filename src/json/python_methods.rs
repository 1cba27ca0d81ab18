//! The methods that only Python's engine has. Their params are declared here so that one reader checks every request.
#![cfg_attr(not(feature = "python"), expect(dead_code, reason = "the tests need only their schemas"))]

use serde::Deserialize;

use super::methods::methods;
use super::requests::params;

params! {
    pub(crate) struct Named {
        name: String,
    }
}

methods! {
    PythonCommand;

    /// One of the JSON Schemas, whose names `about` lists
    "schema" Schema { named: Named } -> Value;
}
