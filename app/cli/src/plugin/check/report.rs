//! The report, printed line by line so that a crash loses none of it.

use std::process::ExitCode;

use beatwright_project::Problem;

use crate::commands::print;

#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
}

/// A check's lines: its verdict and its title, then whatever is wrong.
pub fn entry(title: &str, faults: &[String]) -> String {
    let lines: String = faults.iter().flat_map(|fault| fault.lines()).map(|line| format!("        {line}\n")).collect();
    format!("{}  {title}\n{lines}", if faults.is_empty() { "ok  " } else { "FAIL" })
}

impl Report {
    pub fn add(&mut self, title: &str, faults: impl IntoIterator<Item = String>) -> Result<(), Problem> {
        let faults = Vec::from_iter(faults);
        *if faults.is_empty() { &mut self.passed } else { &mut self.failed } += 1;
        print(&entry(title, &faults))
    }

    pub fn finish(self) -> Result<ExitCode, Problem> {
        print(&format!("\n{} passed, {} failed.\n", self.passed, self.failed))?;
        Ok(if self.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
