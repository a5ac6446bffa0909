import type { ReactNode } from 'react';
import { Color } from 'three';
import {
  cameraFrustum,
  type Frustum,
  frustumCorners,
  poseScene,
  type SourceReport,
  VIEW_COLORS,
} from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { idsOf, useSelection } from '../../editor/selection.ts';
import { useView } from '../../editor/view.ts';
import { useReport } from '../../session/report.ts';
import { BoldLines } from '../../viewport/helpers/BoldLines.tsx';
import { boxEdges, Lines } from '../../viewport/helpers/Lines.tsx';
import { useMaps } from './maps.ts';

const LAYER_COLORS = VIEW_COLORS.layers.map((color) => new Color(...color).getStyle());

/** With a frozen `camera`, each cascade also shows the slice of that camera's view that it serves. */
function Source({ source, camera }: { source: SourceReport; camera: Frustum | null }): ReactNode {
  return source.views.map((layer, index) => {
    const color = source.layers > 1 ? LAYER_COLORS[index % LAYER_COLORS.length] : lightColor(source.lightId);
    const slice = camera && layer.slice && { ...camera, near: layer.slice.from, far: layer.slice.to };
    const volume = boxEdges(frustumCorners(layer));
    return (
      <group key={layer.label}>
        {slice && <Lines points={volume} color={color} opacity={0.6} />}
        <BoldLines points={slice ? boxEdges(frustumCorners(slice)) : volume} color={color} />
      </group>
    );
  });
}

function Frusta(): ReactNode {
  const { report, drawn } = useReport();
  const frozen = useView(({ viewCamera }) => viewCamera !== null);
  const selected = idsOf(
    useSelection(({ items }) => items),
    'light',
  );
  if (!report || !drawn) return null;
  const camera = frozen ? cameraFrustum(poseScene(drawn.scene).camera, report.width / report.height) : null;
  const chosen = report.sources.filter(({ lightId }) => selected.includes(lightId));
  return (chosen.length > 0 ? chosen : report.sources).map((source) => (
    <Source key={source.lightId} source={source} camera={camera} />
  ));
}

/** The volume that each cascade or face covers, for the selected sources or else for all. */
export default function SourceFrusta(): ReactNode {
  return useMaps(({ frusta }) => frusta) && <Frusta />;
}
