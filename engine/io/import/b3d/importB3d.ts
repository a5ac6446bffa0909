import type { Material } from '../../../scene/material.ts';
import { fileName } from '../../folder.ts';
import type { Drawn, ModelBuilder, ModelFile, Part } from '../builder.ts';
import { srgbToLinear, toTransform } from '../values.ts';
import { brushMaterial, combineBrushes, FX } from './brushes.ts';
import { type B3dMesh, type B3dNode, parseB3d } from './parseB3d.ts';

/** Blitz3D's space is left-handed. Negating z mirrors it into ours. */
const mirrored = (vectors: number[]): number[] => vectors.map((value, i) => (i % 3 === 2 ? 0 - value : value));

/** A mirror reverses the winding, so the last two corners of each triangle change places. */
const rewound = (indices: Int32Array): Int32Array => indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]);

const isSkeleton = (node: B3dNode): boolean => node.isBone && !node.mesh && node.children.every(isSkeleton);

export async function importB3d(file: ModelFile, builder: ModelBuilder): Promise<void> {
  const { textures, brushes, nodes, nodeCount, animated } = parseB3d(file.bytes, fileName(file.path));
  if (animated) builder.warn('Left out the animation: the model is in its rest pose.');
  const materials = new Map<string, Material>();

  const convertMesh = async (name: string, mesh: B3dMesh): Promise<Drawn> => {
    const [uv0, uv1] = mesh.uvSets;
    const positions = mirrored(mesh.positions);
    const normals = mirrored(mesh.normals);
    const colors = mesh.colors.map((value, i) => (i % 4 === 3 ? value : srgbToLinear(value)));
    const parts: Part[] = [];
    for (const surface of mesh.surfaces) {
      const brush = combineBrushes(brushes[surface.brush], brushes[mesh.brush]);
      const key = `${surface.brush} ${mesh.brush}`;
      const material = materials.get(key) ?? (await brushMaterial(brush, textures, file, builder));
      materials.set(key, material);
      const vertices = {
        positions,
        normals: brush.fx & FX.flatShaded ? undefined : normals,
        colors: brush.fx & FX.vertexColors ? colors : undefined,
        uv0,
        uv1,
      };
      parts.push({ vertices, indices: rewound(surface.indices), material });
    }
    return builder.addMesh(name, parts);
  };

  const convertNode = async (node: B3dNode, parent: string | null): Promise<void> => {
    // Vertices are stored in the rest pose, so bones have nothing to add.
    if (isSkeleton(node)) return;
    file.report('Building meshes and textures', 0.3 + (0.65 * builder.entities.length) / nodeCount);
    const { name, mesh } = node;
    // Blitz3D turns by the conjugate of a stored quaternion, and the mirror then restores x and y.
    const [w, x, y, z] = node.rotation;
    const transform = toTransform(mirrored(node.position), [x, y, -z, w], node.scale);
    const id = builder.addEntity({ name, parent, ...transform, ...(mesh && (await convertMesh(name, mesh))) });
    for (const child of node.children) await convertNode(child, id);
  };
  for (const node of nodes) await convertNode(node, null);
}
