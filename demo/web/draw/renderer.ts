import { uploadAtlas } from "./atlas.js";
import type { Batch, Scene } from "./scene.js";
import { overhang, spriteShaders, terrainShaders } from "./shaders.js";

class Program {
    readonly handle: WebGLProgram;
    readonly #view: WebGLUniformLocation | null;
    readonly #zoom: WebGLUniformLocation | null;
    readonly #light: WebGLUniformLocation | null;

    constructor(
        private readonly gl: WebGL2RenderingContext,
        { vertex, fragment }: { vertex: string; fragment: string },
    ) {
        this.handle = gl.createProgram();
        for (const [type, source] of [
            [gl.VERTEX_SHADER, vertex],
            [gl.FRAGMENT_SHADER, fragment],
        ] as const) {
            const shader = gl.createShader(type) as WebGLShader;
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(this.handle, shader);
        }
        gl.linkProgram(this.handle);
        if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
            throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(this.handle)}`);
        }
        this.#view = gl.getUniformLocation(this.handle, "view");
        this.#zoom = gl.getUniformLocation(this.handle, "zoom");
        this.#light = gl.getUniformLocation(this.handle, "light");
    }

    use({ view: { position, size }, light, gloom, pain }: Scene): void {
        const { gl } = this;
        const zoom = gl.drawingBufferHeight / size.y;
        const margin = overhang / zoom;
        gl.useProgram(this.handle);
        gl.uniform4f(
            this.#view,
            position.x - margin,
            position.y - margin,
            size.x + 2 * margin,
            size.y + 2 * margin,
        );
        gl.uniform1f(this.#zoom, zoom);
        gl.uniform4f(this.#light, light.x, light.y, gloom, pain);
    }
}

/** Owns every GL object. They serve any scene, and last as long as the context. */
export class Renderer {
    readonly #terrain: Program;
    readonly #sprites: Program;
    readonly #looks: WebGLUniformLocation | null;
    readonly #buffers: readonly WebGLBuffer[];

    constructor(private readonly gl: WebGL2RenderingContext) {
        this.#terrain = new Program(gl, terrainShaders);
        this.#sprites = new Program(gl, spriteShaders);
        this.#looks = gl.getUniformLocation(this.#sprites.handle, "looks");
        this.#buffers = [0, 1, 2].map((location) => {
            const buffer = gl.createBuffer();
            gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
            if (location === 1) {
                gl.vertexAttribIPointer(location, 1, gl.UNSIGNED_INT, 0, 0);
            } else {
                gl.vertexAttribPointer(location, 2, gl.FLOAT, false, 0, 0);
            }
            return buffer;
        });

        gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
        uploadAtlas(gl);
        gl.activeTexture(gl.TEXTURE1);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
        gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
        gl.useProgram(this.#terrain.handle);
        gl.uniform1i(gl.getUniformLocation(this.#terrain.handle, "cells"), 1);
        gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    }

    draw(scene: Scene): void {
        const { gl } = this;
        const { columns, rows, cells, batches } = scene;
        gl.viewport(
            -overhang,
            -overhang,
            gl.drawingBufferWidth + 2 * overhang,
            gl.drawingBufferHeight + 2 * overhang,
        );
        gl.texImage2D(
            gl.TEXTURE_2D,
            0,
            gl.R8UI,
            columns,
            rows,
            0,
            gl.RED_INTEGER,
            gl.UNSIGNED_BYTE,
            cells,
        );
        gl.disable(gl.BLEND);
        this.#terrain.use(scene);
        gl.drawArrays(gl.TRIANGLES, 0, 3);

        gl.enable(gl.BLEND);
        this.#sprites.use(scene);
        for (let index = 0; index < batches.length; index++) {
            const { columns, looks, count } = batches[index] as Batch;
            if (count > 0) {
                this.#upload(0, columns.centers, 2 * count);
                this.#upload(1, columns.kinds, count);
                this.#upload(2, columns.velocities, 2 * count);
                gl.uniform3fv(this.#looks, looks);
                gl.drawArrays(gl.POINTS, 0, count);
            }
        }
    }

    #upload(
        location: number,
        column: Float32Array | Uint32Array | undefined,
        length: number,
    ): void {
        const { gl } = this;
        if (column === undefined) {
            gl.disableVertexAttribArray(location);
        } else {
            gl.enableVertexAttribArray(location);
            gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[location] as WebGLBuffer);
            gl.bufferData(gl.ARRAY_BUFFER, column, gl.STREAM_DRAW, 0, length);
        }
    }
}
