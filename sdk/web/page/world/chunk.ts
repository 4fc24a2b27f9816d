// One square of a grid world, as a picture of one pixel for each cell.

import type { WorldPiece, WorldPiece_Object } from "odeon-web/v1/worlds";

type Rgb = readonly [number, number, number];

const GROUND: [string, Rgb][] = [
  ["floor", [232, 224, 205]],
  ["wall", [70, 77, 94]],
  ["water", [72, 132, 190]],
  ["tree", [58, 112, 70]],
  ["void", [24, 26, 32]],
];
const LAND: Rgb = [132, 176, 98];
const RESOURCE: Rgb = [240, 190, 40];
// The bits of a Tiled tile above these only turn it.
const TILE_BITS = 0x0fffffff;

export interface Chunk {
  picture: HTMLCanvasElement;
  /** The same pixels, to read. */
  image: ImageData;
  tiles: Uint8Array;
  objects: WorldPiece_Object[];
}

export const groundName = (tile: number): string => GROUND[tile]?.[0] ?? "void";

function tintOf(number: number): Rgb {
  const bits = Math.imul(number & TILE_BITS, 0x9e3779b1);
  return [90 + ((bits >>> 25) & 127), 90 + ((bits >>> 18) & 127), 70 + ((bits >>> 11) & 127)];
}

function mix(pixels: Uint8ClampedArray, cell: number, color: Rgb, share: number): void {
  for (let channel = 0; channel < 3; channel++) {
    const old = pixels[4 * cell + channel] ?? 0;
    pixels[4 * cell + channel] = old + ((color[channel] ?? 0) - old) * share;
  }
}

function paintLayer(image: ImageData, tiles: Uint8Array, name: string, cells: number[]): void {
  const { data, width } = image;
  const slopeAt = (cell: number) => {
    const left = cell % width === 0 ? cell : cell - 1;
    return (cells[left + 1] ?? 0) - (cells[left] ?? 0);
  };
  const usualSlope =
    cells.reduce((sum, _, cell) => sum + Math.abs(slopeAt(cell)), 1) / cells.length;
  for (const [cell, number] of cells.entries()) {
    if (name === "height") {
      const light = slopeAt(cell) / usualSlope;
      if (tiles[cell] === 0) mix(data, cell, LAND, 1);
      const shade: Rgb = light > 0 ? [255, 255, 255] : [0, 0, 0];
      if (tiles[cell] !== 2) mix(data, cell, shade, Math.min(0.3, Math.abs(light) / 14));
    } else if (number !== 0) {
      // What cannot be passed stays plain to see under any tile.
      mix(data, cell, name === "resources" ? RESOURCE : tintOf(number), tiles[cell] ? 0.2 : 0.7);
    }
  }
}

/** Of all the pieces of a stream that asked for one chunk. */
export function chunkOf(pieces: WorldPiece[]): Chunk | undefined {
  const { area, tiles } = pieces.find((piece) => piece.tiles.length > 0) ?? {};
  if (!area || !tiles) return undefined;
  const layers = pieces.find(({ level }) => level)?.level?.layers ?? [];
  const isTiled = pieces.some(({ tilesets }) => tilesets.length > 0);
  const image = new ImageData(area.width, area.height);
  image.data.fill(255);
  for (const [cell, tile] of tiles.entries())
    mix(image.data, cell, GROUND[tile]?.[1] ?? [0, 0, 0], 1);
  for (const { index, cells } of pieces.flatMap((piece) => piece.layers)) {
    paintLayer(image, tiles, isTiled ? "" : (layers[index]?.name ?? ""), cells);
  }
  const picture = document.createElement("canvas");
  [picture.width, picture.height] = [area.width, area.height];
  picture.getContext("2d")?.putImageData(image, 0, 0);
  // A copy, which lets go of the frame that it came in.
  return {
    picture,
    image,
    tiles: tiles.slice(),
    objects: pieces.flatMap(({ objects }) => objects),
  };
}
