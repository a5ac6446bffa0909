// A crate that steps to and fro over a floor, drawn on demand. The Canvas lacks its `shadows` prop.
import { Canvas } from '@react-three/fiber';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Crate() {
  const [step, setStep] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setStep((last) => last + 1), 2000);
    return () => clearInterval(timer);
  }, []);
  return (
    <mesh name="Crate" position={[0.3 * Math.sin(step), 2, 0]} castShadow>
      <boxGeometry args={[2, 2, 2]} />
      <meshLambertMaterial color="peru" />
    </mesh>
  );
}

createRoot(document.getElementById('root')).render(
  <Canvas frameloop="demand" camera={{ position: [0, 14, 14], fov: 50 }} gl={{ antialias: false }}>
    <directionalLight name="Sun" position={[0, 10, -10]} intensity={3} castShadow />
    <Crate />
    <mesh name="Ground" rotation-x={-Math.PI / 2} receiveShadow>
      <planeGeometry args={[30, 30]} />
      <meshLambertMaterial />
    </mesh>
  </Canvas>,
);
