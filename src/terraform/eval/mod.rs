//! Evaluates a root module, as far as that takes no provider, state or network.

mod blocks;
mod collect;
mod expression;
mod foreign;
mod objects;
mod reading;
mod references;
mod template;
mod trace;
mod variables;
mod whitespace;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blocks::Copies;
pub use variables::{RootInputs, Variable};

use super::configuration::Configuration;
use super::fault::{Outcome, fatal};
use super::fingerprint::Fingerprint;
use super::functions::Regexes;
use super::instance::Parent;
use super::limits::{MOST_EXPRESSION_LEVELS, MOST_MODULE_LEVELS, MOST_STEPS, MOST_VALUE_BYTES, too_large};
use super::module::{Module, Modules};
use super::place::File;
use super::refactoring::Refactorings;
use super::syntax::{Block, Expr};
use super::unknown::{Cause, Causes, Unknown};
use super::value::Val;
use crate::document::limits::MAX_DEPTH;
use crate::message::message;
use crate::rule::input::LIMIT;
use crate::rule::terraform::CYCLE;

/// One instance of a module.
struct Frame {
    module: Rc<Module>,
    /// Such as `module.a["x"].`; empty for the root.
    prefix: String,
    /// The block that calls it, and the scope of that block's arguments.
    caller: Option<(String, Scope)>,
    /// The module's folder, which is the value of `path.module`.
    folder: PathBuf,
    unexpanded: Option<Unknown>,
    level: usize,
}

/// What names mean at one place.
#[derive(Clone)]
pub(super) struct Scope {
    /// A template file and a variable's value see no module.
    frame: Option<Rc<Frame>>,
    file: Rc<File>,
    symbols: Option<Rc<Symbol>>,
}

/// A name that `for`, `count`, `for_each` or `dynamic` brings in.
struct Symbol {
    name: String,
    value: Val,
    outer: Option<Rc<Symbol>>,
}

/// An entry without a value is being worked out.
type Memo<T> = RefCell<HashMap<String, Option<Outcome<T>>>>;

pub(super) struct Evaluator<'a> {
    modules: &'a Modules<'a>,
    root: &'a Path,
    given: HashMap<String, Val>,
    workspace: Option<String>,
    successor: Option<Successor<'a>>,
    /// Those of the root module, which alone may import.
    root_refactorings: Refactorings,
    values: Memo<Val>,
    calls: Memo<Rc<Copies<Rc<Frame>>>>,
    /// By address.
    parents: RefCell<HashMap<String, Rc<Parent>>>,
    conversions: variables::Conversions,
    files: reading::ReadFiles,
    regexes: Regexes,
    steps: Cell<usize>,
    copies: Cell<usize>,
    level: Cell<usize>,
}

/// The later revision that this one is compared with.
struct Successor<'a> {
    configuration: &'a Configuration,
    /// The addresses of this revision, which its moves may find occupied.
    state: BTreeSet<String>,
}

pub fn evaluate(modules: &Modules, root: &Path, inputs: &RootInputs) -> Outcome<Configuration> {
    let (evaluator, frame) = Evaluator::start(modules, root, inputs)?;
    evaluator.collect(&frame)
}

/// For the revision before `successor`, whose `moved` blocks and sensitive variables count here too.
pub fn evaluate_before(
    modules: &Modules,
    root: &Path,
    inputs: &RootInputs,
    successor: &Configuration,
) -> Outcome<Configuration> {
    let mut state = BTreeSet::new();
    if successor.refactorings.has_moves() {
        let (evaluator, frame) = Evaluator::start(modules, root, inputs)?;
        state = evaluator.addresses(&frame)?;
    }
    let (mut evaluator, frame) = Evaluator::start(modules, root, inputs)?;
    evaluator.successor = Some(Successor { configuration: successor, state });
    evaluator.collect(&frame)
}

/// Also returns the arguments of every block that is not ours, by its address.
pub(super) fn evaluate_whole(
    modules: &Modules,
    root: &Path,
    inputs: &RootInputs,
) -> Outcome<(Configuration, BTreeMap<String, Fingerprint>)> {
    let (evaluator, frame) = Evaluator::start(modules, root, inputs)?;
    let others = evaluator.other_blocks(&frame)?;
    Ok((evaluator.collect(&frame)?, others))
}

impl Frame {
    /// What is not known of the instances of one of its blocks.
    fn unexpanded_with<T>(&self, copies: &Copies<T>) -> Option<Unknown> {
        self.unexpanded.clone().into_iter().chain(copies.unknown.clone()).reduce(Unknown::and)
    }
}

impl Scope {
    fn bare(file: Rc<File>) -> Scope {
        Scope { frame: None, file, symbols: None }
    }

    fn of(frame: &Rc<Frame>) -> Scope {
        Scope { frame: Some(frame.clone()), ..Scope::bare(File::within(&Default::default())) }
    }

    fn with(&self, name: &str, value: Val) -> Scope {
        let symbol = Symbol { name: name.to_owned(), value, outer: self.symbols.clone() };
        Scope { symbols: Some(Rc::new(symbol)), ..self.clone() }
    }

    /// It tells the variables of nested loops apart, whatever they are called.
    fn loop_depth(&self) -> usize {
        let symbols = std::iter::successors(self.symbols.as_ref(), |symbol| symbol.outer.as_ref());
        symbols.filter(|symbol| !["each", "count"].contains(&symbol.name.as_str())).count()
    }

