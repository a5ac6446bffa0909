import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { CSMShadowNode } from 'three/addons/csm/CSMShadowNode.js';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { SunLightNode } from 'three/addons/lights/SunLightNode.js';
import * as WEBGPU from 'three/webgpu';
import type { PageJob, PageResult } from '../protocol.ts';
import { type AnyRenderer, drawJob } from './drawJob.ts';

const MODULES = {
  three: THREE,
  'three/webgpu': WEBGPU,
  'three/addons/csm/CSM.js': { CSM },
  'three/addons/csm/CSMShadowNode.js': { CSMShadowNode },
  'three/addons/lights/SunLight.js': { SunLight },
  'three/addons/lights/SunLightNode.js': { SunLightNode },
};

const renderers: Record<string, AnyRenderer> = {};

export async function draw(job: PageJob): Promise<PageResult> {
  const { renderer } = job.options;
  renderers[renderer] ??= renderer === 'webgpu' ? await new WEBGPU.WebGPURenderer().init() : new THREE.WebGLRenderer();
  return drawJob(job, renderers[renderer], MODULES);
}
