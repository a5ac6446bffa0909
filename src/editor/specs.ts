/** The part of JSON Schema that the scene's schema turns into. */
export interface Spec {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  anyOf?: Spec[];
  prefixItems?: Spec[];
  items?: Spec;
  maxItems?: number;
  properties?: Record<string, Spec>;
}

export const withoutNull = (spec: Spec): Spec => spec.anyOf?.[0] ?? spec;

/** The spec of a field at a path such as "three.camera.left". */
export function specAt(owner: Spec, path: string): Spec {
  return path.split('.').reduce((outer, key) => withoutNull(outer).properties?.[key] ?? {}, owner);
}
