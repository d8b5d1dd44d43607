//! Tables of events that nothing plays, which a slip in a file's name would otherwise switch off in silence.

use beatwright_plugin::editor::{Checked, Outcome};

use beatwright_plugin::table_name;

use crate::level_events::SUFFIX;
use crate::reading::plain;
use crate::{BEAT, EVENT};

pub fn check(file: &Checked<'_>) -> Outcome {
    let name = plain(table_name(file.path));
    if !name.contains(&plain(EVENT)) {
        return Ok(());
    }
    let chart = name.strip_suffix(&plain(SUFFIX));
    let has_its_chart = file.files("table").iter().any(|other| Some(&*plain(table_name(other))) == chart);
    // A script may pick the table too.
    let mut users = ["scene", "prefab", "rhai"].into_iter().flat_map(|extension| file.files(extension));
    if has_its_chart || users.any(|user| file.text(&user).is_ok_and(|text| plain(&text).contains(&name))) {
        return Ok(());
    }
    let columns = file.table(file.path).map(|table| table.columns).unwrap_or_default();
    if [BEAT, EVENT].iter().all(|wanted| columns.iter().any(|column| plain(&column.name) == plain(wanted))) {
        let advice =
            format!("name it like its chart with \"{SUFFIX}\" after that, or pick it as a Level Events' Table");
        file.warning(0, format!("nothing plays these events; {advice}"));
    }
    Ok(())
}
