//! Made-up shows of level events, and the plain way to play them: each object scans the whole list in each frame. It is the
//! benchmark's baseline and the property test's oracle.

use std::fmt::Write;

use beatwright_level_events::{Ease, EventKind};
use beatwright_plugin::{Choice, Color, Transform, vec2};

/// The path of the table that [`scene`] plays.
pub const EVENTS: &str = "Tables/Show.table";
/// The colour that each of [`scene`]'s objects has by itself.
const OWN_COLOR: Color = Color::hex(0x406080);
const OWN_RADIUS: f64 = 0.25;

/// The text of a table of events, from each row's cells as TOML. The rows start on line 4, and are named by their keys.
pub fn table<'a>(rows: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let kinds = [("Beat", "number"), ("Target", "text"), ("Event", "text"), ("Value", "text"), ("Length", "number")];
    let columns = kinds.into_iter().chain([("Ease", "text")]);
    let columns: String = columns.map(|(name, kind)| format!("{{ name = {name:?}, type = {kind:?} }}, ")).collect();
    let rows: String =
        rows.into_iter().map(|(key, cells)| format!("  {{ _name = \"Event {key}\", {cells} }},\n")).collect();
    format!("format = 1\ncolumns = [{columns}]\nrows = [\n{rows}]\n")
}

/// The two IDs of the object at a position.
pub fn ids_of(object: usize) -> [(&'static str, u32); 2] {
    [("Star", object as u32 + 1), (["Left", "Right"][object % 2], object as u32 / 2 + 1)]
}

fn position_of(object: usize) -> [f64; 2] {
    [(object % 50) as f64 / 4.0 - 6.0, (object / 50) as f64 / 5.0 - 4.0]
}

/// Entities to add to a scene: so many squares with IDs, and one that plays [`EVENTS`].
pub fn scene(objects: usize) -> String {
    let mut text = "\n[entities.show.components.\"level_events.level_events\"]\ntable = \"Show\"\n".to_owned();
    for object in 0..objects {
        let (ids, position) = (ids_of(object).map(|(name, number)| format!("{name} {number}")), position_of(object));
        let entity = format!("entities.star{object}");
        writeln!(text, "[{entity}]\nposition = {position:?}\n[{entity}.components.\"level_events.id\"]")
            .expect("it is text");
        writeln!(text, "ids = {:?}\n[{entity}.components.\"basics.shape\"]", ids.join(", ")).expect("it is text");
        writeln!(text, "color = \"{OWN_COLOR}\"\ncorner_radius = {OWN_RADIUS}\nsize = [0.15, 0.15]")
            .expect("it is text");
    }
    text
}

/// An event in the list.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Names its row.
    pub key: usize,
    /// When it starts.
    pub beat: f64,
    name: String,
    numbers: (u32, u32),
    kind: EventKind,
    /// `None` is a reset.
    goal: Option<[f64; 3]>,
    length: f64,
    ease: Ease,
}

impl Listed {
    /// One in so many beats, for one of so many objects or, with the chance `wide`, for a range or a whole name.
    pub fn random(key: usize, objects: usize, beats: u32, wide: f64, random: &mut fastrand::Rng) -> Self {
        use EventKind::{Color, Despawn, Fade, Freeze, Move, Rotate, Scale, Set, Spawn, Unfreeze};
        let kinds = [Color, Color, Fade, Move, Move, Rotate, Scale, Set, Freeze, Unfreeze, Spawn, Despawn];
        let kind = kinds[random.usize(..kinds.len())];
        let (name, number) = ids_of(random.usize(..objects))[random.usize(..2)];
        let numbers = match (random.f64() < wide, random.u8(..8)) {
            (false, _) => (number, number),
            (true, 0) => (0, u32::MAX),
            (true, _) => (number, number + random.u32(1..40)),
        };
        let goal = [(); 3].map(|()| match kind {
            Color => random.u8(..).into(),
            Fade | Set => f64::from(random.u8(..=8)) / 8.0,
            Rotate => f64::from(random.i32(-360..360)),
            _ => f64::from(random.i32(-8..=8)) / 4.0,
        });
        let (beat, length) =
            (f64::from(random.u32(..beats * 4)) / 4.0, f64::from(random.u32(..12).saturating_sub(3)) / 2.0);
        // A colour that overshoots is cut off at a point that depends on how it is blended.
        let overshoots =
            |ease: &Ease| kind == Color && ["Back", "Elastic"].iter().any(|name| ease.name().contains(name));
        let ease =
            Some(Ease::ALL[random.usize(..Ease::ALL.len())]).filter(|ease| !overshoots(ease)).unwrap_or_default();
        Self { key, beat, name: name.into(), numbers, kind, goal: (random.u8(..8) > 0).then_some(goal), length, ease }
    }

    /// Has it be over by beat 0 if it is in the first half of so many beats, and else come after them all.
    pub fn leave_idle(&mut self, beats: f64) {
        (self.beat, self.length) = if self.beat < beats / 2.0 { (0.0, 0.0) } else { (self.beat + beats, self.length) };
    }

