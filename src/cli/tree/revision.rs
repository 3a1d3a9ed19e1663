//! The files of a Git revision, read through the `git` command.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Disk, Tree, absolute, as_text, folder_of, real};
use crate::cli::failure::Failure;
use crate::document::limits::MAX_TEXT_BYTES;
use crate::terraform::{Files, Unread, is_variables, normalized};

const LINK_MODE: &str = "120000";

enum Entry {
    Blob(String),
    Link(String),
    /// Variables that Git does not hold are taken to have been as they are now.
    OnDisk,
}

pub struct Revision<'a> {
    disk: &'a Disk,
    root: PathBuf,
    commit: String,
    /// By absolute path.
    entries: BTreeMap<PathBuf, Entry>,
    reader: RefCell<(Child, Option<BufReader<ChildStdout>>)>,
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).stdin(Stdio::null());
    command
}

fn ask(folder: &Path, arguments: &[&str]) -> Result<String, Failure> {
    let output =
        git(folder).args(arguments).output().map_err(|error| Failure::Git(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        return Err(Failure::Git(
            String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" "),
        ));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
}

fn unknown_revision(root: &Path, name: &str) -> Failure {
    let is_shallow = ask(root, &["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true");
    Failure::Git(if is_shallow {
        format!(
            "this clone is shallow, and does not have {name}. Fetch it with `git fetch origin BRANCH` or `git fetch \
             --unshallow`. In GitHub Actions set fetch-depth: 0, and in GitLab GIT_DEPTH: 0."
        )
    } else {
        format!("Git knows no revision {name}. Check its spelling, or get it with `git fetch origin`.")
    })
}

impl<'a> Revision<'a> {
    /// `near` is any path in the repository.
    pub fn open(name: &str, near: &Path, disk: &'a Disk, var_files: &[PathBuf]) -> Result<Revision<'a>, Failure> {
        let near = real(near);
        let root = real(Path::new(&ask(
            near.ancestors().find(|it| it.is_dir()).unwrap_or(&near),
            &["rev-parse", "--show-toplevel"],
        )?));
        let commit = ask(&root, &["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]);
        let commit = commit.map_err(|_| unknown_revision(&root, name))?;
        let ignored = ask(
            &root,
            &["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "*.tfvars", "*.tfvars.json"],
        )?;
        let on_disk = ignored.split_terminator('\0').map(|path| root.join(path)).filter(|path| is_variables(path));
        let mut entries: BTreeMap<_, _> =
            on_disk.chain(var_files.iter().map(|it| real(it))).map(|it| (it, Entry::OnDisk)).collect();
        for (about, path) in
            ask(&root, &["ls-tree", "-r", "-z", &commit])?.split('\0').filter_map(|line| line.split_once('\t'))
        {
            if let [mode, "blob", id] = about.split(' ').collect::<Vec<_>>()[..] {
                entries
                    .insert(root.join(path), if mode == LINK_MODE { Entry::Link } else { Entry::Blob }(id.to_owned()));
            }
        }
        let reader = git(&root).args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut reader = reader.map_err(|error| Failure::Git(format!("cannot run git: {error}")))?;
        let output = reader.stdout.take().map(BufReader::new);
        Ok(Revision { disk, root, commit, entries, reader: RefCell::new((reader, output)) })
    }

    /// Whether the revision lacks this file of variables, so that today's stands in for it.
    pub fn borrows(&self, var_file: &Path) -> bool {
        matches!(self.entries.get(&real(var_file)), Some(Entry::OnDisk))
    }

    /// The files that differ in the working tree, new and deleted ones too. These paths and the next are absolute.
    pub fn changed(&self) -> Result<BTreeSet<PathBuf>, Failure> {
        let tracked =
            ask(&self.root, &["diff", "--name-only", "--no-renames", "--no-relative", "-z", &self.commit, "--"])?;
        let untracked = ask(&self.root, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok((tracked + &untracked).split_terminator('\0').map(|path| self.root.join(path)).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.keys()
    }

    fn entry(&self, path: &Path) -> Option<&Entry> {
        self.entries.get(&absolute(path)).or_else(|| self.entries.get(&real(path)))
    }

    fn blob(&self, id: &str) -> io::Result<Vec<u8>> {
        let (child, output) = &mut *self.reader.borrow_mut();
        let (input, output) = child.stdin.as_mut().zip(output.as_mut()).ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        output.read_line(&mut header)?;
        let size: u64 =
            header.split_whitespace().nth(2).and_then(|it| it.parse().ok()).ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        output.take(size.min(MAX_TEXT_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
        // The rest of a blob that is too large, and the line end after each.
        io::copy(&mut output.take(size + 1 - bytes.len() as u64), &mut io::sink())?;
        Ok(bytes)
    }
}

impl Drop for Revision<'_> {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.reader.get_mut().0.wait().ok();
    }
}

impl Files for Revision<'_> {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        match self.entry(path) {
            Some(Entry::OnDisk) => self.disk.read(path),
            Some(_) => as_text(path, self.bytes(path)),
            None if real(path).starts_with(&self.root) => Err(Unread::Missing),
            None => Err(Unread::OutOfBounds),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let whole = real(folder);
        let below =
            self.entries.range(whole.clone()..).map(|(path, _)| path).take_while(|path| path.starts_with(&whole));
        let own = below.filter(|path| path.parent() == Some(&whole));
        own.filter_map(|path| Some(normalized(&folder.join(path.file_name()?)))).collect()
    }
}

impl Tree for Revision<'_> {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        let read = || match self.entry(path) {
            Some(Entry::Blob(id)) => self.blob(id),
            Some(Entry::Link(id)) => {
                match self.entry(&folder_of(path).join(String::from_utf8_lossy(&self.blob(id)?).as_ref())) {
                    Some(Entry::Blob(id)) => self.blob(id),
                    _ => Err(io::ErrorKind::NotFound.into()),
                }
            }
            _ => Err(io::ErrorKind::NotFound.into()),
        };
        read().map_err(|error| Failure::Unreadable { file: path.display().to_string(), error })
    }

    fn has_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Some(Entry::Blob(_)))
    }
}
