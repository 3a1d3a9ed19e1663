//! Applies the safe fixes to the literals that they are about, wherever those stand.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::bind::Bound;
use super::eval::{Variable, evaluate};
use super::files::{Files, Unread};
use super::instance::{Instance, PlanAction};
use super::judge::examine;
use super::module::Modules;
use super::place::{EmbeddedDocument, File, Place};
use crate::check::FileCheckers;
use crate::document::{Edit, diff, filtered, pointer};
use crate::engine::{Comments, Engine, Local};
use crate::message::Message;

/// One fix can uncover another.
const MOST_ROUNDS: usize = 5;
/// Where the fixes do not work together, each is tried alone, at the cost of one evaluation.
const MOST_SINGLE_TRIES: usize = 100;

/// The new texts of the files that change.
#[derive(Clone, Default)]
pub struct Fixes {
    pub texts: BTreeMap<PathBuf, String>,
    /// The file, the rule and the title of each.
    pub applied: Vec<(PathBuf, &'static str, Message)>,
}

/// The files as they are once the fixes are made.
pub struct FixedFiles<'a>(pub &'a dyn Files, pub &'a Fixes);

impl Files for FixedFiles<'_> {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        self.1.texts.get(path).cloned().map_or_else(|| self.0.read(path), Ok)
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        self.0.list(folder)
    }
}

#[derive(Clone)]
struct Splice {
    file: Rc<File>,
    range: Range<usize>,
    text: String,
}

struct Candidate {
    /// The address, the rule and the pointer of its finding.
    finding: (String, &'static str, String),
    title: Message,
    splice: Splice,
}

/// What one evaluation gives.
#[derive(Default)]
struct Survey {
    /// By address: the values that are sent, and last the arguments that lead to none of them.
    values: serde_json::Map<String, Value>,
    /// Where in `values` a safe fix would change something.
    fixable: HashSet<String>,
    findings: HashSet<(String, &'static str, String)>,
    candidates: Vec<Candidate>,
}

pub struct Fixer<'a> {
    pub files: &'a dyn Files,
    pub root: &'a Path,
    pub variables: &'a [Variable],
    pub checkers: &'a FileCheckers,
}

impl Fixer<'_> {
    /// A literal may pass through anything on its way, so each edit is kept only if evaluating again bears it out.
    pub fn fix(&self) -> Fixes {
        let mut fixes = Fixes::default();
        for _ in 0..MOST_ROUNDS {
            let Some(before) = self.survey(&fixes) else { break };
            let all: Vec<_> = before.candidates.iter().collect();
            let sound_alone = || {
                let tried = all.iter().copied().take(MOST_SINGLE_TRIES);
                self.attempt(
                    &fixes,
                    &before,
                    &tried.filter(|it| self.attempt(&fixes, &before, &[it]).is_some()).collect::<Vec<_>>(),
                )
            };
            match self.attempt(&fixes, &before, &all).or_else(sound_alone) {
                Some(more) => fixes = more,
                None => break,
            }
        }
        fixes
    }

    fn attempt(&self, so_far: &Fixes, before: &Survey, candidates: &[&Candidate]) -> Option<Fixes> {
        let mut fixes = so_far.clone();
        let mut by_file: BTreeMap<&Path, Vec<&Candidate>> = BTreeMap::new();
        candidates.iter().for_each(|it| by_file.entry(&it.splice.file.path).or_default().push(it));
        let mut made = Vec::new();
        for (path, mut own) in by_file {
            own.sort_by_key(|candidate| candidate.splice.range.start);
            let (old, mut text, mut copied) = (&own[0].splice.file.text, String::new(), 0);
            // Several instances can share one literal.
            for candidate in &own {
                let Some(between) = old.get(copied..candidate.splice.range.start) else { continue };
                text.extend([between, &candidate.splice.text]);
                copied = candidate.splice.range.end;
                fixes.applied.push((path.to_owned(), candidate.finding.1, candidate.title.clone()));
                made.push(&candidate.finding);
            }
            fixes.texts.insert(path.to_owned(), text + &old[copied..]);
        }
        if made.is_empty() {
            return None;
        }
        let after = self.survey(&fixes)?;
        let changes = diff(&before.values.clone().into(), &after.values.into());
        let is_meant = |edit: &Edit| pointer::lineage(edit.path()).any(|place| before.fixable.contains(place));
        (changes.iter().all(is_meant) && made.iter().all(|finding| !after.findings.contains(finding))).then_some(fixes)
    }

