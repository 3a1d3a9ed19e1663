//! Reading and rewriting files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::failure::Failure;
use crate::document::limits::MAX_TEXT_BYTES;
use crate::engine::{Syntax, decode};
use crate::providers::kubernetes::live::{Live, MAX_LIST_BYTES, Reader};

pub struct File {
    pub name: String,
    pub text: String,
    /// What its byte order mark says, if it has one.
    marked_as: Option<&'static Encoding>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    read_past(path, MAX_TEXT_BYTES)
}

/// `--cluster`, which has a limit of its own.
pub fn read_live(path: &Path) -> Result<Live, Failure> {
    let too_large = || Failure::InFile { file: path.display().to_string(), reason: "it is larger than 1 GB".into() };
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_LIST_BYTES as u64) {
        return Err(too_large());
    }
    let bytes =
        Some(read_past(path, MAX_LIST_BYTES)?).filter(|bytes| bytes.len() <= MAX_LIST_BYTES).ok_or_else(too_large)?;
    let text = decode(&bytes).map_err(|cause| Failure::Undecodable { file: path.display().to_string(), cause })?;
    Reader::read_list(&text).map_err(|cause| Failure::from(cause).in_file(path))
}

/// One byte more than the limit at most.
fn read_past(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let read = || {
        let (source, size): (Box<dyn Read>, _) = if is_standard_input(path) {
            (Box::new(io::stdin()), 0)
        } else {
            let file = fs::File::open(path)?;
            let size = file.metadata()?.len();
            (Box::new(file), size)
        };
        let mut bytes = Vec::with_capacity(limit.min(size as usize) + 1);
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|error| Failure::Unreadable { file: path.display().to_string(), error })
}

impl File {
    pub fn read(path: &Path) -> Result<File, Failure> {
        File::from_bytes(path.display().to_string(), &read_bytes(path)?)
    }

    pub fn from_bytes(name: String, bytes: &[u8]) -> Result<File, Failure> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Failure::TooLarge { file: name });
        }
        let text = decode(bytes).map_err(|cause| Failure::Undecodable { file: name.clone(), cause })?;
        Ok(File { name, text: text.into_owned(), marked_as: Encoding::for_bom(bytes).map(|(encoding, _)| encoding) })
    }

    pub fn with_text(self, text: String) -> File {
        File { text, ..self }
    }

    pub fn syntax(&self) -> Syntax {
        Syntax::of_file(&self.name)
    }

    /// `text` in the encoding that the file had.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.marked_as {
            None => text.into(),
            Some(encoding) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(_) => marked.into(),
        }
    }
}

/// A reader sees the old file or the new one, never a part. Links, owner and permissions stay.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if metadata.permissions().readonly() || !metadata.is_file() {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root can give a file away, and a new file would have none of the old one's hard links.
        if metadata.nlink() > 1 || fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid())).is_err() {
            return fs::write(&target, bytes);
        }
    }
    file.write_all(bytes)?;
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&target).map(drop).map_err(|failure| failure.error)
}
