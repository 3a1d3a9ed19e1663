//! Plain work on text: numbers, near misses and keys.

pub const LONGEST_QUOTE: usize = 70;

pub fn shortened(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1,000`.
pub fn grouped(value: i64) -> String {
    let mut text = value.unsigned_abs().to_string();
    let mut group_start = text.len();
    while group_start > 3 {
        group_start -= 3;
        text.insert(group_start, ',');
    }
    if value < 0 { format!("-{text}") } else { text }
}

/// Reads a whole number, also as `grouped` writes it.
pub fn parse_number(text: &str) -> Option<i64> {
    let text = text.trim();
    let value = text.replace(',', "").parse().ok()?;
    (!text.contains(',') || grouped(value) == text).then_some(value)
}

/// The candidate that `text` is most likely a slip of, if any is near.
pub fn nearest<'a>(text: &str, candidates: &[&'a str]) -> Option<&'a str> {
    if text.len() > LONGEST_QUOTE {
        return None;
    }
    let text = text.trim().to_ascii_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&text, &candidate.to_ascii_lowercase());
    let (distance, best) =
        candidates.iter().map(|candidate| (distance(candidate), *candidate)).min_by_key(|pair| pair.0)?;
    (distance <= (text.len() / 3).max(1) && !best.is_empty()).then_some(best)
}

/// A key as words: `maxPodsPerNode` becomes `Max pods per node`.
pub fn from_key(key: &str) -> String {
    let characters: Vec<char> = key.chars().collect();
    let is_lower = |index: usize| characters.get(index).is_some_and(char::is_ascii_lowercase);
    let mut words = String::new();
    for (index, &character) in characters.iter().enumerate() {
        if index == 0 {
            words.push(character.to_ascii_uppercase());
        } else if character == '_' || character == '-' {
            words.push(' ');
        } else if character.is_ascii_uppercase() && is_lower(index - 1) {
            words.extend([' ', if is_lower(index + 1) { character.to_ascii_lowercase() } else { character }]);
        } else {
            words.push(character);
        }
    }
    words
}

/// HCL has no `\b` or `\f`, and would evaluate `${…}` and `%{…}`.
pub fn hcl_string(text: &str) -> String {
    let mut quoted = String::from('"');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '$' | '%' if characters.peek() == Some(&'{') => quoted.extend([character, character]),
            _ if character.is_control() => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Whether the word stands in the text, and not only as a part of a longer one.
pub fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let stands_alone =
        |(start, _)| !text[..start].ends_with(is_letter) && !text[start + word.len()..].starts_with(is_letter);
    text.contains(word) && text.match_indices(word).any(stands_alone)
}
