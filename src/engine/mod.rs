//! Schema validation and text handling: the heavy libraries, behind one trait. It knows no platform.
//!
//! Native code and the `engine` module use `Local`. The `core` module reaches it through `web::bridge`.

#[cfg(feature = "engine")]
mod decode;
mod error;
mod parsed;
mod scalar;
#[cfg(feature = "engine")]
mod text;
#[cfg(feature = "engine")]
mod validate;
mod write;

#[cfg(feature = "engine")]
pub use decode::{Undecodable, decode};
pub use error::{Crashed, PatchError, SchemaError, SyntaxError, TextError};
pub use parsed::{Format, Parsed, Quirk, QuirkKind, Spans};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
pub use write::write;

use crate::document::Edit;

/// Pointers into a text start with the number of the document, as in `/0/spec`.
pub trait Engine {
    /// References are never fetched.
    fn compile(&self, schema: &Value, dialect: Dialect) -> Result<Validator, SchemaError>;

    fn parse_as(&self, text: &str, syntax: Syntax) -> Result<Parsed, TextError>;

    fn parse(&self, text: &str) -> Result<Parsed, TextError> {
        self.parse_as(text, Syntax::Any)
    }

    /// Applies the edits, and leaves the rest of the text as it is.
    fn patch(&self, text: &str, edits: &[Edit], comments: Comments) -> Result<String, PatchError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dialect {
    /// What the platforms validate with.
    Draft4,
    /// What the schema's `$schema` names, or else draft 7.
    Declared,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Syntax {
    /// JSON, or else YAML.
    Any,
    /// With comments, as in a `.json` file.
    Json,
    /// Without, as within a string.
    BareJson,
}

impl Syntax {
    pub fn of_file(name: &str) -> Syntax {
        if name.to_ascii_lowercase().ends_with(".json") { Syntax::Json } else { Syntax::Any }
    }
}

/// What becomes of the comments of an entry that is removed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Comments {
    Follow,
    Stay,
}

pub type Validator = Box<dyn Fn(&Value) -> Result<Vec<Violation>, Crashed>>;

/// The engine that calls the libraries directly.
#[cfg(feature = "engine")]
pub struct Local;

#[cfg(feature = "engine")]
impl Engine for Local {
    fn compile(&self, schema: &Value, dialect: Dialect) -> Result<Validator, SchemaError> {
        validate::compile(schema, dialect)
    }

    fn parse_as(&self, text: &str, syntax: Syntax) -> Result<Parsed, TextError> {
        text::parse(text, syntax)
    }

    fn patch(&self, text: &str, edits: &[Edit], comments: Comments) -> Result<String, PatchError> {
        text::patch(text, edits, comments)
    }
}

/// For a missing or an unexpected member, `path` points at that member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Violation {
    pub path: String,
    pub keyword: Keyword,
}

/// The schema keyword that a value breaks, with its limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Keyword {
    Required,
    AdditionalProperties,
    Type,
    Enum,
    Const(Value),
    Minimum(Number),
    Maximum(Number),
    ExclusiveMinimum(Number),
    ExclusiveMaximum(Number),
    MinLength(Number),
    MaxLength(Number),
    MinItems(Number),
    MaxItems(Number),
    UniqueItems,
    /// The value fits more than one variant. One that fits none has the violations of the nearest.
    OneOf,
    Pattern,
    /// A pattern was given up, since it backtracks too much.
    SlowPattern,
    DateTime,
    Other,
}
