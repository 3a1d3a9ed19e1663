//! Applies the safe fixes to the literals that they are about, wherever those stand.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::bind::Bound;
use super::change::without;
use super::eval::{RootInputs, evaluate_whole};
use super::files::{Files, Overlay};
use super::fingerprint::Fingerprint;
use super::instance::{Instance, PlanAction};
use super::judge::examine;
use super::module::Modules;
use super::place::{EmbeddedDocument, File, Place};
use crate::check::FileCheckers;
use crate::document::{Edit, diff, pointer};
use crate::engine::{Comments, Engine, Local};
use crate::message::Message;

/// One fix can uncover another.
const MOST_ROUNDS: usize = 5;
/// Where the fixes do not work together, each is tried alone, at the cost of one evaluation.
const MOST_SINGLE_TRIES: usize = 100;

#[derive(Clone, Default)]
pub struct Fixes {
    /// The new texts of the files that change, by their real paths.
    pub texts: BTreeMap<PathBuf, String>,
    /// The path by which each was read, and the text that it had then.
    pub originals: BTreeMap<PathBuf, (PathBuf, String)>,
    /// The real path, the rule and the title of each fix.
    pub applied: Vec<(PathBuf, &'static str, Message)>,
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
    /// By address: the values that are sent, and last a digest of what leads to none of them or is not known.
    values: serde_json::Map<String, Value>,
    /// Where in `values` a safe fix would change something.
    fixable: HashSet<String>,
    findings: HashSet<(String, &'static str, String)>,
    candidates: Vec<Candidate>,

    /// Something in it could not be traced, so that any edit may change that.
    is_untraced: bool,
}

/// A root module as one of its environments runs it.
pub struct RootRun {
    pub root: PathBuf,
    pub inputs: RootInputs,
    pub checkers: Rc<FileCheckers>,
}

impl RootRun {
    /// Whatever block reads them. Nothing where it cannot be evaluated.
    pub fn files(&self, modules: &Modules) -> Option<BTreeSet<PathBuf>> {
        let sources = evaluate_whole(modules, &self.root, &self.inputs).ok()?.0.sources;
        Some(&sources.files | &sources.possible_files)
    }
}

pub struct Fixer<'a> {
    pub files: &'a dyn Files,
    pub run: &'a RootRun,
    /// Gives the other runs that may read a file, by its real path. Nothing where there is no telling.
    pub readers: &'a dyn Fn(&Path) -> Option<Vec<Rc<RootRun>>>,
}

impl Fixer<'_> {
    /// A literal may pass through anything on its way, so each edit is kept only if evaluating again bears it out.
    pub fn fix(&self) -> Fixes {
        let mut fixes = Fixes::default();
        for _ in 0..MOST_ROUNDS {
            let Some(before) = self.survey(self.run, &fixes) else { break };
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
        let mut by_file: BTreeMap<PathBuf, Vec<&Candidate>> = BTreeMap::new();
        candidates.iter().for_each(|it| by_file.entry(self.files.real(&it.splice.file.path)).or_default().push(it));
        let readers = by_file.keys().map(|path| (self.readers)(path)).collect::<Option<Vec<_>>>()?;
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
            fixes.originals.entry(path.clone()).or_insert_with(|| (own[0].splice.file.path.clone(), old.clone()));
            fixes.texts.insert(path, text + &old[copied..]);
        }
        if made.is_empty() {
            return None;
        }
        let after = self.survey(self.run, &fixes)?;
        let is_sound = before.is_only_fixed_in(&after) && made.iter().all(|finding| !after.findings.contains(finding));
        let spares = |other: &Rc<RootRun>| {
            let surveys = self.survey(other, so_far).zip(self.survey(other, &fixes));
            surveys.is_some_and(|(before, after)| before.is_only_fixed_in(&after))
        };
        (is_sound && readers.iter().flatten().all(spares)).then_some(fixes)
    }

    fn survey(&self, run: &RootRun, fixes: &Fixes) -> Option<Survey> {
        let modules = Modules::new(Rc::new(Overlay { texts: &fixes.texts, below: self.files }));
        let (configuration, other_blocks) = evaluate_whole(&modules, &run.root, &run.inputs).ok()?;
        let mut survey = Survey::default();
        for instance in &configuration.instances {
            let is_wanted = instance.is_ours() && run.checkers.has_form(instance.kind.files);
            survey.add(instance, is_wanted.then_some(&run.checkers));
        }
        for (address, arguments) in other_blocks {
            let digest = survey.digest(arguments);
            survey.values.insert(address, digest);
        }
        Some(survey)
    }
}

impl Survey {
    fn digest(&mut self, fingerprint: Fingerprint) -> Value {
        self.is_untraced |= fingerprint.digest().is_none();
        fingerprint.digest().into()
    }

    /// Whether all that differs later is what a safe fix would change here.
    fn is_only_fixed_in(&self, later: &Survey) -> bool {
        let changes = diff(&self.values.clone().into(), &later.values.clone().into());
        let is_meant = |edit: &Edit| pointer::lineage(edit.path()).any(|place| self.fixable.contains(place));
        !self.is_untraced && changes.iter().all(is_meant)
    }

    fn add(&mut self, instance: &Instance, checkers: Option<&FileCheckers>) {
        let cases = checkers
            .and_then(|it| examine(instance, &PlanAction::Create, it).ok())
            .map(|it| it.cases)
            .unwrap_or_default();
        let bindings = || cases.iter().flat_map(|case| &case.bound.target.bindings);
        let is_bound = |name: &str| bindings().any(|binding| binding.argument.split('.').next() == Some(name));
        let unknown = cases.iter().flat_map(|case| &case.bound.unknown).map(|(_, unknown)| unknown);
        let unknown: Fingerprint = unknown.chain(&instance.unexpanded).map(|unknown| unknown.rests_on).collect();
        let rest = self.digest(without(&instance.arguments, is_bound).fingerprint().and(unknown));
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
                // Writing the file would lose what was no UTF-8 in its comments.
                let splice = splice(edit, &case.bound).filter(|it| !it.file.text.contains(char::REPLACEMENT_CHARACTER));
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
    let (value, _) = bound.nearest(edited).filter(|(_, is_there)| *is_there)?;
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
