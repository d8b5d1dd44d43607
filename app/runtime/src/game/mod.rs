//! The running game. It knows only its own time: [`crate::Playback`] ties that to a device.

mod calls;
mod drawing;
mod history;
mod host;
mod inspecting;
mod names;
mod networking;
mod populating;
mod probing;
mod scenes;
mod scrubbing;
mod shared;
mod snapshot;
mod stepping;
mod translating;

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::Instance;
use beatwright_plugin::{ComponentInfo, EntityId, FieldInfo, Music, STEPS_PER_SECOND, Severity, Times, Value};
use beatwright_project::{Problem, Project, SaveData, Scene};
use beatwright_time::{GameTime, Micros};

pub(crate) use history::StepRecord;
pub use inspecting::Influence;
pub use probing::ComponentState;
pub use stepping::StepInput;

use crate::sound::{Order, Sounding};
use crate::world::{Remark, handle};
use crate::{Log, Outside, Registry, Script, Setup};
use history::History;
use shared::Shared;

/// The moment of a step. The first is step 0, at time 0.
pub fn time_of_step(step: usize) -> GameTime {
    GameTime(Micros::from_frames(step as i64, STEPS_PER_SECOND))
}

/// A scene, running or waiting to.
pub struct Game {
    /// Whether components plan their own presses.
    pub autoplay: bool,
    /// Scripted input.
    pub script: Script,
    /// The plugins' side of each of the world's parts.
    instances: Vec<Option<Instance>>,
    shared: Shared,
    history: History,
    /// The revision of the outside that the shelf was last compared with.
    seen: Option<(u64, u64)>,
}

impl Game {
    /// A game that has not taken its first step.
    pub fn new(registry: Rc<Registry>, setup: Setup) -> Self {
        let shared = Shared::new(registry, setup);
        Self {
            autoplay: false,
            script: Script::default(),
            instances: Vec::new(),
            shared,
            history: History::default(),
            seen: None,
        }
    }

    /// A scene that is prepared and can be drawn, but will not step. [`Self::follow`] keeps it up to date.
    pub fn preview(registry: Rc<Registry>, setup: Setup, outside: &mut Outside<'_>) -> Self {
        Self::new(registry, setup).previewed(outside)
    }

    /// A [`Self::preview`] to look at once and drop. It does its components' jobs itself, since none would outlast it.
    pub fn glimpse(registry: Rc<Registry>, setup: Setup, outside: &mut Outside<'_>) -> Self {
        let mut game = Self::new(registry, setup);
        game.shared.jobs.are_done_at_once = true;
        game.previewed(outside)
    }

    fn previewed(mut self, outside: &mut Outside<'_>) -> Self {
        (self.shared.state.times.previewing, self.shared.is_silent) = (true, true);
        self.follow(outside);
        self
    }

    /// A preview of this game which, once it follows the outside, starts loading all that the game will need.
    pub(crate) fn rehearsal(&self) -> Self {
        let mut game = Self::new(Rc::clone(self.registry()), self.setup().clone());
        game.shared.state.times.previewing = true;
        game
    }

    /// Takes over what a rehearsal's jobs have found, so that they need not be done again.
    pub(crate) fn take_jobs_of(&mut self, rehearsal: Self) {
        self.shared.jobs = rehearsal.shared.jobs;
    }

    /// What it was made with.
    pub fn setup(&self) -> &Setup {
        &self.shared.setup
    }

    /// The plugins that it runs on.
    pub fn registry(&self) -> &Rc<Registry> {
        &self.shared.registry
    }

