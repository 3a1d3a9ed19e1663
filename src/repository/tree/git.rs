//! Asking Git about one repository.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::repository::failure::Failure;
use crate::repository::system::{System, describe};

#[derive(Clone)]
pub struct Git {
    pub system: Rc<dyn System>,
    /// The real path of the repository's top.
    pub root: PathBuf,
}

impl Git {
    /// `near` is any path in the repository, and need not exist.
    pub fn around(system: Rc<dyn System>, near: &Path) -> Result<Git, Failure> {
        let near = system.real(near);
        let folder = near.ancestors().find(|it| system.is_folder(it)).unwrap_or(&near).to_owned();
        let within = Git { system, root: folder };
        let way_up = within.ask(&["rev-parse", "--show-cdup"])?;
        Ok(Git { root: within.system.real(&within.root.join(way_up)), ..within })
    }

    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, Failure> {
        let answer = self.system.git(&self.root, arguments, input);
        let answer = answer.map_err(|error| Failure::Git(format!("cannot run git: {}", describe(&error))))?;
        if answer.is_success {
            return Ok(answer.output);
        }
        Err(Failure::Git(String::from_utf8_lossy(&answer.errors).split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    pub fn ask(&self, arguments: &[&str]) -> Result<String, Failure> {
        Ok(String::from_utf8_lossy(&self.run(arguments, &[])?).trim_end_matches('\n').to_owned())
    }

    /// The absolute paths that a command prints with `-z`.
    pub fn paths(&self, arguments: &[&str]) -> Result<Vec<PathBuf>, Failure> {
        Ok(self.ask(arguments)?.split_terminator('\0').map(|path| self.root.join(path)).collect())
    }

    /// The id of the commit that a name stands for.
    fn commit(&self, name: &str) -> Result<String, Failure> {
        let commit = self.ask(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]);
        commit.map_err(|_| self.unknown_revision(name))
    }

    /// Where the checked-out branch left the commit. What that has gained since is no part of the change.
    pub fn merge_base(&self, name: &str) -> Result<String, Failure> {
        self.ask(&["merge-base", &self.commit(name)?, "HEAD"]).map_err(|_| {
            Failure::Git(if self.is_shallow() {
                format!(
                    "this clone is shallow, and does not reach back to where this branch left {name}. Run `git fetch \
                     --unshallow`. In GitHub Actions set fetch-depth: 0, and in GitLab GIT_DEPTH: 0."
                )
            } else {
                format!("{name} and what is checked out have no commit in common.")
            })
        })
    }

    fn is_shallow(&self) -> bool {
        self.ask(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    fn unknown_revision(&self, name: &str) -> Failure {
        Failure::Git(if self.is_shallow() {
            format!(
                "this clone is shallow, and does not have {name}. Fetch it with `git fetch origin BRANCH` or `git fetch \
                 --unshallow`. In GitHub Actions set fetch-depth: 0, and in GitLab GIT_DEPTH: 0."
            )
        } else {
            format!("Git knows no revision {name}. Check its spelling, or get it with `git fetch origin`.")
        })
    }
}
