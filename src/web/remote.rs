//! The engine as `core` reaches it: through the exports of the other module.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::wire::{self, text};
use crate::check::Report;
use crate::check::ids::LIMIT;
use crate::document::{Edit, Fields, limits, take};
use crate::engine::{Engine, Format, Parsed, Position, Quirk, TextError};
use crate::judge::{Judge, LoadedEngine, Verdict};

#[wasm_bindgen]
extern "C" {
    pub type RemoteEngine;
    #[wasm_bindgen(method, catch, js_name = judge)]
    fn call_judge(
        this: &RemoteEngine,
        form: &str,
        context: &str,
        current: Option<String>,
    ) -> Result<OpenJudge, JsValue>;
    #[wasm_bindgen(method, catch, js_name = parse)]
    fn call_parse(this: &RemoteEngine, text: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = locate)]
    fn call_locate(this: &RemoteEngine, text: &str, pointers: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = patch)]
    fn call_patch(this: &RemoteEngine, text: &str, edits: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn call_write(this: &RemoteEngine, value: &str, as_json: bool) -> Result<String, JsValue>;

    type OpenJudge;
    #[wasm_bindgen(method, catch)]
    fn verdict(this: &OpenJudge, part: &str, quirks: &str, edited: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn report(this: &OpenJudge, value: &str, quirks: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn submit(this: &OpenJudge, value: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn output(this: &OpenJudge, value: &str, title: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn free(this: &OpenJudge) -> Result<(), JsValue>;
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

fn position(at: &Value) -> Position {
    let number = |key| at.integer(key).unwrap_or(1) as usize;
    Position { line: number("line"), column: number("column") }
}

struct RemoteJudge {
    open: OpenJudge,
    /// The engine holds the draft of the last verdict.
    is_in_step: bool,
}

/// What could not be checked is never valid.
impl Judge for RemoteJudge {
    fn verdict(&mut self, value: &Value, quirks: &[Quirk], edited: &str) -> Verdict {
        let (part, edited) =
            value.pointer(edited).filter(|_| self.is_in_step).map_or((value, ""), |part| (part, edited));
        let answer = decoded(self.open.verdict(&encoded(part), &encoded(&wire::from_quirks(quirks)), edited));
        self.is_in_step = answer.is_ok();
        match answer {
            Ok(verdict) => wire::to_verdict(&verdict),
            Err(reason) => Verdict { findings: vec![LIMIT.error("", reason)], ..Verdict::default() },
        }
    }

    fn report(&self, value: &Value, quirks: &[Quirk]) -> Report {
        let answer = decoded(self.open.report(&encoded(value), &encoded(&wire::from_quirks(quirks))));
        answer.map_or_else(|reason| Report::unreadable(LIMIT.error("", reason)), wire::to_report)
    }

    fn submit(&self, value: &Value) -> Value {
        decoded(self.open.submit(&encoded(value))).unwrap_or_default()
    }

    fn output(&self, value: &Value, title: &str) -> String {
        self.open.output(&encoded(value), title).unwrap_or_else(reason)
    }
}

impl Drop for RemoteJudge {
    fn drop(&mut self) {
        drop(self.open.free());
    }
}

impl LoadedEngine for RemoteEngine {
    fn judge(&self, form: &str, context: &Value, current: Option<&Value>) -> Result<Box<dyn Judge>, String> {
        let open = self.call_judge(form, &encoded(context), current.map(encoded)).map_err(reason)?;
        Ok(Box::new(RemoteJudge { open, is_in_step: false }))
    }
}

impl Engine for RemoteEngine {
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
        let format = if answer.is_on("json") { Format::Json } else { Format::Yaml };
        Ok(Parsed { format, documents, quirks: wire::to_quirks(answer.field("quirks")) })
    }

    fn locate(&self, text: &str, pointers: &[String]) -> Vec<Position> {
        let pointers = pointers.iter().map(String::as_str).collect();
        let found = decoded(self.call_locate(text, &encoded(&pointers))).unwrap_or_default();
        found.items().iter().map(position).collect()
    }

    fn patch(&self, text: &str, edits: &[Edit]) -> Result<String, String> {
        self.call_patch(text, &encoded(&edits.iter().map(Edit::to_json).collect())).map_err(reason)
    }

    fn write(&self, value: &Value, format: Format) -> String {
        let json = encoded(value);
        self.call_write(&json, format == Format::Json).unwrap_or(json)
    }
}
