/** Four walls and a roof, 20 cm thick and with no door, about a floor `side` metres square. */
export function closedRoom(id, [x, y, z], side = 4) {
  const slab = (name, [dx, dy, dz], scale) => ({
    id: `${id}-${name}`,
    mesh: 'box',
    position: [x + dx, y + dy, z + dz],
    scale,
  });
  const [out, long] = [side / 2 + 0.1, side + 0.4];
  return [
    slab('north', [0, 1.5, -out], [long, 3, 0.2]),
    slab('south', [0, 1.5, out], [long, 3, 0.2]),
    slab('west', [-out, 1.5, 0], [0.2, 3, long]),
    slab('east', [out, 1.5, 0], [0.2, 3, long]),
    slab('roof', [0, 3.1, 0], [long, 0.2, long]),
  ];
}

export const ground = (width, depth = width) => ({ id: 'ground', mesh: 'plane', scale: [width, 1, depth] });

/** A closed room at `x`, with a crate under a lamp. */
export const litRoom = (id, x) => ({
  entities: [
    ...closedRoom(id, [x, 0, 0]),
    { id: `${id}-crate`, mesh: 'box', position: [x + 0.6, 0.3, 0.4], scale: [0.6, 0.6, 0.6] },
  ],
  lamp: {
    id,
    type: 'spot',
    position: [x, 2.8, 0],
    outerAngle: 35,
    range: 5,
    intensity: 20,
    shadows: { resolution: 256 },
  },
});

export const isInRoom = ([x, y, z], centre, side = 4) =>
  Math.max(Math.abs(x - centre[0]), Math.abs(z - centre[2])) <= side / 2 + 0.01 &&
  y > centre[1] - 0.01 &&
  y < centre[1] + 3.01;
