// What a page and the editor say to each other. The editor asks and the page answers, in plain data. Space is
// right-handed with Y up, matrices are column-major, and colours are linear, as in a scene file.

export const PROTOCOL_VERSION = 1;
export const ENGINES = ['three.js', 'Babylon.js', 'PlayCanvas'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Names a node, light, geometry, material or image for as long as it lasts. Handles start at 1, and 0 is none. */
export type Handle = number;

/** Fields of a scene file, under the same names. The editor checks them as it checks a file's. */
export type Fields = Record<string, unknown>;

/** One scene, drawn on one canvas. */
export interface StageSummary {
  engine: EngineName;
  version: string;
  /** The scene is made by React Three Fiber. */
  fiber: boolean;
  name: string;
  /** The canvas's size in pixels. */
  size: [number, number];
  lights: number;
  shadowLights: number;
}

export interface NodeState {
  name: string;
  /** The engine's word for it, such as Mesh. It stands in for a missing name. */
  type: string;
  /** Off, it and its children neither show nor cast. */
  visible: boolean;
  geometry: Handle;
  /** One for each part of the geometry. 0 leaves that part out. */
  materials: Handle[];
  castShadows: boolean;
  receiveShadows: boolean;
}

export interface PageNode extends NodeState {
  handle: Handle;
  parent: Handle;
  /** An instance's matrix is in its parent's space. Any other node's is in the world. */
  instance: boolean;
}

/** Counter-clockwise triangles face front. Texture coordinates start at the first row of the image as it is sent. */
export interface Geometry {
  positions: Float32Array;
  normals?: Float32Array;
  uv0?: Float32Array;
  uv1?: Float32Array;
  /** RGBA. */
  colors?: Float32Array;
  indices: Uint32Array;
  /** The first index and the count of indices of each part. */
  parts: [number, number][];
}

export interface MaterialState {
  /** Each `image` in it is a handle. */
  fields: Fields;
  /** It shows the back faces of its geometry. `shadowSide` names the faces as they are shown. */
  flipped?: boolean;
  /** Lights do not reach it. */
  unlit?: boolean;
}

export interface LightState {
  /** The engine's word for it, such as SpotLight. */
  type: string;
  /** In world space, without an id. `cookie` is a handle. */
  fields: Fields;
}

export interface CameraState {
  /** In world space. The camera looks along −Z. */
  matrix: number[];
  /** `projection`, `fov` or `height`, `near` and `far`. */
  fields: Fields;
  /** Width over height of its projection, which the page stretches over the canvas. */
  aspect: number;
}

export const FAULT_CODES = [
  'shadows-off',
  'unlit-material',
  'target-outside-scene',
  'stale-projection',
  'stale-map-size',
  'frozen-maps',
] as const;
export type FaultCode = (typeof FAULT_CODES)[number];

/** A fault that comes before any map, and that no field of a scene shows. */
export interface PageFault {
  code: FaultCode;
  /** The light or node at fault, or 0 for the whole scene. */
  subject: Handle;
  cured: boolean;
}

/** What has changed since the last update. An absent field has not changed. */
export interface Update {
  /** Everything sent before is void: this is another scene, or the page has loaded again. */
  fresh: boolean;
  page?: { url: string; title: string; stage: number; stages: (StageSummary & { id: number })[] };
  settings?: Fields;
  camera?: CameraState;
  /** All of them, in the engine's order. */
  lights?: (LightState & { handle: Handle })[];
  faults?: PageFault[];
  /** What could not be carried, as sentences. */
  omitted?: string[];
  /** Parents come before their children. */
  nodes: PageNode[];
  /** The nodes that are new or have moved, with sixteen numbers for each. */
  moved: Uint32Array;
  matrices: Float64Array;
  geometries: (Geometry & { handle: Handle })[];
  materials: (MaterialState & { handle: Handle })[];
  images: { handle: Handle; name: string; bytes: Uint8Array }[];
  /** Handles of any kind that are no longer in use. */
  released: Handle[];
}

export interface Transform {
  position: number[];
  /** Euler angles in radians, in the order XYZ, and the same rotation as a quaternion. */
  rotation: number[];
  quaternion: number[];
  scale: number[];
}

/**
 * Sets one field, named by its path in a scene file, such as `shadows.three.camera.left`. A node's position, rotation
 * and scale go together as `transform`, in its parent's space. A fault's `property` is its code, and its value says
 * whether it is cured.
 */
export interface Write {
  target: 'settings' | 'camera' | 'light' | 'node' | 'material' | 'fault';
  /** For `material`, the node that wears it. */
  handle: Handle;
  /** For `material`, the part of the node's geometry. */
  part?: number;
  property: string;
  value: unknown;
}

/** `{ name }` is written as it stands, such as THREE.DoubleSide. */
export type Argument = number | boolean | null | { name: string };

/** One line of the code that keeps a write: an assignment or a call. In `path`, `this` is the light, node or camera. */
export type Step = { path: string; value: Argument } | { path: string; args: Argument[] };

/** Visibility as the page draws it. Bytes go from the top left; 0 to 254 is 0 to 1, and 255 is too dark or bright to tell. */
export interface Measurement {
  width: number;
  height: number;
  lights: { handle: Handle; visibility: Uint8Array }[];
  /** The page's own picture, as a PNG. */
  picture: Uint8Array;
}

export const UNMEASURED = 255;

export type Request =
  | { type: 'ping' }
  /** Unless it is `exact`, an update of a large scene may leave all but movement for later. */
  | { type: 'update'; exact?: boolean; fresh?: boolean; stage?: number }
  /** With `apart`, what the page has changed by itself comes as `earlier`, and the update holds only the writes' effects. */
  | { type: 'write'; writes: Write[]; apart?: boolean }
  | { type: 'measure'; width: number; height: number; lights: Handle[] };

export const WAITING_REASONS = ['no-engine', 'no-frame', 'no-lights'] as const;

export interface Reply {
  /** There is no scene to read yet. */
  waiting?: (typeof WAITING_REASONS)[number];
  error?: string;
  earlier?: Update;
  update?: Update;
  /** For each write, the code that keeps it; or null if the page has no such property. */
  written?: (Step[] | null)[];
  measurement?: Measurement;
}

/** Between windows, each request and reply is wrapped with the token of the pairing and the request's number. */
export interface Envelope<Body> {
  shadowscope: number;
  token: string;
  serial: number;
  /** In a reply, it tells one loading of the page from the next. */
  load?: number;
  body: Body;
}

/** A scene file's limits. The page checks them too, so that it never gathers what would be refused. */
export const MAX_NODES = 250_000;
export const MAX_TRIANGLES = 20_000_000;
