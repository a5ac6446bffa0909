import type { Material } from '../../../scene/material.ts';
import { fileName } from '../../folder.ts';
import type { Channel, Drawn, ModelBuilder, ModelFile, Part } from '../builder.ts';
import { srgbToLinear, toTransform } from '../values.ts';
import { type B3dSkin, channelsOf, DEFAULT_FPS, mirrored, quaternionOf, skinOf } from './animation.ts';
import { brushMaterial, combineBrushes, FX } from './brushes.ts';
import { type B3dMesh, type B3dNode, parseB3d } from './parseB3d.ts';

/** A mirror reverses the winding, so the last two corners of each triangle change places. */
const rewound = (indices: Int32Array): Int32Array => indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]);

const isSkeleton = (node: B3dNode): boolean => node.isBone && !node.mesh && node.children.every(isSkeleton);

export async function importB3d(file: ModelFile, builder: ModelBuilder): Promise<void> {
  const { textures, brushes, nodes, nodeCount, animated } = parseB3d(file.bytes, fileName(file.path));
  const materials = new Map<string, Material>();

  const convertMesh = async (name: string, mesh: B3dMesh, skin?: B3dSkin): Promise<Drawn> => {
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
        influences: skin?.influences,
      };
      parts.push({ vertices, indices: rewound(surface.indices), material });
    }
    return builder.addMesh(name, parts, skin?.inverseBinds);
  };

  const ids = new Map<B3dNode, string>();
  const channels: Channel[] = [];
  const convertNode = async (node: B3dNode, parent: string | null, parentFps: number): Promise<void> => {
    // Vertices are stored in the rest pose, so bones that never move have nothing to add.
    if (!animated && isSkeleton(node)) return;
    file.report('Building meshes and textures', 0.3 + (0.65 * builder.entities.length) / nodeCount);
    const { name, mesh } = node;
    const transform = toTransform(mirrored(node.position), quaternionOf(node.rotation), node.scale);
    const skin = animated && mesh ? skinOf(node, mesh) : undefined;
    const drawn = mesh && (await convertMesh(name, mesh, skin));
    const id = builder.addEntity({ name, parent, ...transform, ...drawn });
    const fps = node.fps > 0 && node.fps < Infinity ? node.fps : parentFps;
    ids.set(node, id);
    channels.push(...channelsOf(node, id, fps));
    for (const child of node.children) await convertNode(child, id, fps);
    if (drawn?.mesh && skin?.bones.length)
      builder.setJoints(
        id,
        skin.bones.map((bone) => ids.get(bone) as string),
      );
  };
  for (const node of nodes) await convertNode(node, null, DEFAULT_FPS);
  if (animated) builder.addClip('Animation', channels);
}
