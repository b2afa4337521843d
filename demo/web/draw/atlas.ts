import { art } from "./art.js";

/** Of one picture, in texels. */
export const atlasSide = 128;

/** Paints each picture into a layer of the array texture that is bound. */
export function uploadAtlas(gl: WebGL2RenderingContext): void {
    const pictures = Object.values(art);
    const canvas = new OffscreenCanvas(atlasSide, atlasSide * pictures.length);
    // In main memory, so that a GPU's reset does not take this context too.
    const pen = canvas.getContext("2d", {
        willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    pen.scale(atlasSide / 16, atlasSide / 16);
    for (const shapes of pictures) {
        for (const [color, path] of shapes) {
            pen.fillStyle = color;
            pen.fill(new Path2D(path));
        }
        pen.translate(0, 16);
    }
    const target = gl.TEXTURE_2D_ARRAY;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage3D(
        target,
        0,
        gl.RGBA8,
        atlasSide,
        atlasSide,
        pictures.length,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        canvas,
    );
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.generateMipmap(target);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}
