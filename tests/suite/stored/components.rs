//! Scenes name components, settings and options, and leave out what has its default. So all of those are format too.

use std::fmt::Write;

use beatwright_plugin::{ComponentInfo, FieldInfo};
use beatwright_runtime::ENTITY_INFO;
use beatwright_tests::program::plugins;

use super::*;

const LIST: &str = "components.txt";

/// What a scene of the component's present version may rely on, by its present names or by former ones.
fn facts(info: &ComponentInfo, with_former: bool) -> Vec<String> {
    let mut facts = Vec::new();
    for FieldInfo { key, formerly, kind, list, default, unit, options, former_options, .. } in &info.settings {
        for key in formerly.iter().filter(|_| with_former).chain([key]) {
            let of = if *list { "list of " } else { "" };
            facts.push(format!("{key}: {of}{kind:?} = {:?} {unit}", default.to_string()).trim_end().into());
            let options = former_options.keys().filter(|_| with_former).chain(options);
            facts.extend(options.map(|option| format!("{key}: may be {option}")));
        }
    }
    facts.extend(info.outputs.iter().map(|output| format!("has the output {}", output.name)));
    facts.extend(info.actions.iter().map(|action| format!("has the action {}", action.name)));
    facts
}

#[test]
fn every_setting_output_and_action_of_version_1_is_there_with_its_default() {
    let registry = plugins();
    let kinds = registry.kinds().iter().map(|kind| (kind.key.as_str(), &kind.info));
    let kinds = Vec::from_iter(kinds.chain([("entity", &*ENTITY_INFO)]));
    if !fixture(LIST).exists() && std::env::var_os("BEATWRIGHT_REGENERATE").is_some() {
        let mut list = String::new();
        for (key, info) in &kinds {
            writeln!(list, "[{key} {}]\n{}", info.version, facts(info, false).join("\n")).unwrap();
        }
        std::fs::write(fixture(LIST), list).unwrap();
    }
    let (list, mut broken, mut count) = (format!("\n{}", text_of(LIST).replace("\r\n", "\n")), Vec::new(), 0);
    for (heading, lines) in list.split("\n[").skip(1).filter_map(|section| section.split_once(']')) {
        let (key, version) = heading.split_once(' ').unwrap();
        let was_it = |own: &str, former: &String| {
            *former == key || own.split('.').next().is_some_and(|plugin| format!("{plugin}.{former}") == key)
        };
        let kind =
            kinds.iter().find(|(own, info)| *own == key || info.formerly.iter().any(|former| was_it(own, former)));
        let Some((_, info)) = kind else { panic!("scenes have {key}, which is gone; give its successor a `formerly`") };
        // A later version's migration answers for its settings.
        let is_binding = |line: &&str| info.version.to_string() == version || line.starts_with("has the ");
        let (now, promised) = (facts(info, true), lines.lines().filter(|line| !line.is_empty()).filter(is_binding));
        for line in promised.inspect(|_| count += 1).filter(|line| now.iter().all(|fact| fact != line)) {
            broken.push(format!("{key}: {line}"));
        }
    }
    assert!(count > 1000, "only {count} lines were read");
    assert!(
        broken.is_empty(),
        "stored scenes rely on these, which have changed:\n{}\nDeclare `formerly`, or raise the version and migrate.",
        broken.join("\n")
    );
}
