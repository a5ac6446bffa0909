import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { onTestFinished } from 'vitest';
import { readStage } from '../../testing/stageReading.ts';
import { BabylonStage } from '../stage.ts';
import { seenClasses } from '../types.ts';

const CLASSES = { CascadedShadowGenerator, Material, Matrix, RenderTargetTexture, ShadowGenerator };
Object.assign(seenClasses, { CascadedShadowGenerator, ShadowGenerator });

/** A crate on a cart on the ground, under a sun that casts and a spot light that does not. */
export function yard({ rightHanded = false } = {}) {
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  Object.assign(engine._features, { supportCSM: true, supportShadowSamplers: true });
  // Cascades and thin instances ask for these, and nothing here reads a pixel.
  engine.createDepthStencilTexture = () => null;
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  const camera = new FreeCamera('camera', new Vector3(0, 2, -10), scene);
  camera.setTarget(new Vector3(0, 2, 0));
  const ground = CreateGround('ground', { width: 20, height: 20 }, scene);
  ground.receiveShadows = true;
  const cart = new TransformNode('cart', scene);
  cart.position.x = 3;
  const crate = CreateBox('crate', { size: 2 }, scene);
  Object.assign(crate, { parent: cart, material: new StandardMaterial('wood', scene) }).position.y = 1;
  const sun = new DirectionalLight('sun', new Vector3(0.6, -0.8, 0), scene);
  sun.position.set(-6, 8, 0);
  const spot = new SpotLight('spot', new Vector3(1, 5, 0), new Vector3(0, -1, 0), Math.PI / 2, 1, scene);
  spot.parent = cart;
  const generator = new ShadowGenerator(512, sun).addShadowCaster(crate);
  const stage = new BabylonStage(scene);
  const read = () => {
    scene.render();
    generator.getTransformMatrix();
    return readStage(stage);
  };
  return { scene, camera, ground, cart, crate, sun, spot, generator, stage, read, scope: { scene, ...CLASSES } };
}
