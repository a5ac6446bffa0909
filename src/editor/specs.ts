/** The part of JSON Schema that the scene's schema turns into. */
export interface Spec {
  type?: string | string[];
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

export const isNullable = ({ anyOf, type }: Spec): boolean => !!anyOf || Array.isArray(type);

export function withoutNull(spec: Spec): Spec {
  return Array.isArray(spec.type) ? { ...spec, type: spec.type[0] } : (spec.anyOf?.[0] ?? spec);
}

/** The spec of a field at a path such as "three.camera.left". */
export function specAt(owner: Spec, path: string): Spec {
  return path.split('.').reduce((outer, key) => withoutNull(outer).properties?.[key] ?? {}, owner);
}
