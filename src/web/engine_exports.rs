//! What the `engine` module offers `core`. `remote` is the other end: the two exchange JSON text, since they share no memory.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::wire;
use crate::document::{Edit, Fields};
use crate::engine::{Engine, Format, Local, Position};
use crate::judge::{Judge, LoadedEngine};
use crate::object;

fn read(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn position(at: Position) -> Value {
    object! { "line": at.line, "column": at.column }
}

#[wasm_bindgen]
pub struct OpenJudge {
    judge: Box<dyn Judge>,
    /// A copy of the draft, so that a key need not send all of it.
    draft: Value,
}

#[wasm_bindgen]
impl OpenJudge {
    /// `part` is what the draft now holds at `edited`.
    pub fn verdict(&mut self, part: &str, quirks: &str, edited: &str) -> Result<String, String> {
        *self.draft.pointer_mut(edited).ok_or("The engine module has lost track of the draft.")? = read(part)?;
        Ok(wire::from_verdict(self.judge.verdict(&self.draft, &wire::to_quirks(&read(quirks)?), edited)).to_string())
    }

    pub fn report(&self, value: &str, quirks: &str) -> Result<String, String> {
        Ok(wire::from_report(self.judge.report(&read(value)?, &wire::to_quirks(&read(quirks)?))).to_string())
    }

    pub fn submit(&self, value: &str) -> Result<String, String> {
        Ok(self.judge.submit(&read(value)?).to_string())
    }

    pub fn output(&self, value: &str, title: &str) -> Result<String, String> {
        Ok(self.judge.output(&read(value)?, title))
    }
}

#[wasm_bindgen]
pub fn judge(form: &str, context: &str, current: Option<String>) -> Result<OpenJudge, String> {
    let judge = Local.judge(form, &read(context)?, current.as_deref().map(read).transpose()?.as_ref())?;
    Ok(OpenJudge { judge, draft: Value::Null })
}

#[wasm_bindgen]
pub fn parse(text: &str) -> String {
    let answer = match Local.parse(text) {
        Ok(parsed) => {
            object! { "json": parsed.format == Format::Json, "documents": parsed.documents, "quirks": wire::from_quirks(&parsed.quirks) }
        }
        Err(error) => object! { "error": error.message, "at": position(error.position), "overLimit": error.over_limit },
    };
    answer.to_string()
}

#[wasm_bindgen]
pub fn locate(text: &str, pointers: &str) -> Result<String, String> {
    let pointers = read(pointers)?;
    let pointers = pointers.items().iter().filter_map(Value::as_str).map(String::from);
    Ok(Local.locate(text, &pointers.collect::<Vec<_>>()).into_iter().map(position).collect::<Value>().to_string())
}

#[wasm_bindgen]
pub fn patch(text: &str, edits: &str) -> Result<String, String> {
    Local.patch(text, &read(edits)?.items().iter().filter_map(Edit::from_json).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn write(value: &str, as_json: bool) -> Result<String, String> {
    Ok(Local.write(&read(value)?, if as_json { Format::Json } else { Format::Yaml }))
}
