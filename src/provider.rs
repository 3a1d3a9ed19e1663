//! What a platform implements to get a form, `check` and the command.

use std::rc::Rc;

use serde_json::Value;

use crate::diagnostic::{Effect, Finding};
use crate::form::{Code, Layout};
use crate::resource::Resource;
use crate::rule::{Review, Subject};
use crate::schema::Schema;

#[cfg(feature = "engine")]
pub type Opened = Rc<dyn Rules>;
#[cfg(not(feature = "engine"))]
pub type Opened = Rc<dyn Form>;

pub trait Provider {
    /// The `form` of a request.
    fn name(&self) -> &'static str;

    /// Reads the host's context once, for a new resource or for an update.
    fn open(&self, context: &Value, is_update: bool) -> Result<Opened, String>;

    /// This provider's resources in one document, with pointers relative to it.
    fn recognise(&self, document: &Value) -> Vec<Resource>;

    #[cfg(not(target_arch = "wasm32"))]
    fn rules(&self) -> &'static [crate::rule::RuleDoc];

    /// Whether the context is enough to take a document of no known shape as this provider's value.
    #[cfg(not(target_arch = "wasm32"))]
    fn claims_bare_values(&self, _context: &Value) -> bool {
        false
    }

    /// Adds to what a file tells of a resource's context, knowing the user's and that of its stored counterpart.
    /// Returns what had to be assumed.
    #[cfg(not(target_arch = "wasm32"))]
    fn complete_file_context(&self, _told: &mut Value, _given: &Value, _stored: Option<&Value>) -> Option<Finding> {
        None
    }
}

pub trait Form {
    fn schema(&self) -> &Schema;

    /// The draft that a form opens with.
    fn start(&self, current: Option<&Value>) -> Value;

    /// Takes out what the platform adds when it prints a stored value.
    fn clean_stored(&self, stored: &Value) -> Value {
        stored.clone()
    }

    #[cfg(feature = "core")]
    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a>;

    /// The bound keeps it out of the vtable, and so out of the `engine` module.
    #[cfg(not(feature = "core"))]
    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a>
    where
        Self: Sized;

    /// The place around `path` beyond which an edit there changes no field, group or row, and no row's findings.
    fn reach<'a>(&self, _path: &'a str) -> &'a str {
        ""
    }

    /// A new row for the list at `path`, or a copy of one, where the schema's defaults will not do.
    fn new_row(&self, _subject: Subject, _path: &str, _copy_of: Option<&Value>) -> Option<Value> {
        None
    }
}

/// Only the `engine` module holds these, so that the form is drawn sooner.
pub trait Rules: Form {
    fn judge(&self, subject: Subject, review: &mut Review);

    /// The finding for a key that stands twice, where it is not simply an error.
    fn repeated_key(&self, _path: &str) -> Option<Finding> {
        None
    }

    /// The state afterwards. Unlike the three methods below, it is also asked about invalid values.
    fn resolved(&self, subject: Subject) -> Value;

    fn submit(&self, subject: Subject) -> Value;

    fn effects(&self, subject: Subject) -> Vec<Effect>;

    /// The effects, which may stop after `_enough` if the rest are harmless, and how many are left out.
    fn first_effects(&self, subject: Subject, _enough: usize) -> (Vec<Effect>, usize) {
        (self.effects(subject), 0)
    }

    fn preview(&self, subject: Subject) -> Value;

    /// Previews and exports of a valid draft, for the review panel.
    fn outputs<'a>(&'a self, subject: Subject<'a>) -> Vec<Code<'a>>;

    #[cfg(not(target_arch = "wasm32"))]
    fn overview(&self, subject: Subject) -> Overview;
}

/// A resource's settings as the command's `show` prints them.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Debug, Default)]
pub struct Overview {
    pub facts: Vec<(&'static str, String)>,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}