    /// Events on beat 0, with keys from the one given, that give an object one look whatever came before them.
    pub fn settling(key: usize, object: usize) -> impl Iterator<Item = Self> {
        use EventKind::{Color, Fade, Move, Rotate, Scale, Set, Spawn, Unfreeze};
        let (name, number) = ids_of(object)[0];
        [Color, Fade, Move, Rotate, Scale, Set, Spawn, Unfreeze].into_iter().zip(key..).map(move |(kind, key)| {
            let (numbers, goal) = ((number, number), Some([0.5; 3]));
            Self { key, beat: 0.0, name: name.into(), numbers, kind, goal, length: 0.0, ease: Ease::Linear }
        })
    }

    /// Its row's cells, as TOML.
    pub fn cells(&self) -> String {
        let Self { beat, name, length, .. } = self;
        let target = match self.numbers {
            (0, _) => format!("{name} *"),
            (first, last) if first == last => format!("{name} {first}"),
            (first, last) => format!("{name} {first}-{last}"),
        };
        let value = match (self.kind, self.goal) {
            (kind, _) if kind.example().is_empty() => String::new(),
            (_, None) => "reset".into(),
            (EventKind::Color, Some(goal)) => format!("#{}", goal.map(|part| format!("{:02x}", part as u8)).concat()),
            (EventKind::Move | EventKind::Scale, Some([x, y, _])) => format!("{x}, {y}"),
            (_, Some([number, ..])) => number.to_string(),
        };
        let value = if self.kind == EventKind::Set { format!("Shape.Corner Radius = {value}") } else { value };
        let (kind, ease) = (self.kind.name(), self.ease.name());
        format!(
            "Beat = {beat}, Target = {target:?}, Event = {kind:?}, Value = {value:?}, Length = {length}, Ease = {ease:?}"
        )
    }
}

/// The text of a table of them.
pub fn table_of(events: &[Listed]) -> String {
    let cells: Vec<_> = events.iter().map(Listed::cells).collect();
    table(events.iter().zip(&cells).map(|(event, cells)| (event.key, cells.as_str())))
}

/// How an object is drawn.
#[derive(Debug)]
pub struct Look {
    /// Places it in the world.
    pub transform: Transform,
    /// Red, green and blue, from 0 to 255.
    pub color: [f64; 3],
    /// From 0 to 1.
    pub opacity: f64,
    /// Its Corner Radius setting.
    pub radius: f64,
}

/// The value that some events, in order, give on a beat.
fn played(events: &[&Listed], beat: f64, first: [f64; 3], goal: &impl Fn(&Listed) -> [f64; 3]) -> [f64; 3] {
    let Some(last) = events.iter().rposition(|event| event.beat <= beat) else { return first };
    let event = events[last];
    if beat >= event.beat + event.length {
        return goal(event);
    }
    let (from, to) = (played(&events[..last], event.beat, first, goal), goal(event));
    let share = f64::from(event.ease.at(((beat - event.beat) / event.length) as f32));
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

/// Works one object's look out from the whole list.
pub fn scan(events: &[Listed], object: usize, beat: f64) -> Look {
    let ids = ids_of(object);
    let is_aimed_at = |event: &&Listed| {
        ids.iter().any(|&(name, number)| event.name == name && (event.numbers.0..=event.numbers.1).contains(&number))
    };
    let mut own: Vec<_> = events.iter().filter(is_aimed_at).collect();
    own.sort_by(|one, other| one.beat.total_cmp(&other.beat));
    let of = |kinds: &[EventKind]| Vec::from_iter(own.iter().copied().filter(|event| kinds.contains(&event.kind)));
    let value = |kind, beat, own: [f64; 3]| played(&of(&[kind]), beat, own, &|event| event.goal.unwrap_or(own));

    let halt =
        |event: &Listed| if event.kind == EventKind::Freeze { [1.0, event.beat + event.length, 0.0] } else { [0.0; 3] };
    let [stillness, held, _] = played(&of(&[EventKind::Freeze, EventKind::Unfreeze]), beat, [0.0; 3], &halt);
    let posed_at = beat * (1.0 - stillness) + held;
    let ([x, y, _], [own_x, own_y]) = (value(EventKind::Move, posed_at, [0.0; 3]), position_of(object));
    let ([degrees, ..], [width, height, _]) =
        (value(EventKind::Rotate, posed_at, [0.0; 3]), value(EventKind::Scale, posed_at, [1.0; 3]));

    let (comings, is_there) =
        (of(&[EventKind::Spawn, EventKind::Despawn]), |event: &Listed| event.kind == EventKind::Spawn);
    let at_first = [f64::from(!comings.first().is_some_and(|event| is_there(event))); 3];
    let [presence, ..] = played(&comings, beat, at_first, &|event| [f64::from(is_there(event)); 3]);
    Look {
        transform: Transform::new(
            vec2((own_x + x) as f32, (own_y + y) as f32),
            degrees as f32,
            vec2(width as f32, height as f32),
        ),
        color: value(EventKind::Color, beat, std::array::from_fn(|part| OWN_COLOR.0[part].into())),
        opacity: value(EventKind::Fade, beat, [1.0; 3])[0].clamp(0.0, 1.0) * presence.clamp(0.0, 1.0),
        radius: value(EventKind::Set, beat, [OWN_RADIUS; 3])[0].max(0.0),
    }
}
