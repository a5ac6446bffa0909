import { afterAll, vi } from 'vitest';

// Test files share a process, so none may leave its mocks to the next.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs();
});
