import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import type { PageJob, PageResult } from '../protocol.ts';
import { drawJob } from '../three/drawJob.ts';

const renderer = new THREE.WebGLRenderer();

export function draw(job: PageJob): Promise<PageResult> {
  return drawJob(job, renderer, { three: THREE, 'three/addons/csm/CSM.js': { CSM } });
}
