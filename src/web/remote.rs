//! The engine as `core` reaches it: through the exports of the other module.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::document::{Edit, Fields, limits, take};
use crate::engine::{Engine, Format, Parsed, Position, Quirk, QuirkKind, TextError, Validator, Violation};

#[wasm_bindgen]
extern "C" {
    pub type RemoteEngine;
    #[wasm_bindgen(method, catch, js_name = compile)]
    fn call_compile(this: &RemoteEngine, schema: &str) -> Result<SchemaHandle, JsValue>;
    #[wasm_bindgen(method, catch, js_name = parse)]
    fn call_parse(this: &RemoteEngine, text: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = locate)]
    fn call_locate(this: &RemoteEngine, text: &str, pointers: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = patch)]
    fn call_patch(this: &RemoteEngine, text: &str, edits: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn call_write(this: &RemoteEngine, value: &str, as_json: bool) -> Result<String, JsValue>;

    type SchemaHandle;
    #[wasm_bindgen(method, catch)]
    fn validate(this: &SchemaHandle, value: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn free(this: &SchemaHandle) -> Result<(), JsValue>;
}

/// The engine refuses with a string. Anything else is a trap, such as running out of memory.
fn reason(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_else(|| "The engine module failed on this input.".to_owned())
}

fn decoded(answer: Result<String, JsValue>) -> Result<Value, String> {
    serde_json::from_str(&answer.map_err(reason)?).map_err(|_| limits::too_deep())
}

fn encoded(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn text(value: &Value, key: &str) -> String {
    value.text(key).unwrap_or_default().to_owned()
}

fn position(at: &Value) -> Position {
    let number = |key| at.integer(key).unwrap_or(1) as usize;
    Position { line: number("line"), column: number("column") }
}

struct RemoteValidator(SchemaHandle);

impl Validator for RemoteValidator {
    fn validate(&self, value: &Value) -> Vec<Violation> {
        let violation = |found: &Value| Violation {
            path: text(found, "path"),
            keyword: text(found, "keyword"),
            detail: found.field("detail").clone(),
        };
        match decoded(self.0.validate(&encoded(value))) {
            Ok(found) => found.as_array().into_iter().flatten().map(violation).collect(),
            // What could not be checked is never valid.
            Err(_) => vec![violation(&Value::Null)],
        }
    }
}

impl Drop for RemoteValidator {
    fn drop(&mut self) {
        drop(self.0.free());
    }
}

impl Engine for RemoteEngine {
    fn compile(&self, schema: &Value) -> Result<Box<dyn Validator>, String> {
        Ok(Box::new(RemoteValidator(self.call_compile(&encoded(schema)).map_err(reason)?)))
    }

    fn parse(&self, source: &str) -> Result<Parsed, TextError> {
        let failed = |message| TextError { message, position: Position::START, over_limit: true };
        let mut answer = decoded(self.call_parse(source)).map_err(failed)?;
        let Some(documents) = take(&mut answer, "documents") else {
            return Err(TextError {
                message: text(&answer, "error"),
                position: position(answer.field("at")),
                over_limit: answer.is_on("overLimit"),
            });
        };
        let quirk = |quirk: &Value| {
            let kinds = [QuirkKind::DuplicateKey, QuirkKind::Ambiguous, QuirkKind::Respelt];
            let kind = kinds.into_iter().find(|kind| quirk.integer("kind") == Some(*kind as i64))?;
            Some(Quirk { path: text(quirk, "path"), kind, written: text(quirk, "written") })
        };
        let format = if answer.is_on("json") { Format::Json } else { Format::Yaml };
        Ok(Parsed { format, documents, quirks: answer.list("quirks").iter().filter_map(quirk).collect() })
    }

    fn locate(&self, text: &str, pointers: &[String]) -> Vec<Position> {
        let pointers = pointers.iter().map(String::as_str).collect();
        let found = decoded(self.call_locate(text, &encoded(&pointers))).unwrap_or_default();
        found.as_array().into_iter().flatten().map(position).collect()
    }

    fn patch(&self, text: &str, edits: &[Edit]) -> Result<String, String> {
        self.call_patch(text, &encoded(&edits.iter().map(Edit::to_json).collect())).map_err(reason)
    }

    fn write(&self, value: &Value, format: Format) -> String {
        let json = encoded(value);
        self.call_write(&json, format == Format::Json).unwrap_or(json)
    }
}
