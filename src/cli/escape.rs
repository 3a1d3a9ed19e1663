//! Text from a file must not steer the terminal, nor the CI runner that reads the log.

use std::fmt::Display;

pub fn harmless(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        match character {
            '\t' => shown.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.extend(character.escape_default()),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    // The runner of GitHub Actions takes this for a command, anywhere in a line.
    shown.replace("##[", "## [")
}
