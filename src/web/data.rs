//! JSON values to and from JavaScript.

use serde::{Serialize, Serializer};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::RequestError;

impl From<RequestError> for JsValue {
    fn from(refusal: RequestError) -> JsValue {
        error(&refusal.0)
    }
}

pub fn error(message: &str) -> JsValue {
    js_sys::Error::new(message).into()
}

/// The shell has made sure that the value is finite and plain.
pub fn from_js(value: JsValue) -> Result<Value, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

pub fn to_js(value: &Value) -> Result<JsValue, JsValue> {
    Ok(AsJavaScript(value).serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Gives every number as a double, as `JSON.parse` does. The serializer refuses an integer past 2^53.
struct AsJavaScript<'a>(&'a Value);

impl Serialize for AsJavaScript<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Number(number) => serializer.serialize_f64(number.as_f64().unwrap_or_default()),
            Value::String(text) => serializer.serialize_str(text),
            Value::Array(items) => serializer.collect_seq(items.iter().map(AsJavaScript)),
            Value::Object(map) => serializer.collect_map(map.iter().map(|(key, member)| (key, AsJavaScript(member)))),
        }
    }
}
