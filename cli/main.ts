#!/usr/bin/env node
import { reportFailure } from './exitStatus.ts';
import { createProgram, withDefaultCommand } from './program.ts';

// A reader that has seen enough, such as head, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

await createProgram()
  .parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' })
  .catch(reportFailure);
