//! What the engine can fail with. These cross between the wasm modules, so they hold facts and no sentences.

use serde::{Deserialize, Serialize};

use crate::document::Position;
use crate::document::limits::Limit;
use crate::message::{Message, message};

/// The `engine` module trapped, as it does when it runs out of memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{CRASHED}")]
pub struct Crashed;

const CRASHED: Message = message!("The engine module failed on this input.");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.message())]
pub enum SchemaError {
    Reference(String),
    TooManyReferences,
    UnknownDraft(String),
    Malformed { path: String, reason: String },
    Crashed(#[from] Crashed),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.message())]
pub enum TextError {
    Syntax(SyntaxError, Position),
    Limit(Limit, Position),
    Crashed(#[from] Crashed),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SyntaxError {
    /// In the JSON parser's own words.
    Json(String),
    /// In the YAML parser's own words.
    Yaml(String),
    CurlyQuote,
    NumberOutOfRange,
    BadMergeKey,
    BadAlias,
    CollectionAsKey,
    IndentedWithTab,
    IndentedWithNonBreakingSpace,
    NonBreakingSpaceAfterColon,
    CodeFence,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.message())]
pub enum PatchError {
    NotInPlace,
    Unreadable(#[from] TextError),
    Crashed(#[from] Crashed),
}

impl SchemaError {
    pub fn message(&self) -> Message {
        match self {
            SchemaError::Reference(reason) => {
                message!("a $ref does not resolve within the schema, and none is ever fetched: {reason}", reason)
            }
            SchemaError::TooManyReferences => message!("Its references could nest more than 500 levels deep."),
            SchemaError::UnknownDraft(draft) => {
                message!("Its $schema, {draft}, is no known draft of JSON Schema.", draft)
            }
            SchemaError::Malformed { path, reason } => message!("at \"{path}\": {reason}", path, reason),
            SchemaError::Crashed(_) => CRASHED,
        }
    }
}

impl TextError {
    pub fn position(&self) -> Position {
        match self {
            TextError::Syntax(_, position) | TextError::Limit(_, position) => *position,
            TextError::Crashed(_) => Position::START,
        }
    }

    pub fn message(&self) -> Message {
        match self {
            TextError::Syntax(error, _) => error.message(),
            TextError::Limit(limit, _) => limit.message(),
            TextError::Crashed(_) => CRASHED,
        }
    }
}

impl SyntaxError {
    fn message(&self) -> Message {
        match self {
            SyntaxError::Json(reason) => message!("This is not valid JSON: {reason}.", reason),
            SyntaxError::Yaml(reason) => message!("This is not valid YAML: {reason}.", reason),
            SyntaxError::CurlyQuote => message!("This is not valid JSON: it has a curly quote where \" belongs."),
            SyntaxError::NumberOutOfRange => message!("This number is out of range."),
            SyntaxError::BadMergeKey => message!("The merge key << takes a mapping, or a list of them."),
            SyntaxError::BadAlias => {
                message!("This alias refers to a value that contains it, or that is in another document.")
            }
            SyntaxError::CollectionAsKey => {
                message!("A list or a mapping stands where a key belongs. Is it an unfilled {{{{ template }}}}?")
            }
            SyntaxError::IndentedWithTab => {
                message!("This line is indented with a tab. YAML allows only plain spaces there.")
            }
            SyntaxError::IndentedWithNonBreakingSpace => {
                message!("This line is indented with a non-breaking space. YAML allows only plain spaces there.")
            }
            SyntaxError::NonBreakingSpaceAfterColon => {
                message!("A non-breaking space follows this colon. YAML needs a plain space there.")
            }
            SyntaxError::CodeFence => message!("The text is in a Markdown code fence. Remove the ``` lines."),
        }
    }
}

impl PatchError {
    pub fn message(&self) -> Message {
        match self {
            PatchError::NotInPlace => {
                message!(
                    "the change cannot be made in place, as happens where a YAML alias or merge key shares the value"
                )
            }
            PatchError::Unreadable(error) => error.message(),
            PatchError::Crashed(_) => CRASHED,
        }
    }
}
