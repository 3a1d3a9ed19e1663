//! Values that stand in JSON or YAML text.

use std::rc::Rc;

use serde_json::Value;

use super::fault::{Fault, Outcome, invalid};
use super::limits::within_limit;
use super::number::Numeric;
use super::place::{EmbeddedDocument, Place, place_in};
use super::value::{BYTES_PER_VALUE, Data, ListKind, ObjectKind, Val};
use crate::document::{Fields, Lines, TextRange, pointer};
use crate::engine::{Engine, Local, Parsed, Syntax};
use crate::message::message;

impl Val {
    /// The value at `pointer` of a document.
    pub fn from_json(json: &Value, document: &Rc<EmbeddedDocument>, pointer: &str) -> Val {
        let below = |step: &str, json| Val::from_json(json, document, &pointer::child(pointer, step));
        let value = match json {
            Value::Null => Val::default(),
            Value::Bool(flag) => (*flag).into(),
            Value::Number(number) => Numeric::parse(&number.to_string()).map(Val::from).unwrap_or_default(),
            Value::String(text) => Val::text(text),
            Value::Array(items) => Val::list(
                ListKind::Tuple,
                items.iter().enumerate().map(|(index, item)| below(&index.to_string(), item)),
            ),
            Value::Object(_) => {
                Val::object(ObjectKind::Object, json.members().map(|(key, it)| (key.clone(), below(key, it))))
            }
        };
        let place = Place::Member { document: document.clone(), pointer: pointer.into() };
        Val { entry: place.clone(), place, ..value }
    }

    /// The value in JSON or YAML text. Each of its parts has its place within the text.
    pub fn decoded(&self, syntax: Syntax) -> Outcome<Val> {
        let text = match &self.data {
            Data::Encoded(inner) => return Ok(self.inner(inner)),
            Data::Text(text) => text.clone(),
            Data::Unknown(unknown) => return Ok(self.holding(unknown.part(()).into())),
            _ => return Val::text(self.as_text()?).decoded(syntax),
        };
        within_limit(text.content.matches([',', '\n']).count(), BYTES_PER_VALUE)?;
        let mut parsed = Local.parse_as(&text.content, syntax).map_err(|error| {
            let place = place_in(&text, &Lines::of(&text.content), TextRange::at(error.position()), &self.place);
            let message =
                if self.is_sensitive { message!("The sensitive text does not parse.") } else { error.message() };
            Fault { rule: None, message, place }
        })?;
        read_numbers_as_terraform(&mut parsed);
        let document = EmbeddedDocument::new(text, Rc::new(parsed), self.place.clone());
        match document.parsed.documents.items() {
            [only] => Ok(self.inner(&Val::from_json(only, &document, "/0"))),
            _ => invalid(message!("The text must hold exactly one value.")),
        }
    }
}

/// The engine reads YAML as kubectl does. To `yamldecode`, `010` is 10 and `1_000` is text.
fn read_numbers_as_terraform(parsed: &mut Parsed) {
    for quirk in &parsed.quirks {
        let Some(number) = parsed.documents.pointer_mut(&quirk.path).filter(|value| value.is_number()) else {
            continue;
        };
        if let Ok(decimal) = quirk.written.parse::<i64>() {
            *number = decimal.into();
        } else if quirk.written.contains('_') {
            *number = quirk.written.as_str().into();
        }
    }
}
