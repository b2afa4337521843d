// Copies a scree_level out of the loader's memory.

import { offsets, sizes } from "../generated/levels.js";
import * as structs from "../generated/structs.js";
import { TileMap } from "../tile_map.js";
import type { Loader } from "./loader.js";
import type { Level, Marker, Properties, SourceTile } from "./types.js";

/** The addresses of a list's elements, given where its pointer and its count lie. */
function elements(loader: Loader, pointer: number, count: number, stride = 4): number[] {
    const first = loader.word(pointer);
    return Array.from({ length: loader.word(count) }, (_, index) => first + index * stride);
}

function readVec2(loader: Loader, at: number): structs.Vec2 {
    return loader.read(at, structs.sizes.Vec2, structs.readVec2, new structs.Vec2());
}

function readTile(loader: Loader, at: number): structs.Tile {
    return loader.read(at, structs.sizes.Tile, structs.readTile, new structs.Tile());
}

function readProperties(loader: Loader, pointer: number, count: number): Properties {
    return Object.fromEntries(
        elements(loader, pointer, count, sizes.Property).map((at) => [
            loader.text(at + offsets.Property.name),
            loader.text(at + offsets.Property.value),
        ]),
    );
}

function readMarker(loader: Loader, at: number): Marker {
    const { Box, Vec2 } = structs.sizes;
    return {
        name: loader.text(at + offsets.Marker.name),
        className: loader.text(at + offsets.Marker.className),
        box: loader.read(at + offsets.Marker.box, Box, structs.readBox, new structs.Box()),
        properties: readProperties(
            loader,
            at + offsets.Marker.properties,
            at + offsets.Marker.propertyCount,
        ),
        layer: loader.text(at + offsets.Marker.layer),
        id: loader.text(at + offsets.Marker.id),
        points: elements(
            loader,
            at + offsets.Marker.points,
            at + offsets.Marker.pointCount,
            Vec2,
        ).map((point) => readVec2(loader, point)),
    };
}

function readSourceTile(loader: Loader, at: number): SourceTile {
    const flag = (offset: number): boolean => loader.view.getUint8(at + offset) !== 0;
    return {
        id: loader.word(at + offsets.SourceTile.id) | 0,
        name: loader.text(at + offsets.SourceTile.name),
        properties: readProperties(
            loader,
            at + offsets.SourceTile.properties,
            at + offsets.SourceTile.propertyCount,
        ),
        tile: readTile(loader, at + offsets.SourceTile.tile),
        tileset: loader.text(at + offsets.SourceTile.tileset),
        layer: loader.text(at + offsets.SourceTile.layer),
        flippedDiagonally: flag(offsets.SourceTile.flippedDiagonally),
        flippedHorizontally: flag(offsets.SourceTile.flippedHorizontally),
        flippedVertically: flag(offsets.SourceTile.flippedVertically),
    };
}

/** Into the core's memory, a run of equal cells at a time. */
function copyTiles(loader: Loader, from: number): TileMap {
    const { wasm } = loader;
    const { CellRect, Cell, Tile } = structs.sizes;
    const [scratch, cell] = [loader.allocate(CellRect), loader.allocate(Cell)];
    loader.check(wasm.tile_map_bounds(from, scratch));
    const bounds = loader.read(scratch, CellRect, structs.readCellRect, new structs.CellRect());
    loader.check(wasm.tile_map_tile_size(from, scratch));
    const map = new TileMap(bounds, readVec2(loader, scratch));

    const [start, next] = [loader.allocate(Tile), loader.allocate(Tile)];
    const { view } = loader;
    const fetchTile = (column: number, to: number): void => {
        view.setInt32(cell + structs.offsets.Cell.column, column, true);
        wasm.tile_map_get(from, cell, to);
    };
    const isSame = (column: number): boolean => {
        fetchTile(column, next);
        let at = 0;
        while (at < Tile && view.getUint32(start + at) === view.getUint32(next + at)) {
            at += 4;
        }
        return at === Tile;
    };
    const end = bounds.first.column + bounds.width;
    for (let row = bounds.first.row; row < bounds.first.row + bounds.height; row++) {
        view.setInt32(cell + structs.offsets.Cell.row, row, true);
        for (let column = bounds.first.column, width = 1; column < end; column += width) {
            fetchTile(column, start);
            for (width = 1; column + width < end && isSame(column + width); ) {
                width++;
            }
            map.fill({ first: { column, row }, width, height: 1 }, readTile(loader, start));
        }
    }
    return map;
}

export function readWantedFiles(loader: Loader, level: number): string[] {
    const [list, count] = [offsets.Level.wantedFiles, offsets.Level.wantedFileCount];
    return elements(loader, level + list, level + count).map((at) => loader.text(at));
}

export function readSourceTiles(loader: Loader, level: number): SourceTile[] {
    const [list, count] = [offsets.Level.sourceTiles, offsets.Level.sourceTileCount];
    const pointers = elements(loader, level + list, level + count);
    return pointers.map((at) => readSourceTile(loader, loader.word(at)));
}

export function readLevel(loader: Loader, level: number): Level {
    const list = (pointer: number, count: number): number[] =>
        elements(loader, level + pointer, level + count);
    const { BodyDef } = structs.sizes;
    return {
        tiles: copyTiles(loader, loader.word(level + offsets.Level.tiles)),
        boxes: list(offsets.Level.boxes, offsets.Level.boxCount).map((at) =>
            loader.read(loader.word(at), BodyDef, structs.readBodyDef, new structs.BodyDef()),
        ),
        markers: list(offsets.Level.markers, offsets.Level.markerCount).map((at) =>
            readMarker(loader, loader.word(at)),
        ),
        warnings: list(offsets.Level.warnings, offsets.Level.warningCount).map((at) =>
            loader.text(at),
        ),
        worldPosition: readVec2(loader, level + offsets.Level.worldPosition),
    };
}