    /// The scene that it is in, as the game has it.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.shared.world.blueprint.scene
    }

    /// Whether a component ended the game in its last step.
    pub fn has_quit(&self) -> bool {
        self.shared.state.has_quit
    }

    /// Every entity with its name, spawned ones included. Each is followed by those under it.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &str)> {
        let world = &self.shared.world;
        (0..world.nodes.len()).map(|node| (world.nodes[node].standing.entity, world.authored(node).name.as_str()))
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> usize {
        self.shared.state.steps
    }

    /// The times of its last step.
    pub fn times(&self) -> &Times {
        &self.shared.state.times
    }

    /// The music's timeline.
    pub fn music(&self) -> Music {
        self.shared.state.sounds.music
    }

    /// What has happened so far.
    pub fn log(&self) -> &Log {
        &self.shared.log
    }

    /// An entity's name.
    pub fn name_of(&self, entity: EntityId) -> Option<&str> {
        self.shared.world.position(entity).map(|position| self.shared.world.authored(position).name.as_str())
    }

    /// The outputs of the entity with this id, each with its component's key.
    pub fn outputs(&self, entity: &str) -> impl Iterator<Item = (&str, &FieldInfo, &Value)> {
        self.outputs_of(handle(entity))
    }

    /// As [`Self::outputs`], for one of [`Self::entities`].
    pub fn outputs_of(&self, entity: EntityId) -> impl Iterator<Item = (&str, &FieldInfo, &Value)> {
        let Shared { world, registry, .. } = &self.shared;
        let parts = world.node(entity).into_iter().flat_map(|node| &node.parts);
        parts.map(|&part| &world.parts[part]).flat_map(|part| {
            part.all_outputs(registry).map(|(field, value)| (registry.kinds()[part.kind].key.as_str(), field, value))
        })
    }

    /// What a setting of the entity with this id comes to, with its formulas worked out. The component and the setting go
    /// by their keys, and an empty component is the entity's Transform.
    pub fn setting(&self, entity: &str, component: &str, setting: &str) -> Option<&Value> {
        let Shared { world, registry, .. } = &self.shared;
        let position = |info: &ComponentInfo| info.settings.iter().position(|field| field.key == setting);
        if component.is_empty() {
            let design = &world.blueprint.designs[world.blueprint.position(handle(entity))?];
            return design.settings.get(position(&crate::ENTITY_INFO)?);
        }
        let part = &world.parts[world.part(handle(entity), registry.position(component).ok()?)?];
        part.setting(position(part.info(registry))?, true)
    }

    /// The texts that a component of the entity with this id suggests for a setting. Both go by their keys.
    pub fn offers(&self, entity: &str, component: &str, setting: &str) -> &[String] {
        let Shared { world, registry, .. } = &self.shared;
        let part = registry.position(component).ok().and_then(|kind| world.part(handle(entity), kind));
        let offered = part.and_then(|part| world.parts[part].offers.iter().rfind(|(key, _)| key == setting));
        offered.map_or(&[], |(_, options)| options)
    }

    /// The charts that its components play, each with the entity's id and the kind of component.
    pub fn timelines(&self) -> impl Iterator<Item = (&str, &crate::Kind, &beatwright_plugin::Timeline)> {
        let Shared { world, registry, .. } = &self.shared;
        let kinds = registry.kinds().iter().enumerate().filter(|(_, kind)| kind.info.timeline.is_some());
        kinds.flat_map(|(kind, _)| &world.parts[world.parts_of_kind(kind)]).filter_map(|part| {
            Some((world.authored(part.node).id.as_str(), &registry.kinds()[part.kind], part.timeline.as_deref()?))
        })
    }

    /// What every component says of the timeline, whether or not it plays a chart: the lanes that it adds.
    pub fn added_lanes(&self) -> impl Iterator<Item = &beatwright_plugin::Timeline> {
        self.shared.world.parts.iter().filter_map(|part| part.timeline.as_deref())
    }

    /// One output of the entity with this id or name.
    pub fn output(&self, entity: &str, name: &str) -> Option<&Value> {
        let Shared { world, registry, .. } = &self.shared;
        let named = || world.node(self.entities().find(|(_, name)| *name == entity)?.0);
        world.output(world.node(handle(entity)).or_else(named)?, name, registry)
    }

    /// Everything that is wrong with, or worth knowing about, the scene's entities and components.
    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        let Shared { world, incidents, .. } = &self.shared;
        world.blueprint.remarks.iter().chain(world.parts.iter().flat_map(|part| &part.remarks)).chain(incidents)
    }

    /// Those that are about what went wrong during play.
    pub fn incidents(&self) -> impl Iterator<Item = &Remark> {
        self.shared.incidents.iter()
    }

    /// Rises whenever [`Self::remarks`] may have changed.
    pub fn remarks_revision(&self) -> u64 {
        self.shared.remarks_revision
    }

    /// The remarks that are warnings or errors.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.remarks().map(|remark| &remark.problem).filter(|problem| problem.severity > Severity::NOTE)
    }

    /// Those, after whatever is wrong with its plugins, its project and its save data.
    pub fn all_problems(&self, project: &Project, saves: &SaveData) -> impl Iterator<Item = Problem> {
        let outside = project.problems().into_iter().chain(saves.problems());
        let needs = self.registry().unmet_needs(&project.manifest());
        self.registry().problems().iter().cloned().chain(needs).chain(outside).chain(self.problems().cloned())
    }

    pub(crate) fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.shared.orders)
    }

    pub(crate) fn sounds(&self) -> &crate::sound::Sounds {
        &self.shared.state.sounds
    }

    pub(crate) fn sounding(&self) -> &[Sounding] {
        &self.shared.state.sounds.sounding
    }

    pub(crate) fn hands(&self) -> &crate::input::Hands {
        &self.shared.state.hands
    }
}
