// Carries out the library's passes in WebGL2, as gl/painter.py does in OpenGL.
export const WIDTH = 2048;
const QUAD = [0, 1, 2, 3, 2, 1]; // the corners of its two triangles
const SPARE_TEXELS = 2 ** 21; // of meshes that are no longer shown

export class Painter {
  constructor(gl, blobs) {
    this.gl = gl;
    this.blobs = blobs;
    this.programs = new Map();
    this.textures = new Map();
    this.data = { rows: 0, end: 0, addresses: new Map() };
    this.indexedQuads = 0;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    // Either lets passes draw half floats. With neither, they draw bytes, and blurs are coarser.
    this.drawsHalves = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"].some((name) =>
      gl.getExtension(name),
    );
  }

  // Uploads what is new in a picture, and frees what only the last one used.
  load(picture) {
    const { gl } = this;
    const passes = picture.passes.map((pass) => ({ ...pass, program: this.program(pass.program) }));
    this.place([...new Set(Object.values(picture.items))]);
    const items = passes.find((pass) => "u_items" in pass.textures).textures.u_items;
    const old = this.textures;
    this.textures = new Map();
    const drawn = new Set(passes.flatMap((pass) => [pass.target?.[0], pass.depths]));
    this.bound = picture.textures.map((entry, nth) => {
      if (!entry) return this.data;
      if (drawn.has(nth)) {
        const type = entry.type === "float16" && !this.drawsHalves ? "uint8" : entry.type;
        entry = { size: entry.size, type, nth };
      }
      const key = nth === items ? Symbol() : JSON.stringify(entry);
      if (!this.textures.has(key)) {
        this.textures.set(key, old.get(key) ?? this.texture(entry, nth === items && picture.items));
        old.delete(key);
      }
      return this.textures.get(key);
    });
    for (const { texture, buffer } of old.values()) {
      gl.deleteTexture(texture);
      if (buffer) gl.deleteFramebuffer(buffer);
    }
    this.passes = passes;
    this.viewport = picture.uniforms.u_viewport;
    this.baked = false;
  }

  // Meshes and curves stay where they were first put.
  place(names) {
    const { gl, data } = this;
    const texels = (some) => some.reduce((sum, name) => sum + this.blobs.get(name).length / 16, 0);
    const lacking = () => names.filter((name) => !data.addresses.has(name));
    const needed = texels(names);
    if (
      !data.rows ||
      data.end + texels(lacking()) > data.rows * WIDTH ||
      data.end > needed + SPARE_TEXELS
    ) {
      if (data.texture) gl.deleteTexture(data.texture);
      const rows = Math.min(
        Math.ceil((1.5 * needed) / WIDTH) + 64,
        gl.getParameter(gl.MAX_TEXTURE_SIZE),
      );
      if (needed > rows * WIDTH)
        throw new Error("This model is too large for this browser to draw.");
      Object.assign(data, this.texture({ size: [WIDTH, rows], type: "float32" }), { rows, end: 0 });
      data.addresses.clear();
    }
    gl.bindTexture(gl.TEXTURE_2D, data.texture);
    for (const name of lacking()) {
      const floats = new Float32Array(this.blobs.get(name).buffer);
      data.addresses.set(name, data.end);
      for (let done = 0, left = floats.length / 4; left > 0;) {
        const x = data.end % WIDTH;
        const width = Math.min(WIDTH - x, left);
        const height = width === WIDTH ? Math.floor(left / WIDTH) : 1;
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          x,
          (data.end - x) / WIDTH,
          width,
          height,
          gl.RGBA,
          gl.FLOAT,
          floats,
          4 * done,
        );
        done += width * height;
        left -= width * height;
        data.end += width * height;
      }
    }
  }

  // `items` names the blobs whose addresses go into the table of items.
  texture({ size, type, channels = 4, blob }, items) {
    const { gl } = this;
    const [width, height] = size;
    const [inner, format, kind, Values] = {
      float32: [gl.RGBA32F, gl.RGBA, gl.FLOAT, Float32Array],
      float16: [...(channels === 1 ? [gl.R16F, gl.RED] : [gl.RGBA16F, gl.RGBA]), gl.HALF_FLOAT, Uint16Array],
      uint8: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
      depth: [gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT],
    }[type];
    let values = null;
    if (blob) {
      values = new Values(width * height * channels);
      new Uint8Array(values.buffer).set(this.blobs.get(blob));
    }
    for (const [number, name] of Object.entries(items || {}))
      values[16 * number + 8] = this.data.addresses.get(name);
    const texture = gl.createTexture();
    const filter = type === "float32" || type === "depth" ? gl.NEAREST : gl.LINEAR;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, inner, width, height, 0, format, kind, values);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, filter);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    return { texture, depth: type === "depth", size, now: size, inner, format, kind };
  }

  program(names) {
    const { gl } = this;
    const key = names.join();
    if (!this.programs.has(key)) {
      const program = gl.createProgram();
      const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, nth) => {
        const shader = gl.createShader(stage);
        gl.shaderSource(
          shader,
          "#version 300 es\n" + new TextDecoder().decode(this.blobs.get(names[nth])),
        );
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return shader;
      });
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        const logs = [
          ...shaders.map((shader) => gl.getShaderInfoLog(shader)),
          gl.getProgramInfoLog(program),
        ];
        throw new Error(`A shader does not compile in this browser:\n${logs.join("\n").trim()}`);
      }
      const uniforms = Array.from(
        { length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) },
        (_, nth) => {
          const { name, type } = gl.getActiveUniform(program, nth);
          return { name: name.replace("[0]", ""), type, at: gl.getUniformLocation(program, name) };
        },
      );
      this.programs.set(key, { program, uniforms });
    }
    return this.programs.get(key);
  }

  // Baked passes do not depend on the camera, so they are drawn again only if the subject `moves`.
  // The very first frame draws no textures: without a GPU, their shaders take a second to compile.
  paint(shared, moves) {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.depthFunc(gl.LEQUAL);
    this.aim({}, true);
    for (const pass of this.passes) {
      if (pass.is_baked && this.baked && !moves) continue;
      this.aim(pass, pass.target && pass.clears);
      if (!this.begun && pass.target) continue;
      const uniforms = { ...shared, ...pass.uniforms };
      if (uniforms.u_mirrored) uniforms.u_eye = shared.u_eye.map((at, nth) => (nth === 1 ? -at : at));
      gl.useProgram(pass.program.program);
      let unit = 0;
      for (const { name, type, at } of pass.program.uniforms) {
        if (type !== gl.SAMPLER_2D) this.set(at, type, uniforms[name]);
        else {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, (this.bound[pass.textures[name]] ?? this.data).texture);
          gl.uniform1i(at, unit++);
        }
      }
      gl[pass.tests_depth ? "enable" : "disable"](gl.DEPTH_TEST);
      gl[pass.culls ? "enable" : "disable"](gl.CULL_FACE);
      gl.depthMask(pass.writes_depth);
      gl.blendFunc(...(pass.writes_color ? pass.blend : [gl.ZERO, gl.ONE]));
      if (pass.is_quads) this.drawQuads(pass.vertices / 4);
      else gl.drawArrays(gl.TRIANGLES, 0, pass.vertices);
    }
    this.baked = this.begun && !moves;
    this.begun = true;
  }

  drawQuads(count) {
    const { gl } = this;
    if (count > this.indexedQuads) {
      const corner = (_, nth) => 4 * Math.floor(nth / 6) + QUAD[nth % 6];
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint32Array.from({ length: 6 * count }, corner), gl.STATIC_DRAW);
      this.indexedQuads = count;
    }
    gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_INT, 0);
  }

  aim({ target, depths, is_baked }, clears) {
    const { gl } = this;
    let box = [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
    if (target) {
      const [into, tested] = [this.bound[target[0]], this.bound[depths]];
      const planes = tested ? [into, tested] : [into];
      if (!is_baked) for (const plane of planes) this.reshape(plane);
      gl.bindFramebuffer(gl.FRAMEBUFFER, (into.buffer ??= gl.createFramebuffer()));
      if (!into.depth) gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, null);
      for (const { depth, texture } of planes) {
        const part = depth ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
        gl.framebufferTexture2D(gl.FRAMEBUFFER, part, gl.TEXTURE_2D, texture, 0);
      }
      box = is_baked ? target[1] : [0, 0, ...into.now];
    } else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(...box);
    gl.scissor(...box);
    gl.depthMask(true);
    if (clears) gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  // A texture that the camera's view is drawn into grows to the canvas's shape, so blurs stay round.
  reshape(plane) {
    const { gl } = this;
    const wider = gl.drawingBufferWidth / gl.drawingBufferHeight / (this.viewport[0] / this.viewport[1]);
    const now = [wider, 1 / wider].map((by, nth) => Math.round(plane.size[nth] * Math.min(Math.max(by, 1), 4)));
    if (now.join() === plane.now.join()) return;
    plane.now = now;
    gl.bindTexture(gl.TEXTURE_2D, plane.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, plane.inner, ...now, 0, plane.format, plane.kind, null);
  }

  set(at, type, value) {
    const { gl } = this;
    const values = [value ?? []].flat();
    if (!values.length) return;
    if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(at, true, values);
    else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(at, true, values);
    else if (type === gl.INT) gl.uniform1iv(at, values);
    else gl[`uniform${type === gl.FLOAT ? 1 : type - gl.FLOAT_VEC2 + 2}fv`](at, values);
  }
}
