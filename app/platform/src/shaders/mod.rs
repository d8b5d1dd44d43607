//! Painting images with a project's own fragment shaders, which the graphics driver compiles.
#![allow(unsafe_code, reason = "OpenGL is the platform's edge")]

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_project::Problem;
use beatwright_render::Shaded;
use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect, Shape, TextureId};
use eframe::egui_glow::{CallbackFn, Painter, ShaderVersion};
use eframe::glow::{self, HasContext};

/// What stands in for a shader that has never compiled.
const PLAIN: &str = "vec4 effect(vec2 place) { return image(place); }";

/// A version of a shader that the driver has refused.
pub struct Refused {
    /// Its text.
    pub source: Arc<String>,
    /// What the driver said.
    pub problem: Problem,
}

#[derive(Default)]
struct Compiled {
    /// The version that was last tried.
    source: Option<Arc<String>>,
    /// The last one that compiled.
    program: Option<glow::Program>,
}

#[derive(Default)]
struct Programs {
    by_path: HashMap<String, Compiled>,
    refused: Vec<Refused>,
}

/// One window's shaders.
#[derive(Clone, Default)]
pub struct Shaders(Arc<Mutex<Programs>>);

impl Shaders {
    fn programs(&self) -> MutexGuard<'_, Programs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What paints an image within `screen`.
    pub fn shape(&self, shaded: Shaded, texture: TextureId, screen: Rect) -> Shape {
        let shaders = self.clone();
        let callback = CallbackFn::new(move |place, painter| {
            if let Some(program) = shaders.programs().program_for(&shaded, painter.gl()) {
                paint(&shaded, program, texture, &place, painter);
            }
        });
        PaintCallback { rect: screen, callback: Arc::new(callback) }.into()
    }

    /// Those that have been refused since the last call.
    pub fn take_refused(&self) -> Vec<Refused> {
        std::mem::take(&mut self.programs().refused)
    }
}

impl Programs {
    fn program_for(&mut self, Shaded { path, source, .. }: &Shaded, gl: &glow::Context) -> Option<glow::Program> {
        let compiled = self.by_path.entry(path.clone()).or_default();
        if compiled.source.replace(Arc::clone(source)).is_none_or(|tried| !Arc::ptr_eq(&tried, source)) {
            match compile(source.trim_start_matches('\u{feff}'), gl) {
                // SAFETY: the program is this context's, and nothing else has it.
                Ok(new) => compiled.program.replace(new).into_iter().for_each(|old| unsafe { gl.delete_program(old) }),
                Err(log) => {
                    self.refused.push(Refused { source: Arc::clone(source), problem: problem_in(path, &log) });
                    compiled.program = compiled.program.or_else(|| compile(PLAIN, gl).ok());
                }
            }
        }
        compiled.program
    }
}

/// Gives the driver's log if it fails.
fn compile(effect: &str, gl: &glow::Context) -> Result<glow::Program, String> {
    let shading = ShaderVersion::get(gl);
    if !shading.is_new_shader_interface() {
        return Err("shaders need OpenGL 3.1 or OpenGL ES 3.0".into());
    }
    // Drivers disagree on what `#line` means, so all that is around the effect is put on one line.
    let around: String = include_str!("around.frag").lines().flat_map(|line| line.split("//").next()).collect();
    let version = shading.version_declaration();
    let stages = [
        (glow::VERTEX_SHADER, format!("{version}{}", include_str!("corners.vert"))),
        (glow::FRAGMENT_SHADER, format!("{version}{around}\n{effect}\n")),
    ];
    // SAFETY: the painter's context is current, and each object is used only between its making and its deletion.
    unsafe {
        let (program, mut log) = (gl.create_program()?, String::new());
        for (stage, text) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &text);
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            return Ok(program);
        }
        log += &gl.get_program_info_log(program);
        gl.delete_program(program);
        Err(log)
    }
}

/// The version, and all that is around the effect, take a line each.
const LINES_BEFORE: usize = 2;

/// Drivers begin a line of their log with `0:LINE` or `0(LINE)`, perhaps after a word.
fn problem_in(path: &str, log: &str) -> Problem {
    let mut lines = log.lines();
    let said = lines.clone().find(|line| line.to_lowercase().contains("error")).or(lines.next()).unwrap_or_default();
    let place = said.split_once("0:").or_else(|| said.split_once("0(")).map_or("", |(_, rest)| rest);
    let line = place.split(|letter: char| !letter.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
    let cause = line.and_then(|_: usize| place.split_once(": ")).map_or(said, |(_, cause)| cause);
    let cause = cause.trim().trim_start_matches("error: ");
    let line = line.unwrap_or(0).saturating_sub(LINES_BEFORE).max(1);
    Problem::error(path, line, format!("the shader cannot be compiled: {cause}"))
}

fn paint(shaded: &Shaded, program: glow::Program, texture: TextureId, place: &PaintCallbackInfo, painter: &Painter) {
    let (gl, [width, height]) = (painter.gl(), place.screen_size_px.map(|side| side as f32));
    let corners = shaded.corners.map(|corner| corner * place.pixels_per_point);
    let corners = corners.map(|corner| [2.0 * corner.x / width - 1.0, 1.0 - 2.0 * corner.y / height]);
    // SAFETY: the painter's context is current, the program and the texture are its own, and it restores its state.
    unsafe {
        let uniform = |name| gl.get_uniform_location(program, name);
        gl.viewport(0, 0, width as i32, height as i32);
        gl.use_program(Some(program));
        gl.bind_texture(glow::TEXTURE_2D, painter.texture(texture));
        gl.uniform_2_f32_slice(uniform("bw_corners").as_ref(), corners.as_flattened());
        gl.uniform_4_f32_slice(uniform("bw_region").as_ref(), shaded.region.map(<[f32; 2]>::from).as_flattened());
        gl.uniform_4_f32_slice(uniform("bw_tint").as_ref(), &shaded.tint.to_normalized_gamma_f32());
        gl.uniform_2_f32_slice(uniform("pixel").as_ref(), shaded.pixel.as_ref());
        gl.uniform_4_f32_slice(uniform("values").as_ref(), &shaded.values);
        gl.uniform_1_f32(uniform("time").as_ref(), shaded.time);
        gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
    }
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
