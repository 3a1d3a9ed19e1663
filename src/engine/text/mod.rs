//! JSON and YAML text: reading it, finding places in it, and editing it without damage.

mod builder;
mod json;
mod json_patch;
mod scalar;
mod yaml;
mod yaml_patch;
mod yaml_write;

use builder::Builder;
use serde_json::Value;

use super::{Format, Parsed, Position, TextError};
use crate::document::Edit;
use crate::document::limits::{MAX_LINES_OR_COMMAS, MAX_TEXT_BYTES};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn parse(text: &str) -> Result<Parsed, TextError> {
    let (format, builder) = read(text, Builder::new(&[]))?;
    Ok(builder.into_parsed(format))
}

pub fn locate(text: &str, pointers: &[String]) -> Vec<Position> {
    match read(text, Builder::new(pointers)) {
        Ok((_, builder)) => pointers.iter().map(|pointer| builder.position_of(pointer)).collect(),
        Err(error) => vec![error.position; pointers.len()],
    }
}

fn read<'a>(text: &str, mut builder: Builder<'a>) -> Result<(Format, Builder<'a>), TextError> {
    let count = |byte: u8| text.bytes().filter(|other| *other == byte).count();
    if text.len() > MAX_TEXT_BYTES {
        return Err(over_limit("The text is larger than 100 MB.".into(), Position::START));
    }
    if count(b'\n').max(count(b',')) > MAX_LINES_OR_COMMAS {
        return Err(over_limit("The text has more than 5,000,000 lines or commas.".into(), Position::START));
    }
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let format = format_of(text);
    match format {
        Format::Json => json::read(text, &mut builder)?,
        Format::Yaml => yaml::read(text, &mut builder)?,
    }
    Ok((format, builder))
}

/// JSON is YAML too, but read as YAML a slip such as `tru` would pass for a string.
fn format_of(text: &str) -> Format {
    let start = text.trim_start();
    let inside = start.trim_start_matches(|first: char| first == '{' || first == '[' || first.is_whitespace());
    let opens_like_json = start.starts_with(['{', '[', '/']) && !inside.starts_with(char::is_alphabetic);
    if opens_like_json && !text.contains("\n---") { Format::Json } else { Format::Yaml }
}

/// The editing libraries are not trusted blindly: the result must read back as the edited value.
pub fn patch(text: &str, edits: &[Edit]) -> Result<String, String> {
    let mut expected = parse(text).map_err(|error| error.message)?;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let refusal = || "the change cannot be made in place, as happens under a YAML anchor or a repeated key".to_owned();
    for edit in edits {
        edit.apply(&mut expected.documents).ok_or_else(refusal)?;
    }
    let patched = match expected.format {
        Format::Json => json_patch::apply(body, edits),
        Format::Yaml => yaml_patch::apply(body, edits),
    };
    let verified = patched.filter(|patched| parse(patched).is_ok_and(|read| read.documents == expected.documents));
    Ok(format!("{}{}", &text[..text.len() - body.len()], verified.ok_or_else(refusal)?))
}

pub fn write(value: &Value, format: Format) -> String {
    match format {
        Format::Json => format!("{value:#}\n"),
        Format::Yaml => yaml_write::block(value),
    }
}

fn over_limit(message: String, position: Position) -> TextError {
    TextError { message, position, over_limit: true }
}

fn malformed(message: String, position: Position) -> TextError {
    TextError { message, position, over_limit: false }
}
