//! Why the command could not run, or could not check something.

use std::io;
use std::path::Path;

use crate::check::SetupError;
use crate::document::limits::MAX_TEXT_BYTES;
use crate::engine::{PatchError, Undecodable};
use crate::providers::kubernetes::live::LiveError;
use crate::report::Finding;
use crate::terraform::{Unjudged, Unlisted, Unread};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("standard input (-) can be read only once")]
    StandardInputTwice,
    #[error("cannot read {file}: {error}")]
    Unreadable { file: String, error: io::Error },
    #[error("{file} is larger than {} MB", MAX_TEXT_BYTES / 1_000_000)]
    TooLarge { file: String },
    #[error("{file}: {cause}")]
    Undecodable { file: String, cause: Undecodable },
    #[error("{option} {file}: {cause}")]
    InOption { option: &'static str, file: String, cause: Box<Failure> },
    #[error("{}", .0.with_place())]
    Text(Box<Finding>),
    #[error("the context must be one object")]
    ContextIsNoObject,
    #[error("it is not an object")]
    ValueIsNoObject,
    #[error("it holds no resource to compare with")]
    NothingStored,
    #[error("it is a plan, which has its own before and after. Check it as a PATH")]
    PlanAsCurrent,
    #[error("--current holds several resources that it could be an update of")]
    SeveralCounterparts,
    #[error("{file}: {reason}")]
    InFile { file: String, reason: String },
    #[error("cannot read {file}: {cause}")]
    Unread { file: String, cause: Unread },
    #[error("--base: {0}")]
    Git(String),
    #[error("this is a template. Check what it renders, as in: helm template CHART | cluster-forms check -")]
    Template,
    #[error(transparent)]
    Listing(#[from] Unlisted),
    #[error(transparent)]
    Instance(#[from] Unjudged),
    #[error(transparent)]
    Live(#[from] LiveError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Patch(#[from] PatchError),
}

impl From<Box<Finding>> for Failure {
    fn from(finding: Box<Finding>) -> Failure {
        Failure::Text(finding)
    }
}

impl Failure {
    /// Names the file, unless it does so already.
    pub fn in_file(self, path: &Path) -> Failure {
        match self {
            Failure::Unreadable { .. } | Failure::TooLarge { .. } | Failure::Undecodable { .. } => self,
            _ => Failure::InFile { file: path.display().to_string(), reason: self.to_string() },
        }
    }
}
