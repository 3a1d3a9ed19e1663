//! JSON and YAML text: reading it, finding places in it, and editing it without damage.

mod builder;
mod json;
mod patch;
mod tokens;
mod yaml;

use super::{Comments, Format, Parsed, PatchError, Syntax, TextError};
use crate::document::limits::{Limit, MAX_LINES_OR_COMMAS, MAX_TEXT_BYTES};
use crate::document::{Edit, Position};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn parse(text: &str, syntax: Syntax) -> Result<Parsed, TextError> {
    let count = |byte: u8| text.bytes().filter(|other| *other == byte).count();
    if text.len() > MAX_TEXT_BYTES {
        return Err(TextError::Limit(Limit::TextBytes, Position::START));
    }
    if count(b'\n').max(count(b',')) > MAX_LINES_OR_COMMAS {
        return Err(TextError::Limit(Limit::LinesOrCommas, Position::START));
    }
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    match syntax {
        Syntax::Json => json::read(text, &json::WITH_COMMENTS),
        Syntax::BareJson => json::read(text, &json::BARE),
        Syntax::Any if opens_like_json(text) => json::read(text, &json::WITH_COMMENTS).or_else(|as_json| {
            let may_be_yaml = matches!(as_json, TextError::Syntax(..)) && !is_meant_as_json(text);
            may_be_yaml.then(|| yaml::read(text).ok()).flatten().ok_or(as_json)
        }),
        Syntax::Any => yaml::read(text),
    }
}

/// Of a text that is neither, JSON's complaint is then the one that helps.
fn opens_like_json(text: &str) -> bool {
    let start = text.trim_start();
    let inside = start.trim_start_matches(|first: char| first == '{' || first == '[' || first.is_whitespace());
    let has_bare_key = start.starts_with('{') && inside.starts_with(char::is_alphabetic);
    start.starts_with(['{', '[', '/']) && !has_bare_key && !text.contains("\n---")
}

/// YAML would take these comments and these quotation marks for a part of a key.
fn is_meant_as_json(text: &str) -> bool {
    let has_comment = text.split_whitespace().any(|word| word.starts_with("//") || word.starts_with("/*"));
    has_comment || text.contains("”:")
}

/// The result must read back as the edited value, which it does not where an alias shares what was edited.
pub fn patch(text: &str, edits: &[Edit], comments: Comments) -> Result<String, PatchError> {
    let Parsed { format, documents: mut expected, .. } = parse(text, Syntax::Any)?;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let syntax = if format == Format::Json { Syntax::Json } else { Syntax::Any };
    let patched = patch::apply(body, format, &mut expected, edits, comments);
    let verified = patched.filter(|patched| parse(patched, syntax).is_ok_and(|read| read.documents == expected));
    Ok(format!("{}{}", &text[..text.len() - body.len()], verified.ok_or(PatchError::NotInPlace)?))
}
