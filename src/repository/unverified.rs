//! A change that may destroy something, and that belongs to no resource that was checked.

use std::path::Path;

use super::failure::Failure;
use crate::document::TextRange;
use crate::message::{Message, message};
use crate::terraform::{CHECK_A_PLAN, Wrapper};

#[derive(Clone)]
pub struct Unverified {
    pub file: String,
    /// What `--accept` takes: an address, or else the path.
    pub name: String,
    pub range: TextRange,
    /// What could not be followed, and the remedy.
    pub message: Message,
}

impl Unverified {
    pub fn of_path(path: &Path, message: Message) -> Unverified {
        let file = path.display().to_string();
        Unverified { name: file.clone(), file, range: TextRange::START, message }
    }

    pub fn of_unreadable_base(path: &Path, cause: &Failure) -> Unverified {
        let problem = message!(
            "It cannot be read in the base revision, so it was not compared: {cause}",
            cause = cause.to_string()
        );
        Unverified::of_path(path, problem.then(message!("Compare the two revisions by hand.")))
    }

    pub fn of_wrapper(Wrapper { address, file, range, .. }: Wrapper, remedy: Option<Message>) -> Unverified {
        let problem = message!("It changes or goes, and may hold a cluster or a pool in a form that is not checked.");
        Unverified { file, name: address, range, message: problem.then(remedy.unwrap_or(CHECK_A_PLAN)) }
    }
}
