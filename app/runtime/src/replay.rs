//! Replay files.

use beatwright_project::Problem;
use serde::{Deserialize, Serialize};

use crate::facts::Fact;
use crate::game::StepRecord;

const FORMAT: u32 = 1;

/// A whole play: everything that came from outside the game, step by step. It holds the scene, the tables and the
/// settings as they were read, so it comes out the same whatever has become of them since.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) scene: String,
    pub(crate) steps: Vec<StepRecord>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    scene: String,
    #[serde(default)]
    steps: usize,
}

impl Replay {
    /// What a replay's file name ends in.
    pub const EXTENSION: &str = "replay";

    pub(crate) fn new(scene: String, steps: Vec<StepRecord>) -> Self {
        Self { scene, steps }
    }

    /// The file's text: JSON, with a line for the header and one for each step.
    pub fn to_text(&self) -> String {
        fn line(data: &impl Serialize) -> String {
            serde_json::to_string(data).expect("a record is plain data") + "\n"
        }
        let header = Header { format: FORMAT, scene: self.scene.clone(), steps: self.steps.len() };
        [line(&header)].into_iter().chain(self.steps.iter().map(line)).collect()
    }

    /// Reads a file's text.
    pub fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        let mut lines =
            text.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let header = lines.next().and_then(|(line, _)| serde_json::from_str::<Header>(line).ok());
        let header = header.ok_or_else(|| Problem::error(path, 1, "this is not a Beatwright replay"))?;
        if header.format != FORMAT {
            let cause = format!("this replay is format {}, and this Beatwright reads format {FORMAT}", header.format);
            return Err(Problem::error(path, 1, cause));
        }
        let step = |(line, number)| {
            read_step(line).map_err(|cause| Problem::error(path, number, format!("this step is damaged: {cause}")))
        };
        let steps: Vec<_> = lines.map(step).collect::<Result<_, _>>()?;
        if steps.len() != header.steps || steps.is_empty() {
            let cause = format!("the replay is not whole: it has {} of its {} steps", steps.len(), header.steps);
            return Err(Problem::error(path, steps.len() + 1, cause));
        }
        Ok(Self { scene: header.scene, steps })
    }
}

fn read_step(line: &str) -> Result<StepRecord, String> {
    let step: StepRecord = serde_json::from_str(line).map_err(|error| error.to_string())?;
    for (_, fact) in step.asked.iter().chain(step.changes.iter().flatten()) {
        if let Fact::Scene(scene) = fact
            && let Some((_, orphan)) = (0..).zip(&scene.entities).find(|(index, entity)| entity.parent >= Some(*index))
        {
            return Err(format!("the entity \"{}\" does not come after its parent", orphan.name));
        }
    }
    Ok(step)
}
