// Carries out the library's passes in WebGL2, as gl/painter.py does in OpenGL.
/** @import { Blobs, Pass, Picture, TextureEntry, Uniforms } from "./packet.js" */
import { blobNamed } from "./packet.js";

/**
 * @typedef {object} Plane A texture on the GPU.
 * @property {WebGLTexture} texture
 * @property {boolean} isDepth
 * @property {number[]} size The size that the picture asked for.
 * @property {number[]} now The size that it has.
 * @property {number[]} formats Its internal format, and the format and the type of its pixels.
 * @property {WebGLFramebuffer} [buffer]
 *
 * @typedef {{ name: string, type: number, at: WebGLUniformLocation | null }} Slot
 * @typedef {{ program: WebGLProgram, slots: Slot[] }} Linked
 */

export const WIDTH = 2048;
const QUAD = [0, 1, 2, 3, 2, 1]; // the corners of its two triangles
const SPARE_TEXELS = 2 ** 21; // of meshes that are no longer shown

/**
 * Returns a new texture, which is bound.
 * @param {WebGL2RenderingContext} gl
 * @param {TextureEntry} entry
 * @param {ArrayBufferView | null} values
 * @returns {Plane}
 */
function newPlane(gl, { size, type, channels }, values) {
  const halves = channels === 1 ? [gl.R16F, gl.RED] : [gl.RGBA16F, gl.RGBA];
  const formats = {
    float32: [gl.RGBA32F, gl.RGBA, gl.FLOAT],
    float16: [...halves, gl.HALF_FLOAT],
    uint8: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
    depth: [gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT],
  }[type];
  const plane = {
    texture: gl.createTexture(),
    isDepth: type === "depth",
    size,
    now: size,
    formats,
  };
  allocate(gl, plane, values);
  const filter = type === "float32" || type === "depth" ? gl.NEAREST : gl.LINEAR;
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return plane;
}

/** @param {WebGL2RenderingContext} gl @param {Plane} plane @param {ArrayBufferView | null} values */
function allocate(gl, { texture, now, formats: [inner, format, type] }, values) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, inner, now[0], now[1], 0, format, type, values);
}

/**
 * Returns a program and its uniforms, or throws with the compiler's log.
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources Those of the vertex and the fragment shader.
 * @returns {Linked}
 */
