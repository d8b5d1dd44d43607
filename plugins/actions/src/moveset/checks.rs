//! What is wrong between the records of a moveset.

use beatwright_plugin::Choice;

use super::{Elapsed, Move, Moveset};
use crate::data::{
    Cause, Conditions, Fault, Flight, Frames, Mode, Moment, Name, Named, Names, Occasion, Place, Trigger, Unit, listed,
};

/// Something outside the file that it names.
pub struct Mention {
    pub kind: Names,
    pub name: Name,
    pub place: Place,
}

/// One record that is being checked.
struct Subject<'a> {
    set: &'a Moveset,
    place: &'a Place,
    /// What messages call it.
    label: String,
    faults: Vec<Fault>,
    mentions: Vec<Mention>,
}

impl<'a> Subject<'a> {
    fn turn_to<T>(&mut self, action: &str, key: &str, member: &'a Named<T>) {
        let action = if action.is_empty() { String::new() } else { format!("{action}: ") };
        (self.place, self.label) = (&member.place, format!("{action}{key}.{}", member.name));
    }

    fn note(&mut self, is_error: bool, cause: Option<String>) {
        let fault = |cause| Fault { place: self.place.clone(), is_error, text: format!("{}: {cause}", self.label) };
        self.faults.extend(cause.map(fault));
    }

    fn mention(&mut self, kind: Names, name: &Name) {
        if !name.is_empty() {
            self.mentions.push(Mention { kind, name: name.clone(), place: self.place.clone() });
        }
    }

    fn needs(&mut self, key: &str, name: &str) {
        self.note(false, name.is_empty().then(|| format!("it does nothing until it has its {key}")));
    }

    fn conditions(&mut self, when: Conditions) {
        let never = |[one, other]: [String; 2]| format!("an actor is never both {one} and {other}");
        self.note(false, when.clash().map(|pair| never(pair.map(|each| each.name().to_lowercase()))));
    }

    fn frames(&mut self, action: &Move, Frames { first, last }: Frames) {
        let (beyond, count) = (last.filter(|_| first <= action.count).unwrap_or(first), action.count);
        if action.strip.is_some() && beyond > count {
            let advice = if first <= count { format!("; \"{first}-\" runs to the end") } else { String::new() };
            let sprite = Move::sprite_of(action);
            self.note(true, Some(format!("there is no frame {beyond}, since the sprite {sprite} has {count}{advice}")));
        }
    }

    fn flight(&mut self, action: &Move, frames: Frames, flight: &Flight) {
        self.frames(action, frames);
        self.note(true, self.set.unknown_sprite(&flight.sprite));
    }

