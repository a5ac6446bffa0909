import { strFromU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesByPath } from './import/testing/files.ts';
import { unzip } from './zip.ts';

const zip = (files) => zipSync(bytesByPath(files));
const texts = (bytes) =>
  Object.fromEntries([...unzip(bytes, 'a.zip')].map(([path, content]) => [path, strFromU8(content)]));

/** Changes every record of a zip's central directory. */
function withRecords(bytes, edit) {
  const copy = Buffer.from(bytes);
  for (let at = copy.indexOf('PK\x01\x02'); at >= 0; at = copy.indexOf('PK\x01\x02', at + 1)) edit(copy.subarray(at));
  return copy;
}

test('a zip from macOS gives its files, with their names in any script', () => {
  const files = { 'Дом/': '', 'Дом/a.obj': 'a', 'Дом/.DS_Store': '-', '__MACOSX/Дом/._a.obj': '-' };
  const withoutUtf8Flag = withRecords(zip(files), (record) => record.writeUInt16LE(0, 8));
  expect(texts(withoutUtf8Flag)).toEqual({ 'Дом/a.obj': 'a' });
});

test('a zip from Windows gives its files, with forward slashes', () => {
  expect(texts(zip({ 'pack\\tex\\': '', 'pack\\tex\\a.png': 'a', 'pack\\Thumbs.db': '-' }))).toEqual({
    'pack/tex/a.png': 'a',
  });
});

test('no path leads out of the zip', () => {
  expect(texts(zip({ '../up.txt': '-', 'a/../../up.txt': '-', '/root.txt': 'r' }))).toEqual({ 'root.txt': 'r' });
});

test('sizes past the limits are refused from the directory alone', () => {
  const files = { a: new Uint8Array(600_000), b: new Uint8Array(600_000), c: new Uint8Array(600_000) };
  const claiming = (mebibytes) =>
    withRecords(zipSync(files, { level: 0 }), (record) => {
      record.writeUInt16LE(8, 10);
      record.writeUInt32LE(mebibytes * 2 ** 20, 24);
    });
  expect(() => texts(claiming(501))).toThrow('"a" in "a.zip" is past the limit of 500 MiB in one file.');
  expect(() => texts(claiming(400))).toThrow('"a.zip" is past the limit of 1024 MiB once unpacked.');
});

test('a zip that cannot be read says why', () => {
  const whole = zip({ a: 'some text' });
  expect(() => texts(whole.subarray(0, 60))).toThrow(/cut short/);
  expect(() => texts(withRecords(whole, (record) => record.writeUInt16LE(14, 10)))).toThrow(/other than Deflate/);
});
