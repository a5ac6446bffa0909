import { expect, test } from 'vitest';
import { useNotices } from './notices.ts';
import { numberReadings, readTypedNumber } from './typedNumber.ts';

test.each([
  ['1.500', 1.5],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['1234,567', 1234.567],
  [' −2e−3 ', -0.002],
  ['.5', 0.5],
  ['1 500', 1500],
  ['1,500,000', 1_500_000],
  ['1.500.000', 1_500_000],
  ['1,500.25', 1500.25],
  ['-1.500,25', -1500.25],
])('"%s" is %d', (text, value) => {
  expect(numberReadings(text)).toEqual([value]);
});

test.each(['', 'abc', '0x10', 'Infinity', '1,2,3', '1,500,25', '1 5'])('"%s" is no number', (text) => {
  expect(readTypedNumber('Range', text)).toBeNaN();
});

test('an ambiguous number is not used, and the notice gives both readings', () => {
  expect(numberReadings('-12,250')).toEqual([-12250, -12.25]);
  expect(readTypedNumber('Intensity', '1,500')).toBeNull();
  expect(useNotices.getState().notices).toMatchObject([{ title: 'Intensity: “1,500” could mean 1500 or 1.5' }]);
});
