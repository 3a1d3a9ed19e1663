//! Wording that all messages share.

const LONGEST_QUOTE: usize = 70;
const MOST_LISTED: usize = 8;

/// Someone's text in quotation marks, cut short where it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `a, b and c`, or with another conjunction. A long list is cut short.
pub fn list(items: &[&str], conjunction: &str) -> String {
    match items {
        [] => "none".to_owned(),
        [only] => (*only).to_owned(),
        _ if items.len() > MOST_LISTED + 1 => {
            format!("{} {conjunction} {} more", items[..MOST_LISTED].join(", "), items.len() - MOST_LISTED)
        }
        [head @ .., last] => format!("{} {conjunction} {last}", head.join(", ")),
    }
}

/// Names in order, each with a number of the caller's. A heap is far less code than `sort` or a `BTreeMap`.
pub fn sorted(names: Vec<(&str, usize)>) -> Vec<(&str, usize)> {
    std::collections::BinaryHeap::from(names).into_sorted_vec()
}

/// `1,000`.
pub fn number(value: i64) -> String {
    let mut text = value.to_string();
    let mut end = text.len();
    while end > 3 + usize::from(value < 0) {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// `1 node`, `2 nodes`.
pub fn count(amount: i64, noun: &str) -> String {
    format!("{} {noun}{}", number(amount), if amount == 1 { "" } else { "s" })
}

/// `3–20`, or `3` where both are equal.
pub fn range(low: i64, high: i64) -> String {
    if low == high { number(low) } else { format!("{}–{}", number(low), number(high)) }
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
