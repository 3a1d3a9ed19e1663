//! The `engine` module. `remote` is the other end: the two exchange JSON text, since they share no memory.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::document::Edit;
use crate::engine::{Engine, Format, Local, Position, Validator};
use crate::object;

fn read(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn position(at: Position) -> Value {
    object! { "line": at.line, "column": at.column }
}

#[wasm_bindgen]
pub struct CompiledSchema(Box<dyn Validator>);

#[wasm_bindgen]
impl CompiledSchema {
    pub fn validate(&self, value: &str) -> Result<String, String> {
        let violations = self.0.validate(&read(value)?).into_iter();
        let encoded =
            violations.map(|found| object! { "path": found.path, "keyword": found.keyword, "detail": found.detail });
        Ok(encoded.collect::<Value>().to_string())
    }
}

#[wasm_bindgen]
pub fn compile(schema: &str) -> Result<CompiledSchema, String> {
    Local.compile(&read(schema)?).map(CompiledSchema)
}

#[wasm_bindgen]
pub fn parse(text: &str) -> String {
    let answer = match Local.parse(text) {
        Ok(parsed) => {
            let quirks = parsed.quirks.into_iter();
            let quirks =
                quirks.map(|quirk| object! { "path": quirk.path, "kind": quirk.kind as u8, "written": quirk.written });
            object! { "json": parsed.format == Format::Json, "documents": parsed.documents, "quirks": quirks.collect::<Value>() }
        }
        Err(error) => object! { "error": error.message, "at": position(error.position), "overLimit": error.over_limit },
    };
    answer.to_string()
}

#[wasm_bindgen]
pub fn locate(text: &str, pointers: &str) -> Result<String, String> {
    let pointers = read(pointers)?;
    let pointers = pointers.as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from);
    Ok(Local.locate(text, &pointers.collect::<Vec<_>>()).into_iter().map(position).collect::<Value>().to_string())
}

#[wasm_bindgen]
pub fn patch(text: &str, edits: &str) -> Result<String, String> {
    Local.patch(text, &read(edits)?.as_array().into_iter().flatten().filter_map(Edit::from_json).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn write(value: &str, as_json: bool) -> Result<String, String> {
    Ok(Local.write(&read(value)?, if as_json { Format::Json } else { Format::Yaml }))
}
