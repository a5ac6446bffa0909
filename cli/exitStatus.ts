import { CommanderError } from 'commander';
import { GpuUnavailableError } from '../engine/render/device/device.ts';
import { InputError } from '../engine/scene/inputError.ts';
import { printMessage } from './output.ts';

/** `fault` is a bug in Shadowscope. It has a status of its own, so that no script takes it for a passed threshold. */
export const EXIT = { done: 0, thresholdPassed: 1, badInput: 2, noAdapter: 3, fault: 70 } as const;

/** Sets status 1, unless an earlier file has set a graver one. */
export function failThreshold(): void {
  process.exitCode ||= EXIT.thresholdPassed;
}

/** Says what went wrong, and sets the exit status to match. */
export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its own message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (error instanceof InputError || error instanceof GpuUnavailableError) {
    printMessage('error', error.message);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.noAdapter;
  } else {
    printMessage(
      'error',
      `This is a fault in Shadowscope. Please report it.\n${error instanceof Error ? error.stack : error}`,
    );
    process.exitCode = EXIT.fault;
  }
}