    fn occasion(&mut self, action: &Move, occasion: &Occasion) {
        self.conditions(occasion.when);
        if occasion.on == Moment::Frame {
            self.frames(action, occasion.frames);
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        self.conditions(trigger.when);
        self.mention(Names::Input, &trigger.input);
        self.mention(Names::Input, &trigger.holding);
        match trigger.on {
            Cause::Message => self.needs("message", &trigger.message),
            cause if cause.is_input() => self.needs("input", &trigger.input),
            _ => {}
        }
    }

    fn pictures(&mut self) {
        let set = self.set;
        self.mention(Names::Image, &set.sheet.image);
        for sprite in &set.sprites {
            self.turn_to("", "sprites", sprite);
            self.mention(Names::Image, &sprite.image);
            let Some(strip) = set.strip(&sprite.name) else { continue };
            let (columns, rows) = strip.grid.into();
            let missing = strip.cells.iter().find(|&&cell| cell > columns * rows);
            self.note(true, missing.map(|cell| format!("there is no cell {cell} in a sheet of {columns} by {rows}")));
        }
    }

    fn spawns(&mut self, action: &'a Move) {
        for hitbox in &action.hitbox {
            self.turn_to(&action.name, "hitbox", hitbox);
            let frames = hitbox.spawn.frames;
            self.conditions(hitbox.spawn.when);
            self.frames(action, frames);
            let is_unseen = action.strip.is_some() && frames.first <= action.count && never_shows(action, frames);
            self.note(false, is_unseen.then(|| format!("it never appears: the action is too short to show {frames}")));
        }
        for hurtbox in &action.hurtbox {
            self.turn_to(&action.name, "hurtbox", hurtbox);
            self.frames(action, hurtbox.frames);
        }
        for projectile in &action.projectile {
            self.turn_to(&action.name, "projectile", projectile);
            self.conditions(projectile.spawn.when);
            self.flight(action, projectile.spawn.frames, &projectile.flight);
        }
        for particles in &action.particles {
            self.turn_to(&action.name, "particles", particles);
            self.conditions(particles.spawn.when);
            self.flight(action, particles.spawn.frames, &particles.flight);
        }
    }

    fn trimmings(&mut self, action: &'a Move) {
        for impulse in &action.impulse {
            self.turn_to(&action.name, "impulse", impulse);
            self.conditions(impulse.force.when);
        }
        for friction in &action.friction {
            self.turn_to(&action.name, "friction", friction);
            self.conditions(friction.force.when);
        }
        for sound in &action.sound {
            self.turn_to(&action.name, "sound", sound);
            self.needs("file", &sound.file);
            self.mention(Names::Sound, &sound.file);
            self.occasion(action, &sound.occasion);
        }
        for message in &action.message {
            self.turn_to(&action.name, "message", message);
            self.needs("send", &message.send);
            self.occasion(action, &message.occasion);
        }
        for effect in &action.effect {
            self.turn_to(&action.name, "effect", effect);
            self.mention(Names::Shader, &effect.shader);
            self.frames(action, effect.frames);
        }
    }

    fn ways_in_and_out(&mut self, action: &'a Move) {
        for start in &action.start {
            self.turn_to(&action.name, "start", start);
            self.trigger(start);
        }
        for each in &action.priority_override {
            self.turn_to(&action.name, "priority_override", each);
            self.note(true, self.set.unknown_action(&each.against));
            self.frames(action, each.frames);
        }
        for transition in &action.transition {
            self.turn_to(&action.name, "transition", transition);
            self.trigger(&transition.trigger);
            self.note(true, self.set.unknown_action(&transition.to));
            self.frames(action, transition.frames);
            let is_endless = transition.trigger.on == Cause::End && action.duration.given().is_none();
            self.note(false, is_endless.then(|| "the action has no duration, so it never ends".into()));
        }
    }
}

/// Whether no step of an action shows any of some frames. In beats, that depends on the tempo.
fn never_shows(action: &Move, frames: Frames) -> bool {
    let once = (action.animation.mode == Mode::Hold).then_some(action.round.amount + 1.0);
    let Some(steps) = action.duration.given().map(|duration| duration.amount).or(once) else { return false };
    let shown = |step| {
        let elapsed = Elapsed { frames: f64::from(step), beats: 0.0 };
        action.frame(action.tick(elapsed.share_of(action.round)))
    };
    let is_in_frames = action.round.unit == Unit::Frames && action.duration.unit == Unit::Frames;
    is_in_frames && !(0..steps.ceil() as u32).any(|step| frames.contains(shown(step)))
}

impl Moveset {
    pub(super) fn unknown_action(&self, name: &str) -> Option<String> {
        let is_unknown = !name.is_empty() && self.position(name).is_none();
        is_unknown.then(|| format!("there is no action \"{name}\"{}", listed(self.moves.iter().map(|each| &each.name))))
    }

    /// A file with no sprites at all is there for others to use, and its sprites are looked for in those.
    fn unknown_sprite(&self, name: &str) -> Option<String> {
        let is_unknown = !name.is_empty() && !self.sprites.is_empty() && self.strip(name).is_none();
        let names = self.sprites.iter().map(|each| &each.name);
        is_unknown.then(|| format!("there is no sprite \"{name}\"{}", listed(names)))
    }

    pub(super) fn check(&mut self) {
        let (place, label) = (&self.sheet.place, "sheet".into());
        let mut subject = Subject { set: self, place, label, faults: Vec::new(), mentions: Vec::new() };
        subject.pictures();
        for action in &self.moves {
            let place = if action.animation.place.line > 0 { &action.animation.place } else { &action.place };
            (subject.place, subject.label) = (place, action.name.to_string());
            subject.note(true, self.unknown_sprite(Move::sprite_of(action)));
            subject.spawns(action);
            subject.trimmings(action);
            subject.ways_in_and_out(action);
        }
        let Subject { faults, mentions, .. } = subject;
        self.faults.extend(faults);
        self.mentions = mentions;
    }
}
