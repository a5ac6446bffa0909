import { Command } from 'commander';
import { attachCommand } from './commands/attach.ts';
import { auditCommand } from './commands/audit.ts';
import { captureCommand } from './commands/capture.ts';
import { checkCommand } from './commands/check.ts';
import { exportCommand } from './commands/export.ts';
import { infoCommand } from './commands/info.ts';
import { planCommand } from './commands/plan.ts';
import { probeCommand } from './commands/probe.ts';
import { renderCommand } from './commands/render.ts';
import { serveCommand } from './commands/serve.ts';
import { tuneCommand } from './commands/tune.ts';
import { description, version } from './packageInfo.ts';

const COMMANDS = [
  serveCommand,
  planCommand,
  infoCommand,
  renderCommand,
  probeCommand,
  checkCommand,
  auditCommand,
  tuneCommand,
  exportCommand,
  captureCommand,
  attachCommand,
];

export function createProgram(): Command {
  const program = new Command('shadowscope').description(description).version(version).exitOverride();
  for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));
  return program;
}

/** Inserts the default command only where none is named, so that a misspelt one is reported as such. */
export function withDefaultCommand(args: string[]): string[] {
  return args.length === 0 || args[0].startsWith('--port') ? ['serve', ...args] : args;
}
