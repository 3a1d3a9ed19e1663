//! Evaluates a root module, as far as that takes no provider, state or network.

mod blocks;
mod expression;
mod reading;
mod refactoring;
mod references;
mod template;
mod variables;
mod whitespace;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blocks::Copies;
pub use refactoring::Pairing;
use refactoring::Refactoring;
pub use variables::Variable;

use super::fault::{Outcome, fatal};
use super::instance::{Instance, InstanceOrigin};
use super::limits::{MOST_EXPRESSION_LEVELS, MOST_MODULE_LEVELS, MOST_STEPS, MOST_VALUE_BYTES, too_large};
use super::module::{Module, Modules};
use super::place::File;
use super::syntax::{Block, Expr};
use super::value::{Causes, Val};
use crate::document::limits::MAX_DEPTH;
use crate::message::message;
use crate::providers;
use crate::rule::input::LIMIT;
use crate::rule::terraform::CYCLE;

/// Our resources in a root module and in the local modules that it calls.
#[derive(Default)]
pub struct Configuration {
    pub instances: Vec<Instance>,
    /// The addresses of the calls whose source is remote or missing.
    pub unread_modules: Vec<String>,
    refactorings: Vec<Refactoring>,
}

/// One instance of a module.
struct Frame {
    module: Rc<Module>,
    /// Such as `module.a["x"].`; empty for the root.
    prefix: String,
    /// The block that calls it, and the scope of that block's arguments.
    caller: Option<(String, Scope)>,
    /// The module's folder, which is the value of `path.module`.
    folder: PathBuf,
    unexpanded: Causes,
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
    /// Only `fix` needs to know who else reads a value.
    marks_shared: bool,
    values: Memo<Val>,
    calls: Memo<Rc<Copies<Rc<Frame>>>>,
    templates: RefCell<HashMap<PathBuf, reading::TemplateFile>>,
    steps: Cell<usize>,
    copies: Cell<usize>,
    level: Cell<usize>,
}

pub fn evaluate(modules: &Modules, root: &Path, variables: &[Variable], marks_shared: bool) -> Outcome<Configuration> {
    let module = modules.get(root)?;
    let mut evaluator = Evaluator::new(modules, root, marks_shared);
    evaluator.given = evaluator.read_variables(&module, variables)?;
    let (prefix, folder) = (String::new(), PathBuf::from("."));
    let frame = Frame { module, prefix, caller: None, folder, unexpanded: Causes::default(), level: 0 };
    let mut configuration = Configuration::default();
    evaluator.collect(&Rc::new(frame), &mut configuration)?;
    Ok(configuration)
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

    fn symbol(&self, name: &str) -> Option<Val> {
        let mut symbols = std::iter::successors(self.symbols.as_ref(), |symbol| symbol.outer.as_ref());
        symbols.find(|symbol| symbol.name == name).map(|symbol| symbol.value.clone())
    }
}

impl<'a> Evaluator<'a> {
    fn new(modules: &'a Modules<'a>, root: &'a Path, marks_shared: bool) -> Evaluator<'a> {
        Evaluator {
            modules,
            root,
            marks_shared,
            given: HashMap::new(),
            values: Memo::default(),
            calls: Memo::default(),
            templates: RefCell::default(),
            steps: Cell::new(0),
            copies: Cell::new(0),
            level: Cell::new(0),
        }
    }

    fn collect(&self, frame: &Rc<Frame>, found: &mut Configuration) -> Outcome<()> {
        for (name, block) in &frame.module.resources {
            let Some(kind) = block.labels.first().and_then(|name| providers::find_terraform(name)) else { continue };
            let copies = self.expand(&Scope::of(frame), block)?;
            let ignored = blocks::ignored_changes(block);
            for (key, scope) in &copies.all {
                found.instances.push(Instance {
                    address: format!("{}{name}{key}", frame.prefix),
                    kind,
                    arguments: self.arguments(scope, block, None)?,
                    unexpanded: copies.unknown.clone().and(&frame.unexpanded),
                    ignored: ignored.clone(),
                    has_triggers: block.body.get_in("lifecycle", "replace_triggered_by").is_some(),
                    origin: InstanceOrigin::Configuration,
                });
            }
        }
        found
            .refactorings
            .extend(frame.module.refactorings.iter().filter_map(|it| Refactoring::read(&frame.prefix, it)));
        for (name, block) in &frame.module.calls {
            match self.called(frame, name, block)? {
                Some(copies) => copies.all.iter().try_for_each(|(_, child)| self.collect(child, found))?,
                None => found.unread_modules.push(format!("{}module.{name}", frame.prefix)),
            }
        }
        Ok(())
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
            let unexpanded = copies.unknown.clone().and(&frame.unexpanded);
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
