const slab = (id, position, scale) => ({ id, mesh: 'box', position, scale });

/**
 * A closed room, 10 m square and 3 m high inside, with its floor at y = 0. A step 0.3 m high covers x from 2 to 5, and a
 * table 0.8 m high stands at x = -3. `unit` is the metres to a unit.
 */
export function house(unit = 1) {
  const parts = [
    slab('floor', [0, -0.1, 0], [10.4, 0.2, 10.4]),
    slab('roof', [0, 3.1, 0], [10.4, 0.2, 10.4]),
    slab('north', [0, 1.5, -5.1], [10.4, 3, 0.2]),
    slab('south', [0, 1.5, 5.1], [10.4, 3, 0.2]),
    slab('west', [-5.1, 1.5, 0], [0.2, 3, 10.4]),
    slab('east', [5.1, 1.5, 0], [0.2, 3, 10.4]),
    slab('step', [3.5, 0.15, 0], [3, 0.3, 10]),
    slab('table', [-3, 0.4, 0], [1, 0.8, 1]),
  ];
  const inUnits = (vector) => vector.map((metres) => metres / unit);
  return {
    settings: { metresPerUnit: unit },
    entities: parts.map((part) => ({ ...part, position: inUnits(part.position), scale: inUnits(part.scale) })),
  };
}
