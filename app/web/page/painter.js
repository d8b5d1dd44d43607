// Painting the module's meshes with WebGL 2. Colours are premultiplied, and blended as they are stored.

const MESH_VERTEX = `#version 300 es
uniform vec2 view;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_place;
layout(location = 2) in vec4 corner_tint;
out vec2 place;
out vec4 tint;
void main() {
  place = corner_place;
  tint = corner_tint;
  gl_Position = vec4((2.0 * position / view - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`;
const MESH_FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 place;
in vec4 tint;
out vec4 color;
void main() { color = tint * texture(image, place); }`;
/** A vertex is two pairs of floats and four bytes. */
const VERTEX_BYTES = 20;

export class Painter {
  #gl;
  #player;
  #canvas;
  /** @type {Map<number, WebGLTexture>} */
  #textures = new Map();
  /** The first paints meshes. @type {WebGLProgram[]} */
  #programs = [];
  /** @type {WebGLVertexArrayObject | null} */
  #meshLayout = null;

  /** @param {import("./player.js").Player} player @param {HTMLCanvasElement} canvas */
  constructor(player, canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("this browser has no WebGL 2, or has it switched off");
    this.#gl = gl;
    this.#player = player;
    this.#canvas = canvas;
    // Otherwise the context is never given back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.begin());
  }

  begin() {
    const gl = this.#gl;
    this.#textures.clear();
    this.#programs = [];
    const log = this.#compile(MESH_VERTEX, MESH_FRAGMENT);
    if (log !== undefined) throw new Error(log);
    this.#meshLayout = gl.createVertexArray();
    gl.bindVertexArray(this.#meshLayout);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#player.exports.web_screen(gl.getParameter(gl.MAX_TEXTURE_SIZE));
  }

  /** Adds a program, or gives the driver's log. @param {string} vertex @param {string} fragment */
  #compile(vertex, fragment) {
    const gl = this.#gl;
    const program = gl.createProgram();
    let log = "";
    for (const [index, source] of [vertex, fragment].entries()) {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return "the graphics context is lost";
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return log + gl.getProgramInfoLog(program);
    this.#programs.push(program);
  }

  /** @param {number} texture */
  #bind(texture) {
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.#textures.get(texture) ?? null);
  }

  /** @type {import("./player.js").Imports} */
  imports = {
    make_texture: (texture, width, height, isPixelated, pixels) => {
      const gl = this.#gl;
      if (!this.#textures.has(texture)) this.#textures.set(texture, gl.createTexture());
      this.#bind(texture);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
        gl.texParameteri(gl.TEXTURE_2D, filter, isPixelated ? gl.NEAREST : gl.LINEAR);
      }
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA8,
        width,
        height,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        this.#player.bytes(pixels),
      );
    },
    patch_texture: (texture, left, top, width, height, pixels) => {
      const gl = this.#gl;
      this.#bind(texture);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        left,
        top,
        width,
        height,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        this.#player.bytes(pixels),
      );
    },
    free_texture: (texture) => {
      this.#gl.deleteTexture(this.#textures.get(texture) ?? null);
      this.#textures.delete(texture);
    },
    compile_program: (vertex, fragment) => {
      const log = this.#compile(this.#player.text(vertex), this.#player.text(fragment));
      if (log === undefined) return this.#programs.length - 1;
      this.#player.pass(log);
      return 0;
    },
    begin_frame: (red, green, blue, width, height) => {
      const gl = this.#gl;
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.clearColor(red / 255, green / 255, blue / 255, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.useProgram(this.#programs[0]);
      gl.uniform2f(gl.getUniformLocation(this.#programs[0], "view"), width, height);
    },
    paint_mesh: (texture, vertices, indices) => {
      const gl = this.#gl;
      this.#bind(texture);
      gl.useProgram(this.#programs[0]);
      gl.bindVertexArray(this.#meshLayout);
      gl.bufferData(gl.ARRAY_BUFFER, this.#player.bytes(vertices), gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.#player.bytes(indices), gl.STREAM_DRAW);
      gl.drawElements(gl.TRIANGLES, this.#player.bytes(indices).length / 4, gl.UNSIGNED_INT, 0);
    },
    set_uniform: (program, name, size, values) => {
      const gl = this.#gl;
      const { byteOffset, length } = this.#player.bytes(values);
      gl.useProgram(this.#programs[program]);
      const set = size === 1 ? gl.uniform1fv : size === 2 ? gl.uniform2fv : gl.uniform4fv;
      const uniform = gl.getUniformLocation(this.#programs[program], this.#player.text(name));
      set.call(gl, uniform, this.#player.floats(byteOffset, length / 4));
    },
    paint_shaded: (texture) => {
      this.#bind(texture);
      this.#gl.bindVertexArray(null);
      this.#gl.drawArrays(this.#gl.TRIANGLE_STRIP, 0, 4);
    },
  };

  /** Gives the canvas a pixel for each of the screen's, and gives its size and the pixels in a unit of that. */
  fit() {
    const canvas = this.#canvas;
    const size = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side, 1));
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return [...size, devicePixelRatio];
  }
}
