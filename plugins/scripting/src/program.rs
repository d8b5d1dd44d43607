//! A script's text, compiled once for every entity that runs it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use beatwright_plugin::time::GameTime;
use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use crate::declaring::{self, Declared};
use crate::fault::{Fault, line_of};
use crate::lint::{self, Mention};
use crate::sandbox;
use crate::values::key_of;

/// What the name of a function that follows a message begins with.
const FOLLOWS: &str = "on_";
const ANY_MESSAGE: &str = "on_message";
const SHARED_MESSAGE: &str = "on_shared_message";

/// One of the script's functions that the game calls.
pub struct Handler {
    name: String,
    takes_argument: bool,
    pub line: usize,
}

pub struct Program {
    pub declared: Declared,
    pub mentions: Vec<Mention>,
    pub start: Option<Handler>,
    pub step: Option<Handler>,
    pub pressed: Option<Handler>,
    pub released: Option<Handler>,
    pub draw: Option<Handler>,
    pub autoplay: Option<Handler>,
    pub any_message: Option<Handler>,
    pub shared_message: Option<Handler>,
    /// By the key of the message's name.
    pub followers: HashMap<String, Handler>,
    /// In the order declared.
    pub actions: Vec<Handler>,
    /// The latest moment at which an entity ran away with it, how many did then, and how the last did.
    runaways: RefCell<Option<(GameTime, usize, Fault)>>,
    engine: Engine,
    ast: AST,
}

/// What came of compiling one revision of a file.
pub struct Compiled {
    pub revision: u64,
    pub outcome: Result<Program, Fault>,
}

impl Compiled {
    /// The text is asked for only if no other entity holds this revision.
    pub fn of(revision: u64, text: impl FnOnce() -> String) -> Rc<Self> {
        thread_local!(static IN_USE: RefCell<HashMap<u64, Weak<Compiled>>> = RefCell::default());
        IN_USE.with_borrow_mut(|in_use| {
            in_use.get(&revision).and_then(Weak::upgrade).unwrap_or_else(|| {
                let compiled = Rc::new(Self { revision, outcome: Program::compile(&text()) });
                in_use.retain(|_, other| other.strong_count() > 0);
                in_use.insert(revision, Rc::downgrade(&compiled));
                compiled
            })
        })
    }
}

fn handler(ast: &AST, name: &str) -> Result<Option<Handler>, Fault> {
    let named = ast.iter_fn_def().filter(|function| function.name == name);
    let Some(function) = named.min_by_key(|function| function.params.len()) else { return Ok(None) };
    let line = line_of(function.body.start_position());
    match function.params.len() {
        count @ ..=1 => Ok(Some(Handler { name: name.into(), takes_argument: count == 1, line })),
        _ => Err(Fault::new(line, format!("the game calls {name} with one value at most"))),
    }
}

impl Program {
    /// Reads a script and runs its top level.
    pub fn compile(source: &str) -> Result<Self, Fault> {
        let mut engine = sandbox::engine();
        let unreadable = |error| Fault::of_parsing(&error, source);

        sandbox::begin_turn();
        let as_written = engine.compile(source).map_err(unreadable)?;
        lint::check_calls(&engine, &as_written)?;

        let mut top_level = Scope::new();
        let ast = sandbox::with_inspections(&as_written);
        sandbox::begin_turn();
        let (declared, ran) = declaring::gather(|| engine.run_ast_with_scope(&mut top_level, &ast));
        ran.map_err(|error| Fault::of_running(*error, 1))?;

        // Now that the constants are known, any other name in a function is a mistake.
        let constants = top_level.iter().filter(|(_, is_constant, _)| *is_constant);
        let constants: HashMap<_, _> =
            constants.map(|(name, _, value)| (name.to_owned(), value.into_read_only())).collect();
        // By name alone: Rhai would put a constant's value in place of a parameter that has its name.
        let names: Scope<'_> = constants.keys().map(|name| (name.clone(), Dynamic::UNIT)).collect();
        engine.set_strict_variables(true);
        sandbox::begin_turn();
        let ast = sandbox::with_inspections(&engine.compile_with_scope(&names, source).map_err(unreadable)?);
        if !constants.is_empty() {
            #[allow(deprecated, reason = "Rhai marks it so only because it may change")]
            engine.on_var(move |name, local, context| {
                Ok((local == 0 && !context.scope().contains(name)).then(|| constants.get(name).cloned()).flatten())
            });
        }

        let named = |name: &str| handler(&as_written, name);
        let mut followers = HashMap::new();
        for function in
            as_written.iter_functions().filter(|function| ![ANY_MESSAGE, SHARED_MESSAGE].contains(&function.name))
        {
            if let Some(message) = function.name.strip_prefix(FOLLOWS) {
                followers.extend(named(function.name)?.map(|handler| (key_of(message), handler)));
            }
        }
        let actions = declared.schema.actions.iter().zip(&declared.action_lines).map(|(action, &line)| {
            let name = key_of(&action.name);
            named(&name)?.ok_or_else(|| Fault::new(line, format!("the action \"{}\" needs fn {name}()", action.name)))
        });
        Ok(Self {
            actions: actions.collect::<Result<_, _>>()?,
            declared,
            mentions: lint::mentions(&as_written),
            start: named("start")?,
            step: named("step")?,
            pressed: named("pressed")?,
            released: named("released")?,
            draw: named("draw")?,
            autoplay: named("autoplay")?,
            any_message: named(ANY_MESSAGE)?,
            shared_message: named(SHARED_MESSAGE)?,
            followers,
            runaways: RefCell::default(),
            engine,
            ast,
        })
    }

    /// Runs one entity's turn, unless several have already run away at this moment: a thousand endless loops would
    /// otherwise each take their time.
    pub fn guarded(&self, now: GameTime, turn: impl FnOnce() -> Result<(), Fault>) -> Result<(), Fault> {
        const MOST_RUNAWAYS: usize = 3;
        if let Some((moment, MOST_RUNAWAYS.., fault)) = &*self.runaways.borrow()
            && *moment == now
        {
            return Err(fault.clone());
        }
        sandbox::begin_turn();
        turn().inspect_err(|fault| {
            if fault.ran_away {
                let before =
                    self.runaways.take().filter(|(moment, ..)| *moment == now).map_or(0, |(_, count, _)| count);
                self.runaways.replace(Some((now, before + 1, fault.clone())));
            }
        })
    }

    /// For when a game may have been rewound to before they happened.
    pub fn forget_runaways(&self) {
        self.runaways.take();
    }

    /// Runs one function of a guarded turn, with a state as its `this`. The argument is made only if the function takes it.
    pub fn call(&self, handler: &Handler, this: &mut Dynamic, argument: impl FnOnce() -> Dynamic) -> Result<(), Fault> {
        let Self { engine, ast, .. } = self;
        let (options, scope) = (CallFnOptions::new().eval_ast(false).bind_this_ptr(this), &mut Scope::new());

        let result: Result<Dynamic, _> = match handler.takes_argument {
            true => engine.call_fn_with_options(options, scope, ast, &handler.name, [argument()]),
            false => engine.call_fn_with_options(options, scope, ast, &handler.name, ()),
        };
        result.map(drop).map_err(|error| Fault::of_running(*error, handler.line))
    }
}
