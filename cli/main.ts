#!/usr/bin/env node
import { reportFailure } from './exitStatus.ts';
import { createProgram, withDefaultCommand } from './program.ts';

// A reader such as head may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

await createProgram()
  .parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' })
  .catch(reportFailure);
