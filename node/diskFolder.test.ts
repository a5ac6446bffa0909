import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { entityNamed, image, texturedObj } from '../engine/io/import/testing/files.ts';
import { openFiles } from '../engine/io/open.ts';
import { diskFolder } from './diskFolder.ts';
import { scratchFolder } from './testing/scratchFolder.ts';

const PICTURE = await image([[1, 2, 3]]);

test.each([
  ['maps/own.png', 1],
  ['link-inside.png', 1],
  ['../model-private/secret.png', 0],
  ['ABSOLUTE', 0],
  ['link-outside.png', 0],
  ['folder-link/secret.png', 0],
  ['dangling.png', 0],
])('a model that names %s gets %d textures', async (reference, layers) => {
  const outside = scratchFolder({ 'secret.png': PICTURE });
  const at = scratchFolder({
    ...texturedObj(`map_Kd ${reference.replace('ABSOLUTE', outside('secret.png'))}`, 'model/'),
    'model/maps/own.png': PICTURE,
    'model-private/secret.png': PICTURE,
  });
  symlinkSync('maps/own.png', at('model/link-inside.png'));
  symlinkSync('../model-private/secret.png', at('model/link-outside.png'));
  symlinkSync('../model-private', at('model/folder-link'));
  symlinkSync('gone.png', at('model/dangling.png'));
  symlinkSync('../maps', at('model/maps/loop'));

  const opened = await openFiles(await diskFolder(at('model')), { entry: 'wall.obj' });
  expect(entityNamed(opened, 'Wall').material.layers).toHaveLength(layers);
  expect(opened.warnings).toHaveLength(1 - layers);
});
