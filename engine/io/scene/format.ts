import { SCENE_FORMAT, SCENE_VERSION, sceneSchema } from '../../scene/schema.ts';
import type { StoredFormat } from '../json/versions.ts';
import { storedAssetsSchema } from './assets.ts';

export const SCENE_FILE: StoredFormat = { noun: 'scene', format: SCENE_FORMAT, version: SCENE_VERSION, migrations: {} };

export const sceneFileSchema = sceneSchema.extend({ assets: storedAssetsSchema });
