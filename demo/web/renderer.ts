import type { Box, ReadonlyTileMap } from "scree";

// Colour 0 is the player's, 1 to 3 are the kinds', and the last two are the tiles'.
const [playerColor, rockColor, plankColor] = [0, 4, 5];
const vertexShader = `#version 300 es
    layout(location = 0) in vec2 position;
    layout(location = 1) in uint color;
    uniform vec4 view;
    uniform float pointSize;
    const vec3 palette[6] = vec3[](
        vec3(1, 1, 1), vec3(0.95, 0.75, 0.25), vec3(0.9, 0.35, 0.4), vec3(0.3, 0.75, 0.85),
        vec3(0.3, 0.33, 0.43), vec3(0.55, 0.42, 0.3));
    flat out vec3 shade;
    void main() {
        gl_Position = vec4(((position - view.xy) / view.zw * 2.0 - 1.0) * vec2(1, -1), 0, 1);
        gl_PointSize = pointSize;
        shade = palette[color];
    }`;
const fragmentShader = `#version 300 es
    precision lowp float;
    flat in vec3 shade;
    out vec4 pixel;
    void main() { pixel = vec4(shade, 1); }`;

/** What `World.readItems` fills goes to the GPU as it is. */
export interface Vertices {
    readonly centers: Float32Array;
    readonly kinds: Uint32Array;
}

class Mesh {
    readonly #array: WebGLVertexArrayObject;
    readonly #positions: WebGLBuffer;
    readonly #colors: WebGLBuffer;
    #count = 0;

    constructor(private readonly gl: WebGL2RenderingContext) {
        this.#array = gl.createVertexArray();
        this.#positions = gl.createBuffer();
        this.#colors = gl.createBuffer();
        gl.bindVertexArray(this.#array);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#positions);
        gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#colors);
        gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_INT, 0, 0);
        gl.enableVertexAttribArray(0);
        gl.enableVertexAttribArray(1);
    }

    upload({ centers, kinds }: Vertices, count: number): void {
        const { gl } = this;
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#positions);
        gl.bufferData(gl.ARRAY_BUFFER, centers, gl.STREAM_DRAW, 0, 2 * count);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#colors);
        gl.bufferData(gl.ARRAY_BUFFER, kinds, gl.STREAM_DRAW, 0, count);
        this.#count = count;
    }

    draw(mode: GLenum): void {
        this.gl.bindVertexArray(this.#array);
        this.gl.drawArrays(mode, 0, this.#count);
    }
}

/** Two triangles for each tile, up to its height at each side. */
function terrainOf(map: ReadonlyTileMap): Vertices {
    const { width, height } = map.bounds();
    const corners: number[] = [];
    const colors: number[] = [];
    for (let at = 0; at < width * height; at++) {
        const cell = { column: at % width, row: Math.floor(at / width) };
        const { shape, leftHeight, rightHeight } = map.get(cell);
        if (shape !== "empty") {
            const { position, size } = map.boxOf(cell);
            const [left, right, base] = [position.x, position.x + size.x, position.y + size.y];
            const [leftTop, rightTop] = [base - leftHeight * size.y, base - rightHeight * size.y];
            const bottom = shape === "oneWay" ? position.y + size.y / 4 : base;
            corners.push(left, leftTop, right, rightTop, left, bottom);
            corners.push(right, rightTop, right, bottom, left, bottom);
            colors.push(...Array<number>(6).fill(shape === "oneWay" ? plankColor : rockColor));
        }
    }
    return { centers: Float32Array.from(corners), kinds: Uint32Array.from(colors) };
}

export class Renderer {
    readonly #terrain: Mesh;
    readonly #items: Mesh;
    readonly #player: Mesh;
    readonly #quad = { centers: new Float32Array(8), kinds: new Uint32Array(4).fill(playerColor) };
    readonly #view: WebGLUniformLocation | null;
    readonly #pointSize: WebGLUniformLocation | null;

    constructor(
        private readonly gl: WebGL2RenderingContext,
        map: ReadonlyTileMap,
    ) {
        const program = gl.createProgram();
        const attach = (type: GLenum, source: string): void => {
            const shader = gl.createShader(type) as WebGLShader;
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        };
        attach(gl.VERTEX_SHADER, vertexShader);
        attach(gl.FRAGMENT_SHADER, fragmentShader);
        gl.linkProgram(program);
        gl.useProgram(program);
        gl.clearColor(0.07, 0.08, 0.12, 1);
        this.#view = gl.getUniformLocation(program, "view");
        this.#pointSize = gl.getUniformLocation(program, "pointSize");
        [this.#terrain, this.#items, this.#player] = [new Mesh(gl), new Mesh(gl), new Mesh(gl)];
        const terrain = terrainOf(map);
        this.#terrain.upload(terrain, terrain.kinds.length);
    }

    draw(view: Box, items: Vertices, count: number, player: Box): void {
        const { gl } = this;
        gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
        gl.uniform4f(this.#view, view.position.x, view.position.y, view.size.x, view.size.y);
        gl.uniform1f(this.#pointSize, Math.max(1, (1.5 * gl.canvas.height) / view.size.y));
        gl.clear(gl.COLOR_BUFFER_BIT);
        this.#items.upload(items, count);
        this.#items.draw(gl.POINTS);
        this.#terrain.draw(gl.TRIANGLES);
        for (let corner = 0; corner < 4; corner++) {
            this.#quad.centers[2 * corner] = player.position.x + (corner & 1) * player.size.x;
            this.#quad.centers[2 * corner + 1] = player.position.y + (corner >> 1) * player.size.y;
        }
        this.#player.upload(this.#quad, 4);
        this.#player.draw(gl.TRIANGLE_STRIP);
    }
}
