//! JSON and YAML text: reading it, finding places in it, and editing it without damage.

mod builder;
mod json;
mod json_patch;
mod yaml;
mod yaml_patch;

use builder::Builder;

use super::{Format, Parsed, PatchError, TextError};
use crate::document::limits::{Limit, MAX_LINES_OR_COMMAS, MAX_TEXT_BYTES};
use crate::document::{Edit, Position};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn parse(text: &str) -> Result<Parsed, TextError> {
    let count = |byte: u8| text.bytes().filter(|other| *other == byte).count();
    if text.len() > MAX_TEXT_BYTES {
        return Err(TextError::Limit(Limit::TextBytes, Position::START));
    }
    if count(b'\n').max(count(b',')) > MAX_LINES_OR_COMMAS {
        return Err(TextError::Limit(Limit::LinesOrCommas, Position::START));
    }
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let format = format_of(text);
    let mut builder = Builder::new();
    match format {
        Format::Json => json::read(text, &mut builder)?,
        Format::Yaml => yaml::read(text, &mut builder)?,
    }
    Ok(builder.into_parsed(format))
}

/// JSON is YAML too, but read as YAML a slip such as `tru` would pass for a string.
fn format_of(text: &str) -> Format {
    let start = text.trim_start();
    let inside = start.trim_start_matches(|first: char| first == '{' || first == '[' || first.is_whitespace());
    let opens_like_json = start.starts_with(['{', '[', '/']) && !inside.starts_with(char::is_alphabetic);
    if opens_like_json && !text.contains("\n---") { Format::Json } else { Format::Yaml }
}

/// The editing libraries are not trusted blindly: the result must read back as the edited value.
pub fn patch(text: &str, edits: &[Edit]) -> Result<String, PatchError> {
    let mut expected = parse(text)?;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    for edit in edits {
        edit.apply(&mut expected.documents).ok_or(PatchError::NotInPlace)?;
    }
    let patched = match expected.format {
        Format::Json => json_patch::apply(body, edits),
        Format::Yaml => yaml_patch::apply(body, edits),
    };
    let verified = patched.filter(|patched| parse(patched).is_ok_and(|read| read.documents == expected.documents));
    Ok(format!("{}{}", &text[..text.len() - body.len()], verified.ok_or(PatchError::NotInPlace)?))
}
