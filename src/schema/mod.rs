//! A JSON schema: its outline for the form, and its violations in plain words.

mod reword;
mod shape;

use std::borrow::Cow;
use std::cell::OnceCell;

pub use reword::{reword, reword_with_titles, with_nearest_key};
use serde_json::Value;
pub use shape::{Choice, Kind, Shape, Vocabulary};

use crate::document::bundled;
use crate::engine::{Dialect, Engine, SchemaError, Validator, Violation};

pub struct Schema {
    pub json: Value,
    pub shape: Shape,
    dialect: Dialect,
    validator: OnceCell<Result<Validator, SchemaError>>,
}

/// A schema that the platform applies, with the value as it reaches that schema.
pub struct Gate<'a> {
    pub schema: &'a Schema,
    pub value: Cow<'a, Value>,
    /// Filled in before the rules run. It stays empty until the engine has loaded.
    pub violations: Vec<Violation>,
}

impl Schema {
    pub fn new(json: Value, vocabulary: &Vocabulary) -> Schema {
        Schema { shape: Shape::read(&json, "", vocabulary), json, dialect: Dialect::Draft4, validator: OnceCell::new() }
    }

    /// One that no platform applies, so it is in the draft of its author's choice.
    pub fn declared(json: Value) -> Schema {
        Schema { dialect: Dialect::Declared, ..Schema::new(json, &Vocabulary::NONE) }
    }

    /// One of ours, in which every field has a title.
    pub fn bundled(json: &str) -> Schema {
        Schema::new(bundled(json), &Vocabulary::NONE)
    }

    pub fn validator(&self, engine: &dyn Engine) -> Result<&Validator, SchemaError> {
        self.validator.get_or_init(|| engine.compile(&self.json, self.dialect)).as_ref().map_err(Clone::clone)
    }

    pub fn gate<'a>(&'a self, value: Cow<'a, Value>) -> Gate<'a> {
        Gate { schema: self, value, violations: Vec::new() }
    }
}
