//! Importing and exporting other games' charts.

mod exporting;
mod filing;
mod importing;
mod listing;

use beatwright_chart::counted;
use beatwright_formats::Remarks;
pub use beatwright_formats::{Format, Neighbors, is_guitar_song};

pub use importing::{ChartImport, Imported};

use crate::{Commands, Workspace};

impl Workspace {
    /// Lists what was left out of a file in Output, and sums up in the panel.
    fn report_exchange(&mut self, file: &str, done: String, remarks: &Remarks) {
        remarks.list().for_each(|remark| self.output.warn(remark.in_file(file)));
        self.output.tell(format!("{done}."));
        self.chart.message = match remarks.list().count() {
            0 => done,
            count => format!("{done}. Output has {} on it.", counted(count, "remark")),
        };
    }
}

pub(super) fn add_commands(commands: &mut Commands) {
    importing::add_commands(commands);
    exporting::add_commands(commands);
}
