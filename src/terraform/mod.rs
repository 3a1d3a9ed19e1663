//! Terraform and OpenTofu, without running either: from a configuration, a plan or a state to reports.
//!
//! `module` parses, `eval` gives each resource's arguments as values that know their place, `bind` turns those into a
//! form's value, and `judge` checks that.

mod bind;
mod case;
mod change;
mod eval;
mod fault;
mod files;
mod fix;
mod functions;
mod instance;
mod judge;
mod limits;
mod module;
mod names;
mod place;
mod plan;
mod redact;
mod syntax;
mod types;
mod value;

pub use eval::{Configuration, Pairing, Variable, evaluate};
pub use fault::Fault;
pub use files::{Files, Unread, is_configuration, is_variables, normalized};
pub use fix::{FixedFiles, Fixer};
pub use instance::{Instance, PlanAction};
pub use judge::{Judgement, Unjudged, judge, overviews};
pub use module::Modules;
pub use plan::{Listing, Unlisted, read_listing};
