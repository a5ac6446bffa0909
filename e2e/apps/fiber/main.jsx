// A crate that circles over a floor. The Canvas lacks its `shadows` prop.
import { Canvas, useFrame } from '@react-three/fiber';
import { useRef } from 'react';
import { createRoot } from 'react-dom/client';

function Crate() {
  const crate = useRef();
  useFrame(({ clock }) => crate.current.position.set(0.3 * Math.sin(clock.elapsedTime), 2, 0));
  return (
    <mesh ref={crate} name="Crate" castShadow>
      <boxGeometry args={[2, 2, 2]} />
      <meshLambertMaterial color="peru" />
    </mesh>
  );
}

createRoot(document.getElementById('root')).render(
  <Canvas camera={{ position: [0, 14, 14], fov: 50 }} gl={{ antialias: false }}>
    <directionalLight name="Sun" position={[0, 10, -10]} intensity={3} castShadow />
    <Crate />
    <mesh name="Ground" rotation-x={-Math.PI / 2} receiveShadow>
      <planeGeometry args={[30, 30]} />
      <meshLambertMaterial />
    </mesh>
  </Canvas>,
);
