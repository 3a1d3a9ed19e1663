//! Data to and from JavaScript.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub fn error(cause: impl Display) -> JsValue {
    js_sys::Error::new(&cause.to_string()).into()
}

/// The shell has made sure that the value is finite and plain.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Through JSON text, since `serde_wasm_bindgen` refuses an integer past 2^53, which a host's context may hold.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&to_text(value)?)
}

pub fn to_text(value: &impl Serialize) -> Result<String, JsValue> {
    serde_json::to_string(value).map_err(error)
}
