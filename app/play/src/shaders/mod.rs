//! What is put around a project's own fragment shaders, and what a driver says of them.

use beatwright_project::Problem;
use beatwright_render::Shaded;
use epaint::Vec2;

/// What stands in for a shader that has never compiled.
pub const PLAIN: &str = "vec4 effect(vec2 place) { return image(place); }";

/// The vertex and the fragment shader that paint with an effect. `version` is their first line, with its end.
pub fn stages(version: &str, effect: &str) -> [String; 2] {
    // Drivers disagree on what `#line` means, so all that is around the effect is put on one line.
    let around: String = include_str!("around.frag").lines().flat_map(|line| line.split("//").next()).collect();
    let effect = effect.trim_start_matches('\u{feff}');
    [format!("{version}{}", include_str!("corners.vert")), format!("{version}{around}\n{effect}\n")]
}

/// Each uniform's name, how many floats its type has, and those. `window` is the size of the whole window, in points.
pub fn uniforms(shaded: &Shaded, window: Vec2) -> [(&'static str, u32, Vec<f32>); 6] {
    let corners = shaded.corners.map(|corner| [2.0 * corner.x / window.x - 1.0, 1.0 - 2.0 * corner.y / window.y]);
    [
        ("bw_corners", 2, corners.concat()),
        ("bw_region", 4, shaded.region.map(<[f32; 2]>::from).concat()),
        ("bw_tint", 4, shaded.tint.to_normalized_gamma_f32().into()),
        ("pixel", 2, shaded.pixel.to_array().into()),
        ("values", 4, shaded.values.into()),
        ("time", 1, vec![shaded.time]),
    ]
}

/// The version, and all that is around the effect, take a line each.
const LINES_BEFORE: usize = 2;

/// The first error in a driver's log. Drivers begin a line of their log with `0:LINE` or `0(LINE)`, perhaps after a word.
pub fn problem_in(path: &str, log: &str) -> Problem {
    let mut lines = log.lines();
    let said = lines.clone().find(|line| line.to_lowercase().contains("error")).or(lines.next()).unwrap_or_default();
    let place = said.split_once("0:").or_else(|| said.split_once("0(")).map_or("", |(_, rest)| rest);
    let line = place.split(|letter: char| !letter.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
    let cause = line.and_then(|_: usize| place.split_once(": ")).map_or(said, |(_, cause)| cause);
    let cause = cause.trim().trim_start_matches("error: ");
    let line = line.unwrap_or(0).saturating_sub(LINES_BEFORE).max(1);
    Problem::error(path, line, format!("the shader cannot be compiled: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_maker_s_log_gives_the_line_in_the_user_s_file_and_the_cause() {
        for (log, line, cause) in [
            ("0:4(2): warning: unused\n0:12(9): error: `tiem' undeclared", 10, "`tiem' undeclared"),
            ("0(20) : error C1503: undefined variable", 18, "error C1503: undefined variable"),
            ("ERROR: 0:7: 'tiem' : undeclared identifier", 5, "'tiem' : undeclared identifier"),
            ("error: unresolved reference to function `effect'", 1, "unresolved reference to function `effect'"),
        ] {
            let problem = problem_in("A.frag", log);
            assert_eq!((problem.line, problem.text), (line, format!("the shader cannot be compiled: {cause}")));
        }
    }
}
