import { expect, test } from 'vitest';
import { folderOf } from '../folder.ts';
import { Resources } from './resources.ts';

function find(reference, ...paths) {
  const folder = folderOf(new Map(paths.map((path) => [path, new Uint8Array()])));
  return new Resources(folder).find(reference, 'pack/model.obj').catch((error) => error.message);
}

test.each([
  ['backslashes', '.\\tex\\wall.png', 'pack/tex/wall.png'],
  ['another letter case', 'TEX/Wall.PNG', 'pack/tex/wall.png'],
  ['escapes', 'tex%2Fold%20wall.png', 'pack/tex/old wall.png'],
  ['a per cent sign that is no escape', '100%.png', 'pack/100%.png'],
  ['a name that only looks escaped', 'a%20b.png', 'pack/a%20b.png'],
  ['the Unicode form that macOS writes', 'T\u00fcr.png', 'pack/Tu\u0308r.png'],
  ['a name in an old code page', 'T\uFFFDr.png', 'pack/Tür.png'],
  ['a sibling folder', '../shared/wall.png', 'shared/wall.png'],
  ['a path from the artist’s machine', 'C:\\Users\\me\\game\\tex\\wall.png', 'pack/tex/wall.png'],
  ['a picker that dropped the folders', 'textures/stone.png', 'pack/stone.png'],
  ['a name without its folder', 'stone.png', 'pack/maps/deep/stone.png'],
])('a file is found despite %s', async (_, reference, path) => {
  expect(await find(reference, 'wall.png', 'pack/wall.png', path)).toBe(path);
});

test('the exact name wins over another letter case', async () => {
  expect(await find('wall.png', 'pack/Wall.png', 'pack/wall.png')).toBe('pack/wall.png');
});

test.each([
  ['法线.png', /not among/],
  ['T\uFFFDr.png', /not among/],
  ['../../secret.png', /outside/],
  ['..%2F..%2Fsecret.png', /outside/],
  ['C:\\art\\absent.png', /^it is not among the model’s files/],
  ['/home/me/secret.png', /outside/],
  ['https://example.invalid/secret.png', /never fetched/],
  ['file:///home/me/secret.png', /never fetched/],
])('%s is not found, with the reason', async (reference, reason) => {
  expect(await find(reference, 'pack/纹理.png', 'pack/Tür.png', 'pack/Tör.png', '../secret.png')).toMatch(reason);
});
