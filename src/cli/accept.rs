//! The destructive changes that someone has said are intended.

use std::path::Path;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::repository::{Checked, System};

pub struct Acceptances {
    system: Rc<dyn System>,
    /// Each with whether it has let something through.
    names: IndexMap<String, bool>,
}

impl Acceptances {
    pub fn new<'a>(system: Rc<dyn System>, names: impl Iterator<Item = &'a String>) -> Acceptances {
        Acceptances { system, names: names.map(|name| (name.trim_start_matches("./").to_owned(), false)).collect() }
    }

    /// A name alone stands for every resource of that name. `PLACE:NAME` keeps to one file, root module or environment.
    pub fn take(&mut self, checked: &Checked) -> bool {
        if self.names.is_empty() || checked.verdict.destructive_effects().next().is_none() {
            return false;
        }
        let spellings =
            |path: &String| [path.clone(), self.system.in_repository(Path::new(path)).display().to_string()];
        let folder = || Path::new(&checked.file).parent().unwrap_or(Path::new("")).display().to_string();
        let paths: Vec<_> =
            [&checked.file, &checked.root.clone().unwrap_or_else(folder)].into_iter().flat_map(spellings).collect();
        let mut own: Vec<_> =
            paths.iter().chain(&checked.environment).map(|place| format!("{place}:{}", checked.name)).collect();
        own.extend(if checked.name == checked.file {
            spellings(&checked.file).to_vec()
        } else {
            vec![checked.name.clone()]
        });
        let mut is_accepted = false;
        for name in own {
            if let Some(is_used) = self.names.get_mut(&name) {
                (*is_used, is_accepted) = (true, true);
            }
        }
        is_accepted
    }

    pub fn unused(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|(_, is_used)| !**is_used).map(|(name, _)| name)
    }
}
