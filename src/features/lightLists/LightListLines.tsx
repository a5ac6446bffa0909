import type { ReactNode } from 'react';
import { lightColor } from '../../editor/lightColors.ts';
import { BoldLines } from '../../viewport/helpers/BoldLines.tsx';
import { Lines } from '../../viewport/helpers/Lines.tsx';
import { useSelectedLights } from './lightList.ts';

/** Lines from the selected entity to the lights that it is sent, and fainter ones to the nearby lights that it loses. */
export default function LightListLines(): ReactNode {
  const lists = useSelectedLights();
  if (!lists?.cuts) return null;
  const { centre, nearby, sent } = lists;
  const lost = nearby.filter((light) => !sent.includes(light));
  return (
    <>
      {sent.map(({ id, position }) => (
        <BoldLines key={id} points={[centre, position]} color={lightColor(id)} />
      ))}
      {lost.length > 0 && (
        <Lines points={lost.flatMap(({ position }) => [centre, position])} color="#a3acbc" opacity={0.35} />
      )}
    </>
  );
}