function linked(gl, sources) {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, nth) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, `#version 300 es\n${sources[nth]}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
    const log = [...logs, gl.getProgramInfoLog(program)].join("\n").trim();
    throw new Error(`A shader does not compile in this browser:\n${log}`);
  }
  const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
  const slots = Array.from({ length }, (_, nth) => {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, nth));
    return { name: name.replace("[0]", ""), type, at: gl.getUniformLocation(program, name) };
  });
  return { program, slots };
}

/** @param {WebGL2RenderingContext} gl @param {Slot} slot @param {Uniforms[string]} [value] */
function setUniform(gl, { type, at }, value) {
  const values = [value ?? []].flat().map(Number);
  if (!values.length) return;
  if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(at, true, values);
  else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(at, true, values);
  else if (type === gl.FLOAT_VEC4) gl.uniform4fv(at, values);
  else if (type === gl.FLOAT_VEC3) gl.uniform3fv(at, values);
  else if (type === gl.FLOAT_VEC2) gl.uniform2fv(at, values);
  else if (type === gl.INT) gl.uniform1iv(at, values);
  else gl.uniform1fv(at, values);
}

/** The one texture that holds all meshes and curves. Each stays where it was first put. */
class ItemStore {
  /** @type {Map<string, number>} The first texel of each, by its blob's name. */
  addresses = new Map();
  end = 0;

  /** @param {WebGL2RenderingContext} gl @param {Blobs} blobs */
  constructor(gl, blobs) {
    this.gl = gl;
    this.blobs = blobs;
    this.mostRows = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.plane = newPlane(gl, { size: [WIDTH, 1], type: "float32" }, null);
  }

  /** Uploads those of these blobs that it lacks. @param {string[]} names */
  place(names) {
    const { gl, plane } = this;
    const texelsOf = (/** @type {string[]} */ some) =>
      some.reduce((sum, name) => sum + blobNamed(this.blobs, name).length / 16, 0);
    const lacking = () => names.filter((name) => !this.addresses.has(name));
    const needed = texelsOf(names);
    const isFull = this.end + texelsOf(lacking()) > plane.now[1] * WIDTH;
    if (isFull || this.end > needed + SPARE_TEXELS) {
      const rows = Math.min(Math.ceil((1.5 * needed) / WIDTH) + 64, this.mostRows);
      if (needed > rows * WIDTH)
        throw new Error("This model is too large for this browser to draw.");
      plane.now = [WIDTH, rows];
      allocate(gl, plane, null);
      this.addresses.clear();
      this.end = 0;
    }
    gl.bindTexture(gl.TEXTURE_2D, plane.texture);
    for (const name of lacking()) this.append(name);
  }

  /** Writes a blob as the rest of a row, whole rows, and a part of one. @param {string} name */
  append(name) {
    const { gl } = this;
    const floats = new Float32Array(blobNamed(this.blobs, name).buffer);
    const start = this.end;
    const stop = start + floats.length / 4;
    this.addresses.set(name, start);
    while (this.end < stop) {
      const [x, y] = [this.end % WIDTH, Math.floor(this.end / WIDTH)];
      const width = Math.min(WIDTH - x, stop - this.end);
      const height = width === WIDTH ? Math.floor((stop - this.end) / WIDTH) : 1;
      const offset = 4 * (this.end - start);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.FLOAT, floats, offset);
      this.end += width * height;
    }
  }
}

export class Painter {
  /** @type {Map<string, Linked>} */
  programs = new Map();
  /** @type {Map<string | symbol, Plane>} The picture's textures, by what they hold. */
  textures = new Map();
  /** @type {Plane[]} The same, by their numbers. */
  bound = [];
  /** @type {(Pass & { linked: Linked })[]} */
  passes = [];
  viewport = [1, 1];
  indexedQuads = 0;
  /** Whether the passes that do not depend on the camera are drawn already. */
  baked = false;
  /** Whether the first frame, which is only a sketch, has been drawn. */
  begun = false;

  /** @param {WebGL2RenderingContext} gl @param {Blobs} blobs */
  constructor(gl, blobs) {
    this.gl = gl;
    this.blobs = blobs;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    this.items = new ItemStore(gl, blobs);
    // Either lets passes draw half floats. With neither, they draw bytes, and blurs are coarser.
    const extensions = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"];
    this.drawsHalves = extensions.some((name) => gl.getExtension(name));
  }

  /** Uploads what is new in a picture, and frees what only the last one used. */
  load(/** @type {Picture} */ picture) {
    const { gl } = this;
    this.passes = []; // A picture that fails to load leaves nothing to paint.
    const passes = picture.passes.map((pass) => ({ ...pass, linked: this.program(pass.program) }));
    this.items.place([...new Set(Object.values(picture.items))]);
    const itemTable = passes.find((pass) => "u_items" in pass.textures)?.textures.u_items;
    const drawn = new Set(passes.flatMap((pass) => [pass.target?.[0], pass.depths]));
    const old = this.textures;
    this.textures = new Map();
    this.bound = picture.textures.map((given, nth) => {
      if (!given) return this.items.plane;
      const entry = drawn.has(nth) ? this.drawable(given) : given;
      const isItemTable = nth === itemTable;
      const key = isItemTable ? Symbol() : JSON.stringify([entry, drawn.has(nth) && nth]);
      const kept = this.textures.get(key) ?? old.get(key);
      const plane = kept ?? this.uploaded(entry, isItemTable ? picture.items : {});
      this.textures.set(key, plane);
      old.delete(key);
      return plane;
    });
    for (const { texture, buffer } of old.values()) {
      gl.deleteTexture(texture);
      if (buffer) gl.deleteFramebuffer(buffer);
    }
    this.passes = passes;
    this.viewport = picture.uniforms.u_viewport;
    this.baked = false;
  }

  /** Returns a blank texture's entry, of a type that passes can draw. @returns {TextureEntry} */
  drawable(/** @type {TextureEntry} */ { size, type }) {
    return { size, type: type === "float16" && !this.drawsHalves ? "uint8" : type };
  }

  /**
   * @param {TextureEntry} entry
   * @param {Record<string, string>} items The blobs whose addresses go into this table of items.
   */
  uploaded(entry, items) {
    const { size, type, channels = 4, blob } = entry;
    if (!blob || type === "depth") return newPlane(this.gl, entry, null);
    const Values = { float32: Float32Array, float16: Uint16Array, uint8: Uint8Array }[type];
    const values = new Values(size[0] * size[1] * channels);
    new Uint8Array(values.buffer).set(blobNamed(this.blobs, blob));
    for (const [number, name] of Object.entries(items))
      values[16 * Number(number) + 8] = this.items.addresses.get(name) ?? 0;
    return newPlane(this.gl, entry, values);
  }

  /** @param {string[]} names The blobs of its shaders. */
  program(names) {
    const sourceOf = (/** @type {string} */ name) =>
      new TextDecoder().decode(blobNamed(this.blobs, name));
    const program = this.programs.get(names.join()) ?? linked(this.gl, names.map(sourceOf));
    this.programs.set(names.join(), program);
    return program;
  }

  /**
   * Baked passes do not depend on the camera, so they are drawn again only if the subject `moves`.
   * The very first frame draws no textures: without a GPU, their shaders take a second to compile.
   * @param {Uniforms & { u_eye: number[] }} shared
   * @param {boolean} [moves]
   */
  paint(shared, moves = false) {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.depthFunc(gl.LEQUAL);
    this.aim({}, true);
    for (const pass of this.passes) {
      if (pass.is_baked && this.baked && !moves) continue;
      this.aim(pass, Boolean(pass.target) && pass.clears);
      if (!this.begun && pass.target) continue;
      /** @type {Uniforms} */
      const uniforms = { ...shared, ...pass.uniforms };
      if (uniforms.u_mirrored) uniforms.u_eye = shared.u_eye.with(1, -shared.u_eye[1]);
      this.use(pass, uniforms);
      if (pass.is_quads) this.drawQuads(pass.vertices / 4);
      else gl.drawArrays(gl.TRIANGLES, 0, pass.vertices);
    }
    this.baked = this.begun && !moves;
    this.begun = true;
  }

  /** Sets a pass's program, textures and state. */
  use(/** @type {Pass & { linked: Linked }} */ pass, /** @type {Uniforms} */ uniforms) {
    const { gl } = this;
    gl.useProgram(pass.linked.program);
    let unit = 0;
    for (const slot of pass.linked.slots) {
      if (slot.type === gl.SAMPLER_2D) {
        const plane = this.bound[pass.textures[slot.name]] ?? this.items.plane;
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, plane.texture);
        gl.uniform1i(slot.at, unit++);
      } else setUniform(gl, slot, uniforms[slot.name]);
    }
    gl[pass.tests_depth ? "enable" : "disable"](gl.DEPTH_TEST);
    gl[pass.culls ? "enable" : "disable"](gl.CULL_FACE);
    gl.depthMask(pass.writes_depth);
    const [source, destination] = pass.writes_color ? pass.blend : [gl.ZERO, gl.ONE];
    gl.blendFunc(source, destination);
  }

  /** @param {number} count */
  drawQuads(count) {
    const { gl } = this;
    if (count > this.indexedQuads) {
      const length = 6 * count;
      const corners = Uint32Array.from({ length }, (_, n) => 4 * Math.floor(n / 6) + QUAD[n % 6]);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
      this.indexedQuads = count;
    }
    gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_INT, 0);
  }

  /** Aims at a pass's target, or at the canvas. @param {Partial<Pass>} pass */
  aim({ target, depths, is_baked }, /** @type {boolean} */ clears) {
    const { gl } = this;
    let box = [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
    if (target) {
      const into = this.bound[target[0]];
      const planes = typeof depths === "number" ? [into, this.bound[depths]] : [into];
      if (!is_baked) for (const plane of planes) this.reshape(plane);
      into.buffer ??= gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, into.buffer);
      if (!into.isDepth)
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, null);
      for (const { isDepth, texture } of planes) {
        const part = isDepth ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
        gl.framebufferTexture2D(gl.FRAMEBUFFER, part, gl.TEXTURE_2D, texture, 0);
      }
      box = is_baked ? target[1] : [0, 0, ...into.now];
    } else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    const [x, y, width, height] = box;
    gl.viewport(x, y, width, height);
    gl.scissor(x, y, width, height);
    gl.depthMask(true);
    if (clears) gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** Grows a texture that holds the camera's view to the canvas's shape, so blurs stay round. */
  reshape(/** @type {Plane} */ plane) {
    const { gl, viewport } = this;
    const wider = gl.drawingBufferWidth / gl.drawingBufferHeight / (viewport[0] / viewport[1]);
    const growths = [wider, 1 / wider].map((by) => Math.min(Math.max(by, 1), 4));
    const now = plane.size.map((side, nth) => Math.round(side * growths[nth]));
    if (now.join() === plane.now.join()) return;
    plane.now = now;
    allocate(gl, plane, null);
  }
}
