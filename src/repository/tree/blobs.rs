//! The contents of a revision's files. Starting Git takes longer than reading many small files, so they come in batches.

use std::cell::RefCell;
use std::collections::HashMap;

use super::git::Git;
use crate::repository::failure::Failure;

/// A larger file is read only when it is asked for, and is not kept.
const LARGEST_KEPT_BYTES: u64 = 100_000;
const BATCH_FILES: usize = 500;
const MOST_KEPT_FILES: usize = 20_000;

pub struct Blob {
    pub id: String,
    pub bytes: u64,
}

#[derive(Default)]
pub struct Blobs(RefCell<HashMap<String, Vec<u8>>>);

impl Blobs {
    /// `next` are the ones that are likely to be asked for after it. Nothing if Git lacks it, as a partial clone may.
    pub fn read<'a>(
        &self,
        git: &Git,
        blob: &'a Blob,
        next: impl Iterator<Item = &'a Blob>,
    ) -> Result<Option<Vec<u8>>, Failure> {
        let mut kept = self.0.borrow_mut();
        if !kept.contains_key(&blob.id) {
            if kept.len() > MOST_KEPT_FILES {
                kept.clear();
            }
            let ahead =
                next.take(BATCH_FILES).filter(|it| it.bytes <= LARGEST_KEPT_BYTES && !kept.contains_key(&it.id));
            let ids: String = [blob].into_iter().chain(ahead).flat_map(|it| [&it.id, "\n"]).collect();
            let output = git.run(&["cat-file", "--batch"], ids.as_bytes())?;
            kept.extend(objects_in(&output).map(|(id, content)| (id.to_owned(), content.to_vec())));
        }
        Ok(if blob.bytes > LARGEST_KEPT_BYTES { kept.remove(&blob.id) } else { kept.get(&blob.id).cloned() })
    }
}

/// Each is a line `ID blob SIZE`, the content and a line end. One that Git lacks is only a line `ID missing`.
fn objects_in(mut output: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    std::iter::from_fn(move || {
        loop {
            let (header, rest) = output.split_at(output.iter().position(|byte| *byte == b'\n')? + 1);
            output = rest;
            if let [id, _, size] = str::from_utf8(header).ok()?.split_whitespace().collect::<Vec<_>>()[..] {
                let (content, after) = rest.split_at_checked(size.parse().ok()?)?;
                output = after.get(1..)?;
                return Some((id, content));
            }
        }
    })
}
