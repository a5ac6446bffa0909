// The inside of a worker, in a browser and in Node. It is JavaScript because Node starts a worker with no compile step.
/** @import { Slang, SlangJob, SlangMessage, SlangResult } from './protocol.ts' */

const FRAGMENT_STAGE = 5;

/**
 * Starts Slang, and returns the function that answers a job.
 * @param {Slang} slang
 * @param {(message: SlangMessage) => void} send
 * @returns {(job: SlangJob) => void}
 */
export function serveSlang(slang, send) {
  const global = slang.createGlobalSession();
  const targets = Object.fromEntries(slang.getCompileTargets().map(({ name, value }) => [name, value]));

  /** @type {(job: SlangJob) => SlangResult} */
  function compile({ target, modules, entryPoint }) {
    const session = global.createSession(targets[target]);
    /** @type {{ delete(): void }[]} */
    const handles = [session];
    /** @type {<Value extends { delete(): void }>(handle: Value | null) => Value | null} */
    const own = (handle) => {
      if (handle) handles.unshift(handle);
      return handle;
    };
    let module = null;
    for (const { name, text } of modules) {
      module = own(session.loadModuleFromSource(text, name, name));
      if (!module) break;
    }
    const entry = module && own(module.findAndCheckEntryPoint(entryPoint, FRAGMENT_STAGE));
    const program = module && entry && own(session.createCompositeComponentType([module, entry]));
    const code = program && own(program.link())?.getEntryPointCode(0, 0);
    const result = code ? { code } : { diagnostics: slang.getLastError().message };
    for (const handle of handles) handle.delete();
    return result;
  }

  send({ type: 'ready' });
  return (job) => {
    try {
      send({ type: 'result', result: compile(job) });
    } catch (error) {
      // A C++ exception arrives with the class's name as its message.
      send({ type: 'failed', message: String(Object(error).message ?? error).replace(/,$/, '') });
    }
  };
}
