//! Runs the whole command on one folder of files in memory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cluster_forms::cli::{self, Stream};
use cluster_forms::repository::{FileKind, FileMetadata, GitOutput, System};

const FOLDER: &str = "/work";
/// As much as the command has.
const STACK_BYTES: usize = 256 << 20;

/// By absolute path.
struct Memory(BTreeMap<PathBuf, String>);

pub fn run_command(line: &str, files: &[(&str, &str)]) {
    let run = || {
        let files = files.iter().map(|(name, text)| (Path::new(FOLDER).join(name), text.to_string()));
        let arguments = ["cluster-forms"].into_iter().chain(line.split(' ')).map(Into::into).collect();
        let stream = || Stream { writer: Box::new(io::sink()), is_terminal: false, has_colour: false };
        cli::run(arguments, Rc::new(Memory(files.collect())), stream(), stream())
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let status = std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap());
    assert!(status <= 2);
}

impl Memory {
    fn text(&self, path: &Path) -> io::Result<&str> {
        self.0.get(&Path::new(FOLDER).join(path)).map(String::as_str).ok_or(ErrorKind::NotFound.into())
    }
}

fn is_the_folder(path: &Path) -> bool {
    Path::new(FOLDER).join(path) == Path::new(FOLDER)
}

impl System for Memory {
    fn working_folder(&self) -> &Path {
        Path::new(FOLDER)
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        Ok(self.text(path)?.bytes().take(most_bytes).collect())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, FileKind)>> {
        let names = self.0.keys().map(|path| (path.file_name().unwrap().into(), FileKind::File));
        if is_the_folder(folder) { Ok(names.collect()) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn metadata(&self, path: &Path, _: bool) -> io::Result<FileMetadata> {
        if is_the_folder(path) {
            return Ok(FileMetadata { kind: FileKind::Folder, bytes: 0 });
        }
        Ok(FileMetadata { kind: FileKind::File, bytes: self.text(path)?.len() as u64 })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path, true).map(|_| Path::new(FOLDER).join(path).components().collect())
    }

    fn variable(&self, _: &str) -> Option<String> {
        None
    }

    fn replace(&self, _: &Path, _: &[u8], _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::PermissionDenied.into())
    }

    fn git(&self, _: &Path, _: &[&str], _: &[u8]) -> io::Result<GitOutput> {
        Err(ErrorKind::NotFound.into())
    }
}
