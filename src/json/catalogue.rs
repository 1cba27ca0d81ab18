//! Collecting JSON Schemas from the Rust types. It is built only for tests.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

/// The schemas of what is read and of what is written, which differ in what is optional.
pub(crate) struct Catalogue {
    pub read: SchemaGenerator,
    pub written: SchemaGenerator,
    pub methods: Vec<Value>,
}

impl Catalogue {
    pub fn new() -> Catalogue {
        let settings = SchemaSettings::draft2020_12;
        Catalogue {
            read: settings().for_deserialize().into_generator(),
            written: settings().for_serialize().with_transform(RecursiveTransform(tidy_written)).into_generator(),
            methods: Vec::new(),
        }
    }

    /// The schema of one struct of a method's params.
    pub fn params<T: JsonSchema>(&mut self) -> Schema {
        T::json_schema(&mut self.read)
    }

    pub fn method<R: JsonSchema>(
        &mut self,
        group: &str,
        name: &str,
        doc: &str,
        keys: &[&str],
        order: &[&str],
        parts: Vec<Schema>,
    ) {
        let members = |name| parts.iter().filter_map(move |part| part.get(name));
        let properties: Map<_, _> = members("properties")
            .filter_map(Value::as_object)
            .flatten()
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let required: Vec<_> = members("required").filter_map(Value::as_array).flatten().collect();
        let params =
            json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false});
        let result = self.written.subschema_for::<R>();
        self.methods.push(json!({
            "name": name, "group": group, "description": doc.trim(), "keys": keys, "by_position": order,
            "params": params, "result": result,
        }));
    }
}

/// Rust's names for its numbers mean nothing to other readers, and a member that is left out is never null instead.
fn tidy_written(schema: &mut Schema) {
    schema.remove("format");
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let members = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, member) in members.filter(|(name, _)| !required.contains(&json!(name))) {
        if let Some([kind, null]) = member.get("type").and_then(Value::as_array).map(Vec::as_slice)
            && null == "null"
        {
            member["type"] = kind.clone();
        }
    }
}
