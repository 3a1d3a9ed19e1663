//! What only the command needs to know about a form.

use serde_json::Value;

use super::FormType;
use crate::document::Fields;
use crate::message::{Message, message};
use crate::report::EffectKind;
use crate::report::{Effect, Finding};
use crate::words;

/// Adds to what a file tells of a resource's context, knowing the user's and that of its stored counterpart.
/// Returns what had to be assumed.
type CompleteContext = fn(told: &mut Value, given: &Value, stored: Option<&Value>) -> Option<Finding>;

pub struct FileType {
    pub form: &'static FormType,
    /// A text with all the words of one entry names one of our kinds.
    pub signs: &'static [&'static [&'static str]],
    /// The same for one that a template, a program or another resource wraps. These count only as whole words.
    pub wrapped_signs: &'static [&'static [&'static str]],
    /// A text with one of these words is worth parsing.
    pub hints: &'static [&'static str],
    /// The usual top-level keys of a bare value, besides a name.
    pub keys: &'static [&'static str],
    /// With this key in its context, a document of no known shape is taken as this form's value.
    pub claims_bare_values_with: Option<&'static str>,
    pub complete_context: Option<CompleteContext>,
    /// Takes out of an earlier declaration what the platform may have changed since it was applied.
    pub forget_drift: Option<fn(&mut Value)>,
    pub noun: Message,
    /// What goes when one is deleted, if anything does.
    pub loss: Option<Message>,
}

impl FileType {
    pub fn is_named_in(&self, text: &str) -> bool {
        self.signs.iter().any(|words| words.iter().all(|word| text.contains(word)))
    }

    pub fn is_wrapped_in(&self, text: &str) -> bool {
        self.wrapped_signs.iter().any(|signs| signs.iter().all(|word| words::has_word(text, word)))
    }

    /// How many of a bare value's keys stand in the text as keys.
    pub fn keys_in(&self, text: &str) -> usize {
        let is_key = |(start, key): (usize, &str)| {
            text[start + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
        };
        self.keys.iter().filter(|key| text.contains(*key) && text.match_indices(*key).any(is_key)).count()
    }

    /// Whether a document that was only come across looks like a bare value. Many other files have a name.
    pub fn resembles(&self, document: &Value, is_expected: bool) -> bool {
        let others = document.members().map(|(key, _)| key).filter(|key| *key != "name");
        let (known, unknown): (Vec<_>, Vec<_>) = others.partition(|key| words::nearest(key, self.keys).is_some());
        known.len() >= unknown.len() && (!known.is_empty() || (is_expected && document.has("name")))
    }

    pub fn deletion(&self) -> Effect {
        self.removal(EffectKind::ResourceDeleted, message!("The {noun} is deleted.", noun = self.noun))
    }

    pub fn replacement(&self, reason: Option<&Message>) -> Effect {
        let noun = &self.noun;
        let message = match reason {
            None => message!("The {noun} is deleted and created anew.", noun),
            Some(reason) => message!("The {noun} is deleted and created anew, since {reason}.", noun, reason),
        };
        self.removal(EffectKind::ResourceReplaced, message)
    }

    fn removal(&self, kind: EffectKind, message: Message) -> Effect {
        Effect::new(kind, "", message.then(self.loss.clone())).destructive(self.loss.is_some())
    }
}
