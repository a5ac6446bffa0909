/** The part of a scene's settings that says how long its unit is. */
export interface SceneUnit {
  metresPerUnit: number;
}

export interface NamedUnit extends SceneUnit {
  name: string;
  symbol: string;
}

export const NAMED_UNITS: readonly NamedUnit[] = [
  { name: 'Metres', symbol: 'm', metresPerUnit: 1 },
  { name: 'Decimetres', symbol: 'dm', metresPerUnit: 0.1 },
  { name: 'Centimetres', symbol: 'cm', metresPerUnit: 0.01 },
  { name: 'Millimetres', symbol: 'mm', metresPerUnit: 0.001 },
  { name: 'Feet', symbol: 'ft', metresPerUnit: 0.3048 },
  { name: 'Inches', symbol: 'in', metresPerUnit: 0.0254 },
];

export const namedUnit = ({ metresPerUnit }: SceneUnit): NamedUnit | undefined =>
  NAMED_UNITS.find((unit) => unit.metresPerUnit === metresPerUnit);

/** What follows a number in the scene's unit: "cm", or "units" for a game's own. */
export const unitSymbol = (unit: SceneUnit): string => namedUnit(unit)?.symbol ?? 'units';

/** For a sentence: "centimetres", or "units". */
export const unitName = (unit: SceneUnit): string => namedUnit(unit)?.name.toLowerCase() ?? 'units';

/** A real length, such as a player's eye height, in the scene's unit. */
export const fromMetres = (metres: number, { metresPerUnit }: SceneUnit): number => metres / metresPerUnit;

/** How far a standing player's eyes are above the floor, in metres. */
export const EYE_HEIGHT = 1.65;
