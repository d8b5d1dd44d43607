//! Asking before code is let in or files are deleted. Unlike a command's question, the answer is no call, so only
//! somebody at the window can give it.

use beatwright_platform::plugins::bundle::{Bundle, Label};
use beatwright_runtime::catalog::{Change, Form, Found, Origin, read_version};
use beatwright_session::Session;
use beatwright_ui::{Answer, Dialog, colors, dropdown, sizes, theme};
use eframe::egui::{Context, Frame, RichText, ScrollArea, Ui};

const POWER: &str = "A plugin is a program: it can do anything that you can on this computer.";
const PLACES: [&str; 2] = ["For you, in every project", "Into this project, for the whole team"];

pub struct Consent {
    pub change: Change,
    /// What the bundle to be installed says of itself.
    label: Label,
}

impl Consent {
    /// Refuses at once what could not be done anyway.
    pub fn to(change: Change, session: &Session) -> Result<Self, String> {
        let label = match &change {
            Change::Install { into_project: true, .. } if session.workspace().is_none() => {
                Err("no project is open".into())
            }
            Change::Install { bundle, .. } => Bundle::open(bundle.as_ref())
                .map(|bundle| bundle.label)
                .map_err(|cause| format!("{bundle} is not installed: {cause}")),
            _ => Ok(Label::default()),
        }?;
        // An update goes where the plugin is.
        let change = match change {
            Change::Install { bundle, into_project } => {
                Change::Install { bundle, into_project: into_project || installed(session, &label, true).is_some() }
            }
            other => other,
        };
        Ok(Self { change, label })
    }

    pub fn show(&mut self, context: &Context, session: &Session) -> Option<Answer> {
        let ask = |title: &str, verb, body: &mut dyn FnMut(&mut Ui)| {
            Dialog::new(title, verb).destructive().show(context, body)
        };
        let found = |place: &str| session.registry().find_found(place).ok();
        match &mut self.change {
            Change::Trust(places) => ask("Trust this project's plugins?", "Trust and run them", &mut |ui| {
                ui.label(format!("{POWER} Trust these only if you trust whoever made the project."));
                ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                    places.iter().filter_map(|place| found(place)).for_each(|found| card_of(ui, found));
                });
                small(
                    ui,
                    "If you cancel, the project opens without them and keeps all their data. The Plugins panel asks again.",
                );
            }),
            Change::Remove(place) => ask("Remove this plugin?", "Remove", &mut |ui| {
                found(place).into_iter().for_each(|found| card_of(ui, found));
                ui.label(
                    "Its folder is deleted. Scenes keep its components' settings, for when it is installed again.",
                );
            }),
            Change::Link(path) => ask("Link this plugin to the project?", "Link and run it", &mut |ui| {
                card(ui, &beatwright_platform::libraries::name_of(path.as_ref()), path);
                ui.label(format!("{POWER} Its newest build runs whenever you open this project."));
                small(ui, "The link is kept on this computer, not in the project.");
            }),
            Change::Install { bundle, into_project } => {
                let Label { name, version, license, .. } = &self.label;
                let old = installed(session, &self.label, *into_project);
                let verb = match old.map(|old| read_version(version).cmp(&read_version(&old.version))) {
                    None => "Install",
                    Some(std::cmp::Ordering::Greater) => "Update",
                    Some(std::cmp::Ordering::Equal) => "Install again",
                    Some(std::cmp::Ordering::Less) => "Install the older version",
                };
                ask("Install this plugin?", verb, &mut |ui| {
                    let license = if license.is_empty() { String::new() } else { format!("\nLicence: {license}") };
                    card(ui, &format!("{name} {version}"), &format!("{bundle}{license}"));
                    ui.label(format!("{POWER} Install it only if you trust whoever made it."));
                    if session.workspace().is_some() {
                        let chosen = dropdown(ui, "Where to install it", PLACES[usize::from(*into_project)], &PLACES);
                        *into_project = chosen.map_or(*into_project, |index| index == 1);
                    }
                    old.into_iter()
                        .for_each(|old| small(ui, &format!("It takes the place of version {}.", old.version)));
                })
            }
            _ => Some(Answer::Cancel),
        }
    }
}

fn installed<'a>(session: &'a Session, label: &Label, in_project: bool) -> Option<&'a Found> {
    let origin = if in_project { Origin::Project } else { Origin::User };
    session
        .registry()
        .found()
        .iter()
        .find(|found| (found.origin, found.form, &found.id) == (origin, Form::Bundle, &label.id))
}

fn card_of(ui: &mut Ui, found: &Found) {
    card(ui, &format!("{} {}", found.name, found.version), &found.place);
}

fn card(ui: &mut Ui, title: &str, detail: &str) {
    Frame::new().fill(colors::RAISED).corner_radius(sizes::RADIUS).inner_margin(sizes::PADDING).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = sizes::GAP;
        ui.label(RichText::new(title).font(theme::bold(13.0)).color(colors::TEXT_STRONG));
        small(ui, detail);
    });
}

fn small(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::SMALL).color(colors::TEXT_WEAK));
}
