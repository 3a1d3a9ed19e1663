//! A JSON schema: its validator, its outline for the form, and its errors in plain words.

mod reword;
mod shape;

use std::cell::OnceCell;

pub use reword::{reword, unknown_key};
use serde_json::Value;
pub use shape::{Choice, Kind, Shape};

use crate::engine::{Compiler, Validator};

pub struct Schema {
    pub json: Value,
    pub shape: Shape,
    validator: OnceCell<Result<Box<dyn Validator>, String>>,
}

impl Schema {
    /// `label` names the fields that have no title, by key.
    pub fn new(json: Value, label: fn(&str) -> Option<&'static str>) -> Schema {
        Schema { shape: Shape::read(&json, "", label), json, validator: OnceCell::new() }
    }

    /// One of ours, in which every field has a title.
    pub fn bundled(json: &str) -> Schema {
        Schema::new(crate::document::bundled(json), |_| None)
    }

    pub fn validator(&self, compiler: &dyn Compiler) -> Result<&dyn Validator, String> {
        match self.validator.get_or_init(|| compiler.compile(&self.json)) {
            Ok(validator) => Ok(validator.as_ref()),
            Err(reason) => Err(format!("the schema is malformed: {reason}")),
        }
    }
}
