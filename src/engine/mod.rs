//! Schema validation and text handling: the heavy libraries, behind traits.
//!
//! Native code and the `engine` module use `Local`. The `core` module reaches it through `web::remote`.

#[cfg(feature = "engine")]
mod local;
#[cfg(feature = "engine")]
mod text;

#[cfg(feature = "engine")]
pub use local::Local;
use serde_json::Value;

use crate::document::Edit;

pub trait Compiler {
    /// Compiles a draft 4 schema, or says what is wrong with it. References are never fetched.
    fn compile(&self, schema: &Value) -> Result<Box<dyn Validator>, String>;
}

/// Pointers into a text start with the number of the document, as in `/0/spec`.
pub trait Engine {
    fn parse(&self, text: &str) -> Result<Parsed, TextError>;

    /// Where each pointer stands in the text; for one that is missing, where its nearest ancestor does.
    fn locate(&self, text: &str, pointers: &[String]) -> Vec<Position>;

    /// Applies the edits and leaves the rest of the text as it is, or says why it cannot.
    fn patch(&self, text: &str, edits: &[Edit]) -> Result<String, String>;

    fn write(&self, value: &Value, format: Format) -> String;
}

pub trait Validator {
    fn validate(&self, value: &Value) -> Vec<Violation>;
}

/// One broken schema keyword. For a missing or an unexpected member, `path` points at that member.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub path: String,
    pub keyword: String,
    /// The keyword's limit or options, where it has any.
    pub detail: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Yaml,
    Json,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub format: Format,
    /// A list of the documents in the text.
    pub documents: Value,
    /// Sorted by path.
    pub quirks: Vec<Quirk>,
}

/// Something in the text that the parsed value no longer shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Quirk {
    pub path: String,
    pub kind: QuirkKind,
    /// The scalar as it was written.
    pub written: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuirkKind {
    DuplicateKey,
    /// YAML versions disagree about it, as with `yes` or `010`.
    Ambiguous,
    /// It prints differently once parsed, as `1.10` does.
    Respelt,
}

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Position = Position { line: 1, column: 1 };
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextError {
    pub message: String,
    pub position: Position,
    /// The text may be well formed, but is past a limit.
    pub over_limit: bool,
}
