//! A change that could destroy something, and that could not be followed.

use super::unknown::{Cause, Causes};
use crate::message::{Message, all_of, message, sentences, verbatim};
use crate::report::Effect;

pub const CHECK_A_PLAN: Message = message!("Check a plan of this change: tofu show -json PLAN | cluster-forms check -");

#[derive(Clone)]
pub struct Doubt {
    /// A pointer into the value, or empty.
    pub path: String,
    pub problem: Message,
    pub causes: Causes,
    pub remedy: Message,
}

impl Doubt {
    pub fn new(problem: Message, causes: Causes) -> Doubt {
        Doubt { path: String::new(), problem, causes, remedy: CHECK_A_PLAN }
    }

    pub fn of_counted_module() -> Doubt {
        let problem =
            message!("Its module call gains or loses count. OpenTofu then moves it, but Terraform destroys it.");
        Doubt { remedy: message!("Add a moved block for the module."), ..Doubt::new(problem, Causes::default()) }
    }

    pub fn effect(&self) -> Effect {
        let causes = all_of(self.causes.iter().map(describe));
        let reason = self.causes.any().then(|| message!("That depends on {causes}.", causes));
        let remedy = missing_inputs(self.causes.iter()).unwrap_or_else(|| self.remedy.clone());
        Effect::unverified(&self.path, sentences([self.problem.clone()].into_iter().chain(reason).chain([remedy])))
    }
}

pub fn describe(cause: &Cause) -> Message {
    match cause {
        Cause::Variable(name) => verbatim(&format!("var.{name}")),
        Cause::Workspace => verbatim("terraform.workspace"),
        Cause::Other(reason) => reason.clone(),
    }
}

/// The options that would make something known, if there are any.
pub fn missing_inputs<'a>(causes: impl Iterator<Item = &'a Cause>) -> Option<Message> {
    let (mut flags, mut workspace) = (Vec::new(), None);
    for cause in causes {
        match cause {
            Cause::Variable(name) => flags.push(format!("--var {name}=VALUE")),
            Cause::Workspace => workspace = Some(message!("Name the workspace with --workspace.")),
            Cause::Other(_) => {}
        }
    }
    let variables = (!flags.is_empty()).then(|| message!("Give {flags}, or a --var-file.", flags = all_of(flags)));
    variables.into_iter().chain(workspace).reduce(Message::then)
}
