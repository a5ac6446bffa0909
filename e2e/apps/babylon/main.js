import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';

const engine = new Engine(document.querySelector('canvas'));
const scene = new Scene(engine);
const camera = new FreeCamera('Camera', new Vector3(0, 14, 14), scene);
camera.setTarget(Vector3.Zero());
camera.fov = (50 * Math.PI) / 180;
camera.maxZ = 100;

new HemisphericLight('Sky', Vector3.Up(), scene).intensity = 0.2;
const sun = new DirectionalLight('Sun', new Vector3(0, -1, 1), scene);
sun.position = new Vector3(0, 10, -10);
const shadows = new ShadowGenerator(1024, sun);
shadows.usePercentageCloserFiltering = true;

// The fault: the ground is never told to receive shadows.
CreateGround('Ground', { width: 24, height: 16 }, scene);

const crate = CreateBox('Crate', { size: 2 }, scene);
crate.position.set(5, 2, 0);
shadows.addShadowCaster(crate);

const awning = CreateGround('Awning', { width: 4, height: 4 }, scene);
awning.position.set(-5, 3, -2);
awning.material = new StandardMaterial('Torn cloth', scene);
const texels = new Uint8Array([0, 255, 255, 255].flatMap((alpha) => [255, 255, 255, alpha]));
awning.material.diffuseTexture = RawTexture.CreateRGBATexture(texels, 2, 2, scene, false);
awning.material.diffuseTexture.hasAlpha = true;
shadows.addShadowCaster(awning);

scene.executeWhenReady(() => scene.render());
