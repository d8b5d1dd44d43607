//! Painting images with a project's own fragment shaders, which the graphics driver compiles.
#![allow(unsafe_code, reason = "OpenGL is the platform's edge")]

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_play::shaders::{PLAIN, problem_in, stages, uniforms};
use beatwright_project::Problem;
use beatwright_render::Shaded;
use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect, Shape, TextureId, vec2};
use eframe::egui_glow::{CallbackFn, Painter, ShaderVersion};
use eframe::glow::{self, HasContext};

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
            match compile(source, gl) {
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
    let stages =
        [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(stages(shading.version_declaration(), effect));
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

fn paint(shaded: &Shaded, program: glow::Program, texture: TextureId, place: &PaintCallbackInfo, painter: &Painter) {
    let (gl, [width, height]) = (painter.gl(), place.screen_size_px);
    // SAFETY: the painter's context is current, the program and the texture are its own, and it restores its state.
    unsafe {
        gl.viewport(0, 0, width as i32, height as i32);
        gl.use_program(Some(program));
        gl.bind_texture(glow::TEXTURE_2D, painter.texture(texture));
        for (name, size, values) in uniforms(shaded, vec2(width as f32, height as f32) / place.pixels_per_point) {
            let uniform = gl.get_uniform_location(program, name);
            match size {
                1 => gl.uniform_1_f32_slice(uniform.as_ref(), &values),
                2 => gl.uniform_2_f32_slice(uniform.as_ref(), &values),
                _ => gl.uniform_4_f32_slice(uniform.as_ref(), &values),
            }
        }
        gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
    }
}
