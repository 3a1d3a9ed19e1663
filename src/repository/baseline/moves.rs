//! Which resources have only moved to another file since the base revision, and which are gone.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::StoredResource;
use crate::provider::files::FileType;
use crate::repository::documents::Declared;

/// A resource as the revision has it.
pub struct EarlierResource {
    pub path: PathBuf,
    pub name: String,
    pub identity: String,
    pub is_anonymous: bool,
    pub files: &'static FileType,
    pub stored: StoredResource,
}

/// What a changed file declares on each side.
pub struct ChangedFile {
    pub path: PathBuf,
    pub then: Vec<EarlierResource>,
    pub now: Vec<Declared>,
}

#[derive(Default)]
pub struct Moves {
    /// By the path and the identity that a resource has now.
    pub moved: HashMap<(PathBuf, String), StoredResource>,
    /// What no file declares any more, sorted by path and name.
    pub gone: Vec<EarlierResource>,
}

/// Of several places that something may have come from, the likeliest has the most steps in common with its new one.
pub fn likeness(one: &Path, other: &Path) -> usize {
    one.components().filter(|step| other.components().any(|own| own == *step)).count()
}

impl Moves {
    pub fn among(changed: Vec<ChangedFile>) -> Moves {
        let (mut left, mut arrived) = (HashMap::<String, Vec<EarlierResource>>::new(), Vec::new());
        for ChangedFile { path, then, now } in changed {
            let identities_then: HashSet<_> = then.iter().map(|earlier| earlier.identity.clone()).collect();
            let identities_now: HashSet<_> = now.iter().map(|declared| declared.identity.clone()).collect();
            let new = now.into_iter().filter(|declared| !identities_then.contains(&declared.identity));
            arrived.extend(new.map(|declared| (path.clone(), declared)));
            for earlier in then.into_iter().filter(|earlier| !identities_now.contains(&earlier.identity)) {
                left.entry(earlier.identity.clone()).or_default().push(earlier);
            }
        }

        let (mut moves, mut unmatched) = (Moves::default(), Vec::new());
        for (path, declared) in arrived {
            let namesakes = left.entry(declared.identity.clone()).or_default();
            match (0..namesakes.len()).max_by_key(|index| likeness(&namesakes[*index].path, &path)) {
                Some(index) => drop(moves.moved.insert((path, declared.identity), namesakes.swap_remove(index).stored)),
                None => unmatched.push((path, declared)),
            }
        }
        moves.gone = left.into_values().flatten().collect();
        moves.gone.sort_by(|one, other| (&one.path, &one.name).cmp(&(&other.path, &other.name)));
        for of_one_file in unmatched.chunk_by(|one, other| one.0 == other.0) {
            if let [(path, declared)] = of_one_file {
                moves.follow_rename(path, declared);
            }
        }
        moves
    }

    /// A file of bare parameters stands for its cluster, whatever that is called.
    fn follow_rename(&mut self, path: &Path, declared: &Declared) {
        let start = self.gone.partition_point(|earlier| earlier.path.as_path() < path);
        let end = self.gone.partition_point(|earlier| earlier.path.as_path() <= path);
        let [only] = &self.gone[start..end] else { return };
        if declared.is_anonymous && only.is_anonymous && only.files.form.name == declared.files.form.name {
            self.moved.insert((path.to_owned(), declared.identity.clone()), self.gone.remove(start).stored);
        }
    }
}
