//! The syntax of names, label keys and label values, with the cause when one is wrong.

use crate::words::quoted;

/// Which characters a name takes besides lowercase letters and digits, and how many.
pub struct Syntax {
    pub longest: usize,
    pub capitals: bool,
    pub punctuation: &'static str,
    /// Whether punctuation may stand first and last.
    pub loose_ends: bool,
    pub allowed: &'static str,
}

pub const LABEL: Syntax = Syntax {
    longest: 63,
    capitals: true,
    punctuation: "-_.",
    loose_ends: false,
    allowed: "letters, digits, hyphens, underscores and dots",
};

const PREFIX: Syntax = Syntax {
    longest: 253,
    capitals: false,
    punctuation: "-.",
    loose_ends: false,
    allowed: "lowercase letters, digits, hyphens and dots",
};

pub const fn dns_label(longest: usize) -> Syntax {
    Syntax {
        longest,
        capitals: false,
        punctuation: "-",
        loose_ends: false,
        allowed: "lowercase letters, digits and hyphens",
    }
}

impl Syntax {
    fn takes(&self, character: char) -> bool {
        matches!(character, 'a'..='z' | '0'..='9')
            || (self.capitals && character.is_ascii_uppercase())
            || self.punctuation.chars().any(|allowed| allowed == character)
    }

    /// What is wrong with the name, as the rest of a sentence about it.
    pub fn fault(&self, name: &str) -> Option<String> {
        let is_alphanumeric = |character: char| character.is_ascii_alphanumeric();
        if let Some(stray) = name.chars().find(|character| !self.takes(*character)) {
            let stray = match stray {
                ' ' => "a space".to_owned(),
                'A'..='Z' => "a capital letter".to_owned(),
                _ if stray.is_whitespace() || stray.is_control() => "an invisible character".to_owned(),
                _ => format!("\"{stray}\""),
            };
            Some(format!("has {stray}; use only {}", self.allowed))
        } else if name.is_empty() {
            Some("is empty".to_owned())
        } else if name.len() > self.longest {
            Some(format!("has {} characters; the most is {}", name.len(), self.longest))
        } else if self.loose_ends || (name.starts_with(is_alphanumeric) && name.ends_with(is_alphanumeric)) {
            None
        } else {
            Some("must start and end with a letter or a digit".to_owned())
        }
    }

    /// The nearest name that fits, if anything is left of it.
    pub fn mend(&self, name: &str) -> Option<String> {
        let is_punctuation = |character: char| !character.is_ascii_alphanumeric();
        let fit = |character: char| {
            [character, character.to_ascii_lowercase()].into_iter().find(|c| self.takes(*c)).unwrap_or('-')
        };
        let fitted: String = name.trim_start_matches(is_punctuation).chars().map(fit).take(self.longest).collect();
        let mended = fitted.trim_end_matches(is_punctuation);
        (!mended.is_empty()).then(|| mended.to_owned())
    }
}

/// What is wrong with a qualified name, `name` or `prefix/name`, as the rest of a sentence about it.
pub fn key_fault(key: &str) -> Option<String> {
    let Some((prefix, name)) = key.split_once('/') else { return LABEL.fault(key) };
    if name.contains('/') {
        return Some("has more than one slash".to_owned());
    }
    let has_bad_part = prefix.split('.').any(|part| part.is_empty() || part.starts_with('-') || part.ends_with('-'));
    let bad_part = || has_bad_part.then(|| "needs a letter or a digit on both sides of each dot".to_owned());
    match PREFIX.fault(prefix).or_else(bad_part) {
        Some(fault) => Some(format!("has the prefix {}, which {fault}", quoted(prefix))),
        None => LABEL.fault(name).map(|fault| format!("has a name after the slash that {fault}")),
    }
}

pub fn mend_key(key: &str) -> Option<String> {
    let mended = match key.split_once('/') {
        Some((prefix, name)) => format!("{}/{}", PREFIX.mend(prefix)?, LABEL.mend(name)?),
        None => LABEL.mend(key)?,
    };
    key_fault(&mended).is_none().then_some(mended)
}

pub fn value_fault(value: &str) -> Option<String> {
    if value.is_empty() { None } else { LABEL.fault(value) }
}
