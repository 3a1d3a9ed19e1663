//! The command as a native binary: this machine's files, Git and terminal.

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::rc::Rc;

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use crate::cli::{self, Stream};
use crate::repository::{FileKind, FileMetadata, GitOutput, System, is_standard_input};

/// Evaluating Terraform recurses through as many references as its limits allow.
const STACK_BYTES: usize = 256 << 20;
const COULD_NOT_RUN: u8 = 2;

pub fn main() -> ExitCode {
    let status = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map(|thread| thread.join());
    ExitCode::from(status.and_then(|finished| finished.unwrap_or(Ok(COULD_NOT_RUN))).unwrap_or_else(|error| {
        eprintln!("error: cannot start: {error}");
        COULD_NOT_RUN
    }))
}

fn run() -> io::Result<u8> {
    let system = Rc::new(NativeSystem { working_folder: std::env::current_dir()? });
    Ok(cli::run(std::env::args_os().collect(), system, stream(io::stdout()), stream(io::stderr())))
}

fn stream(raw: impl RawStream + AsLockedWrite + IsTerminal + 'static) -> Stream {
    let (is_terminal, has_colour) = (IsTerminal::is_terminal(&raw), AutoStream::choice(&raw) != ColorChoice::Never);
    // A Windows console must be told to take colours.
    let writer: Box<dyn Write> = if has_colour { Box::new(AutoStream::always(raw)) } else { Box::new(raw) };
    Stream { writer, is_terminal, has_colour }
}

struct NativeSystem {
    working_folder: PathBuf,
}

fn kind_of(file_type: fs::FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Folder,
        _ if file_type.is_symlink() => FileKind::Link,
        _ => FileKind::Other,
    }
}

/// Only root can give a file away, and a new file would have none of the old one's hard links.
#[cfg(unix)]
fn can_stand_in(new: &fs::File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_stand_in(_: &fs::File, _: &fs::Metadata) -> bool {
    true
}

/// The file is never made shorter before it holds the new text, so the old one always has room to come back.
fn overwrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let write = |bytes: &[u8]| {
        let mut file = fs::OpenOptions::new().write(true).open(path)?;
        file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_all())
    };
    write(new).or_else(|error| write(old).and(Err(error)))
}

impl System for NativeSystem {
    fn working_folder(&self) -> &Path {
        &self.working_folder
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let (source, size): (Box<dyn Read>, _) = if is_standard_input(path) {
            (Box::new(io::stdin()), 0)
        } else {
            let file = fs::File::open(path)?;
            let size = file.metadata()?.len();
            (Box::new(file), size)
        };
        let mut bytes = Vec::with_capacity(most_bytes.min(size as usize) + 1);
        source.take(most_bytes as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, FileKind)>> {
        let named = |entry: fs::DirEntry| Ok((entry.file_name().into(), kind_of(entry.file_type()?)));
        fs::read_dir(folder)?.map(|entry| named(entry?)).collect()
    }

    fn metadata(&self, path: &Path, follows_links: bool) -> io::Result<FileMetadata> {
        let metadata = if follows_links { fs::metadata(path)? } else { fs::symlink_metadata(path)? };
        Ok(FileMetadata { kind: kind_of(metadata.file_type()), bytes: metadata.len() })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn replace(&self, path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
        let target = fs::canonicalize(path)?;
        let metadata = fs::metadata(&target)?;
        if metadata.permissions().readonly() || !metadata.is_file() {
            return Err(io::Error::other("it is read-only, or not a regular file"));
        }
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(new)?;
        let can_stand_in = can_stand_in(file.as_file(), &metadata);
        file.as_file().set_permissions(metadata.permissions())?;
        file.as_file().sync_all()?;
        if fs::read(&target)? != old {
            return Err(io::Error::other("it was saved by someone else meanwhile"));
        }
        if can_stand_in {
            return file.persist(&target).map(drop).map_err(|failure| failure.error);
        }
        drop(file);
        overwrite(&target, old, new)
    }

    fn git(&self, folder: &Path, arguments: &[&str], input: &[u8]) -> io::Result<GitOutput> {
        let mut git = Command::new("git");
        git.arg("-C").arg(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = git.spawn()?;
        let pipe = child.stdin.take();
        // Git answers while it still reads, so one thread alone could wait for ever. Its status tells if it stopped early.
        let answer = std::thread::scope(|scope| {
            scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input)));
            child.wait_with_output()
        })?;
        Ok(GitOutput { is_success: answer.status.success(), output: answer.stdout, errors: answer.stderr })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_since_it_was_read_is_not_replaced() {
        for has_hard_link in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("pools.yaml");
            fs::write(&path, "saved").unwrap();
            if has_hard_link {
                fs::hard_link(&path, folder.path().join("link.yaml")).unwrap();
            }
            let system = NativeSystem { working_folder: folder.path().into() };
            let error = system.replace(&path, b"read", b"fixed").unwrap_err();
            assert_eq!(error.to_string(), "it was saved by someone else meanwhile");
            assert_eq!(fs::read_to_string(&path).unwrap(), "saved");
            assert_eq!(system.list(folder.path()).unwrap().len(), 1 + usize::from(has_hard_link));
        }
    }
}
