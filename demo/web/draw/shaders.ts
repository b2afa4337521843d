import { tileSide } from "../game.js";
import { atlasSide } from "./atlas.js";
import { maxKinds, Pose } from "./scene.js";

/** Some GPUs drop a point whose center is outside the viewport, so that overhangs the canvas. */
export const overhang = 64;

const common = `#version 300 es
    precision highp float;
    precision highp int;
    uniform lowp sampler2DArray atlas;
    // What the viewport shows, and its pixels to the world's unit.
    uniform vec4 view;
    uniform float zoom;
    // The light's center, the gloom and the pain.
    uniform vec4 light;
    float remoteness(vec2 at) { return smoothstep(90.0, 620.0, distance(at, light.xy)); }
    float detail(float pixels) { return log2(${atlasSide}.0 / pixels) - 0.3; }`;

/** One triangle that covers the screen. */
export const terrainShaders = {
    vertex: `${common}
    out vec2 at;
    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
        at = view.xy + corner * view.zw;
        gl_Position = vec4((corner * 2.0 - 1.0) * vec2(1, -1), 0, 1);
    }`,
    fragment: `${common}
    uniform lowp usampler2D cells;
    in vec2 at;
    out vec4 pixel;
    void main() {
        vec2 place = at / ${tileSide}.0;
        ivec2 cell = clamp(ivec2(floor(place)), ivec2(0), textureSize(cells, 0) - 1);
        vec3 texel = vec3(fract(place), texelFetch(cells, cell, 0).r);
        vec3 color = textureLod(atlas, texel, detail(${tileSide}.0 * zoom)).rgb;
        float far = remoteness(at);
        color *= mix(vec3(1), mix(vec3(1.35, 1.2, 1), vec3(0.42, 0.45, 0.6), far), light.z);
        pixel = vec4(mix(color, vec3(0.6, 0, 0.05), light.w * far * 0.6), 1);
    }`,
};

/** One point for each sprite. */
export const spriteShaders = {
    vertex: `${common}
    layout(location = 0) in vec2 center;
    layout(location = 1) in uint kind;
    layout(location = 2) in vec2 velocity;
    uniform vec3 looks[${maxKinds}];
    flat out vec2 facing;
    // The layer, the level of detail, the brightness and the flash.
    flat out vec4 paint;
    void main() {
        vec3 look = looks[kind];
        int pose = int(look.z);
        gl_Position = vec4(((center - view.xy) / view.zw * 2.0 - 1.0) * vec2(1, -1), 0, 1);
        float pixels = max(1.0, look.y * zoom);
        gl_PointSize = pixels;

        float stride = (center.x + center.y * 0.7) * 4.0 / look.y;
        float angle = pose == ${Pose.points} ? atan(velocity.y, velocity.x + 1e-6)
                    : pose == ${Pose.spins} ? stride * 0.3
                    : pose == ${Pose.waddles} ? sin(stride) * 0.2 : 0.0;
        facing = vec2(cos(angle), sin(angle));
        float flash = pose == ${Pose.waddles} ? smoothstep(100.0, 260.0, length(velocity)) : 0.0;
        paint = vec4(look.x, detail(pixels), 1.0 - 0.45 * light.z * remoteness(center), flash * 0.7);
    }`,
    fragment: `${common}
    flat in vec2 facing;
    flat in vec4 paint;
    out vec4 pixel;
    void main() {
        vec2 at = mat2(facing.x, -facing.y, facing.y, facing.x) * (gl_PointCoord - 0.5) + 0.5;
        vec4 color = textureLod(atlas, vec3(at, paint.x), paint.y);
        pixel = vec4(mix(color.rgb * paint.z, color.aaa, paint.w), color.a);
    }`,
};
