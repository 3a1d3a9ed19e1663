//! From a file's bytes to its text, for the command and for a file that is dropped on a form.

use std::borrow::Cow;

use encoding_rs::UTF_8;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line} is not {encoding} text; save the file as UTF-8")]
pub struct Undecodable {
    line: usize,
    encoding: &'static str,
}

/// UTF-8, or what a byte order mark says.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Undecodable> {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if is_malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(Undecodable { line, encoding: encoding.name() });
    }
    Ok(text)
}