    fn symbol(&self, name: &str) -> Option<Val> {
        let mut symbols = std::iter::successors(self.symbols.as_ref(), |symbol| symbol.outer.as_ref());
        symbols.find(|symbol| symbol.name == name).map(|symbol| symbol.value.clone())
    }
}

impl<'a> Evaluator<'a> {
    fn new(modules: &'a Modules<'a>, root: &'a Path) -> Evaluator<'a> {
        Evaluator {
            modules,
            root,
            given: HashMap::new(),
            workspace: None,
            successor: None,
            root_refactorings: Refactorings::default(),
            values: Memo::default(),
            calls: Memo::default(),
            parents: RefCell::default(),
            conversions: RefCell::default(),
            files: reading::ReadFiles::default(),
            regexes: Regexes::default(),
            steps: Cell::new(0),
            copies: Cell::new(0),
            level: Cell::new(0),
        }
    }

    fn start(modules: &'a Modules<'a>, root: &'a Path, inputs: &RootInputs) -> Outcome<(Evaluator<'a>, Rc<Frame>)> {
        let (mut evaluator, module) = (Evaluator::new(modules, root), modules.get(root)?);
        evaluator.given = evaluator.read_variables(&module, &inputs.variables)?;
        for name in &inputs.set_elsewhere {
            let value = Unknown::new(Causes::of(Cause::Variable(name.clone())), Fingerprint::of(("var", name)));
            evaluator.given.insert(name.clone(), value.into());
        }
        evaluator.workspace = inputs.workspace.clone().or_else(|| module.settings.workspace.clone());
        module.refactorings.iter().for_each(|block| evaluator.root_refactorings.add("", block));
        let (prefix, folder) = (String::new(), PathBuf::from("."));
        Ok((evaluator, Rc::new(Frame { module, prefix, caller: None, folder, unexpanded: None, level: 0 })))
    }

    /// The instances of a module, unless it is remote or missing.
    fn called(&self, frame: &Rc<Frame>, name: &str, call: &Block) -> Outcome<Option<Rc<Copies<Rc<Frame>>>>> {
        let Some(folder) = frame.module.source_of(call) else { return Ok(None) };
        let module = self.modules.get(&folder)?;
        if module.is_empty() {
            return Ok(None);
        }
        if frame.level == MOST_MODULE_LEVELS {
            let message = message!(
                "Modules are nested more than {levels} deep. Does one call itself?",
                levels = MOST_MODULE_LEVELS
            );
            return fatal(LIMIT, message).map_err(|fault| fault.or_at(&call.place));
        }
        let address = format!("{}module.{name}", frame.prefix);
        let source = call.body.get("source").and_then(Expr::literal).unwrap_or_default();
        let instantiate = || {
            let copies = self.expand(&Scope::of(frame), call)?;
            let unexpanded = frame.unexpanded_with(&copies);
            Ok(Rc::new(copies.map(|key, scope| {
                Rc::new(Frame {
                    module: module.clone(),
                    prefix: format!("{address}{key}."),
                    caller: Some((name.to_owned(), scope)),
                    folder: super::normalized(&frame.folder.join(&source)),
                    unexpanded: unexpanded.clone(),
                    level: frame.level + 1,
                })
            })))
        };
        once(&self.calls, &address, instantiate).map(Some)
    }

    pub fn spend(&self, steps: usize) -> Outcome<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MOST_STEPS {
            fatal(LIMIT, message!("Evaluating this takes more than 10,000,000 steps."))
        } else {
            Ok(())
        }
    }

    /// Runs one step further in, within the limits.
    fn nested(&self, step: impl FnOnce() -> Outcome<Val>) -> Outcome<Val> {
        self.spend(1)?;
        if self.level.get() == MOST_EXPRESSION_LEVELS {
            return fatal(LIMIT, message!("Expressions and references are nested more than 1,000 deep."));
        }
        self.level.set(self.level.get() + 1);
        let outcome = step();
        self.level.set(self.level.get() - 1);
        let contents = outcome.as_ref().map(Val::contents).unwrap_or_default();
        match outcome {
            _ if contents.bytes > MOST_VALUE_BYTES => too_large(),
            _ if contents.depth > MAX_DEPTH => {
                fatal(LIMIT, message!("A value is nested more than {levels} levels deep.", levels = MAX_DEPTH))
            }
            outcome => outcome,
        }
    }
}

/// Works out what `name` stands for, the first time that it is asked for.
fn once<T: Clone>(memo: &Memo<T>, name: &str, work_out: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    if let Some(known) = memo.borrow().get(name) {
        return known.clone().unwrap_or_else(|| fatal(CYCLE, message!("{name} depends on itself.", name)));
    }
    memo.borrow_mut().insert(name.to_owned(), None);
    let outcome = work_out();
    memo.borrow_mut().insert(name.to_owned(), Some(outcome.clone()));
    outcome
}

/// Our evaluator may be what is wrong, so an expression that fails is not checked, rather than refused.
fn or_unknown(outcome: Outcome<Val>) -> Outcome<Val> {
    outcome.or_else(|fault| {
        if fault.rule.is_some() {
            return Err(fault);
        }
        let problem = &fault.message;
        let reason = match fault.place.spot() {
            Some(spot) => {
                let (file, line) = (spot.file.path.display().to_string(), spot.range.start.line);
                message!("an expression that fails at {file}:{line} ({problem})", file, line, problem)
            }
            None => message!("an expression that fails ({problem})", problem),
        };
        Ok(Val::unknown(reason).or_at(&fault.place))
    })
}

#[cfg(test)]
mod tests;