    fn survey(&self, fixes: &Fixes) -> Option<Survey> {
        let modules = Modules::new(Rc::new(FixedFiles(self.files, fixes)));
        let mut survey = Survey::default();
        for instance in evaluate(&modules, self.root, self.variables, true).ok()?.instances {
            let is_wanted = instance.is_ours() && self.checkers.has_form(instance.kind.files);
            survey.add(&instance, is_wanted.then_some(self.checkers));
        }
        Some(survey)
    }
}

impl Survey {
    fn add(&mut self, instance: &Instance, checkers: Option<&FileCheckers>) {
        let cases =
            checkers.and_then(|it| examine(instance, &PlanAction::Create, it).ok()).map(|it| it.0).unwrap_or_default();
        let bindings = || cases.iter().flat_map(|case| &case.bound.target.bindings);
        let is_bound = |name: &str| bindings().any(|binding| binding.argument.split('.').next() == Some(name));
        let rest = filtered(&instance.arguments.to_json(), &|name, _| !is_bound(name));
        let values = cases.iter().map(|case| case.bound.value.clone()).chain([rest]).collect();
        self.values.insert(instance.address.clone(), values);
        for (index, case) in cases.iter().enumerate().filter(|(_, case)| !case.is_sensitive) {
            for finding in &case.verdict.findings {
                let key = (instance.address.clone(), finding.rule, finding.path.clone());
                self.findings.insert(key.clone());
                let Some(fix) = finding.fixes.iter().find(|fix| fix.safe) else { continue };
                let [edit] = &fix.patch[..] else { continue };
                let base = pointer::item(&pointer::child("", &instance.address), index);
                self.fixable.extend([&finding.path, edit.path()].map(|path| format!("{base}{path}")));
                let splice = splice(edit, &case.bound);
                self.candidates.extend(splice.map(|splice| Candidate {
                    finding: key,
                    title: fix.title.clone(),
                    splice,
                }));
            }
        }
    }
}

fn splice(edit: &Edit, bound: &Bound) -> Option<Splice> {
    let edited = if let Edit::Move { from, .. } = edit { from } else { edit.path() };
    let (value, _) = bound.nearest(edited).filter(|(value, is_there)| *is_there && !value.is_shared)?;
    let place = if matches!(edit, Edit::Replace { .. } | Edit::Add { .. }) { &value.place } else { &value.entry };
    let (file, range, is_literal) = match place {
        Place::Code { file, span, is_literal } => (file.clone(), span.clone(), *is_literal),
        Place::Member { document, pointer } => return splice_document(edit, document, pointer),
        Place::Nowhere => return None,
    };
    let (range, text) = match edit {
        Edit::Add { value, .. } | Edit::Replace { value, .. }
            if is_literal && !value.is_object() && !value.is_array() =>
        {
            (range, value.as_str().map_or_else(|| value.to_string(), crate::words::hcl_string))
        }
        Edit::Move { from, path } => {
            let old = pointer::last(from);
            let start = range.start + file.text[range].find(old.as_ref())?;
            (start..start + old.len(), pointer::last(path).into_owned())
        }
        Edit::Remove { .. } => (with_separator(&file.text, range), String::new()),
        _ => return None,
    };
    Some(Splice { file, range, text })
}

/// An entry with its comma and, if nothing else stands there, its line.
fn with_separator(text: &str, entry: Range<usize>) -> Range<usize> {
    let is_space = |character| character == ' ' || character == '\t';
    let after = text[entry.end..].trim_start_matches(is_space);
    let after = after.strip_prefix(',').unwrap_or(after).trim_start_matches(is_space);
    let before = text[..entry.start].trim_end_matches(is_space);
    match after.strip_prefix("\r\n").or(after.strip_prefix('\n')) {
        Some(rest) if before.ends_with('\n') => before.len()..text.len() - rest.len(),
        _ => entry.start..text.len() - after.len(),
    }
}

/// Patches JSON or YAML text, and finds the changed part in the file or the heredoc that the text came from.
fn splice_document(edit: &Edit, document: &EmbeddedDocument, at: &str) -> Option<Splice> {
    let edit = match edit {
        Edit::Add { value, .. } | Edit::Replace { value, .. } => {
            Edit::Replace { path: at.to_owned(), value: value.clone() }
        }
        Edit::Remove { .. } => Edit::Remove { path: at.to_owned() },
        Edit::Move { path, .. } => {
            Edit::Move { from: at.to_owned(), path: pointer::child(pointer::parent(at), &pointer::last(path)) }
        }
    };
    let (old, new) = (&document.text.content, Local.patch(&document.text.content, &[edit], Comments::Stay).ok()?);
    let shared = |pair: (char, char)| (pair.0 == pair.1).then(|| pair.0.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
    let (file, range) = document.text.source_of(&(start..old.len() - end))?;
    Some(Splice { file, range, text: new[start..new.len() - end].to_owned() })
}
